"""Notes that say where a log has gone, so that no engine resumes the stale file it left."""

import contextlib
import hashlib
import logging
import os
from pathlib import Path

from catch21_control.disk import flush_to_disk
from catch21_control.errors import Problem
from catch21_control.home import home

_log = logging.getLogger(__name__)

_SPARE_ROOM_BYTES = 64 * 1024


def follow(log: Path) -> Path:
    """The log that carries on from this one: itself, unless it was moved."""
    trail = [log]
    while note := next((note for note in _notes(trail[-1]) if _target(note)), None):
        target = _target(note)
        if not target or target in trail:
            break
        trail.append(target)
        if not target.exists() and not any(map(_target, _notes(target))):
            notes = " and ".join(str(note) for note in _notes(trail[-2]) if _target(note))
            raise Problem(
                f"The log was moved to {target}, which is not there: connect its disk,"
                f" or delete {notes} to go back to the older file."
            )
    return trail[-1]


def leave_note(old: Path, new: Path) -> bool:
    """Beside the old log and in the user's folder, as either disk may be the one that failed."""
    forget(new)
    with contextlib.suppress(OSError):
        _spare_room().unlink()
    with contextlib.suppress(OSError):
        (home() / "moved").mkdir(parents=True, exist_ok=True)
    text = os.fsencode(new.resolve()) + b"\n"
    written = [_write(note, text) for note in _notes(old)]
    return any(written)


def forget(log: Path) -> None:
    """For a path that holds the current log once more."""
    for note in _notes(log):
        with contextlib.suppress(OSError):
            note.unlink()


def keep_room_for_a_note() -> None:
    """Reserve space for the note now: the user's folder is usually on the disk that fills."""
    try:
        (home() / "moved").mkdir(parents=True, exist_ok=True)
        if not _spare_room().exists():
            _spare_room().write_bytes(os.urandom(_SPARE_ROOM_BYTES))
    except OSError:
        _log.info("No room could be kept for a note of a move", exc_info=True)


def name_for(log: Path) -> str:
    """The same short name however the path is spelled."""
    return hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(log)))).hexdigest()[:16]


def unused_name(wanted: Path) -> Path:
    """`show.db`, or `show-2.db` if that name or one of its side files is taken, and so on."""
    path, number = wanted, 1
    while any(os.path.lexists(f"{path}{side}") for side in ("", "-wal", ".moved")):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _notes(log: Path) -> tuple[Path, Path]:
    return home() / "moved" / name_for(log), Path(f"{os.path.realpath(log)}.moved")


def _spare_room() -> Path:
    return home() / "moved" / "spare-room"


def _target(note: Path) -> Path | None:
    try:
        text = note.read_bytes()
    except OSError:
        return None
    whole = text.endswith(b"\n") and text.strip() and b"\0" not in text
    return Path(os.fsdecode(text.rstrip(b"\r\n"))) if whole else None


def _write(note: Path, text: bytes) -> bool:
    try:
        with note.open("wb", buffering=0) as file:
            whole = file.write(text) == len(text)
            flush_to_disk(file.fileno())
    except OSError:
        return False
    return whole
