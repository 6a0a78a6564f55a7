"""The three ways that a solitaire column clears, each with a motion of its own."""

import math
from typing import Literal, assert_never, cast, get_args

from catch21_control.onair import SolitaireView
from catch21_graphics.art import effects
from catch21_graphics.geometry import Box, CardPose
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes import bursts, dealing
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import between, blend, ease, ease_in, ease_out, spring, swell
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.stands import StandState
from catch21_graphics.timeline import PLAYS_FOR, TimedCue

ClearKind = Literal["21", "attack", "charlie"]
CLEARS: tuple[ClearKind, ...] = get_args(ClearKind)
DIAL_HOLDS = 0.7
"""Seconds that a cleared column stays lit, and a 21 on its dial, unless another card comes."""


def split_off_clears(shot: Shot, stand: StandState) -> list[tuple[TimedCue, list[TimedCue]]]:
    """Each clear that is playing in this column, with the cards that were flying into it.

    The view's column is already empty, or holds newer cards: `stand` is left with only those.
    """
    cleared = []
    for timed in shot.playing:
        if timed.kind in CLEARS and timed.who == stand.who:
            cleared.append((timed, [each for each in stand.arrivals if each.start <= timed.start]))
            stand.arrivals = [each for each in stand.arrivals if each.start > timed.start]
    if cleared and not stand.cards:
        timed, arrivals = cleared[-1]
        age = shot.now - timed.impact
        if arrivals and age < (DIAL_HOLDS if timed.kind == "21" else 0):
            stand.arrivals, stand.total = arrivals, arrivals[-1].cue["after"] or 0
        if 0 <= age < DIAL_HOLDS:
            stand.light("gold" if timed.kind == "21" else "lit", age)
    return cleared


def score(shot: Shot, game: SolitaireView) -> int:
    """The score, counting up as each clear hits."""
    for timed in shot.playing:
        before, after, age = timed.cue["before"], timed.cue["after"], shot.now - timed.impact
        if (
            timed.kind in (*CLEARS, "finish")
            and before is not None
            and after is not None
            and age < 0.5
        ):
            return (
                before
                if timed.kind == "finish"
                else round(blend(before, after, ease_out(age, 0.5)))
            )
    return game["score"]


def draw(
    shot: Shot, stand: StandState, dealer: DealerPoses, beat: TimedCue, arrivals: list[TimedCue]
) -> None:
    """One of the clears that `split_off_clears` gave."""
    held, age = beat.cue["cards"], shot.now - beat.impact
    if age < 0:
        dealing.hand(shot, dealer, stand.build, (stand.x, stand.y), held, arrivals)
        return
    lying = list(
        zip(held, dealing.hand_spots(stand.build, stand.x, stand.y, len(held)), strict=True)
    )
    hand = stand.build.hand.moved(stand.x, stand.y)
    with shot.in_front():
        match kind := cast(ClearKind, beat.kind):
            case "21":
                _gather(shot, stand.dial, lying, age)
                _award(shot, beat, hand, shot.words.twenty_one, "gold")
            case "attack":
                _blast(shot, hand, lying, age)
                _award(shot, beat, hand, shot.words.attack, "ice")
            case "charlie":
                _show_five(shot, hand, lying, age)
                _award(shot, beat, hand, shot.words.charlie, "right")
            case _:
                assert_never(kind)


def _gather(shot: Shot, dial: Box, lying: list[tuple[str, CardPose]], age: float) -> None:
    """21: the cards are drawn up into the dial, which bursts with gold."""
    bursts.halo(shot, dial.x, max(dial.y, 290), age)
    for index, (card, spot) in enumerate(lying):
        drawn = ease_in(age - 0.06 * index, 0.4)
        dealing.carry(
            shot, card, between(spot, CardPose(dial.x, dial.y, 0.15), drawn), 1 - drawn**3
        )
    with shot.moved(alpha=swell(age, 0.05, 1.0, 0.25)):
        at = Box(dial.x, min(dial.y, 890), 400, 250)
        shot.headline("21", at, "gold", blend(0.5, 0.9, spring(age, 0.4)))
    bursts.sparks(shot, dial.x, dial.y, age - 0.3, 330, "gold", 20)


def _blast(shot: Shot, hand: Box, lying: list[tuple[str, CardPose]], age: float) -> None:
    """Blackjack Attack: lightning strikes the column and scatters it."""
    for index, (card, spot) in enumerate(lying):
        side, thrown = (-1) ** index, ease_out(age - 0.08, 0.7)
        x = min(max(spot.x + side * (150 + 30 * index), 200), 1720)
        to = CardPose(x, spot.y - 40 + 14 * index, spot.scale * 0.6, side * (110 + 30 * index))
        dealing.carry(shot, card, between(spot, to, thrown), 1 - ease(age - 0.35, 0.35))
    height = max(hand.h + 120, 240)
    shot.put(effects.bolt(height), hand.x, hand.y, swell(age, 0.04, 0.55, 0.35))
    bursts.shock_wave(shot, hand.x, hand.y, age, 320, "ice")
    bursts.sparks(shot, hand.x, hand.y, age, 340, "ice", 20)


def _show_five(shot: Shot, hand: Box, lying: list[tuple[str, CardPose]], age: float) -> None:
    """Five Card Charlie: the five spread into a fan, then turn away one after another."""
    for index, (card, spot) in enumerate(lying):
        angle = (index - (len(lying) - 1) / 2) * 17
        reach, x = 330 * spot.scale, min(max(hand.x, 300), 1620)
        fanned = CardPose(
            x + reach * math.sin(math.radians(angle)),
            hand.top + 90 * spot.scale + 26 + reach * (1 - math.cos(math.radians(angle))),
            spot.scale * 1.15,
            angle,
        )
        away = ease(age - 0.7 - 0.08 * index, 0.35)
        dealing.carry(shot, card, between(spot, fanned, spring(age, 0.4)), 1 - away**2, 1 - away)
        bursts.sparks(shot, fanned.x, fanned.y, (age - 0.8 - 0.08 * index) * 3.2, 110, "right", 4)


def _award(shot: Shot, timed: TimedCue, hand: Box, word: str, tone: Tone) -> None:
    age, gain = shot.now - timed.impact, (timed.cue["after"] or 0) - (timed.cue["before"] or 0)
    box = Box(hand.x, hand.y + (110 if shot.layout == "full" else 130), 330, 150)
    shown = swell(age - 0.1, 0.15, min(1.3, PLAYS_FOR[timed.kind]) - 0.1, 0.25)
    with shot.moved(dy=30 * (1 - ease_out(age, 0.6)), alpha=shown):
        shot.plate(box, tone)
        shot.write(word, Box(box.x, box.top + 38, box.w - 40, 40), 36, tone)
        shot.figure(f"+{gain}", Box(box.x, box.y + 22, box.w - 60, 60), "text", "+000")
