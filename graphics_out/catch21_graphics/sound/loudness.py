"""Loudness and true peak, as ITU-R BT.1770 and EBU R128 measure them."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from catch21_graphics.sound.synth import RATE, Samples

PROGRAMME_LUFS = -23.0
CEILING_DB = -3.5
"""Where true peaks are held: far enough below -2 dBTP for what a lossy codec adds."""
LIMITER_REACH = 2 * 240 + 16
"""The samples that `limited` reads before and after those that it returns."""

_BLOCK = RATE // 10
_SILENCE_LUFS = -70
# The standard's two filters at 48 kHz, each as a numerator and a denominator.
_K_FILTERS = (
    (
        (1.53512485958697, -2.69169618940638, 1.19839281085285),
        (1, -1.69065929318241, 0.73248077421585),
    ),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def _k_weights() -> NDArray[np.float64]:
    """What each bin of a block's spectrum adds to its weighted mean square."""
    z = np.exp(2j * np.pi * np.fft.rfftfreq(_BLOCK))
    response = math.prod(np.polyval(above, z) / np.polyval(below, z) for above, below in _K_FILTERS)
    return np.asarray(2 * np.abs(response) ** 2 / _BLOCK**2)


def loudness(pieces: Iterable[Samples]) -> float:
    """The gated loudness in LUFS, or minus infinity. A piece is whole tenths of a second long."""
    weights, tenths = _k_weights()[:, None], []
    for piece in pieces:
        for start in range(0, len(piece) - _BLOCK + 1, _BLOCK):
            spectrum = np.fft.rfft(piece[start : start + _BLOCK], axis=0)
            tenths.append(float((np.abs(spectrum) ** 2 * weights).sum()))
    if len(tenths) < 4:
        return -math.inf
    powers = sliding_window_view(np.array(tenths), 4).mean(axis=1) * 10**-0.0691
    powers = powers[powers > 10 ** (_SILENCE_LUFS / 10)]
    if not len(powers):
        return -math.inf
    return 10 * math.log10(powers[powers > powers.mean() / 10].mean())


def true_peaks(sound: Samples) -> Samples:
    """The highest level at each sample or on the way to the next, oversampled four times."""
    peaks, taps = np.abs(sound).max(axis=1), np.arange(-16, 17)
    for offset in (0.25, 0.5, 0.75):
        kernel = np.sinc(taps + offset) * np.cos(np.pi * (taps + offset) / 34) ** 2
        for channel in sound.T:
            peaks = np.maximum(peaks, np.abs(np.convolve(channel, kernel.astype("f4"), "same")))
    return np.asarray(peaks, np.float32)


def limited(sound: Samples) -> Samples:
    """`sound` without `LIMITER_REACH` at each end, eased down around any peak over the ceiling."""
    ceiling, middle = 10 ** (CEILING_DB / 20), sound[LIMITER_REACH:-LIMITER_REACH]
    if np.abs(sound).max() < ceiling / 2:
        return middle
    allowed = ceiling / np.maximum(true_peaks(sound)[16:-16], ceiling)
    if allowed.min() == 1:
        return middle
    width = LIMITER_REACH - 15
    lowest = sliding_window_view(allowed, width).min(axis=1)
    gain = np.convolve(lowest, np.full(width, 1 / width), "valid")
    return np.asarray(middle * gain[:, None], np.float32)
