"""Frame pacing: ticks on a fixed grid while something moves, and sleeps when nothing does."""

import math
import time
from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QObject, Qt, QTimer, Signal

Clock = Callable[[], float]

steady_clock: Clock = time.perf_counter
"""Not `time.monotonic`, which moves in steps of a whole frame on Windows before Python 3.13."""

RATES = {
    "23.976": Fraction(24000, 1001),
    "24": Fraction(24),
    "25": Fraction(25),
    "29.97": Fraction(30000, 1001),
    "30": Fraction(30),
    "48": Fraction(48),
    "50": Fraction(50),
    "59.94": Fraction(60000, 1001),
    "60": Fraction(60),
}


class FrameClock(QObject):
    """Frame n shows the time n / rate, and is painted in the period that ends then.

    So motion is even however the timer jitters, and a late frame is skipped, never queued.
    """

    tick = Signal(float)  # the time that the frame shows

    def __init__(
        self, rate: Fraction, clock: Clock = steady_clock, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self._period = float(1 / rate)
        self._clock = clock
        self._painted = -math.inf  # frame numbers
        self._wanted = math.inf
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._fire)

    @property
    def idle(self) -> bool:
        return not self._timer.isActive()

    def coming(self, count: int) -> list[float]:
        """The times of the ticks that follow this one, if none is skipped."""
        return [(self._painted + ahead) * self._period for ahead in range(1, count + 1)]

    def wake(self, at: float) -> None:
        """Ask for the first unpainted frame that shows `at` or later."""
        frame = max(math.ceil(at / self._period), self._painted + 1)
        if frame < self._wanted:
            self._wanted = frame
            wait = (frame - 1) * self._period - self._clock()
            self._timer.start(max(0, math.ceil(wait * 1000)))

    def interrupt(self) -> None:
        """Tick at once. A frame painted but not yet due is repainted, to show the latest update."""
        self._wanted = -math.inf
        self._timer.start(0)

    def stop(self) -> None:
        self._timer.stop()
        self._wanted = math.inf

    def _fire(self) -> None:
        now = self._clock()
        wanted, self._wanted = self._wanted, math.inf
        frame = math.floor(now / self._period) + 1
        # A timer may fire up to 2 ms early. A larger gap means a stopped clock, as in a test.
        if frame == wanted - 1 and frame * self._period - now < 0.002:
            frame += 1
        self._painted = frame
        self.tick.emit(frame * self._period)
