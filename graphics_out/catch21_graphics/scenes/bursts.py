"""Light and particles: sparks, shock waves, sunbursts, the big 21 and confetti."""

import math
import random
from functools import cache
from typing import NamedTuple

from catch21_graphics.art import effects, titles
from catch21_graphics.geometry import ACTION_SAFE, HEIGHT, MIDDLE, Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.scenes.easing import blend, ease, ease_out, linear, swell
from catch21_graphics.scenes.shot import Shot

GLORY = Box(MIDDLE, HEIGHT / 2, 1780, 1000)
SUNBURST = Box(0, 0, 1600, 620)
HALO = Box(0, 0, 720, 520)
NUMERAL = Box(MIDDLE, HEIGHT / 2 - 14, 1300, 760)
SPARK_SIZES = (14, 24, 38)
_LEFT, _RIGHT = ACTION_SAFE.left, ACTION_SAFE.right
_TOP, _BOTTOM = ACTION_SAFE.top, ACTION_SAFE.bottom
_CLEAR, _GONE = 64, 24  # how far from the edge a particle begins to fade, and has faded

# Every particle's path is fixed, so that a frame depends on nothing but the time.
_rng = random.Random(21)
_SPARKS = [[_rng.random() for _ in range(3)] for _ in range(40)]
_CONFETTI = [[_rng.random() for _ in range(4)] for _ in range(150)]


def sparks(
    shot: Shot, x: float, y: float, age: float, reach: float, tone: Tone, count: int
) -> None:
    if not 0 <= age < 1.2:
        return
    fallen = 60 * age * age
    for art, life, right, up in _spark_paths(count, tone):
        if age < life:
            far = reach * ease_out(age, life)
            at_x, at_y = x + right * far, y - up * far + fallen
            alpha = 1 if age <= life / 2 else 1 - ease(age - life / 2, life / 2)
            shot.put(art, at_x, at_y, alpha * _edge_fade(at_x, at_y))


@cache
def _spark_paths(count: int, tone: Tone) -> list[tuple[SpriteKey, float, float, float]]:
    """Each spark's sprite, its life in seconds, and where it ends as shares of the reach."""
    paths = []
    for index, (swerve, speed, span) in enumerate(_SPARKS[:count]):
        bearing, far = (index + swerve) / count * math.tau, 0.45 + 0.55 * speed
        art, life = effects.spark(SPARK_SIZES[index % 3], tone), 0.6 + 0.6 * span
        paths.append((art, life, math.sin(bearing) * far, math.cos(bearing) * far * 0.7))
    return paths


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
    for delay, fall, middle, sway_rate, phase, tumble_rate, poses in _confetti_paths()[:count]:
        since = age - delay * (lasts - 2.9)
        if 0 < since < fall:
            x = middle + 36 * math.sin(since * sway_rate + phase)
            y = _TOP + ACTION_SAFE.h * (since / fall) ** 1.25
            shot.put(poses[int(since * tumble_rate) % len(poses)], x, y, _edge_fade(x, y))


class _ConfettiPath(NamedTuple):
    delay: float  # as a share of the longest
    fall: float  # seconds from top to bottom
    x: float
    sway_rate: float
    phase: float
    tumble_rate: float
    poses: list[SpriteKey]


@cache
def _confetti_paths() -> list[_ConfettiPath]:
    return [
        _ConfettiPath(
            delay=delay * delay,
            fall=1.9 + weight,
            x=_LEFT + 60 + across * (ACTION_SAFE.w - 120),
            sway_rate=3 + 2 * weight,
            phase=phase * math.tau,
            tumble_rate=12 + 10 * phase,
            poses=[
                effects.confetto(index % len(effects.FOILS), (index + n) % effects.CONFETTI_POSES)
                for n in range(effects.CONFETTI_POSES)
            ],
        )
        for index, (across, delay, weight, phase) in enumerate(_CONFETTI)
    ]


def glints(shot: Shot, box: Box) -> None:
    """Lens flares on two corners of a marquee."""
    for x, y in ((box.left + 20, box.top + 16), (box.right - 20, box.bottom - 16)):
        shot.put(effects.spark(70, "gold"), x, y)


def _edge_fade(x: float, y: float) -> float:
    """A particle's opacity: it fades before it reaches the edge of the action-safe area."""
    if _LEFT + _CLEAR < x < _RIGHT - _CLEAR and _TOP + _CLEAR < y < _BOTTOM - _CLEAR:
        return 1
    return linear(min(x - _LEFT, _RIGHT - x, y - _TOP, _BOTTOM - y) - _GONE, _CLEAR - _GONE)
