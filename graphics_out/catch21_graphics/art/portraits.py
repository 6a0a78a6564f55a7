"""A contestant's photograph, set in a casino chip, and the prize's picture."""

import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from catch21_graphics.art import logo
from catch21_graphics.art.materials import gloss
from catch21_graphics.geometry import Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import BLACK
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import compressed_sprite, sized, transient_sprite
from catch21_graphics.pictures import PICTURES, Photo

WINDOW = 0.75
"""The share of a portrait's width that its photograph takes."""


@compressed_sprite
def empty_portrait(easel: SpriteCanvas, size: float) -> None:
    easel.open(sized(size, size).grown(size * 0.08).moved(0, size * 0.02))
    logo.medallion(easel, size / 2)


@transient_sprite
def photograph(easel: SpriteCanvas, photo: Photo, size: float) -> None:
    """Cropped to a disc, from near the top of a tall picture, where the face is."""
    easel.open(sized(size, size).grown(1))
    image = PICTURES.image(photo)
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 5, side, side)
    _draw(easel, square, sized(size, size))
    corners = shapes.rounded(sized(size, size).grown(4)) - shapes.disc(0, 0, size / 2)
    with easel.at(0, 0):
        easel.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        easel.fill(corners, BLACK)
    gloss(easel, shapes.disc(0, 0, size / 2), 0.1)


def initial(name: str) -> str:
    """What stands in for a photograph."""
    letters = (mark for mark in unicodedata.normalize("NFC", name) if mark.isalnum())
    return next(letters, "?").upper()


@transient_sprite
def prize_picture(easel: SpriteCanvas, photo: Photo, w: float, h: float) -> None:
    """The whole picture, never cropped, with a gold line around it."""
    image = PICTURES.image(photo)
    zoom = min(w / max(image.width(), 1), h / max(image.height(), 1))
    box = sized(image.width() * zoom, image.height() * zoom)
    easel.open(box.grown(5))
    _draw(easel, image, box)
    if not image.isNull() and image.pixelColor(0, 0).alpha():  # a cut-out needs no frame
        easel.stroke(shapes.rounded(box, 3), easel.colour("gold"), 5)


def _draw(easel: SpriteCanvas, image: QImage, box: Box) -> None:
    if image.isNull():
        return
    # The painter's own scaling is bilinear, which sparkles when it reduces a lot.
    area = shapes.rect(box)
    pixels = (area.size() * easel.scale).toSize()
    smooth = Qt.TransformationMode.SmoothTransformation
    easel.painter.drawImage(area, image.scaled(pixels, mode=smooth))
