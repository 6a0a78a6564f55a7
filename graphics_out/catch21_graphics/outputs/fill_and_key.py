"""Makes fill, key and chroma signals from a premultiplied frame."""

from collections.abc import Iterable
from typing import Literal, cast

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

Treatment = Literal["fill", "straight", "key", "green", "blue"]
"""`fill` is the picture over black, which is what premultiplied (shaped) means; `straight` is the
unshaped fill, for a mixer that multiplies by the key itself."""

_BACKDROPS = {"fill": QColor(0, 0, 0), "green": QColor(0, 255, 0), "blue": QColor(0, 0, 255)}


def rects_of(region: QRegion) -> Iterable[QRect]:
    return cast(Iterable[QRect], region)  # PySide's stubs leave out that it is iterable


def paint_signal(painter: QPainter, frame: QImage, part: QRect, treatment: Treatment) -> None:
    """Cover `part` with that part of the signal, which is always opaque."""
    if treatment == "key":
        key = frame.copy(part).convertToFormat(QImage.Format.Format_Alpha8)
        key.reinterpretAsFormat(QImage.Format.Format_Grayscale8)
        painter.drawImage(part.topLeft(), key)
    elif treatment == "straight":
        straight = frame.copy(part).convertToFormat(QImage.Format.Format_ARGB32)
        painter.drawImage(part.topLeft(), straight.convertToFormat(QImage.Format.Format_RGB32))
    else:
        painter.fillRect(part, _BACKDROPS[treatment])
        painter.drawImage(part.topLeft(), frame, part)


def signal_image(frame: QImage, treatment: Treatment) -> QImage:
    image = QImage(frame.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_signal(painter, frame, frame.rect(), treatment)
    return image
