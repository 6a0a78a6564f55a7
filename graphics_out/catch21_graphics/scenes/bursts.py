"""Light and particles: sparks, shock waves, sunbursts, the big 21 and confetti."""

import math
import random

from catch21_graphics.art import effects, titles
from catch21_graphics.geometry import ACTION_SAFE, HEIGHT, MIDDLE, Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes.easing import blend, ease, ease_out, linear, swell
from catch21_graphics.scenes.shot import Shot

GLORY = Box(MIDDLE, HEIGHT / 2, 1780, 1000)
SUNBURST = Box(0, 0, 1600, 620)
HALO = Box(0, 0, 720, 520)
NUMERAL = Box(MIDDLE, HEIGHT / 2 - 14, 1300, 760)
SPARK_SIZES = (14, 24, 38)
_LEFT, _RIGHT = ACTION_SAFE.left, ACTION_SAFE.right
_TOP, _BOTTOM = ACTION_SAFE.top, ACTION_SAFE.bottom

# Every particle's path is fixed, so that a frame depends on nothing but the time.
_rng = random.Random(21)
_SPARKS = [[_rng.random() for _ in range(3)] for _ in range(40)]
_CONFETTI = [[_rng.random() for _ in range(4)] for _ in range(150)]


def sparks(
    shot: Shot, x: float, y: float, age: float, reach: float, tone: Tone, count: int
) -> None:
    if not 0 <= age < 1.2:
        return
    for index, (swerve, speed, span) in enumerate(_SPARKS[:count]):
        life = 0.6 + 0.6 * span
        bearing = (index + swerve) / count * math.tau
        far = reach * (0.45 + 0.55 * speed) * ease_out(age, life)
        at = x + math.sin(bearing) * far, y - math.cos(bearing) * far * 0.7 + 60 * age * age
        alpha = (1 - ease(age - life / 2, life / 2)) * _edge_fade(*at)
        shot.put(effects.spark(SPARK_SIZES[index % 3], tone), *at, alpha)


def shock_wave(shot: Shot, x: float, y: float, age: float, reach: float, tone: Tone) -> None:
    if 0 <= age < 0.5:
        reach = min(reach, x - ACTION_SAFE.left, ACTION_SAFE.right - x)
        flat = min(0.7, (ACTION_SAFE.bottom - y) / reach)
        size = reach / 150 * blend(0.4, 1, ease_out(age, 0.5))
        shot.put(effects.ring(tone), x, y, 1 - ease(age, 0.5), size, flat)


def sunburst(shot: Shot, x: float, y: float) -> None:
    """Still rays, behind a marquee."""
    shot.put(effects.floodlight(SUNBURST.w, SUNBURST.h), x, y)


def halo(shot: Shot, x: float, y: float, age: float) -> None:
    """A short, shimmering burst of rays behind one total."""
    if 0 <= age < 1.2:
        y, other = min(y, ACTION_SAFE.bottom - HALO.h * 0.36), math.sin(age * 4) ** 2 * 0.7
        with shot.moved(alpha=swell(age, 0.15, 1.2, 0.6)):
            shot.put(effects.rays(HALO.w, HALO.h, 0), x, y, 1 - other)
            shot.put(effects.rays(HALO.w, HALO.h, 1), x, y, other)


def twenty_one(shot: Shot, dial: Box, age: float) -> None:
    """The numeral leaves its dial, swells to fill the frame, and settles back."""
    if not 0 <= age < 1.45:
        return
    out = ease(age - 0.1, 0.34) * (1 - ease(age - 1.1, 0.35))
    glow = swell(age - 0.15, 0.14, 1.05, 0.2)
    shot.put(
        effects.glory(GLORY.w, GLORY.h),
        GLORY.x,
        GLORY.y,
        glow,
    )
    x, y = blend(dial.x, NUMERAL.x, out), blend(dial.y, NUMERAL.y, out)
    size = blend(dial.h / NUMERAL.h, 1, out)
    shot.put(titles.numeral(NUMERAL.w, NUMERAL.h), x, y, 1 - linear(age - 1.38, 0.07), size)
    sparks(shot, NUMERAL.x, NUMERAL.y, age - 0.3, 900, "gold", 40)


def confetti(shot: Shot, age: float, lasts: float, count: int) -> None:
    if not 0 <= age < lasts:
        return
    for index, (across, delay, weight, phase) in enumerate(_CONFETTI[:count]):
        fall = 1.9 + weight
        since = age - delay * delay * (lasts - 2.9)
        if 0 < since < fall:
            sway = math.sin(since * (3 + 2 * weight) + phase * math.tau)
            x = _LEFT + 60 + across * (ACTION_SAFE.w - 120) + 36 * sway
            y = _TOP + ACTION_SAFE.h * (since / fall) ** 1.25
            pose = int(since * (12 + 10 * phase) + index) % effects.CONFETTI_POSES
            shot.put(effects.confetto(index % len(effects.FOILS), pose), x, y, _edge_fade(x, y))


def glints(shot: Shot, box: Box) -> None:
    """Lens flares on two corners of a marquee."""
    for x, y in ((box.left + 20, box.top + 16), (box.right - 20, box.bottom - 16)):
        shot.put(effects.spark(70, "gold"), x, y)


def _edge_fade(x: float, y: float) -> float:
    """A particle's opacity: it fades before it reaches the edge of the action-safe area."""
    return linear(min(x - _LEFT, _RIGHT - x, y - _TOP, _BOTTOM - y) - 24, 40)
