"""Which sound plays when, both live and in a video's soundtrack."""

from typing import NamedTuple, assert_never, get_args

from catch21_control.onair import Cue, CueKind, Update
from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from catch21_graphics.timeline import Timeline


def _what_if_sound(kind: CueKind) -> str:
    """On the what-if board, a cue that wins or loses money must not sound like the real one."""
    match kind:
        case "21" | "jackpot" | "stop":
            return "what_if_made"
        case "bust":
            return "what_if_bust"
        case (
            "stage" | "question" | "buzz" | "right" | "wrong" | "dead" | "turn" | "card" | "freeze"
            | "prize" | "winner" | "eliminated" | "level" | "champion" | "chip" | "discard"
            | "wild" | "attack" | "charlie" | "nudge" | "finish" | "roll_open" | "logo"
            | "roll_meet" | "roll_break" | "roll_back" | "roll_prize" | "roll_credits" | "roll_off"
        ):  # fmt: skip
            return kind
        case _:
            assert_never(kind)


_WHAT_IF_SOUNDS = {kind: _what_if_sound(kind) for kind in get_args(CueKind)}


class ScheduledSound(NamedTuple):
    at: float
    sound: str


def sound_for(cue: Cue) -> str | None:
    """The sound's name. None for a silent cue, or one from a later engine."""
    name = _WHAT_IF_SOUNDS.get(cue["kind"]) if cue["what_if"] else cue["kind"]
    return name if name in BUILT_IN_SOUNDS else None


class CueSheet:
    """The sounds still to come. One is dropped when the picture drops its cue, as at an undo."""

    def __init__(self) -> None:
        self._pending: list[ScheduledSound] = []
        self._timeline = Timeline()

    @property
    def next_at(self) -> float | None:
        return self._pending[0].at if self._pending else None

    @property
    def pending(self) -> tuple[ScheduledSound, ...]:
        return tuple(self._pending)

    def push(self, update: Update, at: float) -> None:
        if update == self._timeline.update:
            return
        self._timeline.push(update, at)
        playing = self._timeline.playing(at)
        impacts = {timed.impact for timed in playing}
        kept = [hit for hit in self._pending if hit.at <= at or hit.at in impacts]
        new = {
            ScheduledSound(timed.impact, sound)
            for timed in playing
            if timed.cue in update["cues"] and (sound := sound_for(timed.cue))
        }
        self._pending = sorted({*kept, *new})

    def take(self, now: float) -> list[ScheduledSound]:
        """Remove and return the sounds that are due by `now`."""
        due = [hit for hit in self._pending if hit.at <= now]
        del self._pending[: len(due)]
        return due
