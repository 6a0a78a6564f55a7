"""A small synthesiser: bells, brass, drums and noise, a mixer and reverb.

Everything is float32 at 48 kHz. An instrument is mono; a mix has the shape (samples, 2).
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Samples = NDArray[np.float32]

_WAVETABLE_SIZE = 2048
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
# The ratio, level and relative life of each partial of a struck bar.
_BELL = ((1, 1, 1), (2.002, 0.35, 0.6), (2.76, 0.22, 0.35), (4.07, 0.12, 0.2), (5.4, 0.08, 0.1))


class Voice(NamedTuple):
    """One mono sound's place in a mix."""

    at_s: float
    sound: Samples
    gain: float = 1.0
    pan: float = 0.0  # -1 is left


def pitch(note: str) -> float:
    """`A4` is 440 Hz; `Eb5` and `F#3` work too."""
    letter, accidental, octave = re.findall(r"([A-G])([#b]?)(\d)", note)[0]
    semitone = _SEMITONES[letter] + {"#": 1, "b": -1, "": 0}[accidental] + 12 * int(octave)
    return float(440 * 2 ** ((semitone - 57) / 12))


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float32) / np.float32(RATE)


def with_ramps(sound: NDArray[np.floating], attack_s: float, release_s: float) -> Samples:
    """Ramp both ends, so that nothing clicks."""
    t = times(len(sound) / RATE)
    ramps = np.minimum(t / attack_s, 1) * np.minimum(t[::-1] / release_s, 1) ** 2
    return np.asarray(sound * ramps, np.float32)


def tone(hz: float, seconds: float) -> Samples:
    return with_ramps(np.sin(2 * np.pi * hz * times(seconds)), 0.005, 0.01)


def bell(note: str, seconds: float) -> Samples:
    t, hz = times(seconds), pitch(note)
    sound = np.zeros_like(t)
    for ratio, level, life in _BELL:
        if hz * ratio < 16_000:
            sound += level * np.sin(2 * np.pi * hz * ratio * t) * np.exp(-5 * t / (seconds * life))
    return with_ramps(sound, 0.001, 0.03)


def saw_cycle(hz: float, cutoff_hz: float, hollow: bool) -> Samples:
    """One cycle of a filtered saw, or of a square if `hollow`, with nothing that would alias."""
    harmonics = np.arange(1, int(15_000 / hz) + 1, 2 if hollow else 1)
    spectrum = np.zeros(_WAVETABLE_SIZE // 2 + 1, complex)
    spectrum[harmonics] = -1j / harmonics / np.sqrt(1 + (harmonics * hz / cutoff_hz) ** 4)
    cycle = np.fft.irfft(spectrum)
    return np.asarray(cycle / np.abs(cycle).max(), np.float32)


def brass(note: str, seconds: float, *, fall: float = 0.0, hollow: bool = False) -> Samples:
    """Three detuned saw waves, brightest just after the attack. `fall` is in semitones."""
    t, hz = times(seconds), pitch(note)
    vibrato = 0.07 * np.sin(2 * np.pi * 5.5 * t) * np.minimum(t / 0.6, 1)
    bend = vibrato - 0.3 * np.exp(-t / 0.02) - fall * (t / seconds) ** 2
    cycles = np.cumsum(hz * 2 ** (bend / 12), dtype=np.float64) / RATE
    bright = np.minimum(t / 0.025, 1) * (0.45 + 0.55 * np.exp(-t / 0.25))
    dull, open_ = saw_cycle(hz, hz * 2, hollow), saw_cycle(hz, 1800 + hz * 3, hollow)
    sound = np.zeros_like(t)
    for detune, start in ((1.0, 0.0), (1.004, 0.21), (0.9965, 0.43)):
        index = ((cycles * detune + start) * _WAVETABLE_SIZE).astype(np.int64) % _WAVETABLE_SIZE
        sound += dull[index] * (1 - bright) + open_[index] * bright
    return with_ramps(sound * (0.35 + 0.12 * np.exp(-t / 0.1)), 0.006, min(0.35, seconds / 3))


def drum(from_hz: float, to_hz: float, seconds: float) -> Samples:
    """A sine wave whose pitch drops, distorted so that a small speaker can play it."""
    t = times(seconds)
    hz = to_hz + (from_hz - to_hz) * np.exp(-8 * t / seconds)
    sound = np.sin(2 * np.pi * np.cumsum(hz) / RATE) * np.exp(-5 * t / seconds)
    return with_ramps(np.tanh(2 * sound), 0.001, 0.02)


def _fft_size(count: int) -> int:
    """At least `count`, with only the small factors that an FFT likes."""
    return min(odd << (count // odd).bit_length() for odd in (1, 3, 5))


def band_noise(low_hz: float, high_hz: float, count: int, seed: int) -> Samples:
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(count, np.float32))
    hz = np.fft.rfftfreq(count, 1 / RATE) + 1
    spectrum /= np.sqrt((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 6))
    sound = np.fft.irfft(spectrum, count)
    return np.asarray(sound / np.abs(sound).max(), np.float32)


def noise(low_hz: float, high_hz: float, seconds: float, attack_s: float = 0.001) -> Samples:
    """Band-limited noise that dies away: a cymbal, a snap or a swish, by its band and length."""
    t = times(seconds)
    sound = band_noise(low_hz, high_hz, len(t), round(low_hz)) * np.exp(-5 * t / seconds)
    return with_ramps(sound, attack_s, seconds / 5)


def mix(*parts: Voice) -> Samples:
    starts = [round(part.at_s * RATE) for part in parts]
    length = max(start + len(part.sound) for start, part in zip(starts, parts, strict=True))
    out = np.zeros((length, 2), np.float32)
    for start, part in zip(starts, parts, strict=True):
        angle = (part.pan + 1) * np.pi / 4
        for channel, share in enumerate((np.cos(angle), np.sin(angle))):
            out[start : start + len(part.sound), channel] += part.sound * float(part.gain * share)
    return out


def reverb(dry: Samples, seconds: float, wet: float) -> Samples:
    """Add a reverberation that lasts `seconds`, different in each ear."""
    t = times(seconds)
    out = np.pad(dry, ((0, len(t)), (0, 0)))
    size = _fft_size(len(out))
    for channel in (0, 1):
        room = band_noise(250, 6000, len(t), channel) * np.exp(-7 * t / seconds)
        room *= np.minimum(t / 0.03, 1) ** 2
        room /= np.sqrt(np.sum(room**2))
        echo = np.fft.irfft(np.fft.rfft(dry[:, channel], size) * np.fft.rfft(room, size))
        out[:, channel] += wet * echo[: len(out)]
    return out


def master(sound: Samples, peak_db: float) -> Samples:
    """Set the peak in dBFS, drop a tail that is 60 dB below it, and fade the last 20 ms."""
    level = np.abs(sound).max(axis=1)
    sound = sound[: np.flatnonzero(level > level.max() / 1000)[-1] + 1]
    fade = np.minimum(times(len(sound) / RATE)[::-1] / 0.02, 1)[:, None]
    return np.asarray(sound * fade * (10 ** (peak_db / 20) / np.abs(sound).max()), np.float32)
