"""Checks the hash chain, assuming nothing about a row's types or its text's encoding."""

from collections.abc import Iterator

import msgspec

from catch21_control.journal.store import LogReader
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import GENESIS, Entry, Row

BAD_ENTRY_ERRORS = (ValueError, LookupError, TypeError, ArithmeticError, Refusal)
"""What following a forged or damaged entry can raise."""

_TYPES = (int, int | None, str, int, str, str, str, str, str, str | None, str, str)


class BadEntry(Exception):
    """Its message completes the sentence "Entry N ..."."""

    def __init__(self, entry: int, what: str) -> None:
        super().__init__(what)
        self.entry = entry


def stored_rows(log: LogReader, where: str = "1", *values: object) -> Iterator[Row]:
    """Rows as they are, bytes that are not UTF-8 included. Raises `sqlite3.Error`."""
    log.connection.text_factory = lambda raw: raw.decode(errors="surrogateescape")
    # NOT INDEXED: the hashes do not cover the indexes, so a damaged one could hide rows.
    sql = f"SELECT {', '.join(Row._fields)} FROM journal NOT INDEXED WHERE {where} ORDER BY id"
    return map(Row._make, log.connection.execute(sql, values))


def chained_entries(log: LogReader) -> Iterator[Entry]:
    """Every entry in order, until the first that raises `BadEntry`."""
    previous = GENESIS
    for number, row in enumerate(stored_rows(log), start=1):
        if type(row.id) is int and row.id < number:
            raise BadEntry(row.id, "was inserted: the log has no place for it")
        if row.id != number:
            raise BadEntry(number, "is missing: it was removed or renumbered")
        if not _has_exact_types(row) or row.digest(previous) != row.hash:
            raise BadEntry(number, "does not match its hash: it was changed, inserted or moved")
        entry = readable(row)
        if not entry:
            raise BadEntry(number, "is not in the form of an entry")
        previous = row.hash
        yield entry


def readable(row: Row) -> Entry | None:
    try:
        return row.entry() if all(map(isinstance, row, _TYPES)) else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def _has_exact_types(row: Row) -> bool:
    """The hash covers each column's text, so the number 7 must not pass for the text "7"."""
    if not all(map(isinstance, row, _TYPES)):
        return False
    try:
        "".join(value for value in row if type(value) is str).encode()
    except UnicodeError:
        return False
    return True
