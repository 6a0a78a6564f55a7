"""The two doors of a wipe, which meet on a slant and carry the title of what comes next."""

from catch21_graphics.art.materials import bulb
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.paint import shapes
from catch21_graphics.paint.colour import BLACK, darker, faded, lighter, mix, outward, pool
from catch21_graphics.paint.sprite_canvas import SpriteCanvas, SpriteKey
from catch21_graphics.paint.sprites import sprite

SLANT = 0.2
EDGE = 44
"""The width of the gold strip along each door's leading edge."""


def travel(height: float) -> float:
    """How far a door moves to be out of the frame, shadow and all."""
    return MIDDLE + height * SLANT / 2 + 40


@sprite
def backdrop(easel: SpriteCanvas, side: int, height: float) -> None:
    """The left (-1) or right (1) half of a wipe's backdrop. Its origin is where the two meet."""
    lean, far, top = height * SLANT / 2, side * (MIDDLE + 4), -height / 2
    easel.open(Box(side * (MIDDLE - lean - 32) / 2, 0, MIDDLE + lean + 40, height + 12))
    door = shapes.polygon([(lean - side, top), (far, top), (far, -top), (-lean - side, -top)])
    easel.glow(door, faded(BLACK, 0.7), 28, 1.4)
    with easel.inside(door):
        _lacquer(easel, height)
    gold = easel.colour("gold")

    def along(inset: float) -> list[shapes.Point]:
        return [(lean + side * inset, top), (-lean + side * inset, -top)]

    strip = shapes.polygon([*along(0), *reversed(along(EDGE))])
    easel.fill(strip, darker(gold, 0.6))
    for inset, width in ((3, 10), (EDGE, 7)):
        easel.metal(shapes.thickened(shapes.line(along(inset)), width), gold, 4)
    easel.stroke(shapes.line(along(EDGE + 22)), faded(gold, 0.5), 3)
    for y in range(round(top) + 24, round(-top), 40):
        bulb(easel, -y * SLANT + side * (EDGE / 2 + 2), y, 5.5, gold)
    for edge in (top, -top):
        rail = shapes.line([(-edge * SLANT, edge), (far, edge)])
        easel.metal(shapes.thickened(rail, 9), gold, 4)


def _lacquer(easel: SpriteCanvas, height: float) -> None:
    """Rays from the middle, under a halftone of suits that swell toward the sides."""
    dark, light, panel = easel.colour("backdrop"), easel.colour("light"), easel.colour("panel")
    whole, glow = shapes.rounded(Box(0, 0, 2000, height)), Box(0, 0, 2400, 1700)
    depth = ((0, mix(panel, light, 0.75)), (0.45, panel), (1, darker(dark, 0.15)))
    easel.fill(whole, outward(glow, *depth))
    rays = shapes.solid()
    for bearing in range(0, 360, 10):
        rays.addPath(shapes.polygon([(0, 0), *(shapes.polar(1400, bearing + n) for n in (0, 5))]))
    easel.fill(rays, pool(glow, lighter(light, 0.3), 0.4))
    for row in range(-round(height / 150), round(height / 150) + 1):
        for column in range(-13, 14):
            x, y = (column + row % 2 / 2) * 84, row * 75
            if (size := min(50, (abs(x + y * SLANT) - 330) / 11)) > 8:
                pip = shapes.placed(shapes.suit("SHCD"[(column + 2 * row) % 4]), x, y, size)
                ink = easel.colour("gold") if (column + row) % 5 == 0 else light
                easel.fill(pip, faded(ink, 0.3))


@sprite
def kept(easel: SpriteCanvas, art: SpriteKey) -> None:
    """A compressed sprite, kept unpacked: a wipe has no quiet frame in which to unpack it."""
    easel.sprite = easel.fetch(art)
