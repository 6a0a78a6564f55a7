"""What the readers share: an entry as a file gives it, and how it becomes a question."""

import html
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.question import POOLS, STATUSES, BankQuestion, QuestionUse
from catch21_questions.validation import clean_text, make_question

AnswerStyle = Literal["text", "letter", "from-1", "from-0"]
ANSWER_STYLES: tuple[AnswerStyle, ...] = ("text", "letter", "from-1", "from-0")

EXPORT_MARKS = frozenset(("status", "pool", "needs_choices", "used"))
"""An entry with all of these came from our own export, and is taken word for word."""

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_ABOUT_ENTITIES = re.compile(r"\b(?:X?HTML|XML|entity|entities)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ImportHints:
    """What the user says about a file, overriding what would be detected."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # role: headings or letters
    answers: AnswerStyle | None = None
    header_row: int | None = None  # 0 for none
    encoding: str | None = None
    sheet: str | None = None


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
    decoded: bool = False  # if so, what looks like an HTML entity is left alone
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
        details = draft.details
        literal = draft.decoded or ("&" in draft.text + draft.answer and _about_entities(draft))
        read: Callable[[str], str] = str if literal else decode_entities
        return make_question(
            read(draft.text),
            read(draft.answer),
            map(read, draft.wrong or _true_false_opposite(draft.answer)),
            map(read, draft.accepted),
            category=read(details.get("category", "")),
            difficulty=details.get("difficulty", ""),
            source=details.get("source") or file_name,
            licence=details.get("licence", ""),
            note=read(details.get("note", "")),
        )
    except BankError as error:
        return Rejection(draft.where, str(error))


def decode_entities(text: str) -> str:
    """Only whole entities: `R&D` and `cut&copy` stay as they are."""
    if "&" not in text:
        return text
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return character if len(character) <= 2 else entity[0]


def _about_entities(draft: QuestionDraft) -> bool:
    return bool(_ABOUT_ENTITIES.search(draft.text))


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
    )
