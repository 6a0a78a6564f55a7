"""The mirror's files. This is a stored format.

Each log has a folder named for its first entry. In it, each run of an engine appends to a segment
(a `.reel` file) of its own, so no file has two writers and nothing is ever written after a torn
line. A segment is a heading and then a line for each entry: a CRC-32, a space, and a
`MirroredEntry` as JSON.
"""

import contextlib
import os
import secrets
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from catch21_control.errors import Problem
from catch21_control.recovery.salvage import Remains
from catch21_control.taping.entries import GENESIS, Row, Shuffle

HEADING = b"catch21 mirror 1\n"


class MirroredEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    follows: str  # the hash of the entry before it in the log
    row: Row
    secret: Shuffle | None = None

    def line(self) -> bytes:
        body = msgspec.json.encode(self)
        return b"%08x %s\n" % (zlib.crc32(body), body)


@dataclass(frozen=True)
class MirroredHistory:
    """One unbroken history. A mirror has several if it served several logs, or one forked."""

    folder: Path
    remains: Remains

    @property
    def last(self) -> Row:
        return self.remains.rows[-1]

    @property
    def code(self) -> str:
        return self.last.hash[:8]


_DECODER = msgspec.json.Decoder(MirroredEntry)


def folder_for(mirror: Path, origin: str) -> Path:
    return mirror / f"log-{origin[:12]}"


def new_segment(folder: Path, first_entry: int) -> Path:
    return folder / f"{first_entry:09}-{secrets.token_hex(4)}.reel"


def segments_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.reel"))


def ends_of(reel: Path) -> tuple[MirroredEntry, MirroredEntry] | None:
    """A segment's first and last undamaged entries, without reading those between."""
    with reel.open("rb") as file:
        first = _parse_line(file.readline()) if file.readline(len(HEADING)) == HEADING else None
        size, reach = file.seek(0, os.SEEK_END), 1 << 12
        while first and reach < size * 16:
            file.seek(max(0, size - reach))
            if last := next(filter(None, map(_parse_line, reversed(file.readlines()))), None):
                return first, last
            reach *= 16
    return (first, first) if first else None


def entries_in(folder: Path) -> Iterator[MirroredEntry]:
    """Every undamaged entry. Torn and damaged lines are skipped."""
    for segment in segments_in(folder):
        with segment.open("rb") as file:
            heading = file.readline()
            if heading != HEADING and heading.startswith(HEADING[:-2]) and heading[-1:] == b"\n":
                raise Problem(f"The mirror {folder} was written by a later release of Catch 21.")
            yield from filter(None, map(_parse_line, file))


def histories(mirror: Path) -> list[MirroredHistory]:
    """Newest first. `mirror` is the mirror's folder, or one log's folder in it."""
    if not mirror.is_dir():
        raise Problem(f"There is no mirror folder at {mirror}.")
    folders = [mirror] if segments_in(mirror) else sorted(mirror.glob("log-*"))
    found = [history for folder in folders for history in _histories_in(folder)]
    if not found:
        raise Problem(f"The folder {mirror} holds no mirrored log.")
    return sorted(found, key=lambda history: (history.last.at, history.last.id), reverse=True)


def closest(mirror: Path, hashes: set[str]) -> Remains:
    """The history that shares most entries with `hashes`; on a tie, the newest."""
    found = (history.remains for history in histories(mirror))
    return max(found, key=lambda remains: sum(row.hash in hashes for row in remains.rows))


def _histories_in(folder: Path) -> Iterator[MirroredHistory]:
    entries = {entry.row.hash: entry for entry in entries_in(folder)}
    followed = {entry.follows for entry in entries.values()}
    runs = [
        _chain_ending_at(entry, entries) for key, entry in entries.items() if key not in followed
    ]
    # A lost line splits a history in two. The later part carries on from the earlier.
    ending_before: defaultdict[int, list[MirroredEntry]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run[-1].row.id, run[-1].row.at)):
        earlier = [end for end in ending_before if end < run[0].row.id]
        if run[0].follows != GENESIS and earlier:
            run[:0] = ending_before.pop(max(earlier))
        ending_before[run[-1].row.id] = run
    joined = {entry.row.hash for run in runs for entry in run[:-1]}
    for run in runs:
        if run[-1].row.hash not in joined:
            shuffles = [entry.secret for entry in run if entry.secret]
            yield MirroredHistory(folder, Remains([entry.row for entry in run], shuffles))


def _chain_ending_at(tip: MirroredEntry, entries: dict[str, MirroredEntry]) -> list[MirroredEntry]:
    run = [tip]
    while (before := entries.get(run[-1].follows)) and before.row.id < run[-1].row.id:
        run.append(before)
    return run[::-1]


def _parse_line(line: bytes) -> MirroredEntry | None:
    check, _, body = line.rstrip(b"\r\n").partition(b" ")
    if check == b"%08x" % zlib.crc32(body):
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return _DECODER.decode(body)
    return None
