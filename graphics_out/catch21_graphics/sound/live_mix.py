"""The programme's sound as samples, for an output that mixes ahead of the clock."""

import functools
import math

import numpy as np

from catch21_control.onair import Update
from catch21_graphics.sound.cue_sheet import CueSheet, ScheduledSound
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.synth import RATE, Samples


class LiveMix:
    """Sample n is at n / RATE seconds. Any stretch after the newest update may be mixed again."""

    def __init__(self, kit: SoundKit) -> None:
        self._kit, self._samples = kit, functools.cache(kit.samples)
        self._sheet = CueSheet()
        self._begun: list[ScheduledSound] = []

    def push(self, update: Update, at: float) -> None:
        self._sheet.push(update, at)
        begun = (*self._begun, *self._sheet.take(at))
        self._begun = [hit for hit in begun if at < hit.at + len(self._sound(hit)) / RATE]

    def prepare(self, sound: str) -> None:
        """Synthesise it now, so that it is not late when it is first played."""
        self._samples(sound)

    def add(self, sound: str, at: float) -> None:
        """A sound that has no cue."""
        self._begun.append(ScheduledSound(at, sound))

    def mix(self, start: int, count: int) -> Samples:
        out = np.zeros((count, 2), np.float32)
        for hit in (*self._begun, *self._sheet.pending):
            sound, at = self._sound(hit), math.ceil(hit.at * RATE)
            first, last = max(start, at), min(start + count, at + len(sound))
            if first < last:
                out[first - start : last - start] += sound[first - at : last - at]
        return out

    def _sound(self, hit: ScheduledSound) -> Samples:
        silenced = hit.sound not in self._kit.names
        return np.zeros((0, 2), np.float32) if silenced else self._samples(hit.sound)
