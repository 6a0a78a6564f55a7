"""One JSON object as a draft, however it lays out its choices and marks the right one."""

import json
from collections.abc import Sequence
from typing import Any

from catch21_questions.errors import NeedsMapping
from catch21_questions.readers.draft import QuestionDraft
from catch21_questions.readers.headings import heading_of, is_plural_answer, squash
from catch21_questions.readers.rows import split_list
from catch21_questions.readers.wording import singled_out, unmarked

Record = dict[str, Any]
Roles = dict[str, list[str]]
"""The keys that play each role."""

UNMARKED = "nothing marks which of its answers is right"
_TEXT_KEYS = ("text", "answer", "answertext", "option", "optiontext", "choice", "content", "value")
_LABEL_KEYS = ("id", "key", "letter", "label", "optionid")
_FLAG_KEYS = ("correct", "iscorrect", "right", "isright", "isanswer", "istrue", "iscorrectanswer")
_YES = ("true", "1", "yes")


def record_draft(record: Record, roles: Roles, where: str, category: str) -> QuestionDraft:
    draft = QuestionDraft(where, details={"category": category} if category else {})
    for role, keys in roles.items():
        if role == "question":
            draft.text = text_of(record[keys[0]])
        elif role in ("wrong", "accepted"):
            values = [each for key in keys for each in _texts(key, record[key])]
            setattr(draft, role, values)
        elif role == "used":
            draft.details[role] = json.dumps(record[keys[0]]) if record[keys[0]] else ""
        elif role not in ("answer", "choice"):
            draft.details[role] = text_of(record[keys[0]])
    answer_keys = roles.get("answer", [])
    choice_keys = roles.get("choice", [])
    if not choice_keys and len(answer_keys) == 1 and _has_options(record[answer_keys[0]]):
        choice_keys, answer_keys = answer_keys, []
    flagged = _take_choices(draft, record, choice_keys)
    _take_answer(draft, record, answer_keys, flagged)
    if draft.fault == UNMARKED:
        _take_starred(draft, _texts("", record[answer_keys[0]]))
    elif not draft.answer and not draft.fault:
        _take_starred(draft, draft.choices)
    return draft


def _take_starred(draft: QuestionDraft, choices: Sequence[str]) -> None:
    plain = [unmarked(choice) for choice in choices]
    places, _ = singled_out([marks for _, marks in plain])
    if len(places) == 1:
        draft.answer, draft.wrong = plain[places[0]][0], [text for text, _ in plain]
        draft.choices, draft.fault = (), None


def _has_options(value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 and all(isinstance(each, bool) for each in value.values())
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _take_choices(draft: QuestionDraft, record: Record, keys: list[str]) -> list[str]:
    """Fills in the choices, and returns those that are flagged as right."""
    options: list[tuple[str, Any]] = []
    for key in keys:
        value = record[key]
        if isinstance(value, dict) and heading_of(key).listed:
            options += value.items()
        elif isinstance(value, list):
            options += (("", each) for each in value)
        elif heading_of(key).listed:
            options += (("", each) for each in _texts(key, value))
        else:
            options.append((key, value))
    choices, labels, flagged = [], [], []
    ticked = all(label and isinstance(each, bool) for label, each in options)
    for label, option in options:
        fields = (
            {squash(key): each for key, each in option.items()} if isinstance(option, dict) else {}
        )
        text = text_of(option)
        if ticked:
            text, fields = label, {"correct": option}  # {"Paris": true, "Rome": false}
        choices.append(text)
        labels.append(next((text_of(fields[key]) for key in _LABEL_KEYS if key in fields), label))
        if any(text_of(fields.get(key)).lower() in _YES for key in _FLAG_KEYS):
            flagged.append(text)
    draft.choices, draft.labels = choices, labels if any(labels) else ()
    return flagged


def _take_answer(draft: QuestionDraft, record: Record, keys: list[str], flagged: list[str]) -> None:
    filled = [key for key in keys if record[key] not in (None, "", [])]
    given = [record[key] for key in [it for it in filled if "index" not in squash(it)] or filled]
    if flagged:
        right = flagged
    elif len(given) > 1:
        right = _answer_among_keys(draft, given, keys)
    elif given and isinstance(given[0], dict) and not text_of(given[0]):
        # {"answer_a_correct": "true", "answer_b_correct": "false"}
        marked = (key for key, each in given[0].items() if text_of(each).lower() in _YES)
        right = [key.removesuffix("_correct") for key in marked]
    else:
        right = _texts("", given[0]) if given else []
    if len(right) > 1 and any(draft.choices):
        draft.fault = "it has more than one right answer"
    elif len(right) > 1 and keys and is_plural_answer(keys[0]):
        draft.fault = UNMARKED
    elif right:
        draft.answer, draft.accepted = right[0], [*right[1:], *draft.accepted]
        named = draft.labels.count(right[0]) == 1 and right[0].isdigit()
        if flagged or named:
            draft.answer = right[0] if flagged else draft.choices[draft.labels.index(right[0])]
            draft.wrong, draft.choices = [*draft.wrong, *draft.choices], ()


def _answer_among_keys(draft: QuestionDraft, given: list[Any], keys: list[str]) -> list[str]:
    """Of several answer keys, the one with the text, if the others hold letters or numbers."""
    texts = {text_of(each) for each in given if not isinstance(each, dict)} - {""}
    spelt = {each for each in texts if each in draft.choices or len(each) > 1}
    if len(texts) > 1 and len(spelt) != 1:
        raise NeedsMapping(
            f"The right answer of {draft.where} is ambiguous, as it may be {' or '.join(keys)};"
            f" say which, as in --map answer={keys[0]}."
        )
    return list(spelt or texts)


def _texts(key: str, value: Any) -> list[str]:
    if isinstance(value, list):
        return [text_of(each) for each in value]
    if isinstance(value, dict) and not text_of(value):
        return [text_of(each) for each in value.values()]
    return split_list(text_of(value)) if heading_of(key).listed else [text_of(value)]


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, dict):
        fields = {squash(key): each for key, each in value.items() if isinstance(each, str | bool)}
        keys = (*_TEXT_KEYS, "label", "title", "name", "en")
        return next((text_of(fields[key]) for key in keys if key in fields), "")
    return ""
