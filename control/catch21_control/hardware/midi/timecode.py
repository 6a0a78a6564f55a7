"""Follows the MIDI timecode of one input, and goes over to another when that falls silent."""

from collections.abc import Sequence

from catch21_control.engine.show import Show
from catch21_control.rules.refusal import Refusal
from catch21_control.smpte import to_frame

_RATES = ("24", "25", "29.97df", "30")
# MIDI has no code for these, so the settings say which is meant.
_PULLED_DOWN = {"24": "23.976", "30": "29.97"}
_FULL_FRAME = (0x7F, 0x01, 0x01)
_LONGEST_RUN_NS = 500_000_000
_FAIL_OVER_NS = 500_000_000
_JUMP_FRAMES = 4
_LOG_EVERY_NS = 5_000_000_000


class TimecodeReader:
    def __init__(self, show: Show, studio_rate: str) -> None:
        self._show, self._studio_rate = show, studio_rate
        self.followed: str | None = None  # the input
        self._runs: dict[str, tuple[list[int], int]] = {}  # each one's pieces, and when they began
        self._followed_ns = 0
        self._logged_ns: int | None = None

    def quarter_frame(self, piece: int, nibble: int, at_ns: int, port: str = "") -> None:
        """Eight in a row spell the frame on which the first of them was sent."""
        pieces, began_ns = self._runs.pop(port, ([], at_ns))
        if piece == 0:
            pieces, began_ns = [], at_ns
        if piece != len(pieces) or at_ns - began_ns >= _LONGEST_RUN_NS:
            return
        pieces.append(nibble)
        if len(pieces) < 8:
            self._runs[port] = pieces, began_ns
        else:
            pairs = zip(pieces[::2], pieces[1::2], strict=True)
            self._follow([low | high << 4 for low, high in pairs][::-1], began_ns, port)

    def full_frame(self, sysex: Sequence[int], at_ns: int, port: str = "") -> None:
        if len(sysex) == 8 and (sysex[0], *sysex[2:4]) == _FULL_FRAME:
            self._runs.pop(port, None)
            self._follow(sysex[4:], at_ns, port)

    def _follow(self, parts: Sequence[int], at_ns: int, port: str) -> None:
        if self.followed not in (None, port) and at_ns - self._followed_ns < _FAIL_OVER_NS:
            return
        hours, minutes, seconds, frames = parts
        rate = _RATES[hours >> 5 & 3]
        rate = self._studio_rate if _PULLED_DOWN.get(rate) == self._studio_rate else rate
        label = f"{hours & 31:02}:{minutes & 63:02}:{seconds & 63:02}:{frames & 31:02}"
        timecode, clock_ns = self._show.desk.timecode, self._show.clock.from_monotonic(at_ns)
        try:
            frame = to_frame(label, rate)
        except Refusal:
            return
        self.followed, self._followed_ns = port, at_ns
        steady = (timecode.source, timecode.rate) == ("MIDI", rate)
        steady = steady and abs(to_frame(timecode.at(clock_ns), rate) - frame) <= _JUMP_FRAMES
        timecode.follow(label, rate, clock_ns)
        if not steady and (self._logged_ns is None or at_ns - self._logged_ns > _LOG_EVERY_NS):
            # A restarted engine runs on from this entry until it hears the next frame.
            self._logged_ns = at_ns
            self._show.record("timecode", timecode.now(), {"rate": rate, "source": "MIDI"})
            timecode.follow(label, rate, clock_ns)
