"""The set behind everything: a lit wall, a polished floor and a soft pool of light."""

import math
import random
from functools import cache

from PySide6.QtGui import QColor, QImage, QPainter

from catch21_graphics.art.materials import bulb, neon
from catch21_graphics.geometry import HEIGHT, MIDDLE, WIDTH, Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import (
    BLACK,
    darker,
    downward,
    faded,
    lighter,
    mix,
    outward,
    pool,
)
from catch21_graphics.paint.image_filters import dither
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import sprite

FRAME = Box(MIDDLE, HEIGHT / 2, WIDTH, HEIGHT).grown(8)
HORIZON = 800
ARCH_Y = 520


@sprite
def backdrop(easel: SpriteCanvas, real: bool) -> None:
    """The studio. For a what-if it is black and white, and so plainly not the real thing."""
    _studio(easel, easel.colour("backdrop"), easel.colour("light"))
    if not real:
        easel.painter.end()
        grey = easel.sprite.image.convertToFormat(QImage.Format.Format_Grayscale8)
        easel.sprite = easel.sprite._replace(image=grey)


@sprite
def tense_backdrop(easel: SpriteCanvas) -> None:
    """The studio as it is lit when the stakes are highest."""
    light = QColor(easel.theme.colours.tense)
    _studio(easel, mix(darker(easel.colour("backdrop"), 0.35), darker(light, 0.6), 0.5), light)


def _studio(easel: SpriteCanvas, dark: QColor, light: QColor) -> None:
    easel.open(FRAME)
    gold = easel.colour("gold")
    whole = shapes.rounded(FRAME.grown(8))
    easel.fill(whole, downward(0, HORIZON, (0, darker(dark, 0.2)), (1, mix(dark, light, 0.1))))
    easel.fill(whole, pool(Box(MIDDLE, 420, 2300, 1500), light, 0.56))
    if easel.theme.studio.wall == "beams":
        _led_wall(easel, light)
        _arches(easel, dark, light, gold)
        _beams(easel, light)
    else:
        _fan_wall(easel, dark, gold)
        _sunburst(easel, dark, light, gold)
    _floor(easel, dark, light)
    vignette = ((0.55, faded(BLACK, 0)), (1, faded(BLACK, 0.66)))
    easel.fill(whole, outward(Box(MIDDLE, 500, 2600, 1700), *vignette))
    dither(easel.sprite.image)


def _led_wall(easel: SpriteCanvas, light: QColor) -> None:
    """A wall of little suits that swell toward the sides, like a halftone."""
    for row in range(19):
        for column in range(-22, 23):
            x, y = MIDDLE + (column + row % 2 / 2) * 46, row * 44 + 4
            reach = math.hypot(x - MIDDLE, y - ARCH_Y)
            if reach > 640:
                size = min(26, 8 + (reach - 640) / 16)
                pip = shapes.suit("SHCD"[(column + 2 * row) % 4])
                easel.fill(shapes.placed(pip, x, y, size), faded(light, 0.2))


def _arches(easel: SpriteCanvas, dark: QColor, light: QColor, gold: QColor) -> None:
    """Rings that step back into the wall, the middle one studded with bulbs."""
    for radius, width in ((850, 44), (640, 64), (452, 30)):
        band = shapes.thickened(shapes.disc(MIDDLE, ARCH_Y, radius), width)
        easel.shadow(band, 36, 0.5)
        sheen = ((0, mix(dark, light, 0.3)), (0.5, mix(dark, light, 0.12)), (1, dark))
        easel.fill(band, downward(0, HORIZON, *sheen))
        easel.stroke(shapes.disc(MIDDLE, ARCH_Y, radius + width / 2), faded(light, 0.4), 2.5)
        easel.painter.setOpacity(0.6)
        neon(easel, shapes.disc(MIDDLE, ARCH_Y, radius - width / 2), light, 3)
        easel.painter.setOpacity(1)
    for step in range(72):
        bulb(easel, *shapes.polar(640, step * 5 + 2.5, MIDDLE, ARCH_Y), 4.5, gold)


def _beams(easel: SpriteCanvas, light: QColor) -> None:
    haze = faded(lighter(light, 0.35), 0.13)
    for x, bearing in ((130, 152), (420, 164), (720, 174)):
        for side in (-1, 1):
            lamp = (MIDDLE + side * (x - MIDDLE), -90)
            ends = (shapes.polar(1100, side * (bearing + spread), *lamp) for spread in (-5, 5))
            easel.glow(shapes.polygon([lamp, *ends]), haze, 26)
    rng = random.Random(21)
    for _ in range(46):
        size = rng.uniform(14, 70)
        mote = Box(rng.uniform(0, WIDTH), rng.uniform(0, HORIZON), size, size)
        colour = faded(lighter(light, 0.4), rng.uniform(0.04, 0.12))
        easel.fill(shapes.oval(mote), outward(mote, (0.7, colour), (1, faded(colour, 0))))


def _fan_wall(easel: SpriteCanvas, dark: QColor, gold: QColor) -> None:
    """Overlapping scallops, each ribbed like a fan."""
    ribs = shapes.solid()
    for bearing in range(-60, 61, 20):
        ribs.addPath(shapes.line([(0, 80), shapes.polar(78, bearing)]))
    for row in range(12):
        for column in range(-7, 7):
            with easel.at(MIDDLE + (column + row % 2 / 2) * 160, row * 80):
                scallop = shapes.disc(0, 0, 80)
                easel.fill(scallop, downward(-80, 40, (0, lighter(dark, 0.04)), (1, dark)))
                easel.stroke(ribs, faded(gold, 0.1), 2)
                easel.stroke(scallop, faded(gold, 0.26), 2.5)


def _sunburst(easel: SpriteCanvas, dark: QColor, light: QColor, gold: QColor) -> None:
    """A great lit fan rising from the floor, between stepped pilasters."""
    fan = Box(MIDDLE, HORIZON, 1500, 1500)
    easel.shadow(shapes.oval(fan.grown(20)), 60, 0.8)
    for blade in range(-12, 12):
        edges = [shapes.polar(750, (blade + n / 4) * 7.5, MIDDLE, HORIZON) for n in range(5)]
        path = shapes.polygon([(MIDDLE, HORIZON), *edges])
        lit = 0.62 if blade % 2 else 0.48
        easel.fill(path, outward(fan, (0.2, mix(dark, light, lit)), (1, mix(dark, light, lit / 3))))
        easel.stroke(path, faded(gold, 0.22), 2)
    easel.stroke(shapes.oval(fan.grown(20)), darker(dark, 0.3), 40)
    for reach in (0, 40):
        easel.metal(shapes.thickened(shapes.oval(fan.grown(reach)), 6), darker(gold, 0.2), 3)
    for step in range(-22, 23):
        bulb(easel, *shapes.polar(770, step * 4, MIDDLE, HORIZON), 4.5, gold)


def _floor(easel: SpriteCanvas, dark: QColor, light: QColor) -> None:
    floor = shapes.oval(Box(MIDDLE, HORIZON + 400, 4200, 860))
    easel.glow(floor, faded(light, 0.6), 50)
    easel.fill(floor, downward(HORIZON, HEIGHT, (0, mix(dark, light, 0.1)), (1, darker(dark, 0.4))))
    easel.fill(floor, pool(Box(MIDDLE, HORIZON + 90, 2100, 460), light, 0.5))
    easel.stroke(floor, faded(lighter(light, 0.5), 0.7), 3)
    for width, alpha in ((1150, 0.34), (1750, 0.24), (2500, 0.16)):
        ring = shapes.oval(Box(MIDDLE, HORIZON + 200, width, width * 0.15))
        easel.stroke(ring, faded(lighter(light, 0.2), alpha), 3)


@cache
def arch_bulbs(wall: str) -> list[shapes.Point]:
    """The bulbs that show on the right half of the backdrop's arch, from the floor up."""
    if wall == "beams":
        return [shapes.polar(640, step * 5 + 2.5, MIDDLE, ARCH_Y) for step in range(22, 6, -1)]
    return [shapes.polar(770, step * 4, MIDDLE, HORIZON) for step in range(21, -1, -1)]


@sprite
def flare(easel: SpriteCanvas, strength: float) -> None:
    """One bulb, turned up."""
    box, gold = Box(0, 0, 84 * strength, 84 * strength), easel.colour("gold")
    easel.open(box)
    easel.fill(shapes.oval(box), pool(box, lighter(gold, 0.15), 0.85 * strength))
    easel.fill(shapes.star(4, 36 * strength**2, 3), faded(lighter(gold, 0.85), 0.8))
    easel.fill(shapes.disc(0, 0, 3 + 4.5 * strength), lighter(gold, 0.95))


@sprite
def beam(easel: SpriteCanvas, side: int) -> None:
    """A shaft from a lamp above the frame, which leans in toward the middle from that side."""
    easel.open(Box(-side * 170, 380, 480, 760))
    haze = lighter(easel.colour("light"), 0.72)
    for spread, alpha, blur in ((7.5, 0.17, 26), (3.2, 0.16, 14)):
        ends = (
            shapes.polar(1000, 180 + side * 17 + each, side * 30, -110)
            for each in (-spread, spread)
        )
        easel.glow(shapes.polygon([(side * 30, -110), *ends]), faded(haze, alpha), blur)
    fade = ((0, BLACK), (0.45, faded(BLACK, 0.7)), (1, faded(BLACK, 0)))
    easel.wash(downward(0, 760, *fade), QPainter.CompositionMode.CompositionMode_DestinationIn)


@sprite
def spotlight(easel: SpriteCanvas, width: float, height: float) -> None:
    """A shaft of light that falls on whoever is playing. Its origin is its foot."""
    easel.open(Box(0, -height / 2, width + 60, height))
    top, foot = width * 0.16, width / 2
    shaft = shapes.polygon([(-top, -height), (top, -height), (foot, 0), (-foot, 0)])
    easel.glow(shaft, lighter(easel.colour("light"), 0.6), 24)
    fade = ((0, faded(BLACK, 0)), (0.8, faded(BLACK, 0.5)), (1, faded(BLACK, 0)))
    easel.wash(downward(-height, 0, *fade), QPainter.CompositionMode.CompositionMode_DestinationIn)


@sprite
def deck_light(easel: SpriteCanvas) -> None:
    """A halo and a lens flare behind the deck, to draw the eye to it."""
    light, gold = easel.colour("light"), easel.colour("gold")
    easel.open(Box(0, 0, 1100, 340))
    for box, alpha in (
        (Box(0, 0, 620, 340), 0.8),
        (Box(0, 0, 1100, 44), 0.5),
        (Box(0, 0, 1100, 8), 1),
    ):
        easel.fill(shapes.oval(box), pool(box, lighter(light, 0.5), alpha))
    for side in (-1, 1):
        for step in range(3):
            x, reach = side * (150 + step * 34), 78 - step * 20
            chevron = [(x, -reach), (x + side * reach * 0.5, 0), (x, reach)]
            easel.metal(shapes.thickened(shapes.line(chevron), 10 - step * 2), gold, 4)
