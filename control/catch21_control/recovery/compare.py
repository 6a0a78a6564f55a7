"""Compares two copies of a log: where they diverge, and what only one of them has."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from catch21_control.journal.store import LogReader
from catch21_control.recovery import mirror_segments
from catch21_control.taping.entries import Row


@dataclass(frozen=True)
class Comparison:
    shared: int  # entries that are the same in both, in every column
    last_agreed: Row | None  # the last before the first difference
    only_first: list[Row]
    only_second: list[Row]

    @property
    def same(self) -> bool:
        return not (self.only_first or self.only_second)


def compare(first: Iterable[Row], second: Iterable[Row]) -> Comparison:
    """Whole rows are compared, so an edit that left the hash alone shows too."""
    ones, others = ({row.id: row for row in rows} for rows in (first, second))
    only_first = [row for row in ones.values() if others.get(row.id) != row]
    only_second = [row for row in others.values() if ones.get(row.id) != row]
    first_difference = min((rows[0].id for rows in (only_first, only_second) if rows), default=None)
    agreed = [row for row in ones.values() if first_difference is None or row.id < first_difference]
    last_agreed = agreed[-1] if agreed else None
    return Comparison(len(ones) - len(only_first), last_agreed, only_first, only_second)


def rows_of(source: Path, like: Path) -> list[Row]:
    """A log's rows, or a mirror's: of its logs, the one with most in common with `like`."""
    if not source.is_dir():
        with LogReader.read(source) as log:
            return list(log.rows())
    known = set() if like.is_dir() else {row.hash for row in rows_of(like, source)}
    return mirror_segments.closest(source, known).rows
