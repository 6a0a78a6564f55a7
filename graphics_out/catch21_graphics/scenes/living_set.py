"""The set's own life: chasing bulbs, drifting beams, a glint on the gold, and the stakes' colour.

It all runs on `Timeline.set_seconds`, so it rests while a cue plays. A beam damages a fifth of
the frame, so the two take turns to move.
"""

import math

from catch21_control.onair import OPEN_HIT_MS
from catch21_graphics.art import effects, studio, titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.paint.sprites import Placement
from catch21_graphics.scenes.easing import blend, ease
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import Timeline

STEPS_A_SECOND, SMOOTH_STEPS = 15, 30
RELIGHT_STEPS = 16
"""Each repaints the whole frame."""
BULBS_A_SECOND = 5
BEAM_SWING_S = 22.0
GLINT_EVERY_S, GLINT_S = 7.0, 1.1
RUNNERS = 4
"""Lights that run round a marquee. Many more changes in a frame would repaint all of it."""
_TINT = (0.0, 0.36, 1.0)  # of the tense set over the calm one, at each level of the stakes


def next_step(timeline: Timeline, now: float) -> float:
    """When the set next moves."""
    bumper = timeline.roll is not None and timeline.roll.view["kind"] in ("break", "credits")
    rate = SMOOTH_STEPS if bumper or _glint_age(timeline, now) < GLINT_S else STEPS_A_SECOND
    return (math.floor(now * rate + 1e-6) + 1) / rate


def _step(now: float, rate: float = STEPS_A_SECOND, late: float = 0) -> float:
    """`now`, held back to the last of `rate` steps a second."""
    return (math.floor(now * rate + late + 1e-6) - late) / rate


def seconds(shot: Shot) -> float:
    """The set's clock, for a loop that belongs to it. It stays at 0 on a still set."""
    return shot.living.set_seconds(_step(shot.now, SMOOTH_STEPS)) if shot.living else 0.0


def draw(shot: Shot) -> None:
    """The lights that lie between the backdrop and the scene."""
    timeline = shot.living
    if timeline is None or shot.layout != "full":
        return
    heat = round(timeline.heat(shot.now) * RELIGHT_STEPS) / RELIGHT_STEPS
    low = min(int(heat), 1)
    if tint := round(blend(_TINT[low], _TINT[low + 1], heat - low), 2):
        if tint == 1:
            shot.placements.pop()  # the calm backdrop, which this one hides
        shot.placements.append(Placement(studio.tense_backdrop(), 0, 0, tint))
    for side in (-1, 1):
        time = timeline.set_seconds(_step(shot.now, STEPS_A_SECOND / 2, (side + 1) / 4))
        swing = math.sin(time * math.tau / BEAM_SWING_S + side * 0.6)
        shot.placements.append(
            Placement(studio.beam(side), MIDDLE + side * round(560 + 230 * swing), 0)
        )
    titles_on = (
        shot.roll
        and shot.roll.view["kind"] == "open"
        and shot.now < shot.roll.began + OPEN_HIT_MS / 1000
    )
    # The titles are one long cue, and their bulbs race up to the hit.
    chase(shot, _step(shot.now) * 2.4 if titles_on else timeline.set_seconds(_step(shot.now)))


def chase(shot: Shot, time: float) -> None:
    """Lights climb both sides of the arch, each with a fainter one behind it."""
    places = studio.arch_bulbs(shot.theme.studio.wall)
    head, gap = int(time * BULBS_A_SECOND), max(5, len(places) // 3)
    for index, (x, y) in enumerate(places):
        if (behind := (head - index) % gap) < 2:
            for at in {x, 2 * MIDDLE - x}:
                shot.placements.append(Placement(studio.flare(1 - behind * 0.4), at, y))


def run_round(shot: Shot, box: Box) -> None:
    """Lights run round the bulbs of the marquee in `box`."""
    if shot.living:
        places = titles.marquee_bulbs(box.w, box.h, shot.theme.studio.corners == "cut")
        head = int(shot.living.set_seconds(_step(shot.now)) * STEPS_A_SECOND)
        for runner in range(RUNNERS):
            x, y = places[(head + runner * len(places) // RUNNERS) % len(places)]
            shot.put(studio.flare(1), box.x + x, box.y + y)


def _glint_age(timeline: Timeline, now: float) -> float:
    return (timeline.set_seconds(now) - GLINT_EVERY_S / 2) % GLINT_EVERY_S


def glint(shot: Shot) -> None:
    """Now and then a spark slides along one of the gold frames that are on screen."""
    timeline = shot.living
    if timeline is None or shot.playing or not shot.gold:
        return
    now = _step(shot.now, SMOOTH_STEPS)
    if (age := _glint_age(timeline, now)) < GLINT_S:
        box = shot.gold[int(timeline.set_seconds(now) / GLINT_EVERY_S) % len(shot.gold)]
        x = blend(box.left + 30, box.right - 30, ease(age, GLINT_S))
        with shot.in_front():
            size = math.sin(age / GLINT_S * math.pi)
            shot.put(
                effects.spark(70, "gold"),
                x,
                box.top + 4,
                min(1, size * 2),
                0.3 + size * 0.45,
                angle=age * 50,
            )
