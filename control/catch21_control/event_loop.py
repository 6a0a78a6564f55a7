"""The engine's event loop, whose timers are as fine on Windows as anywhere else."""

import asyncio
import contextlib
import ctypes
import sys
from collections.abc import Iterator

from catch21_control.machine_clock import CLOCK_RESOLUTION_NS, SYSTEM_CLOCK, seconds


class EngineLoop(asyncio.SelectorEventLoop):
    """Windows' default loop cannot watch a plain socket, which the buzzers need."""

    def __init__(self) -> None:
        super().__init__()
        self._clock_resolution = CLOCK_RESOLUTION_NS / 1e9  # asyncio fires a timer this early

    def time(self) -> float:
        return seconds(SYSTEM_CLOCK)


@contextlib.contextmanager
def fine_timers() -> Iterator[None]:
    """Unless it is asked, Windows wakes a sleeping thread only every 15.6 ms."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.winmm.timeEndPeriod(1)
