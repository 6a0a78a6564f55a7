"""Sets text as outlines that always fit their box: shrunk, wrapped, then condensed, never cut."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF, QPainterPath, QTextLayout, QTextOption, QTransform

from catch21_graphics.fonts import font_in
from catch21_graphics.geometry import Box
from catch21_graphics.paint.shapes import solid

SMALLEST = 28
"""No text is smaller at 1080p, unless even condensed it could not fit."""
NARROWEST = 0.27
LEADING = 1.12
_EM = 100  # text is shaped at this size, then scaled


class TextFit(NamedTuple):
    """Text broken into lines, with its size in pixels and its share of its natural width."""

    lines: list[str]
    size: float
    squeeze: float


@cache
def face(file: str, tabular: bool = True) -> QFont:
    """A font file's font. Turn `tabular` digits off only for a number that never changes."""
    font = QFont(font_in(Path(file)))
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("lnum"), 1)
    font.setFeature(QFont.Tag("tnum"), int(tabular))
    return font


def outline(text: str, font: QFont) -> QPainterPath:
    """One line at 100 px, from the left end of its baseline."""
    path = solid()
    path.addText(0, 0, font, text)
    return path


@cache
def digit_size(file: str) -> tuple[float, float]:
    """The widest digit's advance, and the height of a digit, at 100 px."""
    metrics = QFontMetricsF(face(file))
    return max(map(metrics.horizontalAdvance, "0123456789")), metrics.tightBoundingRect(
        "1"
    ).height()


@cache
def advance(mark: str, file: str) -> float:
    """How far one character of a figure moves the pen, for a digit one unit high."""
    widest, height = digit_size(file)
    width = (
        widest * 0.98 if mark.isdigit() else QFontMetricsF(face(file)).horizontalAdvance(mark) + 3
    )
    return width / height


def set_text(text: str, font: QFont, box: Box, size: float) -> QPainterPath:
    """`text` in `box`, at `size` pixels if there is room."""
    lines, size, squeeze = fit(" ".join(text.split()), font, box, size)
    block = solid()
    for row, line in enumerate(lines):
        path = outline(line.strip(), font)
        ink = path.boundingRect()
        block.addPath(path.translated(-ink.center().x(), row * LEADING * _EM))
    middle = ((len(lines) - 1) * LEADING * _EM - QFontMetricsF(font).capHeight()) / 2
    block.translate(0, -middle)
    # Accents and descenders may stand taller than the lines allowed for.
    ink = block.boundingRect()
    tall = min(size / _EM, box.h / max(ink.height(), 1))
    wide = min(tall * squeeze, box.w / max(ink.width(), 1))
    y = min(max(box.y, box.top - ink.top() * tall), box.bottom - ink.bottom() * tall)
    return QTransform().translate(box.x, y).scale(wide, tall).map(block)


def fit(text: str, font: QFont, box: Box, size: float) -> TextFit:
    """The largest size, and the line breaks, at which `text` fits in `box`."""
    length = QFontMetricsF(font).horizontalAdvance(text)
    for tried, squeeze in _sizes_to_try(size):
        width = box.w * _EM / (tried * squeeze)
        rows = max(1, int((box.h + 0.14 * tried) / (tried * LEADING)))
        if length <= width:
            return TextFit([text], tried, squeeze)
        if length > width * rows:
            continue
        lines = _wrap(text, font, width, whole_words=tried > SMALLEST)
        if 0 < len(lines) <= rows:
            return TextFit(_balanced_lines(text, font, lines, length, width), tried, squeeze)
    return TextFit([text], 1, NARROWEST)


def _balanced_lines(
    text: str, font: QFont, lines: list[str], length: float, width: float
) -> list[str]:
    """The same number of lines with similar lengths, so that no word is alone on the last."""
    for slack in (1.04, 1.12, 1.24, 1.4):
        even = _wrap(text, font, min(width, length / len(lines) * slack), whole_words=True)
        if len(even) == len(lines):
            return even
    return lines


def _sizes_to_try(size: float) -> Iterator[tuple[float, float]]:
    """Sizes and widths to try, from the best looking down."""
    size, squeeze = max(size, SMALLEST), 1.0
    while size > SMALLEST:
        yield size, 1.0
        yield size, 0.92
        size *= 0.93
    while squeeze > NARROWEST:
        yield SMALLEST, squeeze
        squeeze *= 0.93
    size = SMALLEST
    while size > 1:
        size *= 0.9
        yield size, 0.6


def _wrap(text: str, font: QFont, width: float, whole_words: bool) -> list[str]:
    """Lines no wider than `width`; none if that would break a word which must stay whole."""
    option = QTextOption()
    modes = QTextOption.WrapMode
    option.setWrapMode(modes.WordWrap if whole_words else modes.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    units = text.encode("utf-16-le", "surrogatepass")  # Qt counts in these
    lines, overflows = [], False
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        overflows |= line.naturalTextWidth() > width + 1
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace"))
    layout.endLayout()
    return [] if overflows and whole_words else lines
