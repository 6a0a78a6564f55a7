"""The programme's sound as samples, effects and music together: for browsers, NDI and films."""

import math

from catch21_control.onair import Update
from catch21_graphics.sound.cue_sheet import CueSheet, ScheduledSound
from catch21_graphics.sound.kit import SoundCache, SoundKit
from catch21_graphics.sound.music_mix import Duck, mix_music
from catch21_graphics.sound.music_sheet import MusicSheet
from catch21_graphics.sound.synth import RATE, Samples


class LiveMix:
    """Sample n is at n / RATE seconds. Any stretch after the newest update may be mixed again.

    So may those up to `memory_s` before it. `waits` is as for a `SoundCache`.
    """

    def __init__(self, kit: SoundKit, *, memory_s: float = 0.0, waits: bool = True) -> None:
        self.sounds = SoundCache(kit, waits=waits)
        self._memory_s = memory_s
        self._sheet, self._music = CueSheet(), MusicSheet()
        self._begun: list[ScheduledSound] = []
        self._ducks: dict[ScheduledSound, Duck] = {}

    def push(self, update: Update, at: float) -> None:
        self._sheet.push(update, at)
        self._music.push(update, at)
        self._begun += self._sheet.take(at)
        if math.isfinite(self._memory_s):
            self._music.forget(at - self._memory_s)
            self._begun = [hit for hit in self._begun if at - self._memory_s < self._end(hit)]
            self._ducks.clear()

    def prepare(self, sound: str) -> None:
        """Synthesise it now, so that it is not late when it is first played."""
        self.sounds.prepare(sound)

    def add(self, sound: str, at: float) -> None:
        """A sound that has no cue."""
        self._begun.append(ScheduledSound(at, sound))

    def mute_music(self, muted: bool, at: float) -> None:
        self._music.mute(muted, at)

    def mix(self, start: int, count: int) -> Samples:
        began, ended = start / RATE, (start + count) / RATE
        due = (hit for hit in (*self._begun, *self._sheet.pending) if hit.at < ended)
        hits = [hit for hit in due if began < self._end(hit)]
        out = mix_music(self.sounds, self._music.passages, map(self._duck, hits), start, count)
        for hit in hits:
            sound, at = self.sounds.get(hit.sound), math.ceil(hit.at * RATE)
            first, last = max(start, at), min(start + count, at + len(sound))
            if first < last:
                out[first - start : last - start] += sound[first - at : last - at]
        return out

    def _end(self, hit: ScheduledSound) -> float:
        """By when it is over, and the music has come back up."""
        return hit.at + len(self.sounds.get(hit.sound)) / RATE + 1

    def _duck(self, hit: ScheduledSound) -> Duck:
        if hit not in self._ducks:
            effect = self.sounds.get(hit.sound)
            self._ducks[hit] = Duck.under(effect, hit.at, self.sounds.kit.volume)
        return self._ducks[hit]
