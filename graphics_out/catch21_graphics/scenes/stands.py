"""Draws one podium or column: its light, its total, its status, and bust, freeze and 21."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVarTuple

from catch21_graphics.art import effects, podiums, titles
from catch21_graphics.art.podiums import Look, StandDesign
from catch21_graphics.geometry import Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.paint.shapes import Sign
from catch21_graphics.scenes import bursts, dealing
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import blend, ease, ease_in, ease_out, shake, spring, swell
from catch21_graphics.scenes.shot import ROLL, SETTLED, Shot
from catch21_graphics.timeline import TimedCue

Args = TypeVarTuple("Args")

FROST_GROWS = 0.75
AT_REST_AFTER = 0.8
"""Seconds after a new look or status by which a stand has stopped moving."""
_TONES: dict[Look, Tone] = {"ice": "ice", "hot": "hot", "gold": "gold"}


class StandStatus(NamedTuple):
    """A status as a word, a sign and a colour, so that it never depends on colour alone."""

    word: str
    sign: Sign
    tone: Tone
    age: float = SETTLED


@dataclass(slots=True)
class StandState:
    """One podium or column on this frame: where it is, and what it shows."""

    build: StandDesign
    x: float
    y: float
    who: int  # its seat or column
    cards: list[str]
    total: int
    arrivals: list[TimedCue] = field(default_factory=list)  # its `card` cues
    look: Look = "plain"
    look_age: float = SETTLED
    status: StandStatus | None = None
    reads: str | None = None  # on the dial, in place of a total

    @property
    def dial(self) -> Box:
        return self.build.dial.moved(self.x, self.y)

    def light(self, look: Look, age: float = SETTLED) -> None:
        self.look, self.look_age = look, age


class _RestingStand(NamedTuple):
    build: StandDesign
    x: float
    y: float
    who: int
    cards: tuple[str, ...]
    total: int
    look: Look
    status: StandStatus | None
    reads: str | None


def draw_or_reuse(
    shot: Shot, stand: StandState, draw: Callable[[Shot, StandState, *Args], None], *args: *Args
) -> None:
    """As `Shot.still`, once the stand is at rest."""
    status = stand.status
    age = min(stand.look_age, status.age if status else SETTLED)
    if age < AT_REST_AFTER or not counted(shot, stand):
        draw(shot, stand, *args)
        return
    status = StandStatus(status.word, status.sign, status.tone) if status else None
    place = stand.build, stand.x, stand.y, stand.who
    resting = _RestingStand(*place, (*stand.cards,), stand.total, stand.look, status, stand.reads)
    shot.still(_draw_resting, resting, draw, args)


def _draw_resting(
    shot: Shot, resting: _RestingStand, draw: Callable[..., None], args: tuple[object, ...]
) -> None:
    build, x, y, who, cards, total, look, status, reads = resting
    stand = StandState(build, x, y, who, [*cards], total, look=look, status=status, reads=reads)
    draw(shot, stand, *args)


def arrivals(shot: Shot, who: int) -> list[TimedCue]:
    return [timed for timed in shot.playing if timed.kind == "card" and timed.who == who]


def counted(shot: Shot, stand: StandState) -> bool:
    """Whether every card has landed and the dial has rolled to the true total."""
    return all(shot.now >= timed.impact + ROLL for timed in stand.arrivals)


def jolt(shot: Shot, who: int) -> tuple[float, float]:
    """How far a stand has been knocked from its place."""
    bust, no = shot.age("bust", who), min(shot.age("wrong", who), shot.age("nudge", who))
    if bust == no == SETTLED:
        return 0, 0
    return 13 * shake(bust, 0.6, 11) + 9 * shake(no, 0.45, 7), 6 * shake(bust, 0.5, 14)


def entrance(shot: Shot, order: int) -> tuple[float, float, float]:
    """The shift and fade of the `order`th thing to arrive in a new stage."""
    age = shot.age("stage") - 0.18 - 0.08 * order
    if age == SETTLED:
        return 0, 0, 1
    return 0, -44 * (1 - ease_out(age, 0.5)), ease_out(age, 0.3)


def draw_body(shot: Shot, stand: StandState) -> None:
    build, x, y, age = stand.build, stand.x, stand.y, stand.look_age
    # The light is half up on the very first frame, so that a press shows at once.
    lit = blend(0.5, 1, ease_out(age, 0.5 if stand.look == "ice" else 0.15))
    if lit < 1:
        shot.put(podiums.stand(build, "plain"), x, y)
    shot.put(podiums.stand(build, stand.look), x, y, lit)
    if stand.look == "hot":
        shot.put(effects.cracks(build), x, y, ease_out(age, 0.1))
    if stand.look == "ice":
        grown = ease(age, FROST_GROWS) * effects.FROST_STAGES
        whole = int(grown)
        if whole:
            shot.put(effects.frost(build, whole), x, y, 1 - (grown - whole) ** 2)
        if grown > whole:
            shot.put(effects.frost(build, whole + 1), x, y, grown - whole)


def draw_total(shot: Shot, stand: StandState) -> None:
    """The total on the dial, which rolls to its new value once the card has landed."""
    tone = _TONES.get(stand.look, "text")
    dial, digits = stand.dial, stand.build.digits
    box = Box(
        dial.x, dial.y - round(digits * 0.025), dial.w * 0.78, digits
    )  # their depth hangs below
    old, new, rolled = _rolling(shot, stand)
    with shot.moved(alpha=0.6 if stand.look == "dim" else 1):
        if stand.reads is not None:
            shot.figure(stand.reads, box, tone, "00")
        elif rolled < 1:
            shot.figure(str(old), box.moved(0, -box.h * rolled / 2), tone, "00", 1, 1 - rolled)
            shot.figure(str(new), box.moved(0, box.h * (1 - rolled) / 2), tone, "00", 1, rolled)
        elif stand.look == "hot" and stand.look_age < 0.3:
            with shot.in_front():
                shot.figure(str(new), box, tone, "00", blend(1.3, 1, ease_in(stand.look_age, 0.14)))
        else:
            shot.figure(str(new), box, tone, "00")
    if meter := stand.build.meter:
        count = 0 if stand.reads is not None else min(21, round(blend(old, new, rolled)))
        lamps = podiums.meter(meter.w, meter.h, count, "gold" if tone == "text" else tone)
        shot.put(lamps, stand.x + meter.x, stand.y + meter.y)
    if stand.look == "ice":
        locks = stand.look_age - 0.3
        size = blend(1.14, 1, ease_in(locks, 0.25))
        shot.put(effects.ice_block(stand.build), dial.x, dial.y, ease_out(locks, 0.25), size)
    elif stand.reads is None and is_soft(_counted_cards(shot, stand)):
        tab = Box(dial.x, dial.top - 2, 120, 36) if digits < 200 else Box(dial.x, dial.top, 260, 72)
        shot.put(titles.status_lamp(tab.w, tab.h, "right"), tab.x, tab.y)
        shot.write(shot.words.soft, tab.grown(-3)._replace(w=tab.w - 20), tab.h * 0.82, "dark")
    if stand.look in ("plain", "gold"):
        shot.gleams(dial)


def is_soft(cards: list[str]) -> bool:
    """Whether an ace is counting 11 in a hand under 21, so that no card can bust it."""
    ranks = [card[:-1] for card in cards]
    hard = sum(1 if rank == "A" else int(rank) if rank.isdigit() else 10 for rank in ranks)
    return "A" in ranks and hard < 11


def _counted_cards(shot: Shot, stand: StandState) -> list[str]:
    coming = sum(shot.now < timed.impact + ROLL / 2 for timed in stand.arrivals)
    return stand.cards[: max(0, len(stand.cards) - coming)]


def _rolling(shot: Shot, stand: StandState) -> tuple[int, int, float]:
    for timed in stand.arrivals:
        before, after = timed.cue["before"], timed.cue["after"]
        if shot.now < timed.impact + ROLL and before is not None and after is not None:
            return before, after, ease(shot.now - timed.impact, ROLL)
    return stand.total, stand.total, 1.0


def draw_status(shot: Shot, stand: StandState) -> None:
    box = stand.build.status.moved(stand.x, stand.y)
    if stand.status is None:
        shot.put(podiums.suits(box.h * 0.44), box.x, box.y)
        return
    word, sign, tone, age = stand.status
    size = min(box.h * 0.72, 80)
    with shot.moved(alpha=blend(0.6, 1, ease_out(age, 0.12))):
        # "Out" and "locked out" are unlit, so that they are never mistaken for a buzz.
        ink: titles.Ink = "text" if tone == "trim" else "dark"
        if tone != "trim":
            shot.put(titles.status_lamp(box.w, box.h, tone), box.x, box.y)
        for side in (-1, 1):
            x = box.x + side * (box.w / 2 - size * 0.85)
            shot.put(titles.badge(sign, size * 0.8, ink), x, box.y)
        shot.write(word, Box(box.x, box.y, box.w - size * 2.8, box.h - 8), size * 1.1, ink)


def draw_tucked_cards(shot: Shot, stand: StandState, dealer: DealerPoses) -> None:
    """Call it before `draw_body`, and `draw_hand` after."""
    if stand.build.tucked:
        _cards(shot, stand, dealer)


def _cards(shot: Shot, stand: StandState, dealer: DealerPoses) -> None:
    dimmed = ease(stand.look_age - 0.2, 0.4) if stand.look == "hot" else 0
    dealing.hand(shot, dealer, stand.build, (stand.x, stand.y), stand.cards, stand.arrivals, dimmed)


def draw_hand(shot: Shot, stand: StandState, dealer: DealerPoses) -> None:
    if not stand.build.tucked:
        _cards(shot, stand, dealer)
    if stand.look == "hot":
        stamp(shot, stand.build.stamp.moved(stand.x, stand.y), shot.words.bust, stand.look_age)


def stamp(shot: Shot, box: Box, word: str, age: float) -> None:
    size = blend(1.7, 1, ease_in(age - 0.08, 0.16)) + 0.05 * shake(age - 0.24, 0.3, 5)
    shot.put(titles.stamp(word, box.w, box.h), box.x, box.y, ease_out(age - 0.08, 0.1), size)


def draw_effects(shot: Shot, stand: StandState, may_fill_frame: bool) -> None:
    """What bursts out of the stand, over the rest of the scene."""
    if not any(timed.who == stand.who and timed.kind != "card" for timed in shot.playing):
        return
    dial, who, reach = stand.dial, stand.who, max(300, stand.build.dial.w)
    with shot.in_front():
        bursts.shock_wave(shot, dial.x, dial.y, shot.age("buzz", who), reach, "text")
        bursts.shock_wave(shot, dial.x, dial.y, shot.age("bust", who) - 0.1, reach, "hot")
        bursts.sparks(shot, dial.x, dial.y, shot.age("bust", who) - 0.1, reach, "hot", 16)
        bursts.sparks(shot, dial.x, dial.y, shot.age("freeze", who) - 0.2, reach, "ice", 16)
        bursts.sparks(shot, dial.x, dial.y, shot.age("winner", who), reach * 1.2, "gold", 22)
        if timed := shot.latest("21", who):
            age = shot.now - timed.impact
            if timed.big and may_fill_frame:
                bursts.twenty_one(shot, dial._replace(h=stand.build.digits), age)
            else:
                small_twenty_one(shot, stand, age)


def small_twenty_one(shot: Shot, stand: StandState, age: float) -> None:
    """The 21 that stays near its dial: in the overlay, or just after a full-frame burst."""
    dial, out = stand.dial, spring(age, 0.35) * (1 - ease(age - 0.8, 0.3))
    if 0 <= age < 1.15:
        y = blend(dial.y, min(max(dial.y, 280), 860), min(1, out))
        x = blend(dial.x, min(max(dial.x, 330), 1590), min(1, out))
        bursts.halo(shot, x, y, age)
        with shot.moved(alpha=swell(age, 0.05, 1.15, 0.08)):
            shot.headline("21", Box(x, y, 400, 250), "gold", blend(0.5, 1, out))
    bursts.sparks(shot, dial.x, dial.y, age, 380, "gold", 22)
