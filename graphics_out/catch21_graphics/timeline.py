"""The newest update of the programme feed, and the cues that are still playing over it."""

import math
from dataclasses import dataclass

from catch21_control.onair import ROLL_MS, Cue, CueKind, PublicView, Update, blank_update

PLAYS_FOR: dict[CueKind, float] = {
    "stage": 2.0,
    "question": 0.7,
    "buzz": 0.7,
    "right": 1.4,
    "wrong": 1.2,
    "dead": 0.5,
    "turn": 0.3,
    "card": ROLL_MS / 1000 + 0.05,
    "freeze": 1.4,
    "bust": 1.3,
    "21": 1.6,
    "prize": 4.5,
    "winner": 1.6,
    "eliminated": 0.7,
    "level": 0.6,
    "champion": 3.6,
    "chip": 1.0,
    "stop": 1.6,
    "jackpot": 6.0,
    "discard": 0.05,
    "wild": 2.4,
    "attack": 1.3,
    "charlie": 1.5,
    "nudge": 0.8,
    "finish": 3.0,
}
"""Seconds from each cue's impact until the picture is still again."""

BIG_CUES = frozenset({"21", "jackpot", "champion"})
BIG_CUE_GAP = 1.0
"""Bursts that light the whole frame keep this far apart, however fast the operator is."""
CUTS_A_SECOND = 3
CALMING_FADE = 0.7
"""Cutting between scenes any faster would flash, so each further cut fades up instead."""


@dataclass(frozen=True, slots=True)
class TimedCue:
    """A cue, placed on the timeline's clock."""

    cue: Cue
    kind: CueKind
    who: int | None  # its column, or else its seat
    start: float  # when its update arrived
    impact: float
    end: float  # of the last cue of its update
    prior: PublicView  # the view that its update replaced
    big: bool  # it may fill the frame


class Timeline:
    def __init__(self) -> None:
        self.update: Update = blank_update()
        self._at = -math.inf
        self._beats: list[TimedCue] = []
        self._big_impacts: list[float] = []
        self._cuts: list[float] = []
        self._faded_up = -math.inf

    def push(self, update: Update, at: float) -> None:
        """Take an update that arrived at `at`, in seconds on any steady clock."""
        playing = self.playing(at) if _follows(self.update, update) else []
        self._big_impacts = [past for past in self._big_impacts if past > at - BIG_CUE_GAP]
        if (_scene(update), update["air"]) != (_scene(self.update), self.update["air"]):
            self._cuts = [*(cut for cut in self._cuts if cut > at - 1), at]
            if len(self._cuts) > CUTS_A_SECOND:
                self._faded_up = at + CALMING_FADE
        # A later engine may send cues that this picture has no animation for.
        cues = [cue for cue in update["cues"] if cue["kind"] in PLAYS_FOR]
        ends = [cue["impact_ms"] / 1000 + PLAYS_FOR[cue["kind"]] for cue in cues]
        self._beats = playing + [self._place(cue, at, at + max(ends)) for cue in cues]
        self.update, self._at = update, at

    def playing(self, now: float) -> list[TimedCue]:
        """The cues that have not finished, oldest first."""
        return [beat for beat in self._beats if now < beat.end]

    def brightness(self, now: float) -> float:
        """Of the scene over its backdrop: 1, except just after too many cuts."""
        return (
            1.0 if now >= self._faded_up else max(0, 1 - (self._faded_up - now) / CALMING_FADE) ** 2
        )

    def settled_at(self) -> float:
        """When every animation has finished."""
        last = max(self._at, self._faded_up, *(beat.end for beat in self._beats))
        return last if math.isfinite(last) else 0.0

    def next_change(self, now: float) -> float | None:
        """`now` while something moves, the clock's next tick while it runs, or else none."""
        if self.playing(now) or now < self._faded_up:
            return now
        clock, left = self.update["clock"], self.seconds_left(now)
        if clock and clock["running"] and left:
            return now + left - math.ceil(left) + 1 + 1e-6
        return None

    def seconds_left(self, now: float) -> float | None:
        """On solitaire's clock, which runs on from the moment its update arrived."""
        clock = self.update["clock"]
        if clock is None:
            return None
        return max(0.0, clock["left_s"] - (max(0.0, now - self._at) if clock["running"] else 0))

    def _place(self, cue: Cue, at: float, end: float) -> TimedCue:
        kind, impact = cue["kind"], at + cue["impact_ms"] / 1000
        big = kind in BIG_CUES and not cue["what_if"]
        big = big and all(abs(impact - other) >= BIG_CUE_GAP for other in self._big_impacts)
        if big:
            self._big_impacts.append(impact)
        who = cue["column"] or cue["seat"]
        return TimedCue(cue, kind, who, at, impact, end, self.update["view"], big)


def _follows(old: Update, new: Update) -> bool:
    """Whether what was playing over `old` is still true of `new`.

    It is not after an undo or a correction, which change the game without a cue.
    """
    before, after = old["view"], new["view"]
    if _scene(old) != _scene(new):
        return False
    return bool(new["cues"]) or {**before, "armed": after["armed"], "hold": after["hold"]} == after


def _scene(update: Update) -> tuple[object, ...]:
    view = update["view"]
    return view["game"], view["stage"], view["what_if"] is None, update["pickup"]
