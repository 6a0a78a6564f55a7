"""A contestant's podium: its name, points, chips and status at this moment."""

from collections.abc import Iterator
from typing import NamedTuple

from catch21_control.onair import PlayerView, PublicView
from catch21_graphics.art import cards, podiums, studio, titles
from catch21_graphics.art.podiums import StandDesign
from catch21_graphics.geometry import Box
from catch21_graphics.scenes import stands
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import ease, ease_out, spring, swell
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.stands import StandState, StandStatus

RULING_SHOWS = 1.1
"""Seconds that "correct" or "wrong" stays, before "in control" or "locked out"."""


class _Name(NamedTuple):
    text: str
    plate: Box
    size: float
    face: titles.Face


class _Points(NamedTuple):
    number: str
    caption: str


class _Captions(NamedTuple):
    """What a podium says of its contestant."""

    name: _Name | None
    points: _Points | None  # none for a zero that would say nothing
    chips: int


def stand_for(shot: Shot, player: PlayerView, build: StandDesign, x: float, y: float) -> StandState:
    seat = player["seat"]
    stand = StandState(
        build, x, y, seat, player["cards"], player["total"], stands.arrivals(shot, seat)
    )
    known = shot.known()
    if shot.view["stage"] == "tiebreak":
        _in_tiebreak(shot, known, stand)
    else:
        _in_round(shot, known, stand, player)
    if stand.status is None:
        _in_question(shot, known, stand)
    leaves = shot.age("eliminated", seat)
    if known["eliminated"] == seat and leaves >= 0:
        stand.status = StandStatus(shot.words.out, "cross", "trim", leaves)
        if stand.look not in ("hot", "gold"):
            stand.light("dim", leaves)
    return stand


def victory_age(shot: Shot) -> float:
    """Seconds since the round's winner was announced."""
    return shot.age("winner") if shot.latest("winner") else shot.age("champion")


def _in_round(shot: Shot, known: PublicView, stand: StandState, player: PlayerView) -> None:
    seat, words, counted = stand.who, shot.words, stands.counted(shot, stand)
    bust, frozen, won = shot.age("bust", seat), shot.age("freeze", seat), victory_age(shot)
    if known["winner"] == seat and won >= 0:
        word = words.champion if known["champion"] == seat else words.winner
        stand.status = StandStatus(word, "crown", "gold", won)
        stand.light("gold", shot.age("21", seat) if player["total"] == 21 else won)
    elif player["total"] == 21 and counted:
        stand.status = StandStatus(words.twenty_one, "star", "gold", shot.age("21", seat))
        stand.light("gold", shot.age("21", seat))
    elif player["status"] == "bust" and counted and bust >= 0:
        stand.status = StandStatus(words.bust, "cross", "hot", bust)
        stand.light("hot", bust)
    elif player["status"] == "frozen" and counted and frozen >= 0:
        stand.status = StandStatus(words.frozen, "snowflake", "ice", frozen)
        stand.light("ice", frozen)
    elif known["drawing_alone"] == seat and shot.age("freeze") >= 0:
        stand.status = StandStatus(words.drawing_alone, "arrow", "light")
        stand.light("lit")


def _in_tiebreak(shot: Shot, known: PublicView, stand: StandState) -> None:
    """The dial shows the rank of the contestant's card in place of a total."""
    tiebreak, seen, seat, words = shot.view["tiebreak"], known["tiebreak"], stand.who, shot.words
    if tiebreak is None or seen is None:
        return
    stand.cards = [each["card"] for each in tiebreak["cards"] if each["seat"] == seat][-1:]
    landed = all(shot.now >= timed.impact for timed in stand.arrivals)
    stand.reads = stand.cards[0][:-1] if stand.cards and landed else "?"
    decided = known["eliminated"] is not None and shot.age("eliminated") >= 0
    if decided or (seat not in seen["seats"] and (not stand.cards or shot.age("level") >= 0)):
        stand.status = StandStatus(words.through, "tick", "right")
        stand.reads = stand.cards[0][:-1] if stand.cards else ""
    elif seen["caller"] == seat:
        word = words.calls_first if seen["call"] == "first" else words.calls_second
        stand.status = StandStatus(word, "star", "light")


def _in_question(shot: Shot, known: PublicView, stand: StandState) -> None:
    seat, words, view = stand.who, shot.words, shot.view
    right, wrong = shot.age("right", seat), shot.age("wrong", seat)
    if view["floor"] == seat:
        stand.status = StandStatus(words.buzzed, "bolt", "light", shot.age("buzz", seat))
        stand.light("lit", shot.age("buzz", seat))
    elif seat in view["locked_out"] and view["question"]:
        stand.status = StandStatus(words.locked_out, "lock", "trim")
        if wrong < RULING_SHOWS:
            stand.status = StandStatus(words.wrong, "cross", "hot", wrong)
        stand.light("dim", wrong)
    elif wrong < RULING_SHOWS:
        stand.status = StandStatus(words.wrong, "cross", "hot", wrong)
    elif (view["control"] or known["control"]) == seat:
        stand.status = StandStatus(words.control, "star", "light")
        if right < RULING_SHOWS:
            stand.status = StandStatus(words.right, "tick", "right", right)
        stand.light("lit")


def draw_spotlight(shot: Shot, stand: StandState) -> None:
    if stand.look in ("lit", "gold"):
        shot.put(studio.spotlight(520, 700), stand.x, stand.y - 130, ease_out(stand.look_age, 0.2))


def draw(shot: Shot, stand: StandState, player: PlayerView, dealer: DealerPoses | None) -> None:
    """The podium, and its hand unless there is no `dealer` to deal it."""
    with shot.moved(*stands.jolt(shot, stand.who)):
        stands.draw_or_reuse(shot, stand, _podium, _captions(shot, stand.build, player), dealer)
    stands.draw_effects(shot, stand, may_fill_frame=shot.layout == "full")
    _ruling(shot, stand)


def _captions(shot: Shot, build: StandDesign, player: PlayerView) -> _Captions:
    edition, seat, name = shot.view["edition"], player["seat"], None
    announced = next(_awards_to_come(shot, seat), player)
    if build.name:
        plate = Box(build.name.x, build.name.y, build.name.w - 12, build.name.h)
        name = _Name(player["name"], plate, *shot.name_style(plate))
    if edition and edition["points"] and shot.view["stage"] != "round3":
        points = _Points(shot.theme.figure(announced["points"]), shot.words.points)
        return _Captions(name, points, announced["chips"])
    pending = shot.known()["winner"] == seat and victory_age(shot) < 0
    rounds = shot.known()["round_winners"].count(seat) - pending
    won = _Points(str(rounds), shot.words.rounds_won) if rounds else None
    return _Captions(name, won, announced["chips"])


def _podium(shot: Shot, stand: StandState, captions: _Captions, dealer: DealerPoses | None) -> None:
    build, dial = stand.build, stand.dial
    if dealer:
        stands.draw_tucked_cards(shot, stand, dealer)
    stands.draw_body(shot, stand)
    with shot.moved(stand.x, stand.y):
        if name := captions.name:
            ink: titles.Ink = "dark" if stand.look in podiums.NAME_LAMPS else "text"
            shot.write(name.text, name.plate, name.size, ink, name.face)
        _points(shot, build, captions)
        _chips(shot, build, captions.chips)
    stands.draw_status(shot, stand)
    stands.draw_total(shot, stand)
    if stand.reads == "":
        shot.put(titles.badge("tick", build.digits * 0.9, "right"), dial.x, dial.y)
    if dealer:
        stands.draw_hand(shot, stand, dealer)


def _points(shot: Shot, build: StandDesign, captions: _Captions) -> None:
    box = build.points
    if box is None:
        return
    if captions.points is None:
        _ornament(shot, box)
        return
    number, caption = captions.points
    if box.h < 60:
        line = box if captions.chips else box._replace(x=build.status.x)
        shot.write(f"{number} {caption}", line, 32, "gold")
    else:
        shot.write(
            number, Box(box.x, box.y - box.h * 0.18, box.w, box.h * 0.46), box.h * 0.44, "gold"
        )
        shot.write(caption, Box(box.x, box.y + box.h * 0.26, box.w, box.h * 0.34), box.h * 0.24)


def _chips(shot: Shot, build: StandDesign, count: int) -> None:
    box = build.chips
    if box is None:
        return
    if not count:
        _ornament(shot, box)
    elif box.h < 60:
        shot.put(cards.chip(34), box.x - 12, box.y - 1)
        shot.write(f"×{count}", Box(box.x + 34, box.y, 44, box.h), 32)
    else:
        shot.put(cards.chip(box.h * 0.52), box.x, box.y - box.h * 0.21)
        caption = Box(box.x, box.y + box.h * 0.29, box.w, box.h * 0.34)
        shot.write(f"×{count}", caption, box.h * 0.32)


def _ornament(shot: Shot, box: Box) -> None:
    """In place of a zero that would say nothing."""
    if box.h >= 60:
        shot.put(podiums.ornament(box.h), box.x, box.y)


def _awards_to_come(shot: Shot, seat: int) -> Iterator[PlayerView]:
    """The contestant as they were before each award that has not yet been announced."""
    for timed in shot.playing:
        due = timed.kind in ("winner", "prize", "champion") and shot.now < timed.impact
        if due and timed.who == seat and shot.follows(timed.prior):
            yield from (each for each in timed.prior["players"] if each["seat"] == seat)


def _ruling(shot: Shot, stand: StandState) -> None:
    """A tick or a cross pops up over the podium, with any points that were won."""
    right, wrong = shot.latest("right", stand.who), shot.latest("wrong", stand.who)
    timed = right or wrong
    if timed is None:
        return
    age, at = shot.now - timed.impact, stand.build.stamp.moved(stand.x, stand.y)
    if stand.build is podiums.OVERLAY_PODIUM:
        at = stand.dial._replace(h=stand.build.stamp.h * 1.2)
    size = at.h * 1.5
    medal = titles.medal("tick", size, "right") if right else titles.medal("cross", size, "hot")
    with shot.in_front(), shot.moved(alpha=swell(age, 0.08, RULING_SHOWS, 0.25)):
        shot.put(medal, at.x, at.y - size * 0.1, scale=0.4 + 0.6 * spring(age, 0.3))
        gain = (timed.cue["after"] or 0) - (timed.cue["before"] or 0)
        if right and gain > 0 and stand.build is not podiums.OVERLAY_PODIUM:
            rise = 30 * (1 - ease(age, 0.5))
            beside = Box(at.x + size * 0.5 + 92, at.y - size * 0.1 + rise, 170, 56)
            shot.plate(beside.grown(10)._replace(w=170), "gold")
            shot.write(f"+{gain}", beside._replace(w=140), 50, "gold", "display")
