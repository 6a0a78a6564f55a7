"""Puts a list of placements on a frame, repainting only where it differs from the last list."""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple, cast

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from catch21_graphics.paint.image_filters import FORMAT
from catch21_graphics.paint.sprites import Placement, SpriteStore

LENS = 700
"""How far the eye is from a turning card, in design units."""
MANY_CHANGES = 120
"""Past this many changed areas, one box around them all is cheaper to repaint than a region."""
DEEP_SCENE = 24
"""With this many still sprites under the moving ones, a flattened copy of them is quicker."""

# Qt shares each large fill out among threads. With only two cores that costs more than it saves,
# and a frame is late whenever the other core is busy.
if (os.cpu_count() or 1) <= 2:
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")


class Layer(NamedTuple):
    """A placement in pixels."""

    placement: Placement
    image: QImage
    area: QRect
    transform: QTransform | None  # none for a plain copy, five times as fast


class _Step(NamedTuple):
    """A frame, and how it differs from the one before."""

    placements: list[Placement]
    layers: list[Layer]
    still: int  # how many layers at the bottom are unchanged
    damage: QRegion


class Compositor:
    def __init__(self, sprites: SpriteStore, size: QSize) -> None:
        self.sprites = sprites
        self._image = QImage(size, FORMAT)
        self.rect = self._image.rect()
        self._whole = QRegion(self.rect)
        self._unpainted = QRegion()  # where `_image` is behind the frame
        self._shown: _Step | None = None
        self._planned: deque[_Step] = deque()
        self._flat = _FlattenedLayers(size)

    @property
    def image(self) -> QImage:
        """The frame's pixels. After `advance`, it is asking for them that paints them."""
        self._update_image()
        return self._image

    @image.setter
    def image(self, image: QImage) -> None:
        self._image = image

    def plan(self, placements: list[Placement]) -> None:
        """Do all but paint them. It is of use only if lists are shown in the order planned."""
        before = self._planned[-1] if self._planned else self._shown
        self._planned.append(self._step(before, placements))

    def show(self, placements: list[Placement]) -> QRegion:
        """Bring `image` up to date, and return the part of it that was repainted."""
        damage = self.advance(placements)
        self._update_image()
        return damage

    def advance(self, placements: list[Placement]) -> QRegion:
        """Make these the frame, and return the part that changed. It is painted when asked for."""
        if not self._planned or self._planned[0].placements is not placements:
            self._planned.clear()
            self.plan(placements)
        self._shown = self._planned.popleft()
        if not (damage := self._shown.damage).isEmpty():
            self._unpainted = damage if self._unpainted.isEmpty() else self._whole
        return damage

    def paint(self, painter: QPainter, region: QRegion) -> None:
        """Replace `region` of any surface, such as a window's, with that part of the frame.

        Give it a fresh painter, and paint nothing else with that one.
        """
        layers, still = (self._shown.layers, self._shown.still) if self._shown else ([], 0)
        if still >= DEEP_SCENE:
            _paint(painter, region, layers[still:], self._flat.of(layers[:still], region))
        else:
            _paint(painter, region, layers)

    def _update_image(self) -> None:
        if not self._unpainted.isEmpty():
            with QPainter(self._image) as painter:
                self.paint(painter, self._unpainted)
            self._unpainted = QRegion()

    def _step(self, before: _Step | None, placements: list[Placement]) -> _Step:
        if before is None:
            return _Step(placements, [*map(self._layer, placements)], 0, QRegion(self._whole))
        still = _common_prefix(placements, before.placements)
        lower, was = before.layers[:still], before.layers[still:]
        old = {layer.placement: layer for layer in was}
        upper = [old.get(each) or self._layer(each) for each in placements[still:]]
        damage = self._whole & _covering(_changed_areas(was, upper))
        return _Step(placements, lower + upper, still, damage)

    def _layer(self, placement: Placement) -> Layer:
        art, x, y, _, scale, squash, angle, turn = placement
        image, left, top = self.sprites.get(art)
        zoom = self.sprites.scale
        x, y = x * zoom, y * zoom
        if scale == 1 and squash == 1 and not angle and not turn:
            area = QRect(round(x) + left, round(y) + top, image.width(), image.height())
            return Layer(placement, image, area, None)
        transform = QTransform.fromTranslate(x, y).rotate(angle)
        if turn:
            transform.rotate(turn, Qt.Axis.YAxis, LENS * zoom)
        transform.scale(scale, scale * squash).translate(left, top)
        area = transform.mapRect(QRectF(image.rect())).toAlignedRect().adjusted(-1, -1, 1, 1)
        return Layer(placement, image, area, transform)


class _FlattenedLayers:
    """The still layers under an animation as one image, brought up to date only where needed."""

    def __init__(self, size: QSize) -> None:
        self._image = QImage(size, FORMAT)
        self._image.fill(0)  # so that its memory is not first touched in mid-animation
        self._layers: list[Layer] = []
        self._fresh = QRegion()

    def of(self, layers: list[Layer], needed: QRegion) -> QImage:
        same = _common_prefix(layers, self._layers)
        if changes := _changed_areas(self._layers[same:], layers[same:]):
            self._fresh -= _covering(changes)
        self._layers = layers
        stale = needed - self._fresh
        if not stale.isEmpty():
            # Painting ahead of a moving card keeps the region simple, and later frames cheap.
            rects = cast("Iterable[QRect]", stale)  # Qt's stubs leave out that a region iterates
            stale = _covering(rect.adjusted(-40, -40, 40, 40) for rect in rects)
            with QPainter(self._image) as painter:
                _paint(painter, stale & self._image.rect(), layers)
            self._fresh += stale
        return self._image


def _common_prefix(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items the two lists begin with in common."""
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def _changed_areas(old: list[Layer], new: list[Layer]) -> list[QRect]:
    """The areas of layers that came, went or changed places. One that stays is the same object."""
    was, now = {id(layer): layer for layer in old}, {id(layer): layer for layer in new}
    stayed = [key for key in map(id, new) if key in was]
    if stayed != [key for key in map(id, old) if key in now]:
        return [layer.area for layer in old + new]
    gone = [layer.area for key, layer in was.items() if key not in now]
    came = [layer.area for key, layer in now.items() if key not in was]
    # Most are one sprite before and after a small move: a box round both keeps the region simple.
    areas = gone[len(came) :] + came[len(gone) :]
    for before, after in zip(gone, came, strict=False):
        areas += (before | after,) if before.intersects(after) else (before, after)
    return areas


def _covering(rects: Iterable[QRect]) -> QRegion:
    areas, region, box = list(rects), QRegion(), QRect()
    if len(areas) > MANY_CHANGES:
        for area in areas:
            box |= area
        return QRegion(box)
    for area in areas:
        region += area
    return region


def _paint(
    painter: QPainter, region: QRegion, layers: list[Layer], under: QImage | None = None
) -> None:
    """Replace `region` with `layers`, over `under` or over nothing."""
    layers = [layer for layer in layers if region.intersects(layer.area)]
    painter.setClipRegion(region)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
    if under is not None:
        painter.drawImage(0, 0, under)
    elif layers and _covers(layers[0], region):
        painter.drawImage(layers[0].area.topLeft(), layers.pop(0).image)
    else:
        painter.fillRect(region.boundingRect(), Qt.GlobalColor.transparent)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    opacity = 1.0
    for placement, image, area, transform in layers:
        if placement.alpha != opacity:
            painter.setOpacity(opacity := placement.alpha)
        if transform is None:
            painter.drawImage(area, image)
        else:
            painter.setTransform(transform)
            painter.drawImage(0, 0, image)
            painter.resetTransform()


def _covers(layer: Layer, region: QRegion) -> bool:
    plain = layer.transform is None and layer.placement.alpha == 1
    return plain and layer.area.contains(region.boundingRect())
