"""What flies through the titles: great cards, slanted words, a band of light and tumbling chips."""

import math

from PySide6.QtGui import QColor, QPainter

from catch21_graphics.art import cards
from catch21_graphics.art.materials import bulb, display_face, metal_lettering, neon
from catch21_graphics.art.quotes import typographic
from catch21_graphics.geometry import Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import BLACK, Tone, across, darker, downward, faded, pool
from catch21_graphics.paint.lettering import set_text
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import compressed_sprite, sized, sprite

CHIP_POSES = 16
BAND_WIDTH = 1780


def _turned(box: Box, angle: float) -> Box:
    """The upright box around one that is turned."""
    sine, cosine = abs(math.sin(math.radians(angle))), abs(math.cos(math.radians(angle)))
    return sized(box.w * cosine + box.h * sine, box.h * cosine + box.w * sine)


@compressed_sprite
def great_card(easel: SpriteCanvas, card: str, scale: float, angle: float) -> None:
    """Painted at its size, as an ordinary face would blur."""
    room = _turned(cards.CARD.grown(14), angle)
    easel.open(sized(room.w * scale, room.h * scale).moved(0, 4 * scale))
    with easel.at(0, 0, scale, angle):
        cards.paint_card(easel, card)


@compressed_sprite
def slogan(easel: SpriteCanvas, text: str, w: float, h: float, angle: float, tone: Tone) -> None:
    path = set_text(typographic(text), display_face(easel), sized(w, h), h * 1.3)
    ink = shapes.around(path)
    easel.open(_turned(ink.grown(ink.h * 0.22), angle).moved(0, ink.y))
    with easel.at(0, 0, angle=angle):
        metal_lettering(easel, path, easel.colour(tone), ink.h)


@sprite
def band(easel: SpriteCanvas, height: float, angle: float) -> None:
    """Dark glass between two rails of bulbs, which fades out toward each end."""
    box, gold, light = sized(BAND_WIDTH, height), easel.colour("gold"), easel.colour("light")
    easel.open(sized(BAND_WIDTH, _turned(box, angle).h + 40))
    with easel.at(0, 0, angle=angle):
        dark = darker(easel.colour("backdrop"), 0.35)
        body = shapes.rounded(box)
        easel.fill(body, downward(box.top, box.bottom, (0, dark), (1, easel.colour("backdrop"))))
        easel.fill(body, pool(Box(0, box.bottom, box.w, height * 1.7), light, 0.75))
        for y in (box.top, box.bottom):
            inward = -math.copysign(1, y)
            neon(
                easel,
                shapes.line([(box.left, y + inward * 30), (box.right, y + inward * 30)]),
                light,
                2,
            )
            easel.metal(shapes.rounded(Box(0, y, box.w, 9)), gold, 4)
            for x in range(-880, 881, 44):
                bulb(easel, x, y + inward * 17, 4, gold)
    ends = ((0, faded(BLACK, 0)), (0.14, BLACK), (0.86, BLACK), (1, faded(BLACK, 0)))
    easel.wash(
        across(box.left, box.right, *ends), QPainter.CompositionMode.CompositionMode_DestinationIn
    )


@sprite
def tumbling_chip(easel: SpriteCanvas, size: float, angle: float, pose: int) -> None:
    """A Power Chip at one point of half a turn, with its edge showing."""
    turn = (pose + 0.5) / CHIP_POSES * math.pi
    face, depth = abs(math.cos(turn)), size * 0.13 * math.sin(turn)
    depth = math.copysign(depth, math.cos(turn))
    gold, body = easel.colour("gold"), QColor(easel.theme.card_back.colour)
    easel.open(sized(size, size).grown(size * 0.08))
    with easel.at(0, 0, angle=angle):
        light = (
            darker(gold, 0.6),
            gold,
            darker(body, 0.1),
            gold,
            darker(body, 0.3),
            darker(gold, 0.5),
        )
        stops = [(n / 6 + part, colour) for n, colour in enumerate(light) for part in (0, 0.16)]
        for step in range(9):
            rim = Box(0, depth * (0.5 - step / 8), size, max(2, size * face))
            easel.fill(shapes.oval(rim), across(-size / 2, size / 2, *stops))
        easel.painter.translate(0, -depth / 2)
        easel.painter.scale(1, face)
        with easel.inside(shapes.disc(0, 0, size * 0.505)):
            easel.paste(cards.chip(size))
