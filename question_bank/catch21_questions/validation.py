"""Cleans a question's text and checks its limits, before it enters the bank."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, Pool, QuestionUse, Status

LONGEST_QUESTION = 4000
LONGEST_ANSWER = 1000
LONGEST_DETAIL = 10_000
MOST_CHOICES = 50

_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff"
    "\u202a-\u202e\u2066-\u2069]"  # these last would reverse the line that the text is shown in
)
_DIFFICULTIES = {
    word: level
    for level, words in {
        "easy": "easy fácil facil facile leicht einfach beginner",
        "medium": "medium moderate normal medio media médio média moyen mittel intermediate",
        "hard": "hard difficult difícil dificil difficile schwer advanced",
    }.items()
    for word in words.split()
}


def is_difficulty(word: str) -> bool:
    return word.lower() in _DIFFICULTIES


def clean_text(text: str) -> str:
    """Trimmed, in Unicode NFC, with Unix line ends and no unprintable characters."""
    if not (text.isascii() and text.isprintable()):
        lines = re.sub("\r\n?|[\x0b\x0c]", "\n", text)
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", lines))
    return text.strip()


def make_question(
    text: str,
    answer: str,
    wrong: Iterable[str] = (),
    accepted: Iterable[str] = (),
    *,
    category: str = "",
    difficulty: str = "",
    source: str = "",
    licence: str = "",
    note: str = "",
    status: Status = "draft",
    pool: Pool = "main",
    needs_choices: bool = False,
    uses: tuple[QuestionUse, ...] = (),
    needs_media: bool = False,
) -> BankQuestion:
    """A cleaned question. Raises a `BankError` that says what is wrong with it."""
    text, answer, difficulty = clean_text(text), clean_text(answer), clean_text(difficulty)
    also = tuple(
        each for each in dict.fromkeys(map(clean_text, accepted)) if each and each != answer
    )
    others = tuple(
        each for each in dict.fromkeys(map(clean_text, wrong)) if each and each != answer
    )
    if not text:
        raise BankError("The question is missing.")
    if not answer:
        raise BankError("The answer is missing.")
    if len(text) > LONGEST_QUESTION:
        raise BankError(f"The question is over the limit of {LONGEST_QUESTION:,} characters.")
    if max(map(len, (answer, *also, *others))) > LONGEST_ANSWER:
        raise BankError(f"An answer is over the limit of {LONGEST_ANSWER:,} characters.")
    if max(map(len, (category, difficulty, source, licence, note))) > LONGEST_DETAIL:
        raise BankError(f"A note or label is over the limit of {LONGEST_DETAIL:,} characters.")
    if len(also) + len(others) > MOST_CHOICES:
        raise BankError(f"It has more than the limit of {MOST_CHOICES} other answers.")
    return BankQuestion(
        text=text,
        answer=answer,
        wrong=others,
        accepted=also,
        category=clean_text(category),
        difficulty=_DIFFICULTIES.get(difficulty.lower(), difficulty),
        source=clean_text(source),
        licence=clean_text(licence),
        note=clean_text(note),
        status=status,
        pool=pool,
        needs_choices=needs_choices,
        uses=uses,
        needs_media=needs_media,
    )


def validated(question: BankQuestion) -> BankQuestion:
    return make_question(**{each.name: getattr(question, each.name) for each in fields(question)})
