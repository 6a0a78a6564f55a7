"""The deck: faces with true pips and court figures, the theme's back, and Power Chips."""

import math
from pathlib import Path

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from catch21_graphics.art.materials import display_face, draw_image_file, gloss
from catch21_graphics.geometry import CARD_HEIGHT, CARD_WIDTH, Box
from catch21_graphics.paint import lettering, shapes
from catch21_graphics.paint.colour import darker, downward, faded, lighter, outward
from catch21_graphics.paint.lettering import set_text
from catch21_graphics.paint.sprite_canvas import SpriteCanvas, SpriteKey
from catch21_graphics.paint.sprites import compressed_sprite, sized, sprite, transient_sprite

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]

CARD = sized(CARD_WIDTH, CARD_HEIGHT)
CARD_WITH_SHADOW = Box(0, 4, CARD_WIDTH + 28, CARD_HEIGHT + 28)
RED, INK, PAPER, GILT = QColor("#c8202f"), QColor("#14182b"), QColor("#fbfaf5"), QColor("#d9a22e")

COURTS = Path(__file__).parent / "courts"
_FIGURES = {"J": "jack.svg", "Q": "queen.svg", "K": "king.svg"}
# The SVG files use the robe, cloak and hair colours of hearts. Other suits substitute their own.
_SVG_COLOURS = ("#c8202f", "#1c3f94", "#8a4b1f")
_SUIT_COLOURS = {
    "H": _SVG_COLOURS,
    "D": ("#d9481f", "#8e1630", "#c98a2a"),
    "S": ("#1c3f94", "#1d2238", "#3a3f55"),
    "C": ("#17694f", "#1c3f94", "#5a3420"),
}

# Pips as (column, row), each from -1 to 1.
_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def _blank_card(easel: SpriteCanvas) -> None:
    edge = shapes.rounded(CARD, 15)
    easel.shadow(edge, 11, 0.62)
    easel.fill(edge, QColor("#b9bcc8"))
    stock = ((0, QColor("white")), (0.6, PAPER), (1, QColor("#e6e4de")))
    easel.fill(shapes.rounded(CARD.grown(-2), 13), downward(CARD.top, CARD.bottom, *stock))


@compressed_sprite
def face(easel: SpriteCanvas, card: str) -> None:
    easel.open(CARD_WITH_SHADOW)
    paint_card(easel, card)


def paint_card(easel: SpriteCanvas, card: str, mirrored: bool = False) -> None:
    """A card's face; `mirrored` puts its indices in the other two corners."""
    rank, suit = card[:-1], card[-1]
    pip, ink = shapes.suit(suit), RED if suit in "HD" else INK
    side = -1 if mirrored else 1
    _blank_card(easel)
    if rank in _FIGURES:
        with easel.at(0, 0):
            easel.painter.scale(side, 1)
            _court(easel, rank, suit, ink)
    elif rank == "A":
        _ace(easel, pip, ink)
    else:
        size = {"2": 56, "3": 56, "9": 34, "10": 34}.get(rank, 41)
        for column, row in PIPS[rank]:
            easel.fill(shapes.placed(pip, column * 29, row * 92, size, 180 if row > 0 else 0), ink)
    index = set_text(rank, lettering.face(easel.theme.fonts.cards, False), Box(0, 0, 100, 70), 66)
    narrow = min(1, 43 / max(index.boundingRect().width(), 1))
    for angle in (0, 180):
        with easel.at(0, 0, angle=angle):
            easel.fill(shapes.placed(pip, -73 * side, -57, 34), ink)
            easel.painter.translate(-72 * side, -105)
            easel.painter.scale(narrow, 1)
            easel.fill(index, ink)


def _ace(easel: SpriteCanvas, pip: QPainterPath, ink: QColor) -> None:
    for bearing in range(0, 360, 10):
        reach = 1.0 if bearing % 20 else 1.14
        ray = [shapes.polar(radius, bearing) for radius in (62, 67 * reach)]
        easel.stroke(shapes.line(ray), GILT, 3)
    large = shapes.placed(pip, 0, 0, 92)
    easel.fill(large, downward(-46, 46, (0, lighter(ink, 0.18)), (1, darker(ink, 0.1))))
    easel.stroke(shapes.placed(pip, 0, -1, 62), faded(PAPER, 0.85), 3)


def _court(easel: SpriteCanvas, rank: str, suit: str, ink: QColor) -> None:
    drawing = (COURTS / _FIGURES[rank]).read_text(encoding="utf-8")
    for index, colour in enumerate(_SVG_COLOURS):
        drawing = drawing.replace(colour, f"@{index}")
    for index, colour in enumerate(_SUIT_COLOURS[suit]):
        drawing = drawing.replace(f"@{index}", colour)
    figure = QSvgRenderer(QByteArray(drawing.encode()))
    window = shapes.rounded(sized(176, 256), 8)
    for side in (-1, 1):
        window -= shapes.rounded(Box(side * 86, side * 96, 80, 128), 10)
    easel.fill(window, QColor("#f7ebc8"))
    with easel.inside(window):
        for angle in (0, 180):
            with easel.at(0, 0, angle=angle):
                figure.render(easel.painter, QRectF(-100, -140, 200, 140))
        with easel.at(0, 0, angle=-9):
            easel.fill(shapes.rounded(sized(220, 30)), INK)
            easel.fill(shapes.rounded(sized(220, 24)), GILT)
            for x in (-72, -52, -32, 32, 52, 72):
                easel.fill(
                    shapes.placed(shapes.suit("D"), x, 0, 15), QColor(_SUIT_COLOURS[suit][0])
                )
    easel.fill(shapes.disc(0, 0, 22), INK)
    easel.fill(shapes.disc(0, 0, 19), PAPER)
    easel.fill(shapes.placed(shapes.suit(suit), 0, 0, 25), ink)
    easel.stroke(window, darker(GILT, 0.1), 3)


@sprite
def back(easel: SpriteCanvas) -> None:
    design, gold = easel.theme.card_back, easel.colour("gold")
    colour = QColor(design.colour)
    easel.open(CARD_WITH_SHADOW)
    _blank_card(easel)
    field = shapes.rounded(CARD.grown(-10), 8)
    easel.fill(field, outward(CARD.grown(50), (0, lighter(colour, 0.1)), (1, darker(colour, 0.4))))
    with easel.inside(field):
        if design.image:
            draw_image_file(easel, design.image, CARD.grown(-10), cover=True)
        else:
            (_lattice if design.pattern == "lattice" else _rays)(easel, colour, gold)
    easel.stroke(field, darker(gold, 0.1), 3)
    if not design.image:
        seal = shapes.disc(0, 0, 50) if design.pattern == "lattice" else shapes.star(2, 84, 62)
        easel.shadow(seal, 8)
        easel.fill(seal, darker(colour, 0.4))
        easel.metal(shapes.thickened(seal, 7), gold, 4)
        number = easel.theme.logo.number
        easel.metal(set_text(number, display_face(easel), sized(66, 56), 58), gold, 2)


def _lattice(easel: SpriteCanvas, colour: QColor, gold: QColor) -> None:
    for row in range(-7, 8):
        for column in range(-4, 4):
            x, y = (column + row % 2 / 2) * 30, row * 21
            easel.stroke(shapes.star(2, 21, 15).translated(x, y), lighter(colour, 0.24), 3)
            if row % 2:
                easel.fill(shapes.star(2, 8, 5.5).translated(x, y), gold)
    easel.stroke(shapes.rounded(CARD.grown(-14), 6), darker(colour, 0.3), 10)


def _rays(easel: SpriteCanvas, colour: QColor, gold: QColor) -> None:
    for bearing in range(0, 360, 12):
        tips = (shapes.polar(200, bearing + spread) for spread in (-1.3, 1.3))
        easel.fill(shapes.polygon([(0, 0), *tips]), faded(gold, 0.7))
    for x, y in _CORNERS:
        for radius in (38, 24):
            easel.fill(shapes.disc(x * 90, y * 130, radius), darker(colour, 0.3))
            easel.stroke(shapes.disc(x * 90, y * 130, radius), gold, 3)


@transient_sprite
def lying(easel: SpriteCanvas, card: SpriteKey, scale: float, angle: float, dim: bool) -> None:
    """A card at rest, painted at its angle so that each frame only has to copy it."""
    sine, cosine = abs(math.sin(math.radians(angle))), abs(math.cos(math.radians(angle)))
    width, height = (
        CARD_WITH_SHADOW.w * cosine + CARD_WITH_SHADOW.h * sine,
        CARD_WITH_SHADOW.h * cosine + CARD_WITH_SHADOW.w * sine,
    )
    easel.open(Box(0, CARD_WITH_SHADOW.y * scale, width * scale, height * scale))
    with easel.at(0, 0, scale, angle):
        easel.paste(card)
    if dim:
        shade = faded(darker(easel.colour("backdrop"), 0.3), 0.52)
        easel.wash(shade, QPainter.CompositionMode.CompositionMode_SourceAtop)


@sprite
def chip(easel: SpriteCanvas, size: float) -> None:
    """A Power Chip, `size` across."""
    gold, body = easel.colour("gold"), QColor(easel.theme.card_back.colour)
    easel.open(sized(size * 1.3, size * 1.4))
    with easel.at(0, 0, size / 100):
        easel.shadow(shapes.disc(0, 4, 50), 10, 0.8)
        easel.fill(shapes.disc(0, 5, 50), darker(gold, 0.5))
        easel.metal(shapes.disc(0, 0, 50), gold, 5)
        for bearing in range(0, 360, 45):
            inlay = shapes.placed(shapes.rounded(Box(0, -41, 15, 14), 2), 0, 0, 100, bearing)
            easel.fill(inlay, darker(body, 0.15))
        centre = shapes.disc(0, 0, 30)
        easel.fill(centre, downward(-30, 30, (0, darker(body, 0.4)), (1, lighter(body, 0.12))))
        easel.fill(shapes.placed(shapes.sign("bolt"), 0, 0, 46), lighter(gold, 0.55))
        gloss(easel, centre, 0.3)
