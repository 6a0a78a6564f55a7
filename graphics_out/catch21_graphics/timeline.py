"""The newest update of the programme feed, and the cues that are still playing over it."""

import math
from dataclasses import dataclass
from typing import assert_never, get_args

from catch21_control.onair import (
    OPEN_HIT_MS,
    OPEN_MS,
    ROLL_MS,
    WIPE_SHUT_MS,
    Cue,
    CueKind,
    PublicView,
    RollView,
    Stakes,
    Update,
    blank_update,
    roll_seconds,
    stakes,
)


def _animation_seconds(kind: CueKind) -> float:
    """A new kind needs its length here, and a scene that draws it by `Shot.age`."""
    match kind:
        case "stage":
            return 2.8
        case "question" | "buzz" | "eliminated":
            return 0.7
        case "right" | "freeze":
            return 1.4
        case "wrong":
            return 1.2
        case "dead":
            return 0.5
        case "turn":
            return 0.3
        case "card":
            return ROLL_MS / 1000 + 0.05
        case "bust" | "attack":
            return 1.3
        case "21" | "winner" | "stop":
            return 1.6
        case "prize":
            return 4.5
        case "level":
            return 0.6
        case "champion":
            return 3.6
        case "chip":
            return 1.0
        case "jackpot":
            return 6.0
        case "discard":
            return 0.05
        case "wild":
            return 2.4
        case "charlie":
            return 1.5
        case "nudge":
            return 0.8
        case "finish":
            return 3.0
        case "roll_open" | "roll_meet" | "roll_break" | "roll_prize" | "roll_credits" | "roll_off":
            return 1.1  # its wipe: the roll itself is timed by `TimedRoll`
        case "roll_back":
            return 1.8
        case "logo":
            return (OPEN_MS - OPEN_HIT_MS) / 1000
        case _:
            assert_never(kind)


PLAYS_FOR: dict[CueKind, float] = {kind: _animation_seconds(kind) for kind in get_args(CueKind)}
"""Seconds from each cue's impact until the picture is still again."""

ROLL_CUES = frozenset(kind for kind in PLAYS_FOR if kind.startswith("roll_") or kind == "logo")
BIG_CUES: frozenset[CueKind] = frozenset({"21", "jackpot", "champion"})
BIG_CUE_GAP = 1.0
"""Bursts that light the whole frame keep this far apart, however fast the operator is."""
CUTS_A_SECOND = 3
CALMING_FADE = 0.7
"""More than `CUTS_A_SECOND` cuts would flash, so further ones fade up over this many seconds."""
SET_PACE: dict[Stakes, float] = {0: 1.0, 1: 1.5, 2: 2.5}
RELIGHT = 1.2
"""Seconds that the set's colour takes to follow the stakes up or down by one."""


@dataclass(frozen=True, slots=True)
class TimedRoll:
    view: RollView
    began: float

    @property
    def end(self) -> float:
        return self.began + roll_seconds(self.view)


@dataclass(frozen=True, slots=True)
class TimedCue:
    """A cue, with its start, impact and end in seconds on the timeline's clock."""

    cue: Cue
    kind: CueKind
    who: int | None  # its column, or else its seat
    start: float  # when its update arrived
    impact: float
    end: float  # when the last cue of its update finishes
    prior: PublicView  # the view that its update replaced
    big: bool  # whether it may fill the frame
    prior_roll: TimedRoll | None = None


class Timeline:
    """Takes updates as they arrive, and says which cues are playing at any moment."""

    def __init__(self) -> None:
        self.update: Update = blank_update()
        self.pushes = 0
        self.roll: TimedRoll | None = None
        self.stakes_at = -math.inf
        """When the newest update's stakes take hold: once every card has landed."""
        self._stakes: tuple[Stakes, Stakes] = (0, 0)  # before then, and after
        self._heat_before = 0.0
        self._hidden_at: float | None = None  # when the newest update's wipe is shut
        self._set_seconds, self._set_wakes_at = 0.0, -math.inf
        self._updated_at = -math.inf
        self._cues: list[TimedCue] = []
        self._big_impacts: list[float] = []
        self._cuts: list[float] = []
        self._fade_ends_at = -math.inf

    def push(self, update: Update, at: float) -> None:
        """Take an update that arrived at `at`, in seconds on any steady clock."""
        roll, continues = self._timed_roll(update, at), _continues(self.update, update)
        same_roll = _roll_entry(update) == _roll_entry(self.update)
        # The titles play on through an undo, and their logo never lands once they are cut off.
        playing = [
            timed
            for timed in self.playing(at)
            if (same_roll if timed.kind == "logo" else continues)
        ]
        self._big_impacts = [past for past in self._big_impacts if past > at - BIG_CUE_GAP]
        if not same_roll or (_scene(update), update["air"]) != (
            _scene(self.update),
            self.update["air"],
        ):
            self._cuts = [*(cut for cut in self._cuts if cut > at - 1), at]
            if len(self._cuts) > CUTS_A_SECOND:
                self._fade_ends_at = at + CALMING_FADE
        # A later engine may send cues that this picture has no animation for.
        cues = [cue for cue in update["cues"] if cue["kind"] in PLAYS_FOR]
        ends = [cue["impact_ms"] / 1000 + PLAYS_FOR[cue["kind"]] for cue in cues]
        self._cues = playing + [
            self._place(cue, at, at + (own if cue["kind"] in ROLL_CUES else max(ends)))
            for cue, own in zip(cues, ends, strict=True)
        ]
        self._follow_stakes(update, at)
        self.update, self.roll, self._updated_at = update, roll, at
        self.pushes += 1

    def playing(self, now: float) -> list[TimedCue]:
        """The cues that have not finished, oldest first."""
        return [timed for timed in self._cues if now < timed.end]

    def brightness(self, now: float) -> float:
        """The scene's opacity over its backdrop: 1, except just after too many cuts."""
        return (
            1.0
            if now >= self._fade_ends_at
            else max(0, 1 - (self._fade_ends_at - now) / CALMING_FADE) ** 2
        )

    def stakes(self, now: float) -> Stakes:
        """The stakes of what is on air and has landed, so that they give no card away."""
        before, after = self._stakes
        return after if now >= self.stakes_at else before

    def heat(self, now: float) -> float:
        """The stakes as the set's colour follows them: from 0 to 2. It jumps only behind a wipe."""
        goal, reach = self.stakes(now), max(0.0, now - self.stakes_at) / RELIGHT
        if self._hidden_at is not None:
            return goal if now >= self._hidden_at else self._heat_before
        return min(max(goal, self._heat_before - reach), self._heat_before + reach)

    def set_seconds(self, now: float) -> float:
        """The living set's own clock. It stands while cues play, and hurries as stakes rise."""
        if now <= self._set_wakes_at or not math.isfinite(self._set_wakes_at):
            return self._set_seconds
        return self._set_seconds + (now - self._set_wakes_at) * SET_PACE[self.stakes(now)]

    def settled_at(self) -> float:
        """When every animation has finished, and a roll has had the time to be seen."""
        ends = [timed.end for timed in (*self._cues, self.roll) if timed]
        last = max(self._updated_at, self._fade_ends_at, *ends)
        return last if math.isfinite(last) else 0.0

    def next_change(self, now: float) -> float | None:
        """When the picture next differs: `now` in an animation, the clock's next tick, or None."""
        if self.playing(now) or now < self._fade_ends_at or (self.roll and now < self.roll.end):
            return now
        clock, left = self.update["clock"], self.seconds_left(now)
        if clock and clock["running"] and left:
            return now + left - math.ceil(left) + 1 + 1e-6
        return None

    def seconds_left(self, now: float) -> float | None:
        """The time on solitaire's clock, counted down from when its update arrived."""
        clock = self.update["clock"]
        if clock is None:
            return None
        return max(
            0.0, clock["left_s"] - (max(0.0, now - self._updated_at) if clock["running"] else 0)
        )

    def _timed_roll(self, update: Update, at: float) -> TimedRoll | None:
        """A roll keeps the start that it first had here. One that is joined late is under way."""
        view = update.get("roll")
        if view is None:
            return None
        begins = any(cue["kind"] in ROLL_CUES for cue in update["cues"])
        if self.roll and self.roll.view["entry"] == view["entry"] and not begins:
            return TimedRoll(view, self.roll.began)
        return TimedRoll(view, at if begins else at - view["elapsed_s"])

    def _follow_stakes(self, update: Update, at: float) -> None:
        shown = update["air"] in ("full", "scores") and "roll" not in update
        level = stakes(update["view"]) if shown else 0
        first = not math.isfinite(self._updated_at)
        self._set_seconds = self.set_seconds(at)
        self._set_wakes_at = max([at, *(timed.end for timed in self._cues)])
        self._heat_before, self._stakes = (
            level if first else self.heat(at),
            (self.stakes(at), level),
        )
        landings = (
            timed.impact + (ROLL_MS / 1000 if timed.kind == "card" else 0)
            for timed in self._cues
            if timed.kind in ("turn", "card", "bust", "21")
        )
        self.stakes_at = max([at, *landings])
        wiped = any(cue["kind"] in (*ROLL_CUES, "stage") for cue in update["cues"])
        self._hidden_at = at + WIPE_SHUT_MS / 1000 if wiped and self.stakes_at == at else None

    def _place(self, cue: Cue, at: float, end: float) -> TimedCue:
        kind, impact = cue["kind"], at + cue["impact_ms"] / 1000
        big = kind in BIG_CUES and not cue["what_if"]
        big = big and all(abs(impact - other) >= BIG_CUE_GAP for other in self._big_impacts)
        if big:
            self._big_impacts.append(impact)
        who = cue["column"] or cue["seat"]
        return TimedCue(cue, kind, who, at, impact, end, self.update["view"], big, self.roll)


def _continues(old: Update, new: Update) -> bool:
    """Whether what was playing over `old` is still true of `new`.

    It is not after an undo or a correction, which change the game without a cue.
    """
    before, after = old["view"], new["view"]
    if _scene(old) != _scene(new):
        return False
    return bool(new["cues"]) or {**before, "armed": after["armed"], "hold": after["hold"]} == after


def _roll_entry(update: Update) -> int | None:
    return update["roll"]["entry"] if "roll" in update else None


def _scene(update: Update) -> tuple[object, ...]:
    """What identifies the scene on screen. When it changes, the picture cuts."""
    view = update["view"]
    return view["game"], view["stage"], view["what_if"] is None, update["pickup"]
