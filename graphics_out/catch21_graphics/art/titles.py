"""Words and figures, and the plates that they sit on."""

from functools import cache
from typing import Literal

from PySide6.QtGui import QColor, QTransform

from catch21_graphics.art.materials import (
    bulb,
    display_face,
    frame,
    glass,
    gloss,
    metal_lettering,
    slab,
    spaced_along,
)
from catch21_graphics.art.quotes import typographic
from catch21_graphics.geometry import Box
from catch21_graphics.paint import lettering, shapes
from catch21_graphics.paint.colour import Tone, darker, downward, faded, lighter, pool
from catch21_graphics.paint.lettering import set_text
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import compressed_sprite, sized, sprite, transient_sprite

Ink = Tone | Literal["dark"]
Face = Literal["text", "display"]
EAST_ASIAN = "\u2e80"


def _dark(easel: SpriteCanvas) -> QColor:
    return darker(easel.colour("backdrop"), 0.3)


@transient_sprite
def label(
    easel: SpriteCanvas, text: str, w: float, h: float, size: float, ink: Ink, face: Face
) -> None:
    """Flat text, quick enough to paint on the frame that first needs it."""
    font = lettering.face(getattr(easel.theme.fonts, face))
    path = set_text(typographic(text), font, sized(w, h), size)
    easel.open(shapes.around(path).grown(5))
    colour = _dark(easel) if ink == "dark" else lighter(easel.colour(ink), 0.2)
    easel.fill(path, colour)
    if len(text) < 20 and max(text) >= EAST_ASIAN:
        easel.stroke(path, colour, min(size, h) * 0.03)  # the system's font is seldom bold
    if ink != "dark":
        easel.drop_shadow(2.5, 0.55)


@transient_sprite
def gilt(
    easel: SpriteCanvas, text: str, w: float, h: float, size: float, tone: Tone, face: Face
) -> None:
    """Lettering with a metal sheen, for words that are not known ahead: a bevel takes too long."""
    font = lettering.face(getattr(easel.theme.fonts, face), False)
    path = set_text(typographic(text), font, sized(w, h), size)
    ink = shapes.around(path)
    depth = max(2.5, min(size, ink.h) * 0.045)
    easel.open(ink.grown(3 + depth).moved(0, depth))
    colour = lighter(easel.colour("trim"), 0.6) if tone == "text" else easel.colour(tone)
    easel.fill(path.translated(0, depth), darker(colour, 0.55))
    sheen = (
        (0, lighter(colour, 0.85)),
        (0.48, lighter(colour, 0.25)),
        (0.56, darker(colour, 0.08)),
        (1, lighter(colour, 0.3)),
    )
    if ink.h > size * 1.4:  # one horizon across several lines would stripe them unevenly
        easel.fill(path, downward(ink.top, ink.bottom, (0, lighter(colour, 0.6)), (1, colour)))
    else:
        easel.fill(path, downward(ink.top, ink.bottom, *sheen))
    easel.drop_shadow(depth, 0.5)


@compressed_sprite
def headline(easel: SpriteCanvas, text: str, w: float, h: float, tone: Tone) -> None:
    """One line of metal lettering, as large as its box allows."""
    _metal_line(easel, text, w, h, tone)


@sprite
def numeral(easel: SpriteCanvas, w: float, h: float) -> None:
    """The 21 that bursts out of a dial."""
    _metal_line(easel, "21", w, h, "gold")


def _metal_line(easel: SpriteCanvas, text: str, w: float, h: float, tone: Tone) -> None:
    path = set_text(typographic(text), display_face(easel), sized(w, h * 0.94), h * 1.3)
    ink = shapes.around(path)
    easel.open(ink.grown(ink.h * 0.12 + 3).moved(0, ink.h * 0.08))
    metal_lettering(easel, path, easel.colour(tone), ink.h)


@compressed_sprite
def digit(easel: SpriteCanvas, mark: str, height: float, narrow: float, tone: Tone) -> None:
    """One character of a figure, centred on its origin as a digit would be."""
    font = easel.theme.fonts.display
    path = lettering.outline(mark, lettering.face(font))
    natural = lettering.digit_size(font)[1]
    ink = shapes.around(path)
    # A rank's letter is squeezed to a digit's height, tail and all.
    zoom = height / (ink.h if mark in ("J", "Q") else natural)
    path.translate(-ink.x, -ink.y if mark in ("J", "Q") else natural / 2)
    path = QTransform.fromScale(zoom * narrow, zoom).map(path)
    easel.open(shapes.around(path).grown(height * 0.12 + 3).moved(0, height * 0.08))
    colour = lighter(easel.colour("trim"), 0.8) if tone == "text" else easel.colour(tone)
    metal_lettering(easel, path, lighter(colour, 0.3) if tone == "ice" else colour, height)


@compressed_sprite
def plate(easel: SpriteCanvas, w: float, h: float, rim: Tone) -> None:
    """Dark glass in a metal frame."""
    easel.open(sized(w, h).grown(18).moved(0, 6))
    path = slab(easel, sized(w, h).grown(-4), min(34, h * 0.42))
    easel.shadow(path, 18, 0.7)
    glass(easel, path, darker(easel.colour("panel"), 0.12), easel.colour("light"))
    frame(easel, path, easel.colour(rim), 8 if h > 100 else 5)


@compressed_sprite
def marquee(easel: SpriteCanvas, w: float, h: float, rim: Tone) -> None:
    """The plate for a result: two frames, with a row of bulbs between them."""
    box, metal, band = sized(w, h).grown(-4), easel.colour(rim), _marquee_band(h)
    easel.open(box.grown(24).moved(0, 7))
    outer, inner = slab(easel, box, 52), slab(easel, box.grown(-2 * band), 52 - 1.7 * band)
    easel.shadow(outer, 20, 0.8)
    easel.fill(outer, darker(metal, 0.55))
    glass(easel, inner, darker(easel.colour("panel"), 0.12), easel.colour("light"))
    frame(easel, outer, metal, 7)
    frame(easel, inner, metal, 4)
    for x, y in marquee_bulbs(w, h, easel.theme.studio.corners == "cut"):
        bulb(easel, x, y, band * 0.36, metal)


def _marquee_band(h: float) -> float:
    return 13 if h > 250 else 10


@cache
def marquee_bulbs(w: float, h: float, cut: bool) -> list[shapes.Point]:
    band = _marquee_band(h)
    return spaced_along(shapes.panel(sized(w, h).grown(-4 - band), 52 - band, cut), band * 3.2)


@transient_sprite
def lit_plate(easel: SpriteCanvas, w: float, h: float, tone: Tone) -> None:
    """A lamp of one colour, for dark lettering."""
    _lamp(easel, w, h, tone)


@sprite
def status_lamp(easel: SpriteCanvas, w: float, h: float, tone: Tone) -> None:
    """As `lit_plate`, but never evicted: it is needed on the first frame of a buzz or a bust."""
    _lamp(easel, w, h, tone)


def _lamp(easel: SpriteCanvas, w: float, h: float, tone: Tone) -> None:
    colour = easel.colour(tone)
    if tone == "light":
        colour = lighter(colour, 0.84)
    easel.open(sized(w, h).grown(20))
    path = slab(easel, sized(w, h).grown(-2), min(34, h * 0.42))
    easel.glow(path, faded(easel.colour(tone), 0.8), 15)
    sheen = ((0, lighter(colour, 0.5)), (0.5, colour), (1, darker(colour, 0.1)))
    easel.fill(path, downward(-h / 2, h / 2, *sheen))
    gloss(easel, path, 0.35)
    easel.stroke(path, lighter(colour, 0.7), 3)


@transient_sprite
def badge(easel: SpriteCanvas, name: shapes.Sign, size: float, ink: Ink) -> None:
    easel.open(sized(size, size).grown(size * 0.1))
    colour = _dark(easel) if ink == "dark" else easel.colour(ink)
    easel.fill(shapes.placed(shapes.sign(name), 0, 0, size), colour)


@compressed_sprite
def medal(easel: SpriteCanvas, name: shapes.Sign | None, size: float, tone: Tone) -> None:
    """A round, lit medallion with a sign on it."""
    colour, radius = easel.colour(tone), size / 2
    easel.open(sized(size, size).grown(size * 0.2))
    face = shapes.disc(0, 0, radius * 0.92)
    easel.shadow(face, size * 0.13, 0.8)
    easel.fill(face, darker(colour, 0.5))
    easel.fill(face, pool(Box(0, radius * 0.3, size * 1.5, size * 1.5), colour, 0.9))
    gloss(easel, face, 0.25)
    frame(easel, face, easel.colour("gold" if name is None else tone), size * 0.06)
    if name:
        mark = shapes.placed(shapes.sign(name), 0, 0, size * 0.5)
        easel.shadow(mark, size * 0.04)
        easel.fill(mark, easel.colour("text"))


@sprite
def stamp(easel: SpriteCanvas, text: str, w: float, h: float) -> None:
    """The word that is stamped on a bust hand, already at its slant."""
    hot = easel.colour("hot")
    easel.open(sized(w, h + w * 0.12).grown(26))
    with easel.at(0, 0, angle=-6):
        path = slab(easel, sized(w, h), h * 0.16)
        easel.shadow(path, 18, 0.9)
        easel.fill(path, downward(-h / 2, h / 2, (0, hot), (1, darker(hot, 0.3))))
        easel.inner_glow(path, faded(easel.colour("gold"), 0.5), h * 0.12)
        frame(easel, path, lighter(hot, 0.2), h * 0.07)
        word = set_text(typographic(text), display_face(easel), sized(w * 0.82, h * 0.6), h * 0.84)
        easel.stroke(word.translated(0, h * 0.025), darker(hot, 0.72), h * 0.09)
        easel.fill(word, easel.colour("text"))


@sprite
def warning_tape(easel: SpriteCanvas, text: str, w: float, h: float) -> None:
    """Black and yellow in every theme, so that nobody mistakes it for part of the show."""
    yellow, black = QColor("#ffd60a"), QColor("#111111")
    easel.open(sized(w, h).grown(2))
    tape = shapes.rounded(sized(w, h))
    easel.fill(tape, yellow)
    with easel.inside(tape):
        for x in range(-round(w / 2 + h), round(w / 2), 48):
            slant = [(x, h / 2), (x + 24, h / 2), (x + 24 + h, -h / 2), (x + h, -h / 2)]
            easel.fill(shapes.polygon(slant), black)
    easel.fill(shapes.rounded(sized(w - 170, h - 10)), black)
    easel.fill(
        set_text(text, lettering.face(easel.theme.fonts.text), sized(w - 200, h - 20), h * 0.7),
        yellow,
    )


@sprite
def token(easel: SpriteCanvas, text: str, w: float, h: float, on_lamp: bool) -> None:
    """A small tab: one for each column that a rung of the ladder needs."""
    easel.open(sized(w, h).grown(3))
    dark, gold = _dark(easel), easel.colour("gold")
    easel.fill(slab(easel, sized(w, h), h * 0.4), dark if on_lamp else easel.colour("text"))
    figure = set_text(text, display_face(easel), sized(w - 14, h - 8), 30)
    easel.fill(figure, gold if on_lamp else dark)
