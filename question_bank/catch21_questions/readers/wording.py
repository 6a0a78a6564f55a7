"""What a piece of text sounds like: a question, a clue, or a choice marked as right."""

import re
from collections.abc import Sequence
from enum import IntFlag

_QUESTION_MARK = re.compile(r"[?？؟](?![\w=&])|[?？؟](?=[^\x00-\x7f])|¿|__")
_QUESTION_WORD = re.compile(
    r"(?:(?:in|on|at|of|for|from|by|to|with) )?(?:what|which|who|whose|where|when|why|how)\b.* .* "
    r"|name (?:the|a|an|this|one|two|three)\b|true or false\b",
    re.IGNORECASE,
)
_CLUE_WORD = re.compile(r"\b(?:this|these)\b", re.IGNORECASE)
_RIGHT = r"(?:correct[aoe]?|corret[ao]|right|richtig|juist|goed)(?: answer)?|answer"
_TICK_BEFORE = re.compile(r"(?:[✓✔✅☑☒√]\ufe0f?|\[[xX*✓✔]\]|\([xX*]\))\s*")
_TICK_AFTER = re.compile(
    rf"(?:[✓✔✅☑√]\ufe0f?|[(\[](?:{_RIGHT}|\*|✓|✔)!?[)\]]|\s[-–—]\s(?:{_RIGHT})"
    rf"|(?:<[-=]{{1,3}}|←)\s?(?:{_RIGHT})?)\Z",
    re.IGNORECASE,
)
_UNTICKED = re.compile(
    r"\A(?:\[ ?\]|\( \)|[☐✗✘❌○◯])\s*(?=\S)|\s?(?:[✗✘❌]|\((?:wrong|incorrect)\))\Z"
)
_MAY_BE_MARKED = re.compile(r"[*\[(<←✓✔✅☑☒√☐✗✘❌○◯]|\s[-–—]\s")


class Mark(IntFlag):
    """Ways to single out the right choice, the surest first."""

    TICK = 1
    STAR = 2
    HIGHLIGHT = 4
    BOLD = 8


MARK_WORDS = {
    Mark.TICK: "ticked",
    Mark.STAR: "starred",
    Mark.HIGHLIGHT: "highlighted",
    Mark.BOLD: "in bold",
}


def has_question_mark(text: str) -> bool:
    """Or a blank to fill in."""
    return len(text) > 3 and bool(_QUESTION_MARK.search(text))


def asks(text: str) -> bool:
    return has_question_mark(text) or bool(_QUESTION_WORD.match(text[:200]))


def is_clue(text: str) -> bool:
    """Like "This planet has rings"."""
    return text.count(" ") > 2 and bool(_CLUE_WORD.search(text))


def unmarked(choice: str) -> tuple[str, int]:
    """A choice without its star or tick, and the marks that it had."""
    if not _MAY_BE_MARKED.search(choice):
        return choice, 0
    text, marks = _UNTICKED.sub("", choice), 0
    if found := _TICK_BEFORE.match(text):
        text, marks = text[found.end() :], Mark.TICK
    while found := _TICK_AFTER.search(text, max(len(text) - 30, 1)):
        text, marks = text[: found.start()].rstrip(), Mark.TICK
    if (starless := text.strip("* ")) != text and starless:
        return starless, marks | Mark.STAR
    return (text, marks) if text else (choice, 0)


def singled_out(marks: Sequence[int]) -> tuple[list[int], Mark | None]:
    """The places of the choices that have a mark which the others lack, and that mark."""
    if any(marks):
        for mark in Mark:
            places = [at for at, each in enumerate(marks) if each & mark.value]
            if 0 < len(places) < len(marks):
                return places, mark
    return [], None
