"""A stretch of the show, cut for the edit suite: its timing, its frames and its sound."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtGui import QImage

from catch21_control.onair import ClockView, Update, blank_update
from catch21_graphics.export.soundtrack import LevelledMix
from catch21_graphics.outputs.playout import FrameSource, next_change
from catch21_graphics.sound.cue_sheet import CueSheet, ScheduledSound
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.timeline import Timeline

HANDLE_S = 1.0
"""Still picture before the first moment and after the last, to cut on."""
DWELL_S = 0.4
"""The pause after an update's animations, in a paced clip. A question gets `READING_S`."""
READING_S = 2.0
_LONG_AGO_S = -60.0


class TimedUpdate(NamedTuple):
    seconds: float
    update: Update


@dataclass(frozen=True)
class Clip:
    """Updates at their times in a film that is `seconds` long."""

    beats: Sequence[TimedUpdate]  # the first is the picture that it opens on
    seconds: float

    def frame_count(self, rate: Fraction) -> int:
        return math.ceil(self.seconds * rate)

    def frames(self, painter: FrameSource, rate: Fraction) -> Iterator[QImage | None]:
        """Each frame in turn, or None where it is the same as the one before."""
        timeline, waiting = Timeline(), deque(self.beats)
        change: float | None = 0.0
        for index in range(self.frame_count(rate)):
            now = float(index / rate)
            while waiting and waiting[0].seconds <= now:
                beat = waiting.popleft()
                timeline.push(beat.update, beat.seconds)
                change = now
            if change is None or change > now:
                yield None
                continue
            image = painter.frame(timeline, now)
            change = next_change(painter, timeline, now)
            yield None if index and painter.damage.isEmpty() else image

    def hits(self) -> list[ScheduledSound]:
        sheet = CueSheet()
        for beat in self.beats:
            sheet.push(beat.update, beat.seconds)
        return sheet.take(self.seconds)


class Soundtrack(LevelledMix):
    """A clip's effects and music."""

    def __init__(self, reel: Clip, kit: SoundKit) -> None:
        super().__init__(reel.beats, reel.seconds, kit)


def stills(painter: FrameSource, updates: Iterable[Update]) -> Iterator[QImage | None]:
    """Each update with its animations finished, or None where it looks like the one before."""
    for index, update in enumerate(updates):
        timeline = Timeline()
        timeline.push(_without_motion(update), 0.0)
        image = painter.frame(timeline, timeline.settled_at())
        yield None if index and painter.damage.isEmpty() else image


def cut(
    beats: Sequence[TimedUpdate],
    before: Update | None = None,
    *,
    paced: bool = False,
    longest_gap_s: float = math.inf,
) -> Clip:
    """Lay out `beats`, opening on `before`. If `paced`, each is given the time to be seen."""
    opening = _without_motion(before or blank_update())
    placed, at = [TimedUpdate(_LONG_AGO_S, opening)], HANDLE_S
    for beat, following in zip(beats, [*beats[1:], None], strict=True):
        update = beat.update
        real_gap = max(0.0, following.seconds - beat.seconds) if following else 0.0
        gap = min(real_gap, longest_gap_s)
        if paced or following is None:
            gap = max(gap, _viewing_seconds(placed[-1].update, update))
        if paced and gap > real_gap:
            update = _clock_stopped(update)  # it would run on, then jump back at the next update
        placed.append(TimedUpdate(at, update))
        at += gap
    return Clip(placed, at + HANDLE_S)


def _without_motion(update: Update) -> Update:
    return _clock_stopped({**update, "cues": []})


def _clock_stopped(update: Update) -> Update:
    clock = update["clock"]
    return {**update, "clock": clock and ClockView(left_s=clock["left_s"], running=False)}


def _viewing_seconds(before: Update, update: Update) -> float:
    """How long `update` stays on screen: its animations, then time to read or take it in."""
    if not update["cues"] and (update["view"], update["air"]) == (before["view"], before["air"]):
        return 0.0
    timeline = Timeline()
    timeline.push(_without_motion(before), _LONG_AGO_S)
    timeline.push(update, 0.0)
    question = update["view"]["question"]
    to_read = question and question["text"] and any(c["kind"] == "question" for c in update["cues"])
    return max(0.0, timeline.settled_at()) + (READING_S if to_read else DWELL_S)
