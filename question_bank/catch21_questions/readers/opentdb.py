"""The Open Trivia Database's JSON, in each of its encodings."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, unquote_plus

from catch21_questions.readers.draft import QuestionDraft
from catch21_questions.readers.markup import decode_entities

_KEYS = frozenset(("question", "correct_answer", "incorrect_answers"))
_OWN_KEYS = frozenset(("type", "difficulty", "category"))
_URL_TEXT = re.compile(r"(?:[\w.~+*!'()-]|%[0-9A-Fa-f]{2})*", re.ASCII)


def recognises(records: list[Any]) -> bool:
    return any(isinstance(each, dict) and each.keys() >= _KEYS for each in records)


def empty_reply_reason(document: Any) -> str | None:
    """Why a reply from the database is empty, if that is what this is."""
    if isinstance(document, dict) and "response_code" in document:
        code = str(document["response_code"])[:10]
        return f"It is an Open Trivia Database reply with no questions (response code {code})."
    return None


def decode_and_credit(drafts: list[QuestionDraft]) -> None:
    """Decode each draft and add its licence.

    A reply does not name its encoding, so one is assumed only if every field of a question fits it.
    """
    for draft in drafts:
        decode = _decoder(draft)
        draft.text, draft.answer = decode(draft.text), decode(draft.answer)
        draft.wrong = [decode(each) for each in draft.wrong]
        details = {role: decode(value) for role, value in draft.details.items()}
        if details.keys() >= _OWN_KEYS:
            details = {"source": "Open Trivia Database", "licence": "CC BY-SA 4.0"} | details
        draft.details, draft.decoded = details, True


def _decoder(draft: QuestionDraft) -> Callable[[str], str]:
    if " " in draft.text or not draft.text:
        return decode_entities
    fields = [draft.text, draft.answer, *draft.wrong, *draft.details.values()]
    with suppress(ValueError):
        for each in fields:
            _from_base64(each)
        return _from_base64
    if all(map(_URL_TEXT.fullmatch, fields)):
        # The older encoding writes a space as +; RFC 3986 never leaves a + bare.
        return unquote if "%20" in draft.text else unquote_plus
    return decode_entities


def _from_base64(text: str) -> str:
    return base64.b64decode(text, validate=True).decode()
