"""What goes out: cues, secrets, the director's desk, and playback."""

import json

import pytest

from catch21_control.engine.origin import Origin
from catch21_control.engine.scripts import play_script
from catch21_control.feed.playback import aired, corrected
from catch21_control.onair import FLIGHT_MS, ROLL_MS, blank_view
from catch21_control.views.booth import booth_view, host_view
from tests.control.stories import refused, story, wins
from tests.studio import commands, new_show, play, script

DEAL = "card KS; card 9H; card 8D"


def listen(show):
    updates = []
    show.listeners.append(lambda news: news.update and updates.append(news.update))
    return updates


def test_before_any_game_the_view_is_blank():
    assert new_show().view() == blank_view()
    assert story().view().keys() == blank_view().keys()


def test_a_bust_lands_only_after_its_card_has():
    show = story(f"{DEAL}; {wins(1, 'QC')}; ask; buzz 1; correct; card 5C")
    updates = listen(show)
    play(show, "keep")
    cues = [(c["kind"], c["impact_ms"], c["before"], c["after"]) for c in updates[0]["cues"]]
    assert cues == [("card", FLIGHT_MS, 20, 25), ("bust", FLIGHT_MS + ROLL_MS, 20, 25)]


def test_cues_fire_once_and_never_for_undo_redo_or_paper():
    show = story(f"{DEAL}; {wins(1, 'QC')}")
    updates = listen(show)
    play(play(show, "freeze; undo; redo"), "ask", Origin("paper", paper=True))
    assert [[cue["kind"] for cue in update["cues"]] for update in updates] == [
        ["freeze"],
        [],
        [],
        [],
    ]


def test_a_what_if_jackpot_is_marked_as_not_real():
    played = play_script(script("season3-tiebreak-and-what-if"))
    endings = [
        (cue["kind"], cue["what_if"], cue["after"])
        for line in played
        for cue in line.update["cues"]
        if cue["kind"] in ("stop", "jackpot")
    ]
    assert endings == [("stop", False, 2000), ("jackpot", True, 2000)]


@pytest.mark.parametrize(("edition", "choices"), [("season1", 3), ("season2", 0), ("revival", 0)])
def test_the_answer_is_public_only_once_the_question_is_settled(edition, choices):
    show = story(f"{DEAL}; ask; buzz 1; wrong", edition, "seed=987654")
    answer, question = host_view(show)["host_card"]["answer"], show.view()["question"]
    assert (question["answer"], len(question["choices"])) == (None, choices)
    assert "987654" not in json.dumps(show.view())
    assert play(show, "skip").view()["question"]["answer"] == answer


def test_a_question_is_spent_by_being_shown_and_the_log_remembers(tmp_path):
    log, asked = tmp_path / "log.db", set()
    play(new_show(log), f"game season2 Ana Ben Cy; {DEAL}").close()
    for _ in range(5):
        show = play(new_show(log, seed=1), "ask")
        asked.add(show.view()["question"]["text"])
        play(show, "undo").close()
    assert len(asked) == 5


def test_the_top_line_says_what_the_show_is_waiting_for():
    show = play(new_show(), "game season2 David Megan Dan; card 10S; card AH; card 6D")
    booth = booth_view(play(show, "ask; buzz 3; correct; card 7C"))
    assert booth["waiting"] == "Dan has the 7♣: keep, or pass to David or Megan"
    offered = [(a["label"], a["outcome"]) for a in booth["legal_choices"]]
    assert offered == [("Keep", "13"), ("Pass to David", "17"), ("Pass to Megan", "18")]


def test_a_pickup_replays_a_moment_and_changes_nothing():
    show = story(f"{DEAL}; {wins(1, 'QC')}; freeze")
    freeze, live = show.journal.head[0], play(show, "ask; undo").view()
    updates = listen(show)
    assert "No pick-up" in refused(show, "pickup go")
    play(show, f"pickup {freeze}; pickup go; pickup end")
    seen = [(u["view"]["players"][0]["status"], len(u["cues"]), u["pickup"]) for u in updates]
    assert seen == [("live", 0, True), ("frozen", 1, True), ("frozen", 0, False)]
    assert show.view() == live
    assert play(show, "redo").view()["armed"]


def test_play_ends_a_forgotten_pickup():
    assert not story(f"{DEAL}; pickup 2; ask").update()["pickup"]


def test_the_desk_is_as_it_was_after_a_restart(tmp_path):
    desk = "air scores; switch mute on; crew dealer Lee; timecode 10:00:00:00; wait 60.06; note x"
    play(new_show(tmp_path / "log.db"), desk).close()
    booth = booth_view(new_show(tmp_path / "log.db"))
    assert (booth["update"]["air"], booth["switches"]["mute"]) == ("scores", True)
    assert (booth["crew"], booth["timecode"]) == ({"dealer": "Lee"}, "10:01:00;02")


def test_playback_matches_what_aired_and_can_leave_the_mistakes_out():
    show = new_show()
    live = listen(show)
    entries = play(show, "\n".join(commands("undo-across-rounds"))).journal.entries(1)
    assert [moment.update for moment in aired(entries)] == live
    clean = list(corrected(entries))
    assert [moment.command for moment in clean][-3:] == ["correct", "card KC", "pass 2"]
    assert clean[-1].update["view"] == show.view()


def test_the_switches_do_not_carry_their_senders_key():
    show = new_show()
    assert show.submit("switch mute-music on", Origin("console", idempotency_key="k")).ok
    assert show.desk.switches.keys() == {"mute", "bars", "guides", "test_sound", "mute_music"}
