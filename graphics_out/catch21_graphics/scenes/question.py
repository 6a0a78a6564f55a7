"""The question, its choices and, once it is settled, its answer."""

from typing import NamedTuple

from catch21_control.onair import PublicView, QuestionView
from catch21_graphics.art import titles
from catch21_graphics.geometry import MIDDLE, Box
from catch21_graphics.scenes.easing import ease, ease_out
from catch21_graphics.scenes.shot import SETTLED, Shot

LEAVES_IN = 0.18
LONG_QUESTION = 200
"""Past this many characters the overlay's panel grows upward."""


class QuestionLayout(NamedTuple):
    panel: Box
    size: float  # of the question's text, at most
    tab: Box
    below: Box  # the choices, or the answer
    stacked: bool = False


OVER_PODIUMS = QuestionLayout(
    Box(MIDDLE, 246, 1560, 192), 64, Box(MIDDLE, 148, 620, 46), Box(MIDDLE, 382, 1560, 66)
)
ALONE = QuestionLayout(
    Box(MIDDLE, 470, 1700, 420), 88, Box(MIDDLE, 260, 760, 64), Box(MIDDLE, 780, 1700, 124)
)


def presence(shot: Shot) -> tuple[QuestionView | None, float]:
    """The question to show, which may be one that is fading out, and its opacity."""
    if asked := _question_with_text(shot.view):
        replaced = (timed := shot.latest("question")) and _question_with_text(timed.prior)
        return asked, 1 if replaced else ease_out(shot.age("question"), 0.25)
    for timed in reversed(shot.playing):
        if (asked := _question_with_text(timed.prior)) and shot.follows(timed.prior):
            return asked, 1 - ease(shot.now - timed.start, LEAVES_IN)
    return None, 0


def _question_with_text(view: PublicView) -> QuestionView | None:
    """The view's question, unless it is blank because the host reads from cards."""
    question = view["question"]
    return question if question and question["text"].strip() else None


def heading(shot: Shot, question: QuestionView) -> str:
    category = question["category"].strip().upper()
    numbered = f"{shot.words.question} {question['number']}"
    return f"{numbered}  ·  {category}" if category else numbered


def draw(shot: Shot, question: QuestionView, shown: float) -> None:
    layout, age = _layout_for(shot, question), shot.age("question")
    panel, tab = layout.panel, layout.tab
    with shot.moved(dy=-24 * (1 - shown), alpha=shown):
        shot.plate(panel, "gold")
        with shot.moved(alpha=ease_out(age - 0.1, 0.3)):
            text = Box(panel.x, panel.y + 7, panel.w - 72, panel.h - 50)
            shot.write(question["text"], text, layout.size)
        shot.lamp(tab, "gold")
        words = Box(tab.x, tab.y, tab.w - 44, tab.h - 10)
        shot.write(heading(shot, question), words, tab.h * 0.66, "dark")
        if question["choices"]:
            _choices(shot, question, layout, age)
        elif question["answer"]:
            _answer(shot, question, question["answer"], layout)


def _layout_for(shot: Shot, question: QuestionView) -> QuestionLayout:
    if shot.layout == "full":
        return ALONE if shot.air == "question" else OVER_PODIUMS
    foot = 1024 if shot.air == "question" else 858
    height = 114 if len(question["text"]) <= LONG_QUESTION else 190
    if shot.air == "question":
        height += 76
    aside = bool(question["choices"] or question["answer"])
    width = 1170 if aside else 1720
    panel = Box(100 + width / 2, foot - height / 2, width, height)
    tab = Box(410, panel.top - 4, 560, 40)
    side = max(height, 138) if question["choices"] else 114
    return QuestionLayout(panel, 52, tab, Box(1550, foot - side / 2, 540, side), stacked=True)


def _settled_age(shot: Shot, question: QuestionView) -> float:
    if shot.view["question"] is not question:
        return SETTLED
    return shot.age("right" if question["status"] == "answered" else "dead")


def _choices(shot: Shot, question: QuestionView, layout: QuestionLayout, age: float) -> None:
    choices, area, settled = question["choices"], layout.below, _settled_age(shot, question)
    revealed = ease_out(settled, 0.2) if question["answer"] else 0
    for index, choice in enumerate(choices):
        place = (index + 0.5) / len(choices) - 0.5
        if layout.stacked:
            box = Box(area.x, area.y + place * area.h, area.w, area.h / len(choices))
        else:
            box = Box(
                area.x + place * (area.w + 16), area.y, (area.w + 16) / len(choices) - 16, area.h
            )
        size, right = min(58, box.h * 0.62), choice == question["answer"]
        letter = Box(box.left + size * 1.05, box.y, size * 1.1, box.h - 12)
        text = Box(box.x + size * 0.6, box.y, box.w - size * 2.5, box.h - 8)
        with shot.moved(alpha=ease_out(age - 0.2 - 0.08 * index, 0.2)):
            shot.plate(box)
            with shot.moved(alpha=1 - revealed * 0.6):
                shot.write(chr(ord("A") + index), letter, size, "gold", "display")
                shot.write(choice, text, size)
            if right:
                with shot.moved(alpha=revealed):
                    shot.lamp(box, "right")
                    shot.put(titles.badge("tick", size * 0.9, "dark"), letter.x, letter.y)
                    shot.write(choice, text, size, "dark")


def _answer(shot: Shot, question: QuestionView, answer: str, layout: QuestionLayout) -> None:
    box = layout.below if layout.stacked else layout.below._replace(w=1160)
    got = question["status"] == "answered"
    shown = ease_out(_settled_age(shot, question), 0.25)
    caption = shot.words.answer if got else shot.words.no_answer
    if layout.stacked:
        heading, text = Box(box.x, box.top + 24, 480, 30), Box(box.x, box.y + 17, 490, 66)
    else:
        heading = Box(box.left + 140, box.y, 220, box.h - 16)
        text = Box(box.x + 110, box.y, box.w - 310, box.h - 8)
    with shot.moved(dy=-14 * (1 - shown), alpha=shown):
        shot.lamp(box, "right" if got else "light")
        shot.write(caption, heading, 30, "dark")
        shot.write(answer, text, text.h * 0.76, "dark")
