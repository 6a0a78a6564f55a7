"""Which music plays when. It follows only what is on air, and only once a card has landed."""

import math
from typing import NamedTuple, assert_never

from catch21_control.onair import OPEN_MS, Stakes, Update, end_board_seconds, stakes
from catch21_graphics.sound.music import PieceName
from catch21_graphics.sound.score import BAR_S
from catch21_graphics.timeline import TimedRoll, Timeline

FADE_S = 0.35
"""As long as a wipe's doors take to shut."""
_FANFARES = ("winner", "champion")
_RINGS_FOR_S = 1.5
"""A bed comes in this long after a sting or a fanfare."""
_SAME_BARS = {"bonus_bed", "last_column_bed"}


class Passage(NamedTuple):
    """One piece's time on air. It fades in from `start`, and out from `stop`."""

    piece: PieceName
    origin: float  # when its first sample falls; before `start`, if it is joined late
    start: float
    stop: float = math.inf
    ends_at: float | None = None  # where its last bar should end, if it is built in


class MusicSheet:
    """`passages` holds what has played and what is planned, until it is forgotten.

    A game has beds and stings only once it has had a roll: until then it is only a scoreboard.
    """

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._timeline = Timeline()
        self._muted = False
        self._game_with_music: int | None = None

    def push(self, update: Update, at: float) -> None:
        if update == self._timeline.update:
            return
        after_titles = self._timeline.roll and self._timeline.roll.view["kind"] == "open"
        if after_titles or "roll" in update or update.get("has_rolled"):
            self._game_with_music = update["view"]["game"]
        self._timeline.push(update, at)
        self._plan(at)

    def mute(self, muted: bool, at: float) -> None:
        if muted != self._muted:
            self._muted = muted
            self._plan(at)

    def forget(self, before: float) -> None:
        self.passages = [each for each in self.passages if each.stop + FADE_S > before]

    def _plan(self, at: float) -> None:
        """Nothing before `at` changes, since it may have been heard."""
        over = [each for each in self.passages if each.start < at and each.stop <= at]
        sounding = [each for each in self.passages if each.start < at < each.stop]
        timeline, update = self._timeline, self._timeline.update
        wanted, change_at = [], at
        if timeline.roll and not self._muted:
            wanted = _roll_music(timeline.roll)
        elif update["view"]["game"] == self._game_with_music and not self._muted:
            wanted = _stings(timeline, at)
            change_at = max(at, timeline.stakes_at)
            fanfares = (each.impact for each in timeline.playing(at) if each.kind in _FANFARES)
            hits = [*(each.start for each in wanted), *fanfares]
            begins = max([change_at, *(hit + _RINGS_FOR_S for hit in hits)])
            if bed := _bed(update, stakes(update["view"])):
                wanted.append(_bed_passage(bed, begins, sounding))
        planned = []
        for each in wanted:
            same = next((old for old in sounding if old[:2] == each[:2]), None)
            if same:
                sounding.remove(same)
            if each.stop > at:
                planned.append(each._replace(start=same.start if same else max(each.start, at)))
        ending = [each._replace(stop=min(each.stop, change_at)) for each in sounding]
        self.passages = [*over, *ending, *planned]


def _from(piece: PieceName, at: float, seconds: float = math.inf) -> Passage:
    return Passage(piece, at, at, at + seconds)


def _roll_music(roll: TimedRoll) -> list[Passage]:
    began, kind = roll.began, roll.view["kind"]
    bumper = _from("bumper", began, 4)
    match kind:
        case "open":
            return [_from("theme", began, OPEN_MS / 1000 + 3)]
        case "meet" | "prize":
            return [bumper, _from("meet_bed", began + FADE_S)]
        case "break":
            return [bumper, _from("break_theme", began + FADE_S)]
        case "credits":
            end = began + end_board_seconds(roll.view)
            tune = Passage("closing_theme", began, began, end - FADE_S / 2, ends_at=end)
            return [bumper, tune, _from("closing_hit", end, 8)]
    assert_never(kind)


def _stings(timeline: Timeline, at: float) -> list[Passage]:
    """The newest wipe's. Its cue plays only for as long as the wipe does."""
    wipes = [each for each in timeline.playing(at) if each.kind in ("stage", "roll_back")]
    return [_from("sting", each.impact, 4) for each in wipes[-1:]]


def _bed(update: Update, level: Stakes) -> PieceName | None:
    view = update["view"]
    if view["hold"] or view["abandoned"] or view["stage"] is None:
        return None
    if view["stage"] == "over":
        return "meet_bed"
    if view["stage_done"] or view["what_if"]:
        return None if view["stage"] == "bonus" else "meet_bed"
    if view["stage"] == "bonus":
        return "last_column_bed" if level == 2 else "bonus_bed"
    return "bonus_bed" if level == 2 or view["stage"] == "tiebreak" else "question_bed"


def _bed_passage(bed: PieceName, begins: float, sounding: list[Passage]) -> Passage:
    """A bed that is playing carries on. One that takes over does so on the same beat."""
    for each in sounding:
        if each.piece == bed or {each.piece, bed} <= _SAME_BARS:
            return Passage(bed, each.origin, begins)
    for each in sounding:
        if each.piece.endswith("_bed"):
            return Passage(bed, begins - (begins - each.origin) % BAR_S, begins)
    return _from(bed, begins)
