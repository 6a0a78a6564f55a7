"""What the set is made of: glass, metal frames, bulbs and metal lettering."""

from PySide6.QtGui import QColor, QFont, QImageReader, QPainterPath

from catch21_control.errors import Problem
from catch21_graphics.geometry import Box
from catch21_graphics.paint import lettering, shapes
from catch21_graphics.paint.colour import (
    BLACK,
    WHITE,
    darker,
    downward,
    faded,
    lighter,
    pool,
)
from catch21_graphics.paint.sprite_canvas import SpriteCanvas


def slab(easel: SpriteCanvas, box: Box, corner: float, taper: float = 0) -> QPainterPath:
    """A panel's outline, with the theme's corners."""
    return shapes.panel(box, corner, easel.theme.studio.corners == "cut", taper)


def glass(easel: SpriteCanvas, path: QPainterPath, colour: QColor, edge: QColor) -> None:
    """Deep coloured glass, lit along its edge, with a reflection across the top."""
    box = shapes.around(path)
    depth = ((0, colour), (0.55, darker(colour, 0.3)), (1, darker(colour, 0.42)))
    easel.fill(path, downward(box.top, box.bottom, *depth))
    easel.fill(path, pool(Box(box.x, box.bottom, box.w * 1.3, box.h * 1.1), edge, 0.36))
    easel.inner_glow(path, faded(edge, 0.55), min(26, box.h * 0.22))
    gloss(easel, path, 0.16)


def gloss(easel: SpriteCanvas, path: QPainterPath, alpha: float) -> None:
    box = shapes.around(path)
    drop = min(box.h * 0.48, 110)
    sheen = shapes.oval(Box(box.x - box.w * 0.2, box.top - drop, box.w * 2.4, drop * 4))
    fade = ((0, faded(WHITE, alpha)), (1, faded(WHITE, alpha * 0.15)))
    easel.fill(path & sheen, downward(box.top, box.top + drop, *fade))


def frame(easel: SpriteCanvas, path: QPainterPath, colour: QColor, width: float) -> None:
    """A bevelled metal rim along `path`."""
    easel.stroke(path, faded(BLACK, 0.6), width + 4)
    easel.metal(shapes.thickened(path, width), colour, width * 0.55)


def neon(easel: SpriteCanvas, path: QPainterPath, colour: QColor, width: float) -> None:
    easel.glow(shapes.thickened(path, width * 2.4), colour, width * 5, 1.3)
    easel.stroke(path, lighter(colour, 0.65), width)


def bulb(easel: SpriteCanvas, x: float, y: float, radius: float, colour: QColor) -> None:
    halo = Box(x, y, radius * 8, radius * 8)
    easel.fill(shapes.oval(halo), pool(halo, colour, 0.6))
    easel.fill(shapes.disc(x, y, radius), lighter(colour, 0.8))


def bulbs(
    easel: SpriteCanvas, path: QPainterPath, pitch: float, radius: float, colour: QColor
) -> None:
    for x, y in spaced_along(path, pitch):
        bulb(easel, x, y, radius, colour)


def spaced_along(path: QPainterPath, pitch: float) -> list[shapes.Point]:
    length = path.length()
    count = round(length / pitch)
    points = (path.pointAtPercent(path.percentAtLength(length * n / count)) for n in range(count))
    return [(point.x(), point.y()) for point in points]


def display_face(easel: SpriteCanvas) -> QFont:
    """The display font with proportional digits, for text that never changes."""
    return lettering.face(easel.theme.fonts.display, False)


def metal_lettering(easel: SpriteCanvas, path: QPainterPath, colour: QColor, height: float) -> None:
    """Lettering `height` high, as solid metal that stands out from the picture."""
    depth = height * 0.05
    rim = shapes.thickened(path, height * 0.035)
    easel.shadow(path.translated(0, depth), height * 0.11, 0.85)
    steps = max(4, round(depth / 2))
    for step in range(steps, -1, -1):
        side = darker(colour, 0.42 + 0.35 * step / steps)
        for part in (path, rim):
            easel.fill(part.translated(0, depth * step / steps), side)
    easel.metal(path, colour, max(2, height * 0.034))


def draw_image_file(easel: SpriteCanvas, file: str, box: Box, cover: bool) -> None:
    """A theme's own image, fitted inside `box` or covering it."""
    reader = QImageReader(file)
    natural = reader.size()
    if not natural.isEmpty():
        zoom = (max if cover else min)(box.w / natural.width(), box.h / natural.height())
        box = Box(box.x, box.y, natural.width() * zoom, natural.height() * zoom)
        reader.setScaledSize((shapes.rect(box).size() * easel.scale).toSize())
    image = reader.read()
    if image.isNull():
        raise Problem(f"The theme's picture {file} cannot be read: {reader.errorString()}.")
    easel.painter.drawImage(shapes.rect(box), image)
