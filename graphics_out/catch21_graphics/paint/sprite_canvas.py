"""The surface that one sprite is painted on, in design units around its own origin."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from catch21_graphics.geometry import Box
from catch21_graphics.paint import image_filters
from catch21_graphics.paint.colour import BLACK, Tone, faded
from catch21_graphics.theme import Theme

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class SpriteKey(NamedTuple):
    """Identifies a sprite: the function that paints it, and that function's arguments."""

    paint: Callable[..., None]
    args: tuple[object, ...]


class Sprite(NamedTuple):
    image: QImage
    left: int  # from the origin, in pixels
    top: int


class SpriteCanvas:
    """What a sprite's function paints on, passed as `easel`. Call `open` first, then paint."""

    def __init__(self, theme: Theme, scale: float, fetch: Callable[[SpriteKey], Sprite]) -> None:
        self.theme, self.scale, self.fetch = theme, scale, fetch
        self.painter = QPainter()
        self.sprite = Sprite(QImage(), 0, 0)

    def open(self, box: Box) -> None:
        """Make room for everything that will be painted, glows included."""
        left, top = math.floor(box.left * self.scale), math.floor(box.top * self.scale)
        right, bottom = math.ceil(box.right * self.scale), math.ceil(box.bottom * self.scale)
        image = QImage(max(1, right - left), max(1, bottom - top), image_filters.FORMAT)
        image.fill(0)
        self.sprite = Sprite(image, left, top)
        self.painter.begin(image)
        self.painter.setRenderHints(SMOOTH)
        self.painter.translate(-left, -top)
        self.painter.scale(self.scale, self.scale)

    def colour(self, tone: Tone) -> QColor:
        return QColor(getattr(self.theme.colours, tone))

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, angle: float = 0) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(angle)
        self.painter.scale(scale, scale)
        yield
        self.painter.restore()

    @contextmanager
    def inside(self, path: QPainterPath) -> Iterator[None]:
        """Clip to `path`. The edge is hard, so cover it with a frame."""
        self.painter.save()
        self.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    def fill(self, path: QPainterPath, brush: QBrush | QColor) -> None:
        self.painter.fillPath(path, brush)

    def wash(self, brush: QBrush | QColor, mode: QPainter.CompositionMode) -> None:
        """Blend `brush` with the whole sprite."""
        self.painter.save()
        self.painter.setCompositionMode(mode)
        self.painter.fillRect(QRectF(-2000, -2000, 4000, 4000), brush)
        self.painter.restore()

    def stroke(self, path: QPainterPath, brush: QBrush | QColor, width: float) -> None:
        pen = QPen(brush, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        self.painter.strokePath(path, pen)

    def paste(self, art: SpriteKey) -> None:
        image, left, top = self.fetch(art)
        with self.at(0, 0, 1 / self.scale):
            self.painter.drawImage(left, top, image)

    def glow(self, path: QPainterPath, colour: QColor, radius: float, gain: float = 1) -> None:
        self._draw_blurred(path, radius, lambda field: image_filters.tinted(field * gain, colour))

    def shadow(self, path: QPainterPath, radius: float, alpha: float = 0.6) -> None:
        self.glow(path.translated(0, radius * 0.4), faded(BLACK, alpha), radius)

    def drop_shadow(self, drop: float, alpha: float) -> None:
        """A hard shadow of everything painted so far: quicker than filling long text twice."""
        black = self.sprite.image.convertToFormat(QImage.Format.Format_Alpha8)
        self.painter.save()
        self.painter.resetTransform()
        self.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        self.painter.setOpacity(alpha)
        self.painter.drawImage(0, round(drop * self.scale), black)
        self.painter.restore()

    def inner_glow(self, path: QPainterPath, colour: QColor, radius: float) -> None:
        with self.inside(path):
            self._draw_blurred(
                path, radius, lambda field: image_filters.tinted((1 - field) * 2, colour)
            )

    def metal(self, path: QPainterPath, colour: QColor, bevel: float, grain: float = 0.012) -> None:
        field, area = self._coverage(path, 2, 1)
        self._draw_pixels(image_filters.bevelled(field, colour, bevel * self._zoom(), grain), area)

    def _draw_blurred(
        self, path: QPainterPath, radius: float, colour: Callable[[image_filters.Coverage], QImage]
    ) -> None:
        # A wide blur has no detail, so it is worked out small and enlarged.
        reach = radius * self._zoom()
        coarse = max(1, int(reach / 6))
        field, area = self._coverage(path, math.ceil(reach * 1.2) + 2, coarse)
        self._draw_pixels(colour(image_filters.blurred(field, reach / coarse)), area)

    def _zoom(self) -> float:
        return math.sqrt(abs(self.painter.transform().determinant()))

    def _coverage(
        self, path: QPainterPath, margin: int, coarse: int
    ) -> tuple[image_filters.Coverage, QRect]:
        """The coverage of `path`, one number for each `coarse` pixels, and the pixels it spans."""
        placed = self.painter.transform().map(path)
        area = placed.boundingRect().toAlignedRect().adjusted(-margin, -margin, margin, margin)
        columns, rows = -(-area.width() // coarse), -(-area.height() // coarse)
        mask = QImage(columns, rows, QImage.Format.Format_Alpha8)
        mask.fill(0)
        with QPainter(mask) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(1 / coarse, 1 / coarse)
            painter.translate(-area.topLeft())
            painter.fillPath(placed, BLACK)
        return image_filters.coverage(mask), QRect(
            area.x(), area.y(), columns * coarse, rows * coarse
        )

    def _draw_pixels(self, image: QImage, area: QRect) -> None:
        self.painter.save()
        self.painter.setTransform(QTransform())
        self.painter.drawImage(area, image)
        self.painter.restore()
