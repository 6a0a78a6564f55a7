"""The show's running timecode."""

from datetime import datetime

from catch21_control.engine.clock import Clock
from catch21_control.smpte import RATES, to_frame, to_label
from catch21_control.taping.kinds import TimecodeSource


class Timecode:
    """Runs on from the last label that it was given, so a stepped clock cannot make it jump."""

    def __init__(self, clock: Clock, rate: str = "29.97df") -> None:
        self._clock = clock
        self.rate = rate
        self.source: TimecodeSource = "time of day"
        self._frame = self._at_ns = 0
        self.follow(time_of_day(clock.utc(), rate), rate, clock.now_ns(), "time of day")

    def follow(self, label: str, rate: str, at_ns: int, source: TimecodeSource = "MIDI") -> None:
        """The timecode was `label` at `at_ns` on the show clock."""
        self._frame = to_frame(label, rate)
        self.rate, self._at_ns, self.source = rate, at_ns, source

    def at(self, clock_ns: int) -> str:
        rate = RATES[self.rate]
        frames = (clock_ns - self._at_ns) * rate.numerator // (rate.denominator * 10**9)
        return to_label(self._frame + frames, self.rate)

    def now(self) -> str:
        return self.at(self._clock.now_ns())


def time_of_day(utc: datetime, rate: str) -> str:
    local = utc.astimezone()
    frames = local.microsecond * round(RATES[rate]) // 1_000_000
    if rate.endswith("df") and local.minute % 10 and not local.second:
        frames = max(frames, 2)
    return f"{local:%H:%M:%S}:{frames:02}"
