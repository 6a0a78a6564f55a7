"""Blur and bevel, worked out on a shape's coverage."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

Coverage = NDArray[np.float32]
Pixels = NDArray[np.uint32]
STRIP_PIXELS = 120_000
FORMAT = QImage.Format.Format_ARGB32_Premultiplied

# How bright a flat face is from top to bottom: polished metal mirrors sky, horizon and floor.
_FACE_AT = (0.0, 0.30, 0.52, 0.62, 1.0)
_FACE = (0.93, 0.76, 0.62, 0.50, 0.70)


def coverage(mask: QImage) -> Coverage:
    """An `Alpha8` image as numbers from 0 to 1."""
    rows = np.frombuffer(mask.constBits(), np.uint8).reshape(mask.height(), mask.bytesPerLine())
    return rows[:, : mask.width()] * np.float32(1 / 255)


def blurred(field: Coverage, radius: float) -> Coverage:
    """Two box blurs each way, which together reach about `radius` pixels."""
    reach = max(1, round(radius / 2))
    span = 2 * reach + 1
    for _ in range(2):
        sums = np.pad(field, ((reach + 1, reach), (0, 0)), mode="edge").cumsum(0, np.float32)
        field = sums[span:] - sums[:-span]
        sums = np.pad(field, ((0, 0), (reach + 1, reach)), mode="edge").cumsum(1, np.float32)
        field = (sums[:, span:] - sums[:, :-span]) * np.float32(1 / span**2)
    return field


def tinted(field: Coverage, colour: QColor) -> QImage:
    return _image(
        _with_alpha(np.uint32(colour.rgb() & 0xFFFFFF), field * np.float32(colour.alphaF()))
    )


def bevelled(shape: Coverage, colour: QColor, bevel: float, grain: float) -> QImage:
    """The shape cast in metal and lit from the upper left; `grain` brushes it."""
    rows, columns = shape.shape
    face = np.interp(np.linspace(0, 1, rows), _FACE_AT, _FACE).astype(np.float32)
    face += np.random.default_rng(21).normal(0, grain, rows)
    ramp, pixels = _metal_ramp(colour), np.empty((rows, columns), np.uint32)
    # A strip at a time: the intermediate arrays for a whole marquee would take tens of megabytes.
    strip, overlap = max(64, STRIP_PIXELS // columns), round(bevel) + 4
    for top in range(0, rows, strip):
        start, part = max(0, top - overlap), slice(top, top + strip)
        height = np.clip(blurred(shape[start : top + strip + overlap], bevel), 0.35, 1)
        down, right = np.asarray(np.gradient(height))
        slope = (down + right * np.float32(0.6))[top - start : top - start + strip]
        brightness = np.clip(face[part, None] + slope * np.float32(max(bevel, 2) * 0.62), 0, 1)
        pixels[part] = _with_alpha(ramp[(brightness * 255).astype(np.uint8)], shape[part])
    return _image(pixels)


def dither(image: QImage) -> None:
    """Break up the bands that a wide, dark gradient shows on a large screen."""
    pixels = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1, 4)
    noise = np.random.default_rng(21).integers(0, 3, pixels.shape[:2], np.uint8)
    for channel in range(3):
        pixels[..., channel] -= np.minimum(pixels[..., channel], noise)


def _metal_ramp(colour: QColor) -> Pixels:
    """256 steps from the metal's deepest shadow, through its own colour, to its glint."""
    step = np.linspace(0, 1, 256)[:, None]
    base = np.maximum([colour.redF(), colour.greenF(), colour.blueF()], 0.03)
    power = np.interp(step, (0, 0.64, 1), (2.6, 1, 0.08))
    gain = np.interp(step, (0, 0.64), (0.22, 1))
    red, green, blue = (base**power * gain * 255).astype(np.uint32).T
    ramp: Pixels = red << 16 | green << 8 | blue
    return ramp


def _with_alpha(rgb: Pixels | np.uint32, alpha: Coverage) -> Pixels:
    pixels: Pixels = (np.clip(alpha, 0, 1) * 255).astype(np.uint32) << np.uint32(24) | rgb
    return pixels


def _image(pixels: Pixels) -> QImage:
    rows, columns = pixels.shape
    straight = np.ascontiguousarray(pixels)
    return QImage(straight.data, columns, rows, QImage.Format.Format_ARGB32).convertToFormat(FORMAT)
