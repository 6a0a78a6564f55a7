"""The high-score table, and the logs behind it."""

import pytest

from catch21_control.engine.clock import Clock
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.journal.store import Journal
from catch21_ui.solitaire import logs
from catch21_ui.solitaire.overlay_scenes import ordinal
from catch21_ui.solitaire.scores import HighScores
from catch21_ui.solitaire.session import SolitaireSession
from tests.studio import new_show, play, run_catch21, script


def throw_away(show, player, seconds):
    """A whole game that scores only its time bonus."""
    play(show, f"solitaire {player}; draw; wait {seconds}; discard;" + "draw; discard;" * 51)


def table(scores, show, seed=None):
    scores.read(show.journal)
    return [(score.name, score.points) for score in scores.table(seed)]


def own_sitting(name, told):
    show = Show(logs.open_own_log(told.append), clock=Clock(running=False))
    sitting = SolitaireSession(show, name, rivals=logs.own_logs())
    sitting.new_game()
    return sitting


def test_only_finished_games_count_and_each_seed_has_its_own_table():
    show, scores = new_show(), HighScores()
    play(show, script("solitaire-out-of-time"))
    play(show, script("solitaire-whole-deck"))
    for player in ("Ben", "Cy", "Dee seed=0", "Eli mode=rehearsal", "Fay stack=yes"):
        throw_away(show, player, 30)
    play(show, "solitaire Gus; draw; abandon bored; game season1 A B C; abandon no; solitaire Hal")
    assert table(scores, show) == [("Ana", 991), ("Ben", 900), ("Cy", 900), ("Ana", 50)]
    assert table(scores, show, seed=0) == [("Dee", 900)]


def test_the_table_follows_the_last_game_without_reading_the_others_again(monkeypatch):
    show, scores, read = new_show(), HighScores(), []
    throw_away(show, "Ana", 60)
    throw_away(show, "Ben", 30)
    assert table(scores, show) == [("Ben", 900), ("Ana", 800)]
    last_change = show.journal.last_change
    monkeypatch.setattr(show.journal, "last_change", lambda n: read.append(n) or last_change(n))
    assert table(scores, play(show, "rename 1 Benny")) == [("Benny", 900), ("Ana", 800)]
    assert table(scores, play(show, "undo; undo")) == [("Ana", 800)]
    assert read == [2, 2]


@pytest.mark.slow
def test_a_second_window_has_its_own_log_and_shares_the_table():
    told = []
    first, second = own_sitting("Ana", told), own_sitting("Ben", told)
    assert told[0].endswith("This window writes to solitaire-2.db instead.")
    for _ in range(52):
        first.discard()
        second.discard()
        second.show.clock.advance(1)
    scores, rank = second.high_scores()
    assert ([score.name for score in scores], rank) == (["Ana", "Ben"], 2)
    first.close()
    second.close()


def test_a_game_cut_off_by_a_crash_is_abandoned_and_its_player_remembered():
    crashed = own_sitting("Ana", [])
    crashed.place(1)
    crashed.show.close()
    sitting = own_sitting("", [])
    assert (sitting.name, sitting.show.view()["game"]) == ("Ana", 2)
    assert sitting.show.journal.last_change(1).data.standing.abandoned
    sitting.close()


def test_a_damaged_log_is_left_as_it_is_and_the_game_still_opens():
    told, damaged = [], logs.own_logs()[0]
    damaged.write_bytes(b"not a database" * 100)
    sitting = own_sitting("Ana", told)
    assert (sitting.playing, sitting.high_scores()) == (True, ([], None))
    assert "solitaire.db" in told[0]
    assert damaged.read_bytes() == b"not a database" * 100
    sitting.close()


@pytest.mark.parametrize("start", ["game season1 A B C", "solitaire Ana mode=show"])
def test_a_studio_game_under_way_is_never_touched(log, start):
    show = play(new_show(log), start)
    head = show.journal.head
    show.close()
    with pytest.raises(Problem, match="unfinished studio game"):
        logs.open_log(log)
    with Journal(log) as journal:
        assert journal.head == head


@pytest.mark.parametrize(
    ("words", "complaint"),
    [(["--name", "x" * 65], "64 characters"), (["--seed", 2**70], "seed"), (["--theme", "?"], "?")],
)
def test_the_command_refuses_bad_arguments_before_it_makes_a_log(log, words, complaint):
    done = run_catch21("solitaire", "--db", log, *words)
    assert (done.returncode, log.exists()) == (1, False)
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr


def test_ranks_are_written_as_they_are_said():
    ranks = [1, 2, 3, 4, 11, 12, 21, 113, 1002]
    assert " ".join(map(ordinal, ranks)) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,002nd"
