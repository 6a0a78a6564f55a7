"""Copies a log record into plain data, keeping apart what could hold a secret.

Any text made while running may quote a token, an answer or an unseen card, and no search could
find them all. So only names of code, and text that stands in our own source, count as shareable.
Nothing here reads a file or keeps a frame alive: it runs on the thread that logged.
"""

import logging
import os
import sys
import traceback
from dataclasses import dataclass
from types import FrameType

NO_SECRETS = {"no_secrets": True}
"""Give this as a logging call's `extra` to vouch for its arguments, so that bundles keep them."""

_MOST_FRAMES = 40
_MOST_EXCEPTIONS = 8
_LONGEST_TEXT = 4000


@dataclass(frozen=True)
class Place:
    module: str
    line: int
    function: str
    file: str

    @property
    def ours(self) -> bool:
        return self.module.startswith("catch21_")

    def __str__(self) -> str:
        return f"{self.module}:{self.line}"


@dataclass(frozen=True)
class Text:
    whole: str
    shareable: str  # the whole, a part of it, or nothing


@dataclass(frozen=True)
class Raised:
    type: str
    text: Text
    stack: tuple[Place, ...]  # innermost last


@dataclass(frozen=True)
class Captured:
    at: float
    level: int
    place: Place
    text: Text
    raised: tuple[Raised, ...]  # the exception, then what led to it

    @property
    def origin(self) -> Place:
        """The innermost line of ours that it passed through."""
        stack = self.raised[0].stack if self.raised else ()
        ours = [at for at in stack if at.ours and not at.module.startswith(str(__package__))]
        return (ours or stack or [self.place])[-1]

    @property
    def signature(self) -> tuple[str, str]:
        """The same for each repeat of one fault."""
        return (self.raised[0].type if self.raised else "", str(self.origin))


def capture(record: logging.LogRecord) -> Captured:
    caller = _caller(record)
    try:
        whole = record.getMessage()[:_LONGEST_TEXT]
    except Exception:  # arguments that do not fit must not cost us the exception itself
        whole = f"{_str(record.msg)} (its arguments cannot be shown)"
    if getattr(record, "no_secrets", False):
        shareable = whole
    else:
        shareable = str(record.msg) if caller and _is_literal(record.msg, caller) else ""
    unknown = Place(record.module, record.lineno, record.funcName, record.pathname)
    return Captured(
        record.created,
        record.levelno,
        _place(caller, record.lineno) if caller else unknown,
        Text(whole, shareable),
        tuple(map(_raised, _chain(record.exc_info[1] if record.exc_info else None))),
    )


def _caller(record: logging.LogRecord) -> FrameType | None:
    for frame, line in traceback.walk_stack(sys._getframe()):
        if (frame.f_code.co_filename, line) == (record.pathname, record.lineno):
            return frame
    return None


def _chain(error: BaseException | None) -> list[BaseException]:
    """With its causes, even those hidden by `from None`, and the members of a group."""
    found: list[BaseException] = []
    waiting = [error]
    while waiting and len(found) < _MOST_EXCEPTIONS:
        error = waiting.pop(0)
        if error is not None and not any(error is seen for seen in found):
            found.append(error)
            waiting += error.exceptions if isinstance(error, BaseExceptionGroup) else ()
            waiting.append(error.__cause__ or error.__context__)
    return found


def _raised(error: BaseException) -> Raised:
    frames = list(traceback.walk_tb(error.__traceback__))[-_MOST_FRAMES:]
    text = Text(_str(error), _shareable_part(error, frames[-1][0] if frames else None))
    return Raised(type(error).__name__, text, tuple(_place(*frame) for frame in frames))


def _shareable_part(error: BaseException, frame: FrameType | None) -> str:
    if isinstance(error, OSError) and isinstance(error.errno, int) and 0 < error.errno < 20_000:
        return f"[Errno {error.errno}] {os.strerror(error.errno)}"
    if code := getattr(error, "sqlite_errorname", None):
        return str(code)
    if frame is None:
        return ""
    names = frame.f_code.co_names
    if isinstance(error, AttributeError) and error.name in names:
        return f"'{type(error.obj).__name__}' object has no attribute '{error.name}'"
    if isinstance(error, NameError | ImportError) and error.name in names:
        return str(error.name)
    # One word could be a card or an answer that happens to stand in the source too.
    said = _str(error)
    return said if " " in said and _is_literal(said, frame) else ""


def _is_literal(text: object, frame: FrameType) -> bool:
    literals = (value for value in frame.f_code.co_consts if isinstance(value, str))
    return isinstance(text, str) and _place(frame, 0).ours and text in literals


def _place(frame: FrameType, line: int | None) -> Place:
    names = frame.f_globals
    module = getattr(names.get("__spec__"), "name", None) or names.get("__name__", "?")
    return Place(str(module), line or 0, frame.f_code.co_qualname, frame.f_code.co_filename)


def _str(thing: object) -> str:
    try:
        return str(thing)[:_LONGEST_TEXT]
    except Exception:
        return "(its text cannot be shown)"
