"""`roll break`: the logo in a ring of chips, the standings, and what is coming."""

import math

from catch21_control.onair import Guest, PlayerView, PublicView, RollView
from catch21_graphics.art import cards, logo
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.scenes import banners, introductions, living_set, opening
from catch21_graphics.scenes.easing import ease_out
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import ROLL_CUES

ORBIT_S = 24.0
CHIPS = 8
NAME_MARGIN = 14


def draw(shot: Shot, roll: RollView, age: float) -> None:
    view, full = _announced(shot), shot.layout == "full"
    players = [] if view["abandoned"] else sorted(view["players"], key=lambda p: _rank(view, p))
    guests = {guest["seat"]: guest for guest in roll["guests"]}
    players = [each for each in players if each["seat"] in guests]
    if full:
        logo_in_orbit(shot, 530 if players else MIDDLE, 446)
    for order, player in enumerate(players):
        place = order - (len(players) - 1) / 2
        box = (
            Box(1370, 470 + place * 196, 860, 172)
            if full
            else Box(MIDDLE + place * 580, 962, 564, 128)
        )
        arrived = age - 0.6 - order * 0.15
        with shot.moved(dy=-30 * (1 - ease_out(arrived, 0.5)), alpha=ease_out(arrived, 0.3)):
            _standing(shot, view, player, guests[player["seat"]], box)
    coming = roll["coming"] if view is shot.view else ""
    with shot.moved(*banners.arrival(age - 1.1)):
        _coming(shot, coming, Box(MIDDLE, 890, 1400, 170) if full else Box(1122, 836, 1400, 96))
        if roll["sponsor"]:
            tab = Box(MIDDLE, 990, 860, 52) if full else Box(1392, 756, 860, 48)
            shot.plate(tab)
            sponsor = f"{shot.words.courtesy_of} {roll['sponsor']}"
            shot.write(sponsor, Box(tab.x, tab.y, tab.w - 50, 36), 30)
    if not full:
        shot.put(logo.logo(0.3), 262, 800)


def _announced(shot: Shot) -> PublicView:
    """The view from before any card or result that had yet to land when the break began."""
    for timed in shot.playing:
        if (
            timed.kind not in ROLL_CUES
            and shot.now < timed.impact + 0.25
            and timed.impact > timed.start
        ):
            return timed.prior
    return shot.view


def _rank(view: PublicView, player: PlayerView) -> tuple[bool, bool, int, int]:
    seat = player["seat"]
    won = view["round_winners"].count(seat)
    return seat != view["champion"], seat == view["eliminated"], -player["points"], -won


def _figure(shot: Shot, view: PublicView, player: PlayerView) -> tuple[str, str]:
    """What they have to show for the game so far, and its caption."""
    edition, seat, words = view["edition"], player["seat"], shot.words
    if game := view["solitaire"]:
        return shot.theme.figure(game["score"]), words.score
    if seat == view["champion"]:
        return shot.money(player["cash"]), words.champion
    if seat == view["eliminated"] or view["champion"]:
        return "", words.out
    if edition and edition["points"]:
        return shot.theme.figure(player["points"]), words.points
    won = view["round_winners"].count(seat)
    return (str(won), words.rounds_won) if won else ("", "")


def _standing(shot: Shot, view: PublicView, player: PlayerView, guest: Guest, box: Box) -> None:
    figure, caption = _figure(shot, view, player)
    out, unit = caption == shot.words.out, box.h / 172
    shot.plate(box, "trim" if out else "gold")
    token, score = (
        box.h * 0.74,
        Box(box.right - box.w * 0.18, box.y - 18 * unit, box.w * 0.28, box.h * 0.56),
    )
    portrait = Box(box.left + box.h * 0.56, box.y, token, token)
    left, right = portrait.right + NAME_MARGIN, score.left - NAME_MARGIN
    name = Box((left + right) / 2, box.y, right - left, box.h * 0.52)
    chips = 0 if out else min(player["chips"], 5)
    with shot.moved(alpha=0.55 if out else 1):
        introductions.portrait(shot, guest, portrait.x, portrait.y, token)
        size, face = shot.name_style(name)
        shot.write(player["name"], name.moved(0, -20 * unit if chips else 0), size, "text", face)
        for index in range(chips):
            shot.put(cards.chip(34), name.x + (index - (chips - 1) / 2) * 42, box.y + 46 * unit)
        shot.gild(figure, score, score.h * 0.94)
        shot.write(caption, Box(score.x, box.y + 48 * unit * bool(figure), score.w, 36), 32, "trim")


def _coming(shot: Shot, title: str, box: Box) -> None:
    words = shot.words
    if shot.layout == "full":
        shot.marquee(box)
        living_set.run_round(shot, box)
    else:
        shot.plate(box, "gold")
    room = Box(box.x, box.y, box.w - 110, min(box.h - 30, 96))
    if not title:
        shot.gild(words.back_soon, room, room.h * 0.84)
        return
    tab = Box(room.left + 170, box.y, 340, room.h * 0.8)
    shot.lamp(tab, "gold")
    shot.write(words.coming_up, Box(tab.x, tab.y, tab.w - 40, tab.h - 10), tab.h * 0.7, "dark")
    shot.gild(title.upper(), Box(room.x + 186, room.y, room.w - 400, room.h), room.h * 0.84, "text")


def logo_in_orbit(shot: Shot, x: float, y: float, wide: float = 1) -> None:
    time = living_set.seconds(shot)
    for index in range(CHIPS):
        bearing = (time / ORBIT_S + index / CHIPS) * math.tau
        at = x + 330 * wide * math.sin(bearing), y - 290 * math.cos(bearing)
        opening.chip(shot, *at, time * 0.9, index)
    shot.put(logo.logo(0.62), x, y)
