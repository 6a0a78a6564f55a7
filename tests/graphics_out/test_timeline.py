"""Which cues are playing, and when the picture next needs painting."""

import pytest

from catch21_graphics.timeline import Timeline
from tests.graphics_out import footage
from tests.graphics_out.camera import DEAL
from tests.graphics_out.harness import cue, update

FREEZE = f"{DEAL};ask;buzz 1;correct;card 8C;keep;freeze"


def playing_after(commands):
    """The kinds of cue that are playing just after these commands follow a freeze at once."""
    game, timeline = footage.updates(f"{FREEZE};{commands}"), Timeline()
    for each in game[len(footage.updates(FREEZE)) - 1 :]:
        timeline.push(each, 0)
    return [timed.kind for timed in timeline.playing(0.1)]


def test_it_wants_frames_until_the_last_cue_has_finished():
    timeline = footage.just_played(footage.updates(FREEZE))
    assert timeline.next_change(0.5) == 0.5
    assert 1 < timeline.settled_at() < 2
    assert timeline.next_change(timeline.settled_at()) is None
    assert Timeline().next_change(0) is None


def test_the_next_command_does_not_cut_an_animation_short():
    assert playing_after("ask") == ["freeze", "question"]
    assert playing_after("air scores;hold") == ["freeze"]


def test_an_undo_or_a_correction_stops_the_celebration():
    assert playing_after("undo") == []
    assert playing_after("fix 8C 7C misread") == []


def test_only_one_burst_a_second_may_fill_the_frame_even_across_undo():
    timeline, big = Timeline(), []
    for step in range(8):
        timeline.push(update(step, cue("21", seat=1)), step * 0.3)
        big.append(timeline.playing(step * 0.3)[-1].big)
        timeline.push(update(step, floor=2), step * 0.3 + 0.1)
    assert big == [True, False, False, False] * 2


def test_a_cue_from_a_later_engine_is_ignored():
    timeline = Timeline()
    timeline.push(update(1, cue("fireworks")), 0)
    assert timeline.next_change(0) is None


def test_the_solitaire_clock_runs_on_and_wakes_the_picture_once_a_second():
    timeline = Timeline()
    timeline.push(update(1) | {"clock": {"left_s": 2.25, "running": True}}, 100)
    assert timeline.seconds_left(101) == 1.25
    assert timeline.next_change(100) == pytest.approx(100.25, abs=1e-4)
    assert timeline.next_change(timeline.next_change(100)) == pytest.approx(101.25, abs=1e-4)
    assert (timeline.seconds_left(110), timeline.next_change(110)) == (0, None)
    timeline.push(update(2) | {"clock": {"left_s": 9, "running": False}}, 200)
    assert (timeline.seconds_left(300), timeline.next_change(300)) == (9, None)
