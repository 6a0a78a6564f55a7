"""A film's sound, brought to the loudness that EBU R128 asks for."""

import math
from collections.abc import Iterable

import numpy as np

from catch21_control.onair import Update
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.live_mix import LiveMix
from catch21_graphics.sound.loudness import LIMITER_REACH, PROGRAMME_LUFS, limited, loudness
from catch21_graphics.sound.synth import RATE, Samples

MOST_BOOST_DB = 12.0
"""A clip that holds only the tick of a card is left quiet."""
_STRETCH = 2 * RATE
_CLOSE_ENOUGH_LU = 0.1


class LevelledMix:
    """Mixed a stretch at a time, to measure it and again to write it, so length costs no memory."""

    def __init__(
        self, beats: Iterable[tuple[float, Update]], seconds: float, kit: SoundKit
    ) -> None:
        self._mix, self._length = LiveMix(kit, memory_s=math.inf), round(seconds * RATE)
        for at, update in beats:
            self._mix.push(update, at)
        self._gain_db = 0.0
        self._held_from, self._held = 0, np.zeros((0, 2), np.float32)
        for _ in range(4):  # the limiter may take back some of a boost
            starts = range(0, self._length, _STRETCH)
            short = PROGRAMME_LUFS - loudness(self._stretch(at, _STRETCH) for at in starts)
            gain_db = min(self._gain_db + short, MOST_BOOST_DB)
            if not math.isfinite(short) or abs(gain_db - self._gain_db) < _CLOSE_ENOUGH_LU:
                break
            self._gain_db = gain_db

    def piece(self, start: int, end: int) -> Samples:
        if not self._held_from <= start <= end <= self._held_from + len(self._held):
            self._held_from, self._held = start, self._stretch(start, max(_STRETCH, end - start))
        return self._held[start - self._held_from : end - self._held_from]

    def _stretch(self, start: int, count: int) -> Samples:
        first, wider = start - LIMITER_REACH, count + 2 * LIMITER_REACH
        places = np.arange(first, first + wider)
        fade = np.clip(np.minimum(places / (RATE / 50), (self._length - places) / (RATE / 4)), 0, 1)
        gain = (fade * 10 ** (self._gain_db / 20)).astype(np.float32)
        return limited(self._mix.mix(first, wider) * gain[:, None])
