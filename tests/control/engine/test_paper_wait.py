"""A `wait` from paper moves its own game's clock, in the log, and no other clock."""

from contextlib import closing

from catch21_control.audit.verify import verify
from catch21_control.engine.origin import Origin
from tests.control.stories import refused, story
from tests.studio import new_show, play, wait_until

PAPER = Origin("paper", script=True, paper=True)


def test_solitaire_from_paper_runs_out_of_time_and_the_show_clock_stands(tmp_path):
    log = tmp_path / "show.db"
    with closing(new_show(log)) as show:
        began_us = show.clock.now_us()
        play(show, "wait 5; solitaire Ana; card AS; wait 100.5; place 1", PAPER)
        left_s = show.seconds_to_deadline()
        assert (
            left_s == play(new_show(), "solitaire Ana; card AS; wait 100.5").seconds_to_deadline()
        )
        assert show.clock.now_us() == began_us
        assert show.journal.latest("wait").command == "wait 100.5"
        play(show, "hold; wait 50; resume", PAPER)
        assert show.seconds_to_deadline() == left_s
        play(show, "wait 1000; wait 1", PAPER)
        assert show.taping.game.finished
    assert verify(log).ok


def test_it_also_ends_an_early_presss_penalty():
    show = play(new_show(), "game season2 A B C arm=manual; draw; draw; draw; ask", PAPER)
    refused(show, "buzz 1", PAPER)
    assert play(show, "arm; wait 1; buzz 1", PAPER).view()["floor"] == 1


def test_a_game_that_was_played_live_cannot_wait():
    live = play(new_show(), "solitaire Ana; card AS")
    mixed = play(play(new_show(), "solitaire Ana", PAPER), "card AS")
    for show in (live, mixed, story(settings="mode=show")):
        before = (show.clock.now_us(), show.seconds_to_deadline())
        assert "played live" in refused(show, "wait 100", PAPER)
        assert (show.clock.now_us(), show.seconds_to_deadline()) == before


def test_the_header_alone_cannot_move_a_running_engines_clock(engine):
    def from_paper(line):
        return engine.request("/command", line, {"X-Catch21-Client": "paper"})[0]

    engine.play("solitaire Ana; card AS")
    assert from_paper("wait 1000") == 409
    assert not engine.state()["stage_done"]
    lines = ("abandon why", "solitaire Ben", "card AS", "wait 1000")
    assert [from_paper(line) for line in lines] == [200] * 4
    assert wait_until(lambda: engine.state()["stage_done"])
