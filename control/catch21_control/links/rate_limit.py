"""A steady rate, with room for what a bad link holds up and then delivers all at once."""

from catch21_control.machine_clock import MachineClock, seconds

_BURST_S = 3


class RateLimit:
    def __init__(self, per_second: int, clock: MachineClock) -> None:
        self.per_second = per_second
        self._clock = clock
        self._allowance, self._counted_at = float(per_second * _BURST_S), seconds(clock)

    def admits(self) -> bool:
        now = seconds(self._clock)
        earned = (now - self._counted_at) * self.per_second
        self._allowance = min(self._allowance + earned, self.per_second * _BURST_S)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
