"""Puts each input's own idea of time on the one monotonic clock."""

import time

from catch21_control.engine.origin import Stamp
from catch21_control.machine_clock import MachineClock

UDP_RESOLUTION_NS = 100_000
TCP_RESOLUTION_NS = 1_000_000
MIDI_RESOLUTION_NS = 1_000_000  # a USB frame, and about one message on a DIN cable
USB_POLL_NS = 8_000_000  # how seldom a cheap keyboard or gamepad is asked for its buttons
PROGRAM_RESOLUTION_NS = 20_000_000  # how late a busy engine may read a socket; a Windows tick

_STEP_NS = 50_000
_STEP_MEMORY_NS = 5_000_000_000
_DRIFT = 200e-6  # two ordinary crystals differ by less than this
_LONGEST_LAG_NS = 50_000_000


class KernelClock:
    """One socket's receive stamps. They are on the wall clock, which may be stepped."""

    def __init__(self, name: str, resolution_ns: int, clock: MachineClock | None = None) -> None:
        self._clock = clock or time
        self._name, self._resolution_ns = name, resolution_ns
        self._offset_ns = self._former_ns = _wall_offset(self._clock)[0]
        self._stepped_ns: int | None = None
        self._last_ns = 0

    def stamp(self, wall_ns: int | None) -> Stamp:
        """For a packet that has just been read; `wall_ns` is none where the kernel gave none."""
        now_ns = self._clock.monotonic_ns()
        if wall_ns is None:
            self._last_ns = max(now_ns, self._last_ns + 1)
            return Stamp(self._last_ns, "program", PROGRAM_RESOLUTION_NS)
        self._notice_a_step(now_ns)
        if self._stepped_ns is not None and now_ns - self._stepped_ns < _STEP_MEMORY_NS:
            return self._across_a_step(wall_ns, now_ns)
        self._last_ns = min(wall_ns - self._offset_ns, now_ns)
        return Stamp(self._last_ns, self._name, self._resolution_ns)

    def _notice_a_step(self, now_ns: int) -> None:
        # Slewing moves both clocks alike, so one offset serves, and adds no jitter to a margin.
        if abs(self._clock.time_ns() - now_ns - self._offset_ns) < _STEP_NS:
            return
        offset_ns, doubt_ns = _wall_offset(self._clock)
        if abs(offset_ns - self._offset_ns) > _STEP_NS + doubt_ns:
            self._former_ns, self._offset_ns, self._stepped_ns = self._offset_ns, offset_ns, now_ns

    def _across_a_step(self, wall_ns: int, now_ns: int) -> Stamp:
        """The packet may be from either side of the step. Its place in the queue is certain."""
        readings = (wall_ns - self._offset_ns, wall_ns - self._former_ns)
        possible = [at_ns for at_ns in readings if self._last_ns <= at_ns <= now_ns]
        self._last_ns = max(max(possible, default=now_ns), self._last_ns + 1)
        doubt_ns = max(self._resolution_ns, now_ns - self._last_ns)
        return Stamp(self._last_ns, f"{self._name}, clock stepped", doubt_ns)


class DriverClock:
    """One MIDI port's stamps. The driver gives only the time since the port's last message."""

    def __init__(self) -> None:
        self._last_ns: int | None = None

    def at_ns(self, delta_s: float, now_ns: int) -> int:
        """Drift is allowed for on the late side only, so that no port can gain a head start."""
        at_ns = now_ns
        if self._last_ns is not None:
            reckoned_ns = self._last_ns + round(max(delta_s, 0) * (1 + _DRIFT) * 1e9)
            if now_ns - _LONGEST_LAG_NS < reckoned_ns < now_ns:
                at_ns = reckoned_ns
        self._last_ns = at_ns
        return at_ns


def _wall_offset(clock: MachineClock) -> tuple[int, int]:
    """The wall clock less the monotonic one, and how far out that may be."""
    tries = []
    for _ in range(5):
        before, wall, after = clock.monotonic_ns(), clock.time_ns(), clock.monotonic_ns()
        tries.append((after - before, wall - (before + after) // 2))
    doubt_ns, offset_ns = min(tries)
    return offset_ns, doubt_ns
