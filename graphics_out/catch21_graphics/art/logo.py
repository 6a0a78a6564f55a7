"""The show's logo: large for the slate, and as a small mark for the corner."""

from typing import Literal

from PySide6.QtGui import QColor

from catch21_graphics.art import cards
from catch21_graphics.art.materials import (
    bulbs,
    display_face,
    draw_image_file,
    frame,
    glass,
    metal_lettering,
    slab,
)
from catch21_graphics.geometry import Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import darker, faded, lighter, pool
from catch21_graphics.paint.lettering import set_text
from catch21_graphics.paint.sprite_canvas import SpriteCanvas
from catch21_graphics.paint.sprites import compressed_sprite, sized, sprite
from catch21_graphics.theme import Theme

LOGO = sized(940, 720)
MARK = sized(300, 84)

Part = Literal["left", "right", "base", "number", "word"]
_PARTS: dict[str, dict[Part, Box]] = {
    "chip": {
        "left": Box(-262, 100, 430, 490),
        "right": Box(262, 100, 430, 490),
        "base": Box(0, 44, 660, 680),
        "number": Box(0, 80, 410, 340),
        "word": Box(0, -198, 830, 250),
    },
    "marquee": {
        "left": Box(-141, -150, 460, 450),
        "right": Box(141, -150, 460, 450),
        "base": Box(0, 122, 980, 490),
        "word": Box(-146, 114, 490, 220),
        "number": Box(226, 114, 330, 300),
    },
}


@compressed_sprite
def logo(easel: SpriteCanvas, scale: float) -> None:
    design = easel.theme.logo
    easel.open(sized(LOGO.w * scale, LOGO.h * scale).grown(40 * scale))
    with easel.at(0, 0, scale):
        if design.image:
            draw_image_file(easel, design.image, LOGO, cover=False)
            return
        for name in parts(easel.theme):
            _paint_part(easel, name)
        if design.style == "chip":
            for x, y, size in ((-352, -292, 70), (140, -50, 56), (-196, 262, 40)):
                glint(easel, x, y, size, easel.colour("gold"))


def parts(theme: Theme) -> dict[Part, Box]:
    """What the titles build the logo from, back to front. A theme's own picture lands whole."""
    return {"number": LOGO} if theme.logo.image else _PARTS[theme.logo.style]


@sprite
def part(easel: SpriteCanvas, name: Part, scale: float) -> None:
    """One part by itself, around its own middle."""
    box = parts(easel.theme)[name]
    easel.open(sized(box.w * scale, box.h * scale))
    with easel.at(-box.x * scale, -box.y * scale, scale):
        if image := easel.theme.logo.image:
            draw_image_file(easel, image, LOGO, cover=False)
        else:
            _paint_part(easel, name)


def _paint_part(easel: SpriteCanvas, name: Part) -> None:
    (_chip_logo if easel.theme.logo.style == "chip" else _marquee_logo)(easel, name)


def _chip_logo(easel: SpriteCanvas, name: Part) -> None:
    """A great casino chip with a winning hand tucked behind it, and the word across its top."""
    design, font, gold = easel.theme.logo, display_face(easel), easel.colour("gold")
    match name:
        case "left" | "right":
            card, side = ("AS", -1) if name == "left" else ("KH", 1)
            with easel.at(side * 262, 96, 1.36, side * 20):
                cards.paint_card(easel, card, mirrored=side > 0)
        case "base":
            with easel.at(0, 44):
                medallion(easel, 290)
        case "number":
            metal_lettering(
                easel, set_text(design.number, font, Box(0, 68, 340, 260), 350), gold, 240
            )
        case "word":
            banner = slab(easel, Box(0, -208, 760, 176), 40, taper=34)
            easel.shadow(banner, 30, 0.8)
            glass(easel, banner, easel.colour("panel"), easel.colour("light"))
            frame(easel, banner, gold, 13)
            word = set_text(design.word, font, Box(0, -212, 620, 124), 164)
            metal_lettering(easel, word, lighter(easel.colour("trim"), 0.4), 116)


def medallion(easel: SpriteCanvas, radius: float) -> None:
    gold, panel, light = easel.colour("gold"), easel.colour("panel"), easel.colour("light")
    with easel.at(0, 0, radius / 290):
        rim = shapes.disc(0, 0, 290)
        easel.shadow(rim, 34, 0.8)
        easel.fill(rim, darker(panel, 0.15))
        inlays = shapes.solid()
        for bearing in range(15, 375, 30):
            inlays.addPath(shapes.placed(shapes.rounded(Box(0, -257, 62, 50)), 0, 0, 100, bearing))
        easel.metal(inlays, lighter(easel.colour("trim"), 0.5), 5)
        if radius > 100:
            for index in range(12):
                x, y = shapes.polar(257, index * 30)
                easel.fill(
                    shapes.placed(shapes.suit("SHCD"[index % 4]), x, y, 28, index * 30), gold
                )
        centre = shapes.disc(0, 0, 226)
        glass(easel, centre, panel, light)
        easel.fill(centre, pool(Box(0, 30, 460, 460), light, 0.55))
        frame(easel, rim, gold, 18)
        frame(easel, centre, gold, 14)


def _marquee_logo(easel: SpriteCanvas, name: Part) -> None:
    """A theatre marquee: a fan of cards over a lacquered sign ringed with bulbs."""
    design, font, gold = easel.theme.logo, display_face(easel), easel.colour("gold")
    match name:
        case "left" | "right":
            fan = (("6C", -32), ("4D", -11)) if name == "left" else (("QS", 11), ("AH", 32))
            for card, angle in fan:
                with easel.at(*shapes.polar(340, angle, 0, 150), 1.08, angle):
                    cards.paint_card(easel, card, mirrored=False)
        case "base":
            sign = Box(0, 110, 900, 400)
            outer, inner = shapes.panel(sign, 130, True), shapes.panel(sign.grown(-46), 92, True)
            easel.shadow(outer, 34, 0.85)
            easel.fill(outer, darker(QColor(easel.theme.card_back.colour), 0.1))
            glass(easel, inner, darker(easel.colour("panel"), 0.2), easel.colour("light"))
            frame(easel, outer, gold, 12)
            frame(easel, inner, gold, 8)
            bulbs(easel, shapes.panel(sign.grown(-23), 111, True), 45, 8, gold)
        case "word":
            word = set_text(design.word, font, Box(-146, 108, 440, 170), 180)
            metal_lettering(easel, word, easel.colour("text"), 120)
        case "number":
            metal_lettering(
                easel, set_text(design.number, font, Box(226, 104, 270, 230), 290), gold, 200
            )


@sprite
def mark(easel: SpriteCanvas) -> None:
    design, font, gold = easel.theme.logo, display_face(easel), easel.colour("gold")
    easel.open(MARK.grown(14))
    if design.image:
        draw_image_file(easel, design.image, MARK, cover=False)
        return
    word = set_text(design.word, font, Box(-44, 0, 200, 48), 56)
    metal_lettering(easel, word, lighter(easel.colour("trim"), 0.5), 40)
    with easel.at(shapes.around(word).right + 52, 0):
        if design.style == "chip":
            medallion(easel, 42)
        else:
            lozenge = shapes.panel(sized(78, 72), 26, True)
            easel.fill(lozenge, QColor(easel.theme.card_back.colour))
            frame(easel, lozenge, gold, 4)
        easel.metal(set_text(design.number, font, sized(48, 40), 46), gold, 2)


def glint(easel: SpriteCanvas, x: float, y: float, size: float, colour: QColor) -> None:
    """A four-pointed lens flare."""
    halo = Box(x, y, size * 1.3, size * 1.3)
    easel.fill(shapes.oval(halo), pool(halo, lighter(colour, 0.4), 0.9))
    easel.fill(
        shapes.star(4, size, size * 0.07).translated(x, y), faded(lighter(colour, 0.9), 0.95)
    )
