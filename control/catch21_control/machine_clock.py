"""The machine's own clocks. Whatever reads them takes one of these, so that a test can move it."""

import time
from typing import Protocol


class MachineClock(Protocol):
    def monotonic_ns(self) -> int:
        """Never goes back, and is the same in every process of this machine."""

    def time_ns(self) -> int:
        """The time of day, which may be stepped."""


SYSTEM_CLOCK: MachineClock = time


def seconds(clock: MachineClock) -> float:
    return clock.monotonic_ns() / 1e9
