"""Builds a new log from whatever can still be read of an old one, which is left as it is."""

import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from catch21_control.errors import Problem
from catch21_control.journal.store import Journal, NotSaved
from catch21_control.recovery import page_scan
from catch21_control.recovery.backup import new_file
from catch21_control.taping.entries import GENESIS, Row, Shuffle, commitment_to


@dataclass
class Remains:
    """Rows and shoe orders as they were found: in any order, repeated, perhaps damaged."""

    rows: list[Row] = field(default_factory=list)
    secrets: list[Shuffle] = field(default_factory=list)

    def __add__(self, other: "Remains") -> "Remains":
        return Remains(self.rows + other.rows, self.secrets + other.secrets)


@dataclass
class Salvage:
    """What `assemble` could chain together, and what it could not."""

    rows: list[Row]  # each game from its start, as far as its chain holds
    loose: list[Row]  # readable, but cut off from the start of their game
    secrets: list[Shuffle]

    @property
    def missing(self) -> list[tuple[int, int]]:
        """The first and last entry of each stretch known to be lost."""
        kept = [row.id for row in self.rows]
        beyond = max((row.id for row in self.loose), default=0) + 1
        edges = zip([0, *kept], [*kept, beyond], strict=True)
        return [(last + 1, after - 1) for last, after in edges if after > last + 1]

    def summary(self) -> str:
        if not self.rows:
            return "No game could be read from its start."
        spans = [f"{a}" if a == b else f"{a} to {b}" for a, b in self.missing]
        more = f" and {len(spans) - 5} more stretches" if len(spans) > 5 else ""
        lost = f"without {', '.join(spans[:5])}{more}" if spans else "with no gap"
        return (
            f"{len(self.rows):,} entries were saved, up to entry {self.rows[-1].id}, {lost};"
            " no later one was found."
        )


def remains_of(log: Path) -> Remains:
    remains, seen = Remains(), set()
    for number, values in page_scan.records(log):
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            if len(values) == len(Row._fields):
                row = msgspec.convert((number, *values[1:]), Row)
                if row not in seen:
                    seen.add(row)
                    remains.rows.append(row)
            elif len(values) == 2 and isinstance(values[1], str):
                remains.secrets.append(msgspec.json.decode(values[1], type=Shuffle))
    return remains


def assemble(remains: Remains) -> Salvage:
    """Rebuild the hash chain. After a break, it resumes at the next game's start."""
    versions: defaultdict[int, list[Row]] = defaultdict(list)
    for row in remains.rows:
        versions[row.id].append(row)
    kept: list[Row] = []
    loose: list[Row] = []
    for number in sorted(versions):
        last, last_hash = (kept[-1].id, kept[-1].hash) if kept else (0, GENESIS)
        if last == number - 1:
            fitting = [row for row in versions[number] if row.digest(last_hash) == row.hash]
        else:
            fitting = [row for row in versions[number] if row.kind == "start"]
        if fitting := list(_decodable(fitting)):
            kept.append(_pick_version(fitting, versions.get(number + 1, [])))
        else:
            loose.append(versions[number][0])
    matching = [s for s in remains.secrets if commitment_to(s.salt, s.order) == s.commitment]
    return Salvage(kept, loose, matching)


def write_log(salvage: Salvage, out: Path) -> None:
    """Write `out` atomically. An existing file is never overwritten."""
    with new_file(out) as draft:
        try:
            with Journal(draft) as log:
                log.restore(salvage.rows, salvage.secrets)
                if salvage.loose:
                    _keep_loose(log.connection, salvage.loose)
                log.connection.execute("PRAGMA journal_mode = DELETE")
        except (NotSaved, sqlite3.Error) as error:
            raise Problem(f"{out} cannot be written: {error}.") from None


def looks_like_a_log(path: Path, remains: Remains) -> bool:
    if remains.rows:
        return True
    with path.open("rb") as file:
        return b"CREATE TABLE journal" in file.read(1 << 16)


def _decodable(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        with contextlib.suppress(msgspec.DecodeError):
            row.entry()
            yield row


def _pick_version(versions: list[Row], successors: list[Row]) -> Row:
    """Of several rows with one id, the one that the next row's hash follows from."""
    if len(set(versions)) > 1:
        for after in successors:
            for row in versions:
                if after.digest(row.hash) == after.hash:
                    return row
    return versions[0]


def _keep_loose(connection: sqlite3.Connection, rows: list[Row]) -> None:
    with connection:
        # One JSON column, so that a later salvage cannot take these for rows of the journal.
        connection.execute("CREATE TABLE salvaged_loose (entry TEXT NOT NULL)")
        connection.executemany(
            "INSERT INTO salvaged_loose VALUES (?)",
            [(msgspec.json.encode(row._asdict()).decode(),) for row in rows],
        )
