"""What the readers share: an entry as a file gives it, and how it becomes a question."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.question import POOLS, STATUSES, BankQuestion, QuestionUse
from catch21_questions.readers.markup import (
    decode_entities,
    holds_media,
    is_about_markup,
    points_at_media,
    restored,
    without_markup,
)
from catch21_questions.validation import LONGEST_DETAIL, clean_text, make_question

AnswerStyle = Literal["text", "letter", "from-1", "from-0"]
ANSWER_STYLES: tuple[AnswerStyle, ...] = ("text", "letter", "from-1", "from-0")

EXPORT_MARKS = frozenset(("status", "pool", "needs_choices", "used"))
"""An entry with all of these came from our own export, and is taken word for word."""

_ABOUT_ENTITIES = re.compile(r"\b(?:X?HTML|XML|entity|entities)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ImportHints:
    """What the user says about a file, overriding what would be detected."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # role: headings or letters
    answers: AnswerStyle | None = None
    header_row: int | None = None  # 0 for none
    encoding: str | None = None
    sheet: str | None = None
    swap: bool | None = None  # whether questions and answers have changed places


class Rejection(NamedTuple):
    where: str
    reason: str


@dataclass(slots=True)
class QuestionDraft:
    """One entry as the file gives it, before its answer is resolved and its text is checked."""

    where: str
    text: str = ""
    answer: str = ""  # while there are choices, perhaps only a letter or a number
    choices: Sequence[str] = ()  # right and wrong together, blanks kept in place
    labels: Sequence[str] = ()  # what the file calls each choice
    wrong: Sequence[str] = ()
    accepted: Sequence[str] = ()
    details: dict[str, str] = field(default_factory=dict)  # by role: category, note and so on
    decoded: bool = False  # if so, what looks like HTML is left alone
    fault: str | None = None


class FileDrafts(NamedTuple):
    """What a reader makes of a file."""

    format: str
    entries: list[QuestionDraft]
    notes: list[str]  # whatever was inferred or left out, for the person importing


def to_question(draft: QuestionDraft, file_name: str) -> BankQuestion | Rejection:
    if draft.fault:
        return Rejection(draft.where, f"{draft.fault[0].upper()}{draft.fault[1:]}.")
    try:
        if draft.details.keys() >= EXPORT_MARKS:
            return _from_own_export(draft)
        return _from_other_file(draft, file_name)
    except BankError as error:
        return Rejection(draft.where, str(error))


def _from_other_file(draft: QuestionDraft, file_name: str) -> BankQuestion:
    details = draft.details
    wrong = draft.wrong or _true_false_opposite(draft.answer)
    category, note = details.get("category", ""), details.get("note", "")
    whole = "".join((draft.text, draft.answer, *wrong, *draft.accepted, category, note))
    if len(whole) > 10 * LONGEST_DETAIL:
        raise BankError(f"It is over the limit of {10 * LONGEST_DETAIL:,} characters in all.")
    about_markup = ("<" in whole or "**" in whole or "[/" in whole) and is_about_markup(draft.text)
    read = _text_reader(draft, whole, about_markup)
    text, answer = read(draft.text), read(draft.answer)
    for name, typed, words in (("question", draft.text, text), ("answer", draft.answer, answer)):
        if not words.strip() and holds_media(typed):
            raise BankError(f"The {name} is only a picture or a recording.")
    return make_question(
        text,
        answer,
        map(read, wrong),
        map(read, draft.accepted),
        category=read(category),
        difficulty=details.get("difficulty", ""),
        source=details.get("source") or file_name,
        licence=details.get("licence", ""),
        note=read(note),
        needs_media=(holds_media(draft.text) and not about_markup)
        or points_at_media(text, attached=bool(details.get("media"))),
    )


def _text_reader(draft: QuestionDraft, whole: str, about_markup: bool) -> Callable[[str], str]:
    """What turns each of a draft's fields into the words that go on air."""
    if draft.decoded or not any(sign in whole for sign in ("<", "&", "**", "[/", "[sound:")):
        return str if whole.isascii() else restored
    if about_markup or ("<" not in whole and _ABOUT_ENTITIES.search(draft.text)):
        literal = "&" in draft.text + draft.answer and _ABOUT_ENTITIES.search(draft.text)
        return restored if literal else lambda text: restored(decode_entities(text))
    return lambda text: restored(without_markup(text))


def _true_false_opposite(answer: str) -> tuple[str, ...]:
    return {"True": ("False",), "False": ("True",)}.get(answer, ())


def _from_own_export(draft: QuestionDraft) -> BankQuestion:
    details = draft.details
    status, pool = details["status"].lower() or "draft", details["pool"].lower() or "main"
    if status not in STATUSES:
        raise BankError(f"The status must be one of {', '.join(STATUSES)}.")
    if pool not in POOLS:
        raise BankError(f"The pool must be one of {', '.join(POOLS)}.")
    try:
        used = json.loads(details["used"] or "[]")
        uses = tuple(QuestionUse(clean_text(use["where"]), clean_text(use["at"])) for use in used)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise BankError("The record of where it was used cannot be read.") from None
    return make_question(
        draft.text,
        draft.answer,
        draft.wrong,
        draft.accepted,
        category=details.get("category", ""),
        difficulty=details.get("difficulty", ""),
        source=details.get("source", ""),
        licence=details.get("licence", ""),
        note=details.get("note", ""),
        status=status,
        pool=pool,
        needs_choices=details["needs_choices"].lower() in ("yes", "true", "1"),
        uses=uses,
        needs_media=details.get("needs_media", "").lower() in ("yes", "true", "1"),
    )
