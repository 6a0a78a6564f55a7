"""Reads a log, and tells a damaged one from one that is only out of reach."""

import contextlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Self

import msgspec
from sqlite_utils import Database

from catch21_control.errors import Problem
from catch21_control.journal.readonly import connect_read_only
from catch21_control.journal.recent_entries import RecentEntries
from catch21_control.journal.schema import migrations
from catch21_control.taping.entries import Entry, Row, Shuffle

COLUMNS = ", ".join(Row._fields)
_TRIES = 20


class DamagedLog(Problem):
    """The file cannot be read as a log. Nothing is written to it."""


class UnreachableLog(DamagedLog):
    """The file may be sound: its disk, or another program, is in the way."""


class LogReader:
    """Reads a log without ever creating or changing one."""

    def __init__(self, path: Path | None, connection: sqlite3.Connection) -> None:
        self.path = path
        self.connection = connection

    @classmethod
    def read(cls, path: Path) -> "LogReader":
        if not path.is_file():
            raise Problem(f"There is no log at {path}.")
        try:
            connection = connect_read_only(path)
        except sqlite3.Error as error:
            raise unreadable(path, error) from None
        reader = LogReader(path, connection)
        try:
            if not reader._has_journal():
                raise Problem(f"{path} is not a Catch 21 log.")
        except Problem:
            reader.close()
            raise
        return reader

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def rows(self, after: int = 0) -> Iterator[Row]:
        return self._rows("id > ? ORDER BY id", after)

    def entries(self, game: int) -> list[Entry]:
        return [self._entry(row) for row in self._rows("game = ? ORDER BY id", game)]

    def entry(self, number: int) -> Entry | None:
        return self._first("id = ?", number)

    def latest(self, kind: str | None = None) -> Entry | None:
        if kind is None:
            return self._first("1 ORDER BY id DESC")
        return self._first("kind = ? ORDER BY id DESC", kind)

    def last_game(self) -> int | None:
        start = self.latest("start")
        return start.game if start else None

    def starts(self, after: int = 0) -> list[Entry]:
        """The first entry of every game begun since entry `after`."""
        rows = self._rows("kind = 'start' AND id > ? ORDER BY id", after)
        return [self._entry(row) for row in rows]

    def rolls_around(self, start: Entry) -> tuple[list[Entry], list[Entry]]:
        """The rolls outside any game that are this one's: from its titles, and after its end."""
        earlier = self._first("kind = 'start' AND id < ? ORDER BY id DESC", start.id)
        later = self._first("kind = 'start' AND id > ? ORDER BY id", start.id)
        between = "kind = 'roll' AND game IS NULL AND id > ? AND id < ? ORDER BY id"
        spans = ((earlier.id if earlier else 0, start.id), (start.id, later.id if later else 2**62))
        before, after = (list(map(self._entry, self._rows(between, *span))) for span in spans)
        titles = [index for index, entry in enumerate(before) if entry.data.text == "open"]
        own = takewhile(lambda entry: entry.data.text != "open", after)
        return before[titles[-1] :] if titles else [], list(own)

    def last_change(self, game: int) -> Entry | None:
        """The game's last entry that records how it stands."""
        return self._first("game = ? AND data LIKE '%\"standing\":{%' ORDER BY id DESC", game)

    def entries_with_details(self, after: int, *keys: str) -> list[Entry]:
        """Those that may have one of these details. Any that cannot be read are left out."""
        found = []
        matches = " OR ".join("instr(data, ?)" for _ in keys)
        with contextlib.suppress(DamagedLog):
            rows = self._rows(
                f"id > ? AND ({matches}) ORDER BY id", after, *(f'"{key}":' for key in keys)
            )
            for row in rows:
                found.append(self._entry(row))
        return found

    def has_spent(self, question_key: str) -> bool:
        return any(self._query("SELECT 1 FROM journal WHERE question = ? LIMIT 1", question_key))

    def secret(self, commitment: str) -> Shuffle | None:
        for (text,) in self._query(
            "SELECT shuffle FROM shoe_secrets WHERE commitment = ?", commitment
        ):
            try:
                return msgspec.json.decode(str(text), type=Shuffle)
            except (msgspec.DecodeError, RecursionError):
                break
        return None

    def hash_of(self, number: int) -> str | None:
        found = list(self._query("SELECT hash FROM journal WHERE id = ?", number))
        return str(found[0][0]) if found else None

    def secrets_of(self, rows: Iterable[Row]) -> list[Shuffle]:
        """The built-in shoe's orders that these rows commit to."""
        shuffles = (self._entry(row).data.shuffle for row in rows if row.kind == "shuffle")
        secrets = (self.secret(shuffle.commitment) for shuffle in shuffles if shuffle)
        return [secret for secret in secrets if secret]

    def check_pages(self) -> None:
        """Have SQLite go over the whole file. Raises `DamagedLog`."""
        if list(self._query("PRAGMA quick_check(1)")) != [("ok",)]:
            raise DamagedLog(f"The log {self.path} has a damaged page.")

    def read_tail(self) -> RecentEntries:
        """Raises `DamagedLog` unless every entry since the last game's start is as written."""
        first = self.latest("start") or self.latest()
        rows = list(self.rows(after=first.id - 1)) if first else []
        for before, row in pairwise(rows):
            if row.digest(before.hash) != row.hash:
                raise DamagedLog(f"Entry {row.id} of the log {self.path} is not as it was written.")
        return RecentEntries(rows, self.secrets_of(rows))

    def _has_journal(self) -> bool:
        """False for an empty database; a problem for someone else's, or a later release's."""
        tables = {name for (name,) in self._query("SELECT name FROM sqlite_master")}
        if not tables:
            return False
        applied = []
        if "_sqlite_migrations" in tables:
            applied = list(self._query("SELECT migration_set, name FROM _sqlite_migrations"))
        if "journal" not in tables:
            if applied or any("sqlite_" not in str(name) for name in tables):
                raise Problem(f"{self.path} is not a Catch 21 log.")
            return False
        known = {step.name for step in migrations.pending(Database(memory=True))}
        if any(group == migrations.name and name not in known for group, name in applied):
            raise Problem(f"The log {self.path} was written by a later release of Catch 21.")
        return True

    def _first(self, where: str, *values: object) -> Entry | None:
        rows = list(self._rows(f"{where} LIMIT 1", *values))
        return self._entry(rows[0]) if rows else None

    def _entry(self, row: Row) -> Entry:
        try:
            return row.entry()
        except (msgspec.DecodeError, TypeError) as error:
            raise DamagedLog(
                f"Entry {row.id} of the log {self.path} is damaged: {error}."
            ) from None

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        return map(Row._make, self._query(f"SELECT {COLUMNS} FROM journal WHERE {where}", *values))

    def _query(self, sql: str, *values: object) -> Iterator[tuple[object, ...]]:
        try:
            yield from self._execute(sql, values)
        except (sqlite3.Error, UnicodeError) as error:  # SQLite's message may quote the damage
            raise unreadable(self.path, error) from None

    def _execute(self, sql: str, values: tuple[object, ...]) -> sqlite3.Cursor:
        """A reader that meets the writer updating the -shm file is told that it may not mend it."""
        for _ in range(_TRIES):
            try:
                return self.connection.execute(sql, values)
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_READONLY:
                    raise
            time.sleep(0.005)
        return self.connection.execute(sql, values)


def is_corruption(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # raised by Python itself: for text that is not UTF-8, or a closed file
        return isinstance(error, sqlite3.OperationalError | UnicodeError)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def unreadable(path: Path | None, error: Exception) -> DamagedLog:
    kind = DamagedLog if is_corruption(error) else UnreachableLog
    cause = str(error).partition(" with text ")[0]
    return kind(f"The log {path} cannot be read: {cause}.")
