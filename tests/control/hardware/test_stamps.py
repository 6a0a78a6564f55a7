"""Kernel and driver stamps, put on one clock."""

import pytest

from catch21_control.hardware.routing import stamps
from catch21_control.hardware.routing.stamps import DriverClock, KernelClock

MS = 1_000_000


class Machine:
    def __init__(self):
        self.now_ns, self.offset_ns = 10**13, 17 * 10**17

    def monotonic_ns(self):
        return self.now_ns

    def time_ns(self):
        return self.now_ns + self.offset_ns


@pytest.mark.parametrize("step_ms", [-3_600_000, -1000, -3, -0.2, 0.2, 3, 1000, 3_600_000])
def test_a_stepped_wall_clock_cannot_reorder_two_presses(monkeypatch, step_ms):
    machine = Machine()
    monkeypatch.setattr(stamps, "time", machine)
    clock = KernelClock("kernel", 100_000)
    machine.now_ns += 50 * MS
    first_ns, first_wall_ns = machine.now_ns, machine.time_ns()
    machine.offset_ns += round(step_ms * MS)
    machine.now_ns += MS // 10
    second_wall_ns = machine.time_ns()
    machine.now_ns += 5 * MS
    first, second = clock.stamp(first_wall_ns), clock.stamp(second_wall_ns)
    assert first_ns <= first.at_ns < second.at_ns <= machine.now_ns
    assert "stepped" in first.clock
    if abs(step_ms) >= 1000:
        assert (first.at_ns, second.at_ns) == (first_ns, first_ns + MS // 10)

    machine.now_ns += 10_000 * MS
    later = clock.stamp(machine.time_ns() - MS)
    assert (later.at_ns, later.clock) == (machine.now_ns - MS, "kernel")


def test_with_no_kernel_stamp_the_log_is_told_which_clock_it_was():
    clock = KernelClock("kernel", 100_000)
    first, second = clock.stamp(None), clock.stamp(None)
    assert first.at_ns < second.at_ns
    assert (first.clock, first.resolution_ns) == ("program", stamps.PROGRAM_RESOLUTION_NS)


def test_the_drivers_gap_is_kept_when_a_message_is_handed_over_late():
    clock = DriverClock()
    first_ns = clock.at_ns(0, 1000 * MS)
    assert clock.at_ns(0.002, 1009 * MS) - first_ns == pytest.approx(2 * MS, rel=0.001)


def test_a_slow_driver_clock_gains_no_head_start():
    clock = DriverClock()
    for second in range(10_000):
        assert clock.at_ns(0.9999, second * 1000 * MS) == second * 1000 * MS
