"""The side file that says up to which entry the log was confirmed to those who sent commands.

At a start, a log that goes further has commands that nobody was told of, and one that stops short
has lost entries. The file is not flushed with each commit, so after a power cut it may be behind,
but it is never ahead. A log that was closed in good order has none.
"""

import contextlib
import logging
import os
from pathlib import Path
from typing import NamedTuple

from catch21_control.disk import flush_to_disk

_log = logging.getLogger(__name__)


class Confirmation(NamedTuple):
    entry: int
    hash: str
    origin: str  # the hash of the log's first entry


def read_confirmation(log: Path) -> Confirmation | None:
    try:
        with _path(log).open("rb") as file:
            entry, entry_hash, origin = file.read(200).decode().split()
        return Confirmation(int(entry), entry_hash, origin)
    except (OSError, ValueError):
        return None


def write_confirmation(log: Path, confirmed: Confirmation, *, flush: bool = False) -> None:
    """Always the same length and in place, so that it needs no room on a full disk."""
    line = f"{confirmed.entry:019} {confirmed.hash} {confirmed.origin}\n".encode()
    try:
        file = os.open(_path(log), os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
        try:
            os.write(file, line)
            if flush:
                flush_to_disk(file)
        finally:
            os.close(file)
    except OSError:
        _log.info("The last confirmed entry could not be noted", exc_info=True)


def forget_confirmation(log: Path) -> None:
    with contextlib.suppress(OSError):
        _path(log).unlink()


def _path(log: Path) -> Path:
    return Path(f"{os.path.realpath(log)}.confirmed")
