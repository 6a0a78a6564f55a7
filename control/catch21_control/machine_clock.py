"""The machine's own clocks. Whatever reads them takes one of these, so that a test can move it."""

import math
import time
from typing import Protocol


class MachineClock(Protocol):
    def monotonic_ns(self) -> int:
        """Never goes back, and is the same in every process of this machine."""

    def time_ns(self) -> int:
        """The time of day, which may be stepped."""


class _SystemClock:
    """Before Python 3.13, `time.monotonic_ns` moves in steps of 15.6 ms on Windows.

    On Linux and macOS the performance counter is that same clock.
    """

    def monotonic_ns(self) -> int:
        return time.perf_counter_ns()

    def time_ns(self) -> int:
        return time.time_ns()


SYSTEM_CLOCK: MachineClock = _SystemClock()
CLOCK_RESOLUTION_NS = math.ceil(time.get_clock_info("perf_counter").resolution * 1e9)


def seconds(clock: MachineClock) -> float:
    return clock.monotonic_ns() / 1e9
