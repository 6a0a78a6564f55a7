"""The music as samples: its passages looped and faded, and ducked under the effects."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from catch21_graphics.sound.kit import SoundCache
from catch21_graphics.sound.music import PIECES
from catch21_graphics.sound.music_sheet import FADE_S, Passage
from catch21_graphics.sound.synth import RATE, Samples

_DUCK_ATTACK_S, _DUCK_RELEASE_S = 0.03, 0.7
_DEEPEST_DUCK = 0.3
_CLICKLESS_S = 0.003


class Duck(NamedTuple):
    """A dip in the music. It never begins before its effect, which would give that away."""

    start: float
    release: float
    gain: float

    @classmethod
    def under(cls, effect: Samples, at: float, volume: float) -> Self:
        """The louder the effect, the deeper; until nine tenths of its energy is spent."""
        coarse = effect[::8, 0]
        if not coarse.any():
            return cls(at, at, 1.0)
        energy = np.cumsum(coarse**2)
        seconds = int(np.searchsorted(energy, 0.9 * energy[-1])) * 8 / RATE
        depth = 1.6 * float(np.abs(coarse).max()) / volume
        return cls(at, at + max(seconds, _DUCK_ATTACK_S), max(_DEEPEST_DUCK, 1 - depth))

    @property
    def end(self) -> float:
        return self.release + _DUCK_RELEASE_S


def mix_music(
    sounds: SoundCache, passages: Iterable[Passage], ducks: Iterable[Duck], start: int, count: int
) -> Samples:
    """Sample n is at n / RATE seconds."""
    out, t = np.zeros((count, 2), np.float32), np.arange(start, start + count) / RATE
    began, ended = start / RATE, (start + count) / RATE
    dip = np.ones(count)
    for duck in ducks:
        if duck.start < ended and began < duck.end:
            down = np.minimum((t - duck.start) / _DUCK_ATTACK_S, (duck.end - t) / _DUCK_RELEASE_S)
            dip = np.minimum(dip, 1 - (1 - duck.gain) * np.clip(down, 0, 1))
    for each in passages:
        if not (each.start < ended and began < each.stop + FADE_S):
            continue
        sound, loops = sounds.get(each.piece), PIECES[each.piece].loops
        if not len(sound):
            continue
        origin = each.origin
        if each.ends_at is not None and not sounds.kit.is_replaced(each.piece):
            origin = each.ends_at
        places = np.arange(count) + (start - math.ceil(origin * RATE))
        rise_s = _CLICKLESS_S if each.start == origin else FADE_S
        fade = np.minimum((t - each.start) / rise_s, 1 + (each.stop - t) / FADE_S)
        gain = np.sqrt(np.clip(fade, 0, 1)) * (dip if loops else places < len(sound))
        out += sound[places % len(sound)] * gain.astype(np.float32)[:, None]
    return out
