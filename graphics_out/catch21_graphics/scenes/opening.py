"""The titles, cut to five bars of music: a fountain of cards, three slogans, and the logo."""

import math
from typing import NamedTuple

from catch21_control.onair import OPEN_HIT_MS
from catch21_graphics.art import cards, effects, logo, opening
from catch21_graphics.geometry import ACTION_SAFE, MIDDLE, Box, CardPose, Layout
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes import bursts, dealing
from catch21_graphics.scenes.easing import (
    blend,
    ease,
    ease_in,
    ease_out,
    linear,
    shake,
    spring,
    swell,
)
from catch21_graphics.scenes.shot import Shot

HIT = OPEN_HIT_MS / 1000
BAR = 2.0
BUILD = HIT - BAR
_FOUNTAIN = ("AS", "KH", "7D", "QC", "10H", "JS", "AD", "9C", "KS", "QH", "8S", "JD", "AH", "KC")


class TitlesLayout(NamedTuple):
    """The overlay plays the same titles, small and level, in the lower third."""

    y: float
    scale: float
    tilt: float
    band: float  # its height
    spread: float  # the scale of the slogans, which need to stay large
    hero: float  # and of their cards


LAYOUTS: dict[Layout, TitlesLayout] = {
    "full": TitlesLayout(530, 1.0, -6, 380, 1.0, 1.9),
    "overlay": TitlesLayout(868, 0.44, 0, 220, 0.7, 0.95),
}


def draw(shot: Shot, age: float) -> None:
    layout, full = LAYOUTS[shot.layout], shot.layout == "full"
    band = swell(age - 1.7, 0.2, BUILD - 1.9, 0.25) if full else 1
    if full:
        _ribbons(shot, layout, age, swell(age - 1.9, 0.3, BUILD - 2.1, 0.3))
        if rays := max(swell(age - 0.85, 0.15, 0.9, 0.2), ease(age - BUILD, 0.2) * (age < HIT)):
            with shot.moved(alpha=rays):
                bursts.sunburst(shot, MIDDLE, layout.y)
    shot.put(opening.band(layout.band, layout.tilt), MIDDLE, layout.y, band)
    _fountain(shot, layout, age)
    words = shot.words
    slogans: list[tuple[str, str, Tone]] = [
        (words.keep_it, "AS", "gold"),
        (words.pass_it, "QD", "text"),
        (words.freeze_it, "KH", "ice"),
    ]
    for bar, slogan in enumerate(slogans, 1):
        _slogan(shot, layout, age - bar * BAR, -1 if bar % 2 else 1, *slogan)
    _logo(shot, layout, age)


def _clear_of_edges(x: float, y: float, reach: float) -> float:
    """The opacity of something that flies: it is gone before it leaves the action-safe area."""
    across = ACTION_SAFE.w / 2 - abs(x - ACTION_SAFE.x)
    down = ACTION_SAFE.h / 2 - abs(y - ACTION_SAFE.y)
    return min(linear(across - reach * 0.6, reach), linear(down - reach * 0.8, reach * 0.4))


def chip(shot: Shot, x: float, y: float, spin: float, index: int, alpha: float = 1) -> None:
    """A tumbling chip, `spin` half-turns on."""
    sizes = (116, 76) if shot.layout == "full" else (64, 44)
    size, pose = sizes[index % 2], int((spin + index * 0.37) * opening.CHIP_POSES)
    art = opening.tumbling_chip(size, (-28, 35)[index % 2], pose % opening.CHIP_POSES)
    shot.put(art, round(x), round(y), alpha * _clear_of_edges(x, y, size * 0.6))


def _fountain(shot: Shot, layout: TitlesLayout, age: float) -> None:
    """Cards and chips spiral out of the middle, toward the viewer."""
    if age > 2.6:
        return
    flat = 0.52 if shot.layout == "full" else 0.12
    for index, card in reversed(list(enumerate(_FOUNTAIN[:9]))):
        flown = (age - 0.55 - index * 0.085) / 0.8
        if not 0 < flown < 1:
            continue
        bearing, reach = index * 2.4 + flown * 1.3, 900 * flown**1.5
        x, y = MIDDLE + reach * math.sin(bearing), layout.y - reach * flat * math.cos(bearing)
        size = layout.scale * blend(0.2, 1.05, flown)
        alpha = _clear_of_edges(x, y, 150 * size) * linear(1 - flown, 0.15)
        dealing.carry(shot, card, CardPose(x, y, size, math.degrees(bearing) % 360), alpha)
    for index in range(14):
        flown = (age - 0.6 - index * 0.05) / 0.9
        if 0 < flown < 1:
            bearing, reach = index * 2.4 + 1.2 + flown, 60 + 900 * flown**1.3
            x, y = MIDDLE + reach * math.sin(bearing), layout.y - reach * flat * math.cos(bearing)
            chip(shot, x, y, age * 3, index, swell(flown, 0.2, 1, 0.2))


def _ribbons(shot: Shot, layout: TitlesLayout, age: float, shown: float) -> None:
    """Two rows of cards stream past behind the band, and surge on each bar.

    They are dim and slow: bright edges racing by would flicker over a quarter of the frame.
    """
    if not shown:
        return
    surges = sum(ease(age - bar * BAR + 0.5, 0.9) for bar in range(1, 5))
    slope, pitch, count = math.tan(math.radians(layout.tilt)), 150, 13
    back = cards.lying(cards.back(), 0.66, layout.tilt, True)
    for side in (-1, 1):
        run = side * (age * 70 + surges * 170)
        for index in range(count):
            along = (index * pitch + run) % (count * pitch) - count * pitch / 2
            x, y = MIDDLE + along, layout.y + along * slope + side * 296
            face = cards.lying(cards.face(_FOUNTAIN[index + (side > 0)]), 0.66, layout.tilt, True)
            alpha = shown * _clear_of_edges(x, y, 110)
            shot.put(face if index % 3 == 1 else back, round(x), round(y), alpha)
        for index in range(4):  # nearer the eye, so faster
            along = (index * 490 + run * 2.4) % 1960 - 980
            y = layout.y + along * slope + side * (372 + index % 2 * 36)
            chip(shot, MIDDLE + along, y, age * 1.6, index, shown)


def _slogan(
    shot: Shot, layout: TitlesLayout, age: float, side: int, words: str, card: str, tone: Tone
) -> None:
    """A card and its words whip in from either side, land on the beat, drift, and go on."""
    text = opening.slogan(words, 920 * layout.spread, 190 * layout.spread, layout.tilt, tone)
    hero = opening.great_card(card, layout.hero, side * 11)
    for art, due in ((text, -1.62), (hero, -1.55)):  # behind the wipe, or in the bar before
        if due < age < -0.35:
            shot.fetch(art)
    if not -0.35 < age < BAR - 0.15:
        return
    spread, slope = layout.spread, math.tan(math.radians(layout.tilt))
    come, gone = 1 - linear(age + 0.35, 0.35) ** 2, linear(age - BAR + 0.45, 0.3) ** 2
    drift = 22 * (age - 0.8) + 12 * shake(age, 0.4, 4)

    def on_the_band(along: float) -> tuple[int, int]:
        return round(MIDDLE + side * along), round(layout.y + side * along * slope)

    x, y = on_the_band(530 * spread - drift + 120 * come - 900 * spread * gone)
    bursts.shock_wave(shot, x, y, age, 520 * layout.scale, tone)
    at = on_the_band(-220 * spread + drift - 150 * come - 120 * gone)
    shot.put(text, *at, (1 - come) * (1 - linear(gone, 0.5)))
    # The card leaves by sweeping its words away.
    shot.put(hero, x, y, linear(1 - come, 0.3) * linear(1 - gone, 0.4))
    bursts.sparks(shot, x, y, age, 520 * layout.scale, tone, 14)


def _scatter_chips(shot: Shot, x: float, y: float, age: float, count: int, reach: float) -> None:
    if not 0 < age < 1.4:
        return
    flat = 0.6 if shot.layout == "full" else 0.2
    for index in range(count):
        bearing = (index + 0.3) / count * math.tau
        far = reach * (0.45 + (0.55, 0.3, 0.45)[index % 3] * ease_out(age, 1.4))
        at = x + far * math.sin(bearing), y - flat * (far * math.cos(bearing) - 130 * age * age)
        chip(shot, *at, age * 2.5, index, swell(age, 0.08, 1.4, 0.4))


def _logo(shot: Shot, layout: TitlesLayout, age: float) -> None:
    """Each part lands on a beat of the last bar, and the number on the hit."""
    since, hit, scale = age - BUILD, age - HIT, layout.scale
    if since < -0.4:
        return
    if shot.layout == "full":
        glory = effects.glory(bursts.GLORY.w, bursts.GLORY.h)
        shot.put(glory, MIDDLE, bursts.GLORY.y, linear(hit + 0.02, 0.04))
    _gather_sparks(shot, layout, hit)
    _scatter_chips(shot, MIDDLE, layout.y, hit, 16, 980 * layout.spread)
    knock = 12 * scale * (shake(hit, 0.5, 5) + 0.5 * shake(since - 1, 0.3, 5))
    parts = logo.parts(shot.theme)
    with shot.moved(dy=knock):
        for part in sorted(parts, key=lambda part: part == "number" and hit < 0):
            if part == "number":
                _count_up(shot, parts[part], layout, since)
            _logo_part(shot, part, layout, since)
    bursts.shock_wave(shot, MIDDLE, layout.y, since, 520 * scale, "light")
    if shot.layout == "full":
        bursts.sparks(shot, MIDDLE, layout.y, hit, 900, "gold", 20)
    for index, part in enumerate(list(parts)[-2:]):
        box, size = parts[part], swell(hit - 0.3 - index * 0.4, 0.3, 1.1, 0.6) * scale * 1.3
        x, y = box.left + box.w * 0.14, box.top + box.h * 0.16
        shot.put(effects.spark(70, "gold"), MIDDLE + x * scale, layout.y + y * scale, 1, size)


def _logo_part(shot: Shot, part: logo.Part, layout: TitlesLayout, since: float) -> None:
    box, scale = logo.parts(shot.theme)[part], layout.scale
    art, x, y = logo.part(part, scale), MIDDLE + box.x * scale, layout.y + box.y * scale
    match part:
        case "base":
            come = linear(since + 0.3, 0.3) ** 1.5
            spin = (come - 1) * 120 if shot.theme.logo.style == "chip" else 0
            shot.put(art, x, y, linear(come, 0.2), blend(0.3, 1, come), angle=spin)
        case "left" | "right":
            out = spring(since - 0.3, 0.4)
            x, y = blend(MIDDLE, x, out), blend(layout.y + 100 * scale, y, out)
            shot.put(art, x, y, linear(since - 0.3, 0.1))
        case "word":
            come = ease_in(since - 0.75, 0.25)
            shot.put(art, x, y - 130 * scale * (1 - come), linear(since - 0.75, 0.15))
        case "number":
            come, largest = ease_in(since - BAR + 0.2, 0.2), 1.25 if shot.theme.logo.image else 1.8
            shot.put(art, x, y, linear(since - BAR + 0.2, 0.12), blend(largest, 1, come))


def _count_up(shot: Shot, place: Box, layout: TitlesLayout, since: float) -> None:
    """The number's place counts the beats up to it, as a total does."""
    number, scale = shot.theme.logo.number, layout.scale
    beat, age = divmod(since, BAR / 4)
    if 0 <= beat < 4 and number.isdecimal() and int(number) > 4:
        h = 0.58 * place.h * scale
        box = Box(MIDDLE + place.x * scale, layout.y + (place.y - 12) * scale, h * 1.5, h)
        with shot.moved(
            dy=24 * scale * (1 - ease_out(age, 0.2)), alpha=1 - linear(since - 1.75, 0.1)
        ):
            shot.gild(str(int(number) - 4 + int(beat)), box, h * 1.2, "text")


def _gather_sparks(shot: Shot, layout: TitlesLayout, hit: float) -> None:
    """The last second draws breath: sparks rush in to where the number will land."""
    with shot.in_front():
        for index in range(20):
            flown = (hit + 1.0 - index * 0.025) / 0.5
            if 0 < flown < 1:
                bearing, far = index * 2.4, 760 * layout.scale * (1 - flown**2)
                at = MIDDLE + far * math.sin(bearing), layout.y + far * 0.5 * math.cos(bearing)
                shot.put(effects.spark(38, "gold"), *at, linear(flown, 0.3))


def finished_logo(shot: Shot, x: float, y: float) -> None:
    """The logo as the titles leave it. Its parts are kept, so no frame waits to unpack it."""
    scale = LAYOUTS[shot.layout].scale
    for part, box in logo.parts(shot.theme).items():
        shot.put(logo.part(part, scale), x + box.x * scale, y + box.y * scale)
