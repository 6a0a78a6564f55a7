"""Podiums and card columns, together called stands: their designs, and each state's look."""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtGui import QColor, QPainterPath

from catch21_graphics.art.materials import frame, glass, gloss, neon, slab
from catch21_graphics.geometry import Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import (
    BLACK,
    Tone,
    across,
    darker,
    downward,
    faded,
    lighter,
    mix,
    pool,
)
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import sized, sprite, transient_sprite

Look = Literal["plain", "lit", "ice", "hot", "gold", "dim"]
NAME_LAMPS = ("lit", "gold")
"""The looks in which the name is dark text on a lit plate."""


@dataclass(frozen=True, eq=False)
class StandDesign:
    """Where the parts of a stand are, around its origin."""

    body: Box
    dial: Box  # the window that shows the total
    digits: float  # their height
    status: Box
    hand: Box
    card_scale: float
    stamp: Box
    name: Box | None = None
    points: Box | None = None
    chips: Box | None = None
    meter: Box | None = None
    desk: Box | None = None  # a top slab, for a podium that stands on the floor
    taper: float = 0
    cascade: bool = False  # cards run down it, and are not fanned
    tucked: bool = False  # its cards stand behind it, so that they can be large in a low strip


FULL_PODIUM = StandDesign(
    body=Box(0, 24, 510, 324),
    taper=18,
    desk=Box(0, -148, 556, 84),
    name=Box(0, -148, 486, 62),
    dial=Box(0, -4, 280, 180),
    digits=128,
    points=Box(-191, -8, 92, 124),
    chips=Box(191, -8, 92, 124),
    meter=Box(0, 105, 420, 12),
    status=Box(0, 146, 420, 50),
    hand=Box(0, -292, 524, 196),
    card_scale=0.7,
    stamp=Box(0, -244, 320, 104),
)
OVERLAY_PODIUM = StandDesign(
    body=Box(0, 0, 560, 180),
    dial=Box(-157, 0, 226, 162),
    digits=121,
    name=Box(116, -47, 292, 60),
    points=Box(60, 9, 170, 34),
    chips=Box(196, 9, 120, 34),
    status=Box(116, 55, 300, 42),
    hand=Box(0, -120, 520, 238),
    card_scale=0.85,
    stamp=Box(0, -150, 260, 82),
    tucked=True,
)
PODIUM_SCREEN = StandDesign(
    body=Box(0, 0, 1756, 976),
    name=Box(0, -392, 1600, 140),
    dial=Box(0, -72, 800, 470),
    digits=370,
    points=Box(-630, -72, 340, 280),
    chips=Box(630, -72, 340, 280),
    meter=Box(0, 214, 800, 22),
    status=Box(-420, 346, 760, 150),
    hand=Box(420, 346, 760, 224),
    card_scale=0.8,
    stamp=Box(420, 392, 400, 120),
)
BONUS_COLUMN = StandDesign(
    body=Box(0, 0, 304, 760),
    dial=Box(0, -284, 272, 164),
    digits=121,
    meter=Box(0, -184, 252, 12),
    status=Box(0, 342, 264, 48),
    hand=Box(0, 72, 280, 474),
    card_scale=1.0,
    stamp=Box(0, 40, 272, 96),
    cascade=True,
)
SOLITAIRE_COLUMN = replace(
    BONUS_COLUMN,
    body=Box(0, 0, 256, 760),
    dial=Box(0, -284, 228, 164),
    meter=Box(0, -184, 210, 12),
    status=Box(0, 342, 220, 48),
    hand=Box(0, 72, 228, 474),
    card_scale=0.9,
)
OVERLAY_COLUMN = StandDesign(
    body=Box(0, 0, 416, 180),
    dial=Box(-85, 0, 226, 162),
    digits=121,
    status=Box(114, 0, 150, 120),
    hand=Box(0, -120, 384, 238),
    card_scale=0.85,
    stamp=OVERLAY_PODIUM.stamp,
    tucked=True,
)


def _colours(easel: SpriteCanvas, look: Look) -> tuple[QColor, QColor, QColor]:
    """The glass, the light in it and the metal around it."""
    panel, light, trim = easel.colour("panel"), easel.colour("light"), easel.colour("trim")
    match look:
        case "plain":
            return panel, light, trim
        case "lit":
            return mix(panel, light, 0.95), lighter(light, 0.3), lighter(trim, 0.6)
        case "dim":
            grey = QColor("#59607a")
            return darker(mix(panel, grey, 0.7), 0.3), darker(grey, 0.1), mix(trim, grey, 0.85)
        case "ice":
            ice = easel.colour("ice")
            deep = QColor.fromHsvF(max(0, ice.hsvHueF()), 0.86, 0.9)
            return deep, mix(ice, deep, 0.3), lighter(ice, 0.2)
        case "hot":
            hot = easel.colour("hot")
            return mix(darker(hot, 0.62), QColor("#2a2224"), 0.45), darker(hot, 0.1), hot
        case "gold":
            gold = easel.colour("gold")
            return darker(gold, 0.3), gold, gold


def silhouette(easel: SpriteCanvas, build: StandDesign) -> QPainterPath:
    body = slab(easel, build.body.grown(-4), 32, build.taper)
    return body | _desk_front(easel, build.desk) if build.desk else body


@sprite
def stand(easel: SpriteCanvas, build: StandDesign, look: Look) -> None:
    tint, light, metal = _colours(easel, look)
    whole = silhouette(easel, build)
    easel.open(shapes.around(whole).grown(36).moved(0, 4))
    if build.desk:
        _plinth(easel, build.body, tint, light, metal)
    if look in ("lit", "gold", "ice"):
        easel.glow(whole, light, 26, 1.5)
    else:
        easel.shadow(whole, 22, 0.75)
    body = slab(easel, build.body.grown(-4), 32, build.taper)
    glass(easel, body, tint, light)
    with easel.inside(body):
        _shade_sides(easel, build.body)
        if build.cascade:
            _recess(easel, build.hand.grown(2), tint, light)
            _card_bed(easel, build.hand, light)
    frame(easel, body, metal, 16 if build is PODIUM_SCREEN else 8)
    _recess(easel, build.status, tint, light)
    _dial(easel, build, tint, light, metal if look != "plain" else easel.colour("gold"))
    if build.desk:
        _desk(easel, build.desk, tint, light, metal)
    if build.name and look in NAME_LAMPS:
        _name_lamp(easel, build, lighter(light, 0.66) if look == "lit" else light)


def _shade_sides(easel: SpriteCanvas, body: Box) -> None:
    """Shade the sides, so that the front looks curved."""
    dark, clear = faded(BLACK, 0.42), faded(BLACK, 0)
    curve = across(body.left, body.right, (0, dark), (0.16, clear), (0.84, clear), (1, dark))
    easel.fill(shapes.rounded(body), curve)
    for x in range(round(body.left), round(body.right), 14):
        easel.fill(shapes.rounded(Box(x, body.y, 5, body.h)), faded(BLACK, 0.07))


def _recess(easel: SpriteCanvas, box: Box, tint: QColor, light: QColor) -> None:
    path = slab(easel, box, min(22, box.h * 0.42))
    easel.fill(path, faded(darker(tint, 0.62), 0.8))
    easel.inner_glow(path, faded(BLACK, 0.6), 10)
    easel.stroke(path, faded(light, 0.45), 2)


def _card_bed(easel: SpriteCanvas, box: Box, light: QColor) -> None:
    """The area under a column's cards: lit from below, with the four suits outlined on it."""
    with easel.inside(slab(easel, box, 22)):
        easel.fill(
            shapes.rounded(box), pool(Box(box.x, box.bottom, box.w * 2, box.h * 2), light, 0.4)
        )
    for index, letter in enumerate("SHCD"):
        pip = shapes.placed(shapes.suit(letter), box.x, box.top + 70 + index * 92, 54)
        easel.stroke(pip, faded(light, 0.22), 3)


def _dial(
    easel: SpriteCanvas, build: StandDesign, tint: QColor, light: QColor, rim: QColor
) -> None:
    box = build.dial
    path = slab(easel, box.grown(-3), box.h * 0.2)
    easel.shadow(path, 12, 0.7)
    easel.fill(path, mix(darker(tint, 0.7), BLACK, 0.2))
    easel.fill(
        path,
        pool(Box(box.x, box.y + box.h * 0.2, box.w * 1.5, box.h * 1.7), mix(light, tint, 0.5), 0.6),
    )
    with easel.inside(path):
        for y in range(round(box.top), round(box.bottom), 6):
            easel.fill(shapes.rounded(Box(box.x, y, box.w, 2)), faded(BLACK, 0.18))
    easel.inner_glow(path, faded(BLACK, 0.8), 16)
    gloss(easel, path, 0.14)
    frame(easel, path, rim, max(6, box.h * 0.04))


def _plinth(easel: SpriteCanvas, body: Box, tint: QColor, light: QColor, metal: QColor) -> None:
    floor = Box(0, body.bottom + 12, body.w + 90, 50)
    easel.fill(shapes.oval(floor), pool(floor, lighter(light, 0.2), 1))
    foot = slab(easel, Box(0, body.bottom, body.w - 30, 30), 8, taper=-16)
    easel.metal(foot, mix(metal, tint, 0.45), 5)


def _name_lamp(easel: SpriteCanvas, build: StandDesign, colour: QColor) -> None:
    """The lit plate behind a name, which shows from across a room who is playing."""
    box = build.desk.grown(-5) if build.desk else (build.name or build.body).grown(2)
    path = _desk_front(easel, box) if build.desk else slab(easel, box, box.h * 0.3)
    easel.glow(path, colour, 12, 1.2)
    easel.fill(path, downward(box.top, box.bottom, (0, lighter(colour, 0.75)), (1, colour)))


def _desk_front(easel: SpriteCanvas, box: Box) -> QPainterPath:
    return slab(easel, box.grown(-4), 12, taper=14)


def _desk(easel: SpriteCanvas, box: Box, tint: QColor, light: QColor, metal: QColor) -> None:
    path = _desk_front(easel, box)
    top = slab(easel, Box(box.x, box.top - 6, box.w - 96, 34), 8, taper=-38)
    easel.fill(
        top, downward(box.top - 24, box.top, (0, darker(tint, 0.3)), (1, mix(tint, light, 0.8)))
    )
    frame(easel, top, metal, 4)
    neon(easel, shapes.line([(box.left + 40, box.bottom), (box.right - 40, box.bottom)]), light, 3)
    glass(easel, path, darker(tint, 0.1), light)
    frame(easel, path, metal, 8)


@transient_sprite
def meter(easel: SpriteCanvas, w: float, h: float, total: int, tone: Tone) -> None:
    """A row of 21 lamps, with `total` of them lit."""
    easel.open(sized(w, h).grown(2))
    colour, pitch = easel.colour(tone), w / 21
    lit = downward(-h / 2, h / 2, (0, lighter(colour, 0.7)), (1, colour))
    for index in range(21):
        lamp = shapes.rounded(Box((index - 10) * pitch, 0, pitch * 0.72, h), 3)
        easel.fill(lamp, lit if index < total else faded(BLACK, 0.5))


@sprite
def suits(easel: SpriteCanvas, size: float) -> None:
    """The four suits, which fill the status window while there is no status."""
    easel.open(sized(size * 7, size * 1.2))
    for index, letter in enumerate("SHCD"):
        pip = shapes.placed(shapes.suit(letter), (index - 1.5) * size * 1.7, 0, size)
        easel.fill(pip, faded(lighter(easel.colour("light"), 0.3), 0.55))


@sprite
def ornament(easel: SpriteCanvas, height: float) -> None:
    """Three diamonds, one above another."""
    easel.open(sized(height * 0.4, height))
    for y, size in ((-0.31, 0.17), (0, 0.34), (0.31, 0.17)):
        pip = shapes.placed(shapes.suit("D"), 0, y * height, size * height)
        easel.fill(pip, faded(lighter(easel.colour("light"), 0.4), 0.5))


@sprite
def card_place(easel: SpriteCanvas, w: float, h: float) -> None:
    """The outline of a card that is not there yet."""
    easel.open(sized(w, h).grown(4))
    path, light = shapes.rounded(sized(w, h), w * 0.08), lighter(easel.colour("light"), 0.3)
    easel.fill(path, faded(darker(easel.colour("backdrop"), 0.3), 0.5))
    easel.stroke(path, faded(light, 0.6), 3)
    easel.stroke(shapes.placed(shapes.suit("S"), 0, 0, w * 0.4), faded(light, 0.4), 3)
