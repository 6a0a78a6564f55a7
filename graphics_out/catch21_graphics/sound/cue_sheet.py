"""Which sound plays when. The live desk and the video's soundtrack both follow it."""

from typing import NamedTuple

from catch21_control.onair import Cue, Update
from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from catch21_graphics.timeline import Timeline

_WHAT_IF = {
    "21": "what_if_made",
    "jackpot": "what_if_made",
    "stop": "what_if_made",
    "bust": "what_if_bust",
}


class ScheduledSound(NamedTuple):
    at: float
    sound: str


def sound_for(cue: Cue) -> str | None:
    if cue["what_if"] and cue["kind"] in _WHAT_IF:
        return _WHAT_IF[cue["kind"]]
    return cue["kind"] if cue["kind"] in BUILT_IN_SOUNDS else None


class CueSheet:
    """The sounds still to come. One is dropped when the picture drops its cue, as at an undo."""

    def __init__(self) -> None:
        self._pending: list[ScheduledSound] = []
        self._timeline = Timeline()

    @property
    def next_at(self) -> float | None:
        return self._pending[0].at if self._pending else None

    def push(self, update: Update, at: float) -> None:
        if update == self._timeline.update:
            return
        self._timeline.push(update, at)
        playing = self._timeline.playing(at)
        impacts = {beat.impact for beat in playing}
        kept = [hit for hit in self._pending if hit.at <= at or hit.at in impacts]
        new = {
            ScheduledSound(beat.impact, sound)
            for beat in playing
            if beat.cue in update["cues"] and (sound := sound_for(beat.cue))
        }
        self._pending = sorted({*kept, *new})

    def take(self, now: float) -> list[ScheduledSound]:
        """The hits whose moment has come. Each is handed out once."""
        due = [hit for hit in self._pending if hit.at <= now]
        del self._pending[: len(due)]
        return due
