"""What the host's screen shows, to be read from across the set."""

import math
from typing import NamedTuple

from catch21_control.onair import PlayerView
from catch21_control.protocol.booth import Action, HostCard, HostView
from catch21_control.rules.choices import letter_of
from catch21_control.rules.narration import counted
from catch21_graphics.art import cards, titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes import banners, slates
from catch21_graphics.scenes.shot import Shot

_SPAN = 1840
_GAP = 24
_HEADER = Box(MIDDLE, 54, _SPAN, 64)
_MESSAGE = Box(MIDDLE, 56, _SPAN, 96)
_QUESTION = Box(MIDDLE, 305, _SPAN, 390)
_ANSWERS = Box(MIDDLE, 578, _SPAN, 120)
_CUE = Box(MIDDLE, 728, _SPAN, 132)
_CHOICES = Box(MIDDLE, 656, _SPAN, 276)
_TABLE = Box(MIDDLE, 936, _SPAN, 240)


class HandTile(NamedTuple):
    """A contestant or a column, along the foot of the screen."""

    name: str
    total: str
    detail: str
    state: str = ""
    tone: Tone = "trim"


def compose(shot: Shot, view: HostView | None, answer_left_s: float | None, warning: str) -> None:
    banners.draw_backdrop(shot)
    if view is None or view["stage"] is None:
        slates.emblem(shot)
    else:
        _header(shot, view)
        question, card = view["question"], view["host_card"]
        if question and card and question["status"] != "answered":
            _question(shot, card, card["title"].upper().replace("QUESTION", shot.words.question))
            _answers(shot, card)
            _cue(shot, view, answer_left_s)
        else:
            _line(shot, view, card if question else None)
        tiles = _columns(shot, view) or [_seat(shot, view, each) for each in view["players"]]
        for tile, box in zip(tiles, _row(_TABLE, len(tiles)), strict=True):
            _tile(shot, tile, box)
    if view and (message := view.get("host_message")):
        shot.lamp(_MESSAGE, "hot")
        shot.write(message.upper(), _inside(_MESSAGE), 80, "dark", "display")
    if warning:
        shot.put(titles.warning_tape(warning, _SPAN, 84), MIDDLE, _HEADER.y)


def _row(room: Box, count: int) -> list[Box]:
    width = (room.w - _GAP * (count - 1)) / max(count, 1)
    return [
        Box(room.left + width / 2 + n * (width + _GAP), room.y, width, room.h) for n in range(count)
    ]


def _inside(box: Box) -> Box:
    return Box(box.x, box.y, box.w - 50, box.h - 14)


def _header(shot: Shot, view: HostView) -> None:
    title = view["stage_title"]
    if view["mode"] == "rehearsal":
        title += " · Rehearsal"
    stage = _HEADER._replace(x=_HEADER.left + 240, w=480)
    shot.lamp(stage, "hot" if view["hold"] else "gold")
    shot.write(title.upper(), _inside(stage), 40, "dark", "display")
    width = _SPAN - stage.w - _GAP
    waiting = _HEADER._replace(x=_HEADER.right - width / 2, w=width)
    shot.plate(waiting)
    shot.write(view["waiting"], _inside(waiting), 42)


def _question(shot: Shot, card: HostCard, number: str) -> None:
    also = "Also accept: " + "; ".join(card["accepted"]) if card["accepted"] else ""
    small_print = "   ·   ".join(filter(None, (also, card["note"])))
    _panel(shot, " · ".join(filter(None, (number, card["category"].upper()))), small_print)
    room = Box(MIDDLE, _QUESTION.y + (0 if small_print else 24), _SPAN - 100, 236)
    shot.write(card["text"] or "Read the next card.", room, 96)


def _panel(shot: Shot, caption: str, small_print: str) -> None:
    shot.plate(_QUESTION, "gold")
    width = _SPAN - 100
    shot.write(caption, Box(MIDDLE, _QUESTION.top + 44, width, 44), 38, "gold")
    shot.write(small_print, Box(MIDDLE, _QUESTION.bottom - 44, width, 60), 42, "ice")


def _answers(shot: Shot, card: HostCard) -> None:
    """The choices in the order to read them, the right one lit and ticked."""
    choices = [text for text in card["choices"] or [card["answer"]] if text]
    for text, box in zip(choices, _row(_ANSWERS, len(choices)), strict=True):
        letter = Box(box.left + 52, box.y, 60, box.h - 30)
        if text == card["answer"]:
            shot.lamp(box, "right")
            shot.write(card["letter"], letter, 64, "dark", "display")
            shot.put(titles.badge("tick", 56, "dark"), box.right - 50, box.y)
            shot.write(text, Box(box.x, box.y, box.w - 180, box.h - 20), 72, "dark")
        else:
            shot.plate(box)
            shot.write(letter_of(text, choices), letter, 64, "gold", "display")
            shot.write(text, Box(box.x + 30, box.y, box.w - 120, box.h - 24), 66)


def _cue(shot: Shot, view: HostView, answer_left_s: float | None) -> None:
    """Who buzzed, as the name is said, and their time; otherwise what to say."""
    words = Box(MIDDLE, _CUE.y, _SPAN - 100, _CUE.h - 28)
    if view["floor"] is None or view["hold"]:
        shot.plate(_CUE)
        shot.write(view["host_line"], words, 68, "gold")
        return
    shot.lamp(_CUE, "hot" if answer_left_s == 0 else "gold")
    shot.write(shot.words.buzzed, words._replace(x=230, w=300), 52, "dark")
    name = view["spoken_names"][view["floor"] - 1]
    shot.write(name, words._replace(w=1100), 112, "dark", "display")
    if answer_left_s is not None:
        left = f"{math.ceil(answer_left_s)} s" if answer_left_s else shot.words.time
        shot.put(titles.badge("hourglass", 64, "dark"), 1580, _CUE.y)
        shot.write(left, words._replace(x=1730, w=220), 90, "dark")


def _line(shot: Shot, view: HostView, answered: HostCard | None) -> None:
    """What to say, the card on offer, and what the contestant may do."""
    answer = answered["answer"] if answered else ""
    caption = shot.words.what_if if view["what_if"] and view["stage"] == "bonus" else ""
    _panel(shot, caption, answer and f"The answer: {answer}")
    room = Box(MIDDLE, _QUESTION.y, _SPAN - 100, 236)
    if card := view["offered"]:
        shot.put(cards.lying(cards.face(card), 1.15, 0, False), 220, _QUESTION.y)
        room = Box(MIDDLE + 150, room.y, room.w - 320, room.h)
    shot.write(view["host_line"] or view["waiting"], room, 100)
    # The rules allow a stop in the what-if, but no money rides on it.
    choices = [
        each for each in view["legal_choices"] if not (caption and each["command"] == "stop")
    ]
    room = _CHOICES._replace(w=min(_SPAN, 800 * len(choices)))
    for choice, box in zip(choices, _row(room, len(choices)), strict=True):
        _choice(shot, choice, box)


def _choice(shot: Shot, choice: Action, box: Box) -> None:
    outcome = choice["outcome"]
    tone: Tone = "hot" if "BUST" in outcome else "gold" if outcome.startswith("21") else "trim"
    shot.plate(box, tone)
    label = Box(box.x, box.y - (56 if outcome else 0), box.w - 50, 110)
    shot.write(choice["label"], label, 80)
    ink: Tone = "ice" if tone == "trim" else tone
    shot.write(outcome, Box(box.x, box.y + 60, box.w - 50, 120), 80, ink)


def _seat(shot: Shot, view: HostView, player: PlayerView) -> HandTile:
    seat, words, edition = player["seat"], shot.words, view["edition"]
    states: list[tuple[bool, str, Tone]] = [
        (seat == view["champion"], words.champion, "gold"),
        (seat == view["winner"], words.winner, "gold"),
        (seat == view["eliminated"], words.out, "hot"),
        (player["status"] == "bust", words.bust, "hot"),
        (player["status"] == "frozen", words.frozen, "ice"),
        (seat == view["floor"], words.buzzed, "gold"),
        (seat in view["locked_out"], words.locked_out, "hot"),
        (seat == view["drawing_alone"], words.drawing_alone, "light"),
        (seat == view["control"], words.control, "light"),
    ]
    state, tone = next(((word, tone) for is_so, word, tone in states if is_so), ("", "trim"))
    holdings = []
    if edition and edition["points"]:
        holdings.append(f"{shot.theme.figure(player['points'])} {words.points}")
    if player["chips"]:
        holdings.append(_chips(player["chips"]))
    if player["cash"]:
        holdings.append(shot.money(player["cash"]))
    total = str(player["total"]) if player["cards"] and view["stage"] != "over" else ""
    if tiebreak := view["tiebreak"] if view["stage"] == "tiebreak" else None:
        total = next((high["card"][:-1] for high in tiebreak["cards"] if high["seat"] == seat), "")
    return HandTile(player["name"], total, " · ".join(holdings), state, tone)


def _chips(count: int) -> str:
    return counted(count, "chip").upper()


def _columns(shot: Shot, view: HostView) -> list[HandTile]:
    """In the bonus round and solitaire, the player and the columns take the contestants' place."""
    bonus, board = view["what_if"] or view["bonus"], view["what_if_board"] or view["board"]
    if game := view["solitaire"]:
        totals, name = game["totals"], shot.name(1)
        detail = f"{shot.words.score} {shot.theme.figure(game['score'])}"
    elif bonus and board and view["stage"] == "bonus":
        totals, name, detail = bonus["totals"], shot.name(view["champion"]), _chips(board["chips"])
    else:
        return []
    tiles = []
    for number, total in enumerate(totals, 1):
        tone: Tone = "hot" if total > 21 else "gold" if total == 21 else "trim"
        state = shot.words.bust if total > 21 else shot.words.twenty_one if total == 21 else ""
        tiles.append(HandTile(f"Column {number}", str(total), "", state, tone))
    return [*tiles, HandTile(name, "", detail)]


def _tile(shot: Shot, tile: HandTile, box: Box) -> None:
    shot.plate(box, tile.tone)
    dial = Box(box.right - 26 - box.w * 0.17, box.y, box.w * 0.34, 116)
    width = box.w - 56 - (dial.w + 16 if tile.total else 0)
    words = Box(box.left + 28 + width / 2, box.y, width, 0)
    top = box.top + (0 if tile.state else 32) + (0 if tile.detail else 28)
    shot.write(tile.name, words._replace(y=top + 56, h=72), 68)
    shot.write(tile.detail, words._replace(y=top + 118, h=48), 42, "gold")
    if tile.state:
        lamp = words._replace(y=box.bottom - 54, h=54)
        shot.lamp(lamp, tile.tone)
        shot.write(tile.state, lamp._replace(w=lamp.w - 30, h=46), 40, "dark")
    shot.figure(tile.total, dial, "text" if tile.tone in ("trim", "light") else tile.tone, "00")
