"""Cards in motion: turned from the deck, flown to a hand, and fanned or stacked there."""

import math
from contextlib import nullcontext
from functools import lru_cache
from typing import NamedTuple

from catch21_control.onair import FLIGHT_MS, FLIP_MS
from catch21_graphics.art import cards
from catch21_graphics.art.podiums import StandDesign
from catch21_graphics.geometry import CARD_HEIGHT, CARD_WIDTH, Box, CardPose
from catch21_graphics.scenes.easing import between, ease, ease_out, linear
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import TimedCue

FLIP, FLIGHT = FLIP_MS / 1000, FLIGHT_MS / 1000
INDEX_WIDTH, INDEX_HEIGHT = 52, 102
LONGEST_FILE = 5
"""A column of more cards than this is split in two, so that every card's corner index shows."""

UNSEEN_TURN = 1.5
"""Degrees that a card can turn at once, unnoticed, as it sets off."""


class DealerPoses(NamedTuple):
    """Where dealt cards start from."""

    deck: CardPose
    offer: CardPose  # where a card waits, face up


def lay(shot: Shot, card: str | None, spot: CardPose, alpha: float = 1, dim: bool = False) -> None:
    """A card at rest. With `card` None, it is face down."""
    art = cards.face(card) if card else cards.back()
    if spot.scale != 1 or spot.angle or dim:
        art = cards.lying(art, spot.scale, spot.angle, dim)
    shot.put(art, spot.x, spot.y, alpha)


def carry(shot: Shot, card: str, spot: CardPose, alpha: float = 1, flipped: float = 1) -> None:
    """A card on the move, `flipped` of the way from face down to face up."""
    art, turn = (
        (cards.back(), flipped * 180) if flipped < 0.5 else (cards.face(card), flipped * 180 - 180)
    )
    if abs(turn) < 88:
        lift = 1 + 0.12 * math.sin(flipped * math.pi)
        shot.put(art, spot.x, spot.y, alpha, spot.scale * lift, 1, spot.angle, turn)


def deck(shot: Shot, spot: CardPose, depth: int = 4) -> None:
    shot.still(_deck, spot, depth)


def _deck(shot: Shot, spot: CardPose, depth: int) -> None:
    for index in range(depth - 1, -1, -1):
        lay(shot, None, spot._replace(x=spot.x + index * 3, y=spot.y + index * 4))


def flipped(shot: Shot, card: str) -> float:
    """How far over this card has turned."""
    for timed in reversed(shot.playing):
        if timed.kind == "turn" and timed.cue["card"] == card:
            return ease(shot.now - timed.impact + FLIP, FLIP)
    return 1.0


def offer(shot: Shot, dealer: DealerPoses, card: str | None) -> None:
    """The card that is waiting for a decision."""
    if card is None:
        return
    over = flipped(shot, card)
    if over == 1:
        lay(shot, card, dealer.offer)
    else:
        with shot.in_front():
            carry(shot, card, between(dealer.deck, dealer.offer, over), flipped=over)


def fly(
    shot: Shot, dealer: DealerPoses, card: str, to: CardPose, lands: float, tucked: bool = False
) -> None:
    """A card on its way from the dealer to `to`. It may still be turning as it leaves."""
    over, gone = flipped(shot, card), ease(shot.now - lands + FLIGHT, FLIGHT)
    spot = between(between(dealer.deck, dealer.offer, over), to, gone)
    arc = math.sin(gone * math.pi)
    lean = math.copysign(14, to.x - dealer.offer.x) * arc
    with nullcontext() if tucked and gone > 0.6 else shot.in_front():
        carry(shot, card, spot._replace(y=spot.y - 36 * arc, angle=spot.angle + lean), flipped=over)


@lru_cache(maxsize=256)
def hand_spots(build: StandDesign, x: float, y: float, count: int) -> list[CardPose]:
    """Where `count` cards lie on a stand at (x, y)."""
    return (_cascade if build.cascade else _fan)(build.hand.moved(x, y), build.card_scale, count)


def _cascade(box: Box, largest: float, count: int) -> list[CardPose]:
    """The cards shrink as the column grows, to leave each index clear of the next card."""
    files = 1 if count <= LONGEST_FILE else 2
    rows = max(1, math.ceil(count / files))
    scale = min(
        largest, box.h / (CARD_HEIGHT + INDEX_HEIGHT * (rows - 1)), box.w / files / CARD_WIDTH
    )
    width, height = CARD_WIDTH * scale, CARD_HEIGHT * scale
    step = min(height * 0.46, (box.h - height) / max(rows - 1, 1))
    xs = (box.x,) if files == 1 else (box.left + width / 2, box.right - width / 2)
    top = box.top + height / 2
    return [CardPose(xs[n // rows], top + n % rows * step, scale) for n in range(count)]


def _fan(box: Box, largest: float, count: int) -> list[CardPose]:
    """The cards shrink only when they must, to leave each index clear of the next card."""
    scale = min(largest, round(box.w / (CARD_WIDTH + INDEX_WIDTH * max(count - 1, 0)), 2))
    width, y = CARD_WIDTH * scale, box.y - (largest - scale) * CARD_HEIGHT * 0.2
    step = min(width * 0.66, (box.w - width) / max(count - 1, 1))
    # A long hand lies flatter, or its corners would hide the indices.
    spread = 3.0 if count < 5 else 1.0 if count < 8 else 0.0
    places = [index - (count - 1) / 2 for index in range(count)]
    return [CardPose(box.x + n * step, y + n * n * spread * 0.7, scale, n * spread) for n in places]


def hand(
    shot: Shot,
    dealer: DealerPoses,
    build: StandDesign,
    at: tuple[float, float],
    held: list[str],
    arrivals: list[TimedCue],
    dimmed: float = 0,
) -> None:
    """A hand whose last cards are `arrivals`; the others make room as each one comes."""
    flying = [timed for timed in arrivals if shot.now < timed.impact][-len(held) :] if held else []
    landed = len(held) - len(flying)
    spots = hand_spots(build, *at, len(held))
    room = ease_out(shot.now - flying[0].impact + FLIGHT, FLIGHT) if flying else 1.0
    for card, old, new in zip(held, hand_spots(build, *at, landed), spots, strict=False):
        if 0 < room < 1 and old != new:
            _make_room(shot, card, old, new, room)
            continue
        spot = new if room else old
        if dimmed < 1:
            lay(shot, card, spot)
        if dimmed > 0:
            lay(shot, card, spot, linear(dimmed, 1), dim=True)
    for card, spot, timed in zip(held[landed:], spots[landed:], flying, strict=True):
        fly(shot, dealer, card, spot, timed.impact, build.tucked)


def _make_room(shot: Shot, card: str, old: CardPose, new: CardPose, share: float) -> None:
    """A card that hardly turns slides at its new angle: it stays sharp, and is only copied."""
    spot = between(old, new, share)
    if old.scale == new.scale and abs(new.angle - old.angle) <= UNSEEN_TURN:
        lay(shot, card, spot._replace(angle=new.angle))
    else:
        carry(shot, card, spot)
