"""Frames fall on an even grid, and a still picture asks for none."""

import pytest

from catch21_graphics.pacing import RATES, FrameClock
from tests.graphics_out.harness import PATIENCE_MS, HeldClock


def next_tick(qtbot, frames, at):
    with qtbot.waitSignal(frames.tick, timeout=PATIENCE_MS) as tick:
        frames.wake(at)
    return tick.args[0]


@pytest.mark.parametrize("name", ["50", "59.94", "60"])
def test_frames_are_one_period_apart_however_the_timer_jitters(qtbot, name):
    period, clock = float(1 / RATES[name]), HeldClock(100.001)
    frames = FrameClock(RATES[name], clock)
    shown = next_tick(qtbot, frames, clock.now)
    assert 0 < shown - clock.now <= period
    for jitter_s in (0.004, -0.001, 0.011, 0.0002):
        clock.now = shown + jitter_s
        last, shown = shown, next_tick(qtbot, frames, shown)
        assert shown - last == pytest.approx(period)
    assert frames.idle


def test_after_a_stall_the_missed_frames_are_skipped(qtbot):
    clock = HeldClock(100.001)
    frames = FrameClock(RATES["50"], clock)
    shown = next_tick(qtbot, frames, clock.now)
    clock.now = 100.505
    assert next_tick(qtbot, frames, shown) == pytest.approx(100.52)


def test_news_goes_into_the_frame_in_hand_and_does_not_wait_for_the_next(qtbot):
    clock = HeldClock(100.001)
    frames = FrameClock(RATES["50"], clock)
    shown = next_tick(qtbot, frames, clock.now)
    frames.wake(clock.now + 3600)
    with qtbot.waitSignal(frames.tick, timeout=PATIENCE_MS) as tick:
        frames.interrupt()
    assert tick.args == [shown]
