"""JSON in the shapes that quiz programs use, our own export among them. YAML and XML share them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.question import fold
from catch21_questions.readers import opentdb
from catch21_questions.readers.answers import AnswerConvention, settle_answers
from catch21_questions.readers.draft import FileDrafts, ImportHints, QuestionDraft
from catch21_questions.readers.headings import heading_of, squash
from catch21_questions.readers.layout import roles_of
from catch21_questions.readers.records import UNMARKED, Record, Roles, record_draft, text_of
from catch21_questions.readers.table import read_tables
from catch21_questions.readers.wording import asks

_COMMENTS = r"(?:\s*+(?://[^\n]*+|/\*.*?\*/))*+\s*+"
_OPENING = re.compile(
    rf'{_COMMENTS}(?=\[{_COMMENTS}(?:[\[{{"\]]|\Z)|\{{{_COMMENTS}(?:["}}]|\Z))', re.DOTALL
)
# A string, which is kept; or else a comment, or a comma with nothing after it.
_LOOSE = re.compile(
    r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*+|/\*.*?(?:\*/|\Z)'
    r"|,(?=(?:\s++|//[^\n]*+|/\*[^*]{0,500}+\*/){0,40}+(?:[\]}]|\Z))",
    re.DOTALL,
)
_BETWEEN = re.compile(r"\s*")
_DEEPEST = 8


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json(text: str, hints: ImportHints) -> FileDrafts:
    try:
        document = _parse(text)
    except json.JSONDecodeError as error:
        return _read_loose_json(text, error.lineno, hints)
    return read_records(document, "json", hints)


def _read_loose_json(text: str, line: int, hints: ImportHints) -> FileDrafts:
    """JSON as it is typed by hand, with comments and trailing commas."""
    try:
        # Blanked rather than cut, so that an error still names its own line and column.
        document = _parse(_LOOSE.sub(lambda it: it[1] or re.sub(".", " ", it[0]), text))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BankError(f"It is not valid JSON: {error.msg.lower()} ({where}).") from None
    remark = f"trailing commas and comments were passed over, from line {line}"
    try:
        read = read_records(document, "json", hints)
    except BankError as error:
        raise type(error)(f"Its {remark}. {error}") from None
    read.notes.append(f"{remark.capitalize()}.")
    return read


def read_records(document: Any, kind: str, hints: ImportHints) -> FileDrafts:
    """The questions in nested lists and dictionaries of text."""
    if isinstance(document, list) and document and all(_is_row(each) for each in document):
        return read_tables({"": [[text_of(cell) for cell in row] for row in document]}, kind, hints)
    if rows := _unmarked_lists(document):
        if not hints.columns:
            others = ",".join(map(str, range(3, len(rows[0]) + 1)))
            raise NeedsMapping(
                "The right answer is ambiguous, as each question has a list with nothing marked;"
                f" if it comes first, say --map question=1 --map answer=2 --map wrong={others}."
            )
        return read_tables({"": rows}, kind, hints)
    key_roles = _KeyRoles(hints)
    found = list(_records(document, "", key_roles, _DEEPEST))
    if not found and document != []:
        raise _no_questions(document, kind)
    is_opentdb = opentdb.recognises([record for record, _ in found])
    first = dict(found[0][0]) if found and isinstance(found[0][0], dict) else {}
    drafts = [_draft(*each, f"item {number}", key_roles) for number, each in enumerate(found, 1)]
    if is_opentdb:
        opentdb.decode_and_credit(drafts)
    if drafts and all(not each.answer and each.fault in (None, UNMARKED) for each in drafts):
        raise NeedsMapping(
            "The right answer is ambiguous, as no key marks it; name one with --map answer=KEY."
        )
    notes = settle_answers(drafts, key_roles.convention(first))
    return FileDrafts("opentdb-json" if is_opentdb else kind, drafts, notes)


def _unmarked_lists(document: Any) -> list[list[str]]:
    """Questions as keys, if their lists are so alike in length that they must be choices."""
    keys = _questions_as_keys(document) if isinstance(document, dict) else []
    sizes = {len(document[key]) if _is_row(document[key]) else 1 for key in keys}
    if len(keys) < 2 or min(sizes) < 3 or len(sizes) > 1 + len(keys) // 10:
        return []
    return [[key, *map(text_of, document[key])] for key in keys]


def _no_questions(document: Any, kind: str) -> BankError:
    if key := _asking_key(document, _DEEPEST):
        return NeedsMapping(
            f"Its keys are not ones that we know, though {key[:40]} seems to hold a question;"
            f" name them, as in --map question={key[:40]} --map answer=KEY."
        )
    reason = opentdb.empty_reply_reason(document)
    return BankError(reason or f"It is {kind.upper()}, but holds no questions.")


def _asking_key(value: Any, depth: int) -> str | None:
    if not depth or not isinstance(value, list | dict):
        return None
    if isinstance(value, dict) and len(value) > 1:
        for key, each in value.items():
            if isinstance(each, str) and asks(each):
                return str(key)
    inner = value.values() if isinstance(value, dict) else value
    return next(filter(None, (_asking_key(each, depth - 1) for each in inner)), None)


def _draft(record: Any, category: str, where: str, key_roles: "_KeyRoles") -> QuestionDraft:
    if not isinstance(record, dict):
        return QuestionDraft(where, fault="it is not a question")
    draft = record_draft(record, key_roles.of(record), where, category)
    record.clear()  # so that a big file is not held in memory twice
    return draft


def _parse(text: str) -> Any:
    """One document, or several in a row (JSON Lines) as a list."""
    # Numbers stay as they were written: on air, 1.50 is not 1.5.
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
    )
    opening = _OPENING.match(text)
    at, documents = opening.end() if opening else 0, []
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = gap.end() if (gap := _BETWEEN.match(text, at)) else at
    except RecursionError:
        raise BankError("It is JSON, but nested too deeply to hold questions.") from None
    return documents[0] if len(documents) == 1 else documents


class _KeyRoles:
    """The role of each key, worked out once for each set of keys."""

    def __init__(self, hints: ImportHints) -> None:
        self._hints = hints
        self._known: dict[tuple[str, ...], Roles] = {}

    def of(self, record: Record) -> Roles:
        keys = tuple(record)
        if keys not in self._known:
            mapped = {
                role: [key for name in names for key in keys if fold(key) == fold(name)]
                for role, names in self._hints.columns.items()
            }
            free = [key for key in keys if not any(key in taken for taken in mapped.values())]
            roles = {role: [free[at] for at in found] for role, found in roles_of(free).items()}
            self._known[keys] = {
                role: found
                for role, found in (roles | mapped).items()
                if found and role != "ignore"
            }
        return self._known[keys]

    def convention(self, first_record: Record) -> AnswerConvention:
        roles = next((each for each in self._known.values() if "answer" in each), {})
        first = re.search("[012]$", roles.get("choice", [""])[0])
        unread = [value for key, value in first_record.items() if not heading_of(key).role]
        return AnswerConvention(
            style=self._hints.answers,
            heading=min(roles.get("answer", [""]), key=lambda key: "index" in squash(key)),
            numbered_from=int(first[0]) if first else None,
            unread_columns=len(unread) > 1 or any(isinstance(each, list | dict) for each in unread),
        )


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, list | dict) for each in value)


def _is_question(value: Any, key_roles: _KeyRoles) -> bool:
    if not isinstance(value, dict):
        return False
    roles = key_roles.of(value)
    if "question" not in roles:
        return False
    key = roles["question"][0]
    answered = not roles.keys().isdisjoint(("answer", "choice", "wrong"))
    if isinstance(value[key], list | dict):
        return answered and bool(text_of(value[key]))
    return answered or squash(key) == "question"


def _questions_as_keys(mapping: Record) -> list[str]:
    """Its keys that are questions, each over its answers, if that is how it is laid out."""
    keys = [key for key in mapping if " " in key or asks(key)]  # not AUTHOR, CONFIG and the like
    answered = [key for key in keys if text_of(mapping[key]) or _is_row(mapping[key])]
    asking = sum(asks(key) or key.count(" ") > 3 for key in answered)
    return keys if 2 * asking > len(keys) and len(mapping) - len(keys) <= len(keys) + 3 else []


def _records(
    value: Any, category: str, key_roles: _KeyRoles, depth: int
) -> Iterator[tuple[Any, str]]:
    """Each question, however it is wrapped, with the category of the group that it is in."""
    if _is_question(value, key_roles):
        yield value, category
    elif isinstance(value, list) and depth:
        if any(_is_question(each, key_roles) for each in value):
            yield from ((each, category) for each in value)
        else:
            for each in value:
                yield from _records(each, category, key_roles, depth - 1)
    elif isinstance(value, dict) and depth:
        if pairs := _questions_as_keys(value):
            yield from (({"question": key, "answer": value[key]}, category) for key in pairs)
            return
        named = (text_of(value[key]) for key in value if heading_of(key).role == "category")
        category = next(filter(None, named), category)
        groups = len(value) > 1 and all(isinstance(each, list) for each in value.values())
        for key, each in value.items():
            label = key if groups and not heading_of(key).role else category
            yield from _records(each, label, key_roles, depth - 1)
