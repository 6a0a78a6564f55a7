"""Episodes, the file that keeps them, and how the log says which are done."""

import pytest

from catch21_control.errors import Problem
from catch21_control.rules.refusal import Refusal
from catch21_control.views.booth import booth_view
from catch21_ui.day.episode import Episode, dollars
from catch21_ui.day.episode_progress import EpisodeProgress
from catch21_ui.day.running_order import RunningOrder, load
from tests.studio import commands, new_show, play

NAMES = ("Ana", "Ben", "Cy")
FIRST_RELEASE = """{"format": 1, "chosen": 7, "stand_ins": {"game": 3, "seats": [2]}, "episodes": [
{"number": "101", "edition": "revival", "mode": "show", "names": ["Ana", "Ben", "Cy"],
 "spoken": ["", "", "Sigh"], "simulated": [2], "stack": "Monday", "prize": "A car",
 "prize_value": "$9,000", "charity": "", "house": {"arm": "manual"}}]}"""


def play_out(show, start):
    play(show, "\n".join([f"{start} reveal=auto", *commands("week50k-three-way-tie")[1:]]))


def test_everything_typed_reaches_the_game_as_text():
    names = ('Zoë "ZZ" D\'Arcy & <b>', "=1+1", "李明 # 2")
    prizes = {"prize": "A \\ car", "prize_value": "$1,200", "charity": "Bob's"}
    asking = {"spoken": ("Zo ee", "", ""), "stack": "blank", "house": {"arm": "manual"}}
    episode = Episode("12 B", "celebrity", "show", names, **prizes, **asking)
    game = play(new_show(), episode.command("show") + "\n").taping.game
    assert tuple(player.name for player in game.players) == names
    options = game.options
    assert (options.episode, options.mode, options.say1) == ("12 B", "show", "Zo ee")
    assert (options.prize, options.prize_value, options.charity) == ("A \\ car", 1200, "Bob's")
    assert (options.questions, options.arm) == ("blank", "manual")


def test_a_rehearsal_leaves_the_stack_alone_and_fills_empty_seats():
    episode = Episode("1", "season1", "show", ("Ana", "", "Cy"), simulated=(3,), stack="Monday")
    assert (
        episode.command("rehearsal") == 'game season1 Ana "Stand-in 2" Cy mode=rehearsal episode=1'
    )
    assert episode.stand_ins == [2, 3]
    with pytest.raises(Refusal, match="Type a name for seat 2"):
        episode.command("show")


@pytest.mark.parametrize(
    "text", ["1200", "$1,200", "1.200", "1 200 USD", "1,200.00", "1.200,00", "1200.0", "1’200.-"]
)
def test_a_sum_is_read_however_it_is_written(text):
    assert dollars(text) == "1200"


def test_episodes_are_added_moved_and_removed():
    order = RunningOrder(episodes=[Episode("S1E09", "revival", "show", NAMES, stack="Monday")])
    order.add()
    assert order.episode == Episode("S1E10", "revival", "show")
    order.move(-1)
    order.move(-1)
    order.add()
    assert [episode.number for episode in order.episodes] == ["S1E10", "S1E09", "S1E11"]
    for _ in range(3):
        order.remove()
    assert order == RunningOrder()


def test_the_first_release_s_file_is_read_and_written_back(tmp_path):
    path = tmp_path / "order.json"
    path.write_text(FIRST_RELEASE)
    order, fault = load(path)
    assert (order.episode.spoken[2], order.stand_ins.seats, fault) == ("Sigh", (2,), "")
    order.save(path)
    assert load(path) == (order, "")
    with pytest.raises(Problem, match="cannot be saved"):
        order.save(path / "within a file")


@pytest.mark.parametrize(
    ("text", "why"), [(FIRST_RELEASE[:90], "is damaged"), ('{"format": 2}', "a later release")]
)
def test_a_file_that_is_no_use_is_kept_not_overwritten(tmp_path, text, why):
    (tmp_path / "order.json").write_text(text)
    order, fault = load(tmp_path / "order.json")
    (kept,) = tmp_path.iterdir()
    assert (order, kept.read_text()) == (RunningOrder(), text)
    assert why in fault
    assert kept.name in fault


@pytest.mark.slow
def test_the_log_and_the_booth_view_say_how_far_the_day_has_got(tmp_path):
    day = [Episode(str(number), "week50k", "show", NAMES) for number in range(1, 6)]
    show = new_show(tmp_path / "show.db")
    play_out(show, day[0].command("show"))
    play_out(show, day[1].command("rehearsal"))
    play(show, f"{day[2].command('show')}; abandon a fire alarm")
    play_out(show, day[3].command("casual"))
    play(show, "solitaire Ana; abandon no time")
    progress = EpisodeProgress()
    progress.read_log(tmp_path / "show.db")
    assert progress.follow(booth_view(play(show, day[4].command("show"))))
    assert not progress.follow(booth_view(play(show, "rename 1 Anna")))
    assert list(map(progress.status, day)) == ["done", "rehearsed", "abandoned", "", "playing"]
    assert progress.next_after(day, 0) == 1
    assert progress.status(Episode("1", "week50k", "show", ("Anna", "Ben", "Cy"))) == "done"
    assert progress.status(Episode("4", "week50k", "casual", NAMES)) == "done"
    assert progress.status(Episode("4", "week50k", "casual", ("Dee", "Eli", "Fay"))) == ""
    show.close()
