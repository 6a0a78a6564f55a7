"""The show clock. It starts at the time of day and never goes back, whatever the machine's does."""

import time
from datetime import UTC, datetime

from catch21_control.machine_clock import SYSTEM_CLOCK


class Clock:
    def __init__(self, *, running: bool = True) -> None:
        """A clock that is not `running` moves only by `advance`, as a script's does."""
        self._running = running
        self._offset_ns = time.time_ns() - self._elapsed_ns()

    def now_ns(self) -> int:
        return self._elapsed_ns() + self._offset_ns

    def now_us(self) -> int:
        return self.now_ns() // 1000

    def from_monotonic(self, stamp_ns: int) -> int:
        return stamp_ns + self._offset_ns

    def advance(self, seconds: float) -> None:
        self._offset_ns += round(seconds * 1_000_000) * 1000

    def catch_up(self, logged_us: int) -> None:
        """Never read earlier than what the log already holds."""
        self._offset_ns += max(0, logged_us * 1000 - self.now_ns())

    def utc(self) -> datetime:
        return datetime.now(UTC)

    def _elapsed_ns(self) -> int:
        return SYSTEM_CLOCK.monotonic_ns() if self._running else 0
