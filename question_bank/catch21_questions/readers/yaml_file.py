"""YAML, built from PyYAML's events so that `No` and `007` stay as typed and aliases are counted."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from catch21_questions.errors import BankError
from catch21_questions.readers.headings import heading_of
from catch21_questions.unpacking import Allowance

_DEEPEST = 50
_TABS = re.compile(r"^\t+", re.MULTILINE)  # YAML forbids them, and people type them
# To YAML, "Which song was #1 in 1985?" ends at "was", and the rest is a comment.
_HASH_IN_TEXT = re.compile(r"(?<=[^\W\d] )#(?=\d++,? \w|\w[^\n#]{0,300}\?$)", re.MULTILINE)
_HIDDEN_HASH = "\ufde3"  # a noncharacter
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# A list of mappings, or a key over a list or a mapping.
_SHAPE = re.compile(
    r"^(?: *+- +[\"']?\w+[\"']?:\s.*\n +[\"']?\w+[\"']?:\s|[^\s#].*:\n(?: *+- | +\w+: ))", re.M
)


def looks_like_yaml(head: str) -> bool:
    return bool(_SHAPE.search(head[:5000]))


def parse_yaml(text: str) -> Any:
    """One document, or several as a list."""
    text = _TABS.sub(lambda tabs: "  " * len(tabs[0]), text.replace("\xa0", " "))
    text = _HASH_IN_TEXT.sub(_HIDDEN_HASH, text) if " #" in text else text
    try:
        documents = _Builder(yaml.parse(text, _LOADER), Allowance(len(text) // 2)).documents()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" (line {mark.line + 1}, column {mark.column + 1})" if mark else ""
        problem = getattr(error, "problem", None) or "it holds a control character"
        raise BankError(
            f"It is not valid YAML: {problem}{where}; text with a colon in it needs quotes."
        ) from None
    return documents[0] if len(documents) == 1 else documents


class _Builder:
    def __init__(self, events: Iterator[Any], allowance: Allowance) -> None:
        self._events, self._allowance = events, allowance
        self._anchors: dict[str, Any] = {}
        self._keys: dict[str, str] = {}  # one copy of each, however many records have it

    def documents(self) -> list[Any]:
        return [self._value(it, 0) for it in self._events if isinstance(it, yaml.NodeEvent)]

    def _value(self, event: Any, depth: int) -> Any:
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            text = event.value.replace(_HIDDEN_HASH, "#")
            value = text if event.style or len(text) > 5 else _WORDS.get(text.lower(), text)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise BankError(
                    f"It is not valid YAML: *{str(event.anchor)[:40]} names no anchor"
                    f" (line {_line(event)}); text that starts with a star needs quotes."
                )
            return self._copy(self._anchors[event.anchor], depth)
        elif depth > _DEEPEST:
            raise BankError("It is YAML, but nested too deeply to hold questions.")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.append(self._value(item, depth + 1))
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, value = str(self._value(event, depth)), self._value(next(self._events), depth)
            if key == "<<":
                for each in value if isinstance(value, list) else [value]:
                    merged = each | merged if isinstance(each, dict) else merged
            elif key not in mapping:
                mapping[self._keys.setdefault(key, key)] = value
            elif isinstance(value, list) and isinstance(mapping[key], list) and " " in key:
                mapping[key] += value  # a question that was typed twice
            elif value != mapping[key] or heading_of(key).role:
                raise BankError(
                    f"It is not valid YAML: {key[:40]} comes twice (line {_line(event)})."
                )
        return merged | mapping if merged else mapping

    def _copy(self, value: Any, depth: int) -> Any:
        self._allowance.take("entries", 1)
        if depth > _DEEPEST:
            raise BankError("It is YAML, but nested too deeply to hold questions.")
        if isinstance(value, list):
            return [self._copy(each, depth + 1) for each in value]
        if isinstance(value, dict):
            return {self._copy(key, depth): self._copy(value[key], depth + 1) for key in value}
        self._allowance.take("characters", len(value) if isinstance(value, str) else 1)
        return value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
