"""The how-to-play, the high scores and the name board, built from the show's own scenery."""

from datetime import datetime

from catch21_control.rules.solitaire import AWARDS, TIME_BONUS
from catch21_graphics.art import titles
from catch21_graphics.geometry import MIDDLE, Box, CardPose
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes import banners, dealing
from catch21_graphics.scenes.shot import Shot
from catch21_ui.solitaire.overlay import Overlay, OverlayButton
from catch21_ui.solitaire.scores import Score

ROWS = 8
_BOARD = Box(MIDDLE, 540, 1728, 770)
_BRIEF_RULES = Box(MIDDLE, 544, 1096, 384)
_KEYS = "Press 1 to 4 or click a column to place the card. D discards it."
_EXAMPLES = {
    "21": ("KH", "4S", "7D"),
    "attack": ("9H", "8C", "JS"),
    "charlie": ("2C", "5H", "AS", "3D", "6C"),
}


def draw_button(shot: Shot, shown: OverlayButton, pointed_at: bool) -> None:
    box, lit = shown.box, shown.chief or pointed_at
    if lit:
        shot.lamp(box, "ice" if pointed_at else "gold")
    else:
        shot.plate(box)
    cap = 48 if len(shown.key) == 1 else 14 + 22 * len(shown.key)
    left = box.left + 26
    shot.put(titles.token(shown.key.upper(), cap, 44, lit), left + cap / 2, box.y)
    room = box.right - 26 - (left + cap + 10)
    words = Box(box.right - 26 - room / 2, box.y, room, box.h - 26)
    shot.write(shown.words, words, 36, "dark" if lit else "text")


def brief_rules(shot: Shot) -> None:
    """The rules in brief, over the empty columns, until the first move."""
    box = _BRIEF_RULES
    shot.plate(box, "gold")
    shot.write(_KEYS, Box(box.x, box.top + 54, box.w - 90, 48), 40)
    for index, (title, how, tone, points) in enumerate(_awards(shot)):
        x = box.x + (index - 1) * 348
        shot.figure(f"+{points}", Box(x, box.y - 52, 260, 64), tone, "+000")
        shot.write(title, Box(x, box.y + 16, 330, 42), 38, tone)
        shot.write(how, Box(x, box.y + 60, 330, 38), 32)
    last = "The five minutes start with your first move."
    shot.write(last, Box(box.x, box.bottom - 54, box.w - 90, 44), 36, "gold")


def how_to_play(shot: Shot, front: Overlay) -> None:
    _board(shot, "How to play", "The clock is stopped" if front.playing else "")
    lines = (
        _KEYS,
        "A chip marks each column that can take it without going over 21. An ace is 11 or 1.",
    )
    for index, line in enumerate(lines):
        shot.write(line, Box(MIDDLE, 340 + 52 * index, 1560, 48), 40)
    for index, (cards, (title, how, tone, points)) in enumerate(
        zip(_EXAMPLES.values(), _awards(shot), strict=True)
    ):
        x = MIDDLE + (index - 1) * 530
        for place, card in enumerate(cards):
            off = place - (len(cards) - 1) / 2
            dealing.lay(shot, card, CardPose(x + off * 72, 552 + off * off * 4, 0.68, off * 5))
        shot.write(f"{title}   +{points}", Box(x, 712, 490, 52), 46, tone)
        shot.write(how, Box(x, 762, 490, 42), 36)
    bonus = f"Get through the deck within five minutes for a time bonus of up to {TIME_BONUS:,}."
    shot.write(bonus, Box(MIDDLE, 846, 1560, 48), 40, "gold")


def high_scores(shot: Shot, front: Overlay) -> None:
    _board(shot, "High scores", "" if front.seed is None else f"Everyone on deck {front.seed}")
    shown = list(enumerate(front.table[:ROWS], 1))
    if front.rank and front.rank > ROWS:
        shown[-1] = (front.rank, front.table[front.rank - 1])
    rows = [Box(MIDDLE, 342 + 72 * index, 1520, 64) for index in range(ROWS)]
    for box, (rank, score) in zip(rows, shown, strict=False):
        _score(shot, box, rank, score, rank == front.rank)
    with shot.moved(alpha=0.3):
        for box in rows[len(shown) :]:
            shot.plate(box)
    if not shown:
        shot.write("Finish a game, and your name goes here.", rows[0].grown(-9), 42, "gold")


def name_board(shot: Shot, front: Overlay) -> None:
    box, slot = Box(MIDDLE, 520, 1400, 500), Box(MIDDLE, 540, 1200, 130)
    shot.marquee(box)
    question = "Who’s next?" if front.screen == "player" else "What’s your name?"
    shot.headline(question.upper(), Box(MIDDLE, 384, 1000, 76), "gold")
    shot.plate(slot, "ice")
    typed = f"{front.typed[: front.caret]}|{front.typed[front.caret :]}"
    shot.write(typed, Box(slot.x, slot.y, slot.w - 90, 92), 76)
    hint = front.complaint or "Type it, then press Enter."
    shot.write(hint, Box(MIDDLE, 672, 1200, 50), 40, "hot" if front.complaint else "trim")


def standing(shot: Shot, front: Overlay) -> None:
    """Either side of the final score: where it ranks, and the score to beat."""
    if not front.rank:
        return
    best, tone = front.table[0], _tone(front.rank)
    caption = "HIGH SCORE!" if front.rank == 1 else "YOU ARE"
    banners.notice(shot, Box(240, 384, 288, 170), caption, ordinal(front.rank), tone)
    shot.write(f"of {len(front.table):,}", Box(240, 506, 280, 44), 38)
    banners.notice(shot, Box(1680, 384, 288, 170), "TO BEAT", shot.theme.figure(best.points))
    shot.write(best.name, Box(1680, 526, 288, 84), 38)


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def _awards(shot: Shot) -> list[tuple[str, str, Tone, int]]:
    words = shot.words
    return [
        (words.twenty_one, "Make a column total 21", "gold", AWARDS["21"]),
        (words.attack, "Play a black jack anywhere", "ice", AWARDS["attack"]),
        (words.charlie, "Fit five cards in a column", "right", AWARDS["charlie"]),
    ]


def _board(shot: Shot, title: str, aside: str) -> None:
    shot.marquee(_BOARD)
    shot.headline(title.upper(), Box(MIDDLE, 246, 900, 70), "gold")
    shot.write(aside, Box(900, 94, 760, 50), 42)


def _score(shot: Shot, box: Box, rank: int, score: Score, own: bool) -> None:
    if own:
        shot.lamp(box, "gold")
    else:
        shot.plate(box, "gold" if rank == 1 else "trim")
    day = datetime.fromisoformat(score.at).astimezone()
    cells: list[tuple[str, float, float, titles.Ink, titles.Face]] = [
        (ordinal(rank), 110, 160, _tone(rank), "display"),
        (score.name, 610, 800, "text", "text"),
        (f"{day.day} {day:%b %Y}", 1140, 220, "trim", "text"),
        (shot.theme.figure(score.points), 1390, 190, "gold", "display"),
    ]
    for text, x, width, ink, face in cells:
        cell = Box(box.left + x, box.y, width, 46)
        shot.write(text, cell, 32 if ink == "trim" else 42, "dark" if own else ink, face)


def _tone(rank: int) -> Tone:
    return "gold" if rank == 1 else "text"
