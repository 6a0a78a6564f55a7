"""The branded wipe: two doors shut over the old picture, and open on the new one."""

from typing import NamedTuple

from catch21_control.onair import WIPE_SHUT_MS
from catch21_graphics.art import logo, wipes
from catch21_graphics.geometry import HEIGHT, MIDDLE, Box, Layout
from catch21_graphics.scenes import banners, bursts
from catch21_graphics.scenes.easing import ease, ease_out, linear
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import ROLL_CUES, TimedCue

SHUT = WIPE_SHUT_MS / 1000
OPENING = 0.45
TITLED_UNTIL, PLAIN_UNTIL = 1.25, 0.6
"""When the doors begin to open: with a title to read, and without."""


class WipeLayout(NamedTuple):
    doors: Box
    title: Box
    logo_y: float


LAYOUTS: dict[Layout, WipeLayout] = {
    "full": WipeLayout(Box(MIDDLE, HEIGHT / 2, 0, HEIGHT + 16), Box(MIDDLE, 770, 1300, 240), 400),
    "overlay": WipeLayout(Box(MIDDLE, 866, 0, 336), Box(MIDDLE + 180, 866, 1040, 200), 866),
}


class Wipe(NamedTuple):
    """The wipes that are playing, as one."""

    newest: TimedCue
    covered: float  # from 0 to 1
    leaving: TimedCue | None  # while the doors close: the cue whose `prior` is still on view


def current(shot: Shot) -> Wipe | None:
    cues = [timed for timed in shot.playing if is_wipe(shot, timed)]
    closing = next((timed for timed in cues if shot.now < timed.start + SHUT), None)
    covered = max((_covered(shot, timed) for timed in cues), default=0)
    return Wipe(cues[-1], covered, closing) if covered or closing else None


def is_wipe(shot: Shot, timed: TimedCue) -> bool:
    if timed.kind == "stage":
        game_is_on = shot.roll is None or shot.roll.began > timed.start
        return game_is_on and shot.air in ("full", "scores")
    return timed.kind in ROLL_CUES and timed.kind != "logo"


def opens_after(shot: Shot, timed: TimedCue) -> float:
    """The doors never keep the game waiting: its next cue opens them."""
    until = TITLED_UNTIL if timed.kind in ("stage", "roll_back") else PLAIN_UNTIL
    later = [
        each.start - timed.start
        for each in shot.playing
        if each.start >= timed.start and each.kind not in (*ROLL_CUES, "stage")
    ]
    return max(SHUT, min([until, *later]))


def _covered(shot: Shot, timed: TimedCue) -> float:
    age = shot.now - timed.start
    if age < SHUT:
        return ease(age + SHUT, 2 * SHUT) * 2 - 1  # already at speed, so that it shows at once
    return 1 - ease(age - opens_after(shot, timed), OPENING)


def draw(shot: Shot, wipe: Wipe) -> None:
    layout, kind, age = LAYOUTS[shot.layout], wipe.newest.kind, shot.now - wipe.newest.start
    doors, away = layout.doors, (1 - wipe.covered) * wipes.travel(layout.doors.h)
    for side in (1, -1):
        shot.put(wipes.backdrop(side, doors.h), MIDDLE + side * round(away), doors.y)
    if kind == "roll_open":
        return  # the titles build the logo
    title = shot.view["stage_title"] if kind in ("stage", "roll_back") else ""
    with shot.moved(alpha=linear(wipe.covered - 0.86, 0.12)):  # never a ghost over the gap
        with shot.moved(-away):
            if shot.layout == "full":
                shot.put(wipes.kept(logo.logo(0.62)), MIDDLE, layout.logo_y if title else doors.y)
            else:
                shot.put(wipes.kept(logo.logo(0.34)), 420 if title else MIDDLE, layout.logo_y)
        if title:
            with shot.moved(away + 50 * (1 - ease_out(age - 0.2, 1.0))):
                banners.sting(shot, layout.title)
        if shot.layout == "full":
            bursts.sparks(shot, MIDDLE, doors.y, (age - SHUT) * 1.3, 820, "gold", 16)
