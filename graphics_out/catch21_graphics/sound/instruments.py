"""The band that plays the music. A pitched instrument takes a note and how long it is held."""

import numpy as np

from catch21_graphics.sound.synth import (
    RATE,
    Samples,
    Voice,
    band_noise,
    bell,
    drum,
    mix,
    noise,
    pitch,
    saw_cycle,
    times,
    with_ramps,
)


def _saw(hz: float, cutoff_hz: float, count: int, phase: float = 0.0) -> Samples:
    cycle = saw_cycle(hz, cutoff_hz, False)
    steps = (np.arange(count) * (hz / RATE) + phase) * len(cycle)
    return cycle[steps.astype(np.int64) % len(cycle)]


def _plucked(hz: float, t: Samples, dull_hz: float, bright_hz: float, closes_s: float) -> Samples:
    """A saw wave behind a filter that closes."""
    bright = np.exp(-t / closes_s)
    dull, open_ = _saw(hz, dull_hz, len(t)), _saw(hz, bright_hz, len(t))
    return np.asarray(dull * (1 - bright) + open_ * bright, np.float32)


def bass(note: str, seconds: float) -> Samples:
    """Its overtones carry the line on a speaker that is too small for the note itself."""
    t, hz = times(seconds), pitch(note)
    sound = _plucked(hz, t, 320, 1500, 0.07) * (0.55 + 0.45 * np.exp(-t / 0.15))
    return with_ramps(sound, 0.004, 0.04)


def pluck(note: str, seconds: float) -> Samples:
    t, hz = times(seconds + 0.15), pitch(note)
    return with_ramps(_plucked(hz, t, hz * 1.3, hz * 6, 0.035) * np.exp(-t / 0.09), 0.002, 0.05)


def piano(note: str, seconds: float) -> Samples:
    """An electric one, by frequency modulation."""
    t = times(seconds + 0.08)
    turn = 2 * np.pi * pitch(note) * t
    body = np.sin(turn + (0.5 + 1.4 * np.exp(-t / 0.2)) * np.sin(turn))
    tine = 0.12 * np.sin(7 * turn) * np.exp(-t / 0.04)
    return with_ramps((body + tine) * np.exp(-t / 0.9), 0.002, 0.1)


def chime(note: str, seconds: float) -> Samples:
    return bell(note, seconds + 0.8)


def strings(note: str, seconds: float) -> Samples:
    """They swell, and overlap the next chord."""
    count, hz = round((seconds + 0.35) * RATE), pitch(note)
    sound = np.zeros(count, np.float32)
    for detune, phase in ((0.9952, 0.1), (0.9987, 0.7), (1.0019, 0.35), (1.0051, 0.55)):
        sound += _saw(hz * detune, 500 + 2 * hz, count, phase)
    return with_ramps(sound / 2, 0.25, 0.45)


def tremolo(note: str, seconds: float) -> Samples:
    sound = strings(note, seconds)
    return np.asarray(sound * (0.6 + 0.4 * np.cos(32 * np.pi * times(len(sound) / RATE))), "f4")


def timpani(note: str, seconds: float) -> Samples:
    t, hz = times(seconds + 0.9), pitch(note)
    modes = ((1, 1, 0.35), (1.5, 0.5, 0.25), (1.98, 0.35, 0.2), (2.44, 0.2, 0.1))
    sound = 0.5 * band_noise(100, 1200, len(t), 1) * np.exp(-t / 0.02)
    for ratio, level, life_s in modes:
        sound += level * np.sin(2 * np.pi * hz * ratio * t) * np.exp(-t / life_s)
    return with_ramps(sound, 0.002, 0.3)


def _together(*parts: Voice) -> Samples:
    return np.asarray(mix(*parts).sum(axis=1) / np.sqrt(2), np.float32)


def kick() -> Samples:
    return _together(Voice(0, drum(150, 49, 0.22)), Voice(0, noise(1500, 5000, 0.015), 0.3))


def heartbeat() -> Samples:
    return drum(105, 49, 0.26)


def snare() -> Samples:
    claps = (Voice(at_s, noise(900, 3500, 0.04), 0.7) for at_s in (0, 0.009, 0.019))
    return _together(Voice(0, drum(260, 175, 0.13), 0.5), Voice(0, noise(1400, 9000, 0.26)), *claps)


def rim() -> Samples:
    return _together(Voice(0, drum(900, 785, 0.035), 0.5), Voice(0, noise(1800, 6000, 0.03)))


def hat() -> Samples:
    return noise(7000, 14_000, 0.07)


def open_hat() -> Samples:
    return noise(6000, 14_000, 0.3)


def shaker() -> Samples:
    return noise(5500, 11_000, 0.11, 0.018)


def cymbal() -> Samples:
    return noise(3500, 13_000, 2.4)


def swish(seconds: float) -> Samples:
    """Noise that grows louder and brighter until it is cut off by a hit."""
    along = times(seconds) / seconds
    low, high = (band_noise(hz, 4 * hz, len(along), hz) for hz in (600, 3000))
    return with_ramps((low * (1 - along) + high * along) * along**2, 0.005, 0.015)
