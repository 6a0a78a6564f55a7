"""Reads a TOML file that a person wrote into a typed structure, with errors that name the key."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from catch21_control.errors import Problem
from catch21_control.text_direction import without_overrides
from catch21_control.windows_paths import ADVICE, STRING_OR_COMMENT, escape_windows_paths

LIMIT_BYTES = 256 * 1024
DEPTH_LIMIT = 16
T = TypeVar("T")

_STRING_OR_COMMENT = re.compile(STRING_OR_COMMENT, re.DOTALL)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEPTH_LIMIT}}}")


def read_text(path: Path, what: str) -> str:
    """The file's text, however Notepad saved it. `what` names it in errors: "ruleset"."""
    try:
        with path.open("rb") as file:
            raw = file.read(LIMIT_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(f"The {what} file {path} cannot be read: {cause}.") from None
    if len(raw) > LIMIT_BYTES:
        raise Problem(f"The {what} file {path} is over the limit of 256 KB.")
    return escape_windows_paths(decode_text(raw))


def decode_text(raw: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows-1252, with any line ending."""
    try:
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_table(path: Path, what: str) -> dict[str, Any]:
    text = read_text(path, what)
    check_depth(text, path, what)
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        advice = f" {ADVICE}" if re.search(r"hex value|Unescaped '\\'|Escaped", str(error)) else ""
        raise Problem(f"The {what} file {path} is not valid TOML: {error}.{advice}") from None
    try:
        return {key: _plain(value, key) for key, value in table.items()}
    except ValueError as error:
        raise Problem(f"In the {what} file {path}, {error}.") from None


def check_depth(text: str, path: Path, what: str) -> None:
    """Before parsing: the memory that a dotted key takes grows with the square of its length."""
    bare = _STRING_OR_COMMENT.sub("x", text)
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    if _LONG_KEY.search(bare) or max(depths, default=0) > DEPTH_LIMIT:
        raise Problem(f"The {what} file {path} is nested over the limit of {DEPTH_LIMIT} deep.")


def convert(table: dict[str, Any], shape: type[T], path: Path, what: str) -> T:
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        raise Problem(f"In the {what} file {path}, {_in_words(str(error))}.") from None


def read(path: Path, shape: type[T], what: str) -> T:
    return convert(read_table(path, what), shape, path, what)


def _plain(value: object, key: str) -> object:
    """No path, address or title can hold a NUL, and none may reverse the text around it."""
    if isinstance(value, dict):
        return {name: _plain(each, f"{key}.{name}") for name, each in value.items()}
    if isinstance(value, list):
        return [_plain(each, key) for each in value]
    if isinstance(value, str) and "\0" in value:
        raise ValueError(f"the key `{key}` is wrong: it has a NUL character")
    if isinstance(value, str) and key == "storage.mirror" and re.search(r"[\b\t\n\f\r]", value):
        raise ValueError(f"the key `{key}` has a control character. {ADVICE.rstrip('.')}")
    return without_overrides(value) if isinstance(value, str) else value


def _in_words(message: str) -> str:
    fault, _, place = message.partition(" - at `")
    key = place.rstrip("`").removeprefix("$").removeprefix(".")
    if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", fault):
        name = f"{key}.{field[2]}" if key else field[2]
        return f"the key `{name}` is {'not known' if 'unknown' in field[1] else 'missing'}"
    fault = fault.replace("Invalid enum value", "It cannot be").rstrip(".")
    fault = fault[:1].lower() + fault[1:]
    return f"the key `{key}` is wrong: {fault}" if key else fault
