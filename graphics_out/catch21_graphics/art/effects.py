"""Frost, cracks, rays, sparks and confetti."""

import random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from catch21_graphics.art.logo import glint
from catch21_graphics.art.materials import slab
from catch21_graphics.art.podiums import StandDesign, silhouette
from catch21_graphics.geometry import Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import (
    BLACK,
    WHITE,
    Tone,
    darker,
    downward,
    faded,
    lighter,
    outward,
    pool,
)
from catch21_graphics.paint.shapes import Point, polar
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import sized, sprite

FROST_STAGES = 3
CONFETTI_POSES = 12
FOILS: tuple[Tone, ...] = ("gold", "text", "gold", "ice", "hot")


@sprite
def frost(easel: SpriteCanvas, build: StandDesign, stage: int) -> None:
    """Ferns of ice that reach further in from the edges at each stage."""
    whole, ice = silhouette(easel, build), easel.colour("ice")
    reach = stage / FROST_STAGES * min(build.body.h * 0.22, 130)
    easel.open(shapes.around(whole).grown(8))
    easel.inner_glow(whole, faded(lighter(ice, 0.75), 0.8), reach * 0.62)
    rng, count = random.Random(21), round(whole.length() / max(24, build.body.h / 20))
    with easel.inside(whole):
        for index in range(count):
            root = whole.pointAtPercent(index / count)
            bearing = 180 - whole.angleAtPercent(index / count)
            if not whole.contains(QPointF(*polar(9, bearing, root.x(), root.y()))):
                bearing += 180
            length = reach * rng.uniform(0.35, 1.1)
            fern = _fern((root.x(), root.y()), bearing + rng.uniform(-38, 38), length)
            easel.stroke(fern, faded(WHITE, rng.uniform(0.2, 0.5)), 2)
    for box in filter(None, (build.name, build.points, build.chips, build.status)):
        _erase_behind_text(easel, box)
    easel.stroke(whole, faded(WHITE, 0.75), 4)


def _fern(root: Point, bearing: float, length: float) -> QPainterPath:
    fern = shapes.line([root, polar(length, bearing, *root)])
    for step in range(1, 6):
        fork = polar(length * step / 6, bearing, *root)
        left, right = (polar(length * (6.5 - step) / 17, bearing + s, *fork) for s in (-50, 50))
        fern.addPath(shapes.line([left, fork, right]))
    return fern


def _erase_behind_text(easel: SpriteCanvas, box: Box) -> None:
    """Erase the effect inside `box`, so that the text there can be read."""
    with easel.at(0, 0):
        easel.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        easel.glow(shapes.rounded(box.grown(-4), 20), faded(BLACK, 0.9), 14, 1.1)


@sprite
def ice_block(easel: SpriteCanvas, build: StandDesign) -> None:
    """The faceted ice that a frozen total is locked in. Its origin is the dial's centre."""
    box, ice = sized(build.dial.w, build.dial.h).grown(3), easel.colour("ice")
    easel.open(box.grown(box.h * 0.2))
    block, rng = slab(easel, box, box.h * 0.2), random.Random(4)
    easel.fill(block, faded(ice, 0.04))
    with easel.inside(block):
        for _ in range(9):
            x, lean = rng.uniform(box.left, box.right), rng.uniform(-0.9, 0.9) * box.h
            edge = rng.choice((box.top, box.bottom))
            facet = shapes.polygon([(x, edge), (x + box.w * 0.2, edge), (x + lean, -edge)])
            easel.fill(facet, faded(WHITE, rng.uniform(0.03, 0.08)))
    easel.inner_glow(block, faded(lighter(ice, 0.6), 0.85), box.h * 0.08)
    rim = shapes.thickened(block, box.h * 0.05)
    for index in range(15):
        x, half = (index - 7) * box.w / 18 + rng.uniform(-3, 3), box.w / 50
        drop = box.h * rng.choice((0.06, 0.09, 0.12, 0.17))
        for y, length in (
            (box.top, drop * 0.8),
            (box.bottom, min(drop, 30 if build.meter else 14)),
        ):
            rim |= shapes.polygon([(x - half, y), (x + half, y), (x, y + length)])
    easel.shadow(rim, 5, 0.4)
    easel.metal(rim, lighter(ice, 0.5), box.h * 0.025, 0)
    glint(easel, box.left + box.h * 0.08, box.top + box.h * 0.07, box.h * 0.24, ice)


@sprite
def cracks(easel: SpriteCanvas, build: StandDesign) -> None:
    """Splits that run out from the dial, glowing from within."""
    whole, hot, rng = silhouette(easel, build), easel.colour("hot"), random.Random(8)
    easel.open(shapes.around(whole).grown(4))
    length, weight = max(build.body.w, build.body.h) * 0.62, max(1, build.digits / 150)
    splits = shapes.solid()
    for bearing in range(12, 372, 40):
        start = polar(build.digits * 0.2, bearing, build.dial.x, build.dial.y)
        _add_crack(splits, rng, start, bearing + rng.uniform(-12, 12), length, 7 * weight)
    with easel.inside(whole):
        easel.glow(splits, hot, 12 * weight, 2.2)
        easel.stroke(splits, darker(hot, 0.85), 3)
        easel.fill(splits, lighter(easel.colour("gold"), 0.1))
    for box in filter(
        None, (build.name, build.points, build.chips, build.status, build.dial.grown(-20))
    ):
        _erase_behind_text(easel, box)


def _add_crack(
    path: QPainterPath, rng: random.Random, at: Point, bearing: float, left: float, width: float
) -> None:
    step = left / 7
    for index in range(7):
        to = polar(step * rng.uniform(0.6, 1.3), bearing + rng.uniform(-38, 38), *at)
        path.addPath(shapes.thickened(shapes.line([at, to]), max(2, width * (1 - index / 8))))
        if width > 4 and index in (2, 4):
            _add_crack(path, rng, to, bearing + rng.choice((-50, 50)), left * 0.3, 3.5)
        at = to


@sprite
def rays(easel: SpriteCanvas, w: float, h: float, phase: int) -> None:
    """A gold burst. Its two phases interleave, and fading between them makes it shimmer."""
    easel.open(sized(w, h))
    _spokes(easel, sized(w, h), phase, lighter(easel.colour("gold"), 0.25))


@sprite
def floodlight(easel: SpriteCanvas, w: float, h: float) -> None:
    """Rays in the theme's light colour: gold ones would look muddy over the wall."""
    easel.open(sized(w, h))
    _spokes(easel, sized(w, h), 0, lighter(easel.colour("light"), 0.42))


def _spokes(easel: SpriteCanvas, box: Box, phase: int, colour: QColor) -> None:
    spokes, rng = shapes.solid(), random.Random(phase)
    for bearing in range(phase * 6, 360, 12):
        half = rng.uniform(1.0, 3.4)
        tips = (polar(box.w, bearing + side) for side in (-half, half))
        spokes.addPath(shapes.polygon([(0, 0), *tips]))
    easel.fill(shapes.oval(box), pool(box, colour, 0.6))
    reach = ((0.4, faded(colour, 0.8)), (0.72, faded(colour, 0.42)), (1, faded(colour, 0)))
    easel.fill(spokes, outward(box, (0, lighter(colour, 0.8)), *reach))


@sprite
def glory(easel: SpriteCanvas, w: float, h: float) -> None:
    """The big 21's gold rays, over a darkened set so that the whole frame does not flash."""
    box, dark = sized(w, h), darker(easel.colour("backdrop"), 0.5)
    easel.open(box)
    easel.fill(shapes.oval(box), outward(box, (0.66, faded(dark, 0.96)), (1, faded(dark, 0))))
    amber = darker(easel.colour("gold"), 0.3)
    easel.fill(shapes.oval(box), pool(box, amber, 1))
    _spokes(easel, box, 0, easel.colour("gold"))


@sprite
def ring(easel: SpriteCanvas, tone: Tone) -> None:
    """A shock wave, 300 across."""
    box, colour = sized(300, 300), easel.colour(tone)
    easel.open(box)
    wave = ((0.62, faded(colour, 0)), (0.9, faded(colour, 0.6)), (0.95, lighter(colour, 0.7)))
    easel.fill(shapes.oval(box), outward(box, *wave, (1, faded(colour, 0))))


@sprite
def spark(easel: SpriteCanvas, size: float, tone: Tone) -> None:
    easel.open(sized(size * 2, size * 2))
    glint(easel, 0, 0, size, easel.colour(tone))


@sprite
def bolt(easel: SpriteCanvas, height: float) -> None:
    """Lightning, from the top of a column to the bottom."""
    rng = random.Random(11)
    easel.open(sized(260, height + 80))
    strike = shapes.line(
        ((-1) ** step * rng.uniform(14, 70), height * (step / 9 - 0.5)) for step in range(10)
    )
    easel.glow(shapes.thickened(strike, 34), easel.colour("ice"), 28, 1.4)
    easel.stroke(strike, WHITE, 11)


@sprite
def confetto(easel: SpriteCanvas, colour: int, pose: int) -> None:
    """One piece of confetti, at one point of its tumble."""
    foil = easel.colour(FOILS[colour])
    easel.open(sized(40, 40))
    face = (1.0, 0.7, 0.3, 0.6)[pose % 4]
    with easel.at(0, 0, angle=pose * 180 / CONFETTI_POSES):
        shine = lighter(foil, 0.5) if face == 1 else darker(foil, 0.3 * (1 - face))
        easel.fill(shapes.rounded(sized(30, 17 * face), 2), downward(-8, 8, (0, shine), (1, foil)))
