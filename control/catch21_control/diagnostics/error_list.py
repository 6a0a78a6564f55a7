"""The unexpected errors that the console shows: one for each fault, however often it repeats.

They quote nothing from the show. Each process keeps its own in a small file, which the other
processes on that machine read; between machines they travel through the engine.
"""

import contextlib
import logging
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec

from catch21_control.diagnostics.capture import Captured

RECENT_S = 600.0
"""An error is news for this long after its last repeat. After that, a repeat is a new error."""
MOST_ERRORS = 20
MOST_REPORTED = 5  # fits a WebSocket message to the engine
SUFFIX = ".errors.json"
_LONGEST = 100
_POLL_S = 0.5

_Words = Annotated[str, msgspec.Meta(max_length=_LONGEST)]
_Time = Annotated[float, msgspec.Meta(ge=0, le=2**33)]


class ProgramError(msgspec.Struct, frozen=True):
    process: _Words  # also the name of its log
    what: _Words  # the exception's type, or else the log's sentence
    where: _Words  # module:line
    first_at: _Time  # by the wall clock of its own machine
    last_at: _Time
    count: Annotated[int, msgspec.Meta(ge=1, le=2**53)] = 1

    @property
    def key(self) -> tuple[str, str, str, float]:
        return self.process, self.what, self.where, self.first_at


class ErrorReport(msgspec.Struct):
    """What a screen sends up its WebSocket, for a console that may be on another machine."""

    errors: Annotated[list[ProgramError], msgspec.Meta(max_length=MOST_REPORTED)]


def merged(*lists: Iterable[ProgramError]) -> list[ProgramError]:
    """Each error once, at its highest count; the newest last."""
    by_count = sorted((error for errors in lists for error in errors), key=lambda e: e.count)
    once = {error.key: error for error in by_count}
    return sorted(once.values(), key=lambda error: error.first_at)[-MOST_ERRORS:]


def with_record(errors: list[ProgramError], process: str, record: Captured) -> list[ProgramError]:
    kind, where = record.signature
    what = kind or record.text.shareable.replace("%s", "…") or logging.getLevelName(record.level)
    new = ProgramError(process, what[:_LONGEST], where[-_LONGEST:], record.at, record.at)
    for old in errors:
        if old.key[:3] == new.key[:3] and record.at - old.last_at < RECENT_S:
            new = msgspec.structs.replace(old, last_at=record.at, count=old.count + 1)
    return merged(errors, [new])


def read_errors(file: Path) -> list[ProgramError]:
    try:
        return msgspec.json.decode(file.read_bytes(), type=list[ProgramError])
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return []


def errors_in(folder: Path) -> list[ProgramError]:
    with contextlib.suppress(OSError):
        return merged(*map(read_errors, folder.glob(f"*{SUFFIX}")))
    return []


def write_errors(file: Path, errors: list[ProgramError]) -> None:
    draft = file.with_suffix(".new")
    draft.write_bytes(msgspec.json.encode(errors))
    draft.replace(file)


def only_recent(errors: Iterable[ProgramError]) -> list[ProgramError]:
    now = time.time()
    return [error for error in errors if abs(now - error.last_at) < RECENT_S]


class FolderWatch:
    """Reads every process's errors on a thread, so that whoever asks never waits for the disk."""

    def __init__(self, folder: Path) -> None:
        self.errors: list[ProgramError] = []
        self._folder, self._closed = folder, threading.Event()
        threading.Thread(target=self._poll, name="error watch", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _poll(self) -> None:
        while not self._closed.is_set():
            self.errors = errors_in(self._folder)
            self._closed.wait(_POLL_S)
