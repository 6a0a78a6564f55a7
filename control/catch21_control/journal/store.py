"""The log file: one writer appends to it, and anyone may read it meanwhile."""

import contextlib
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from sqlite_utils import Database

from catch21_control.errors import Problem
from catch21_control.journal.file_watch import WAL_GONE, FileWatch
from catch21_control.journal.forwarding import follow, unused_name
from catch21_control.journal.reader import (
    COLUMNS,
    DamagedLog,
    LogReader,
    UnreachableLog,
    is_corruption,
    unreadable,
)
from catch21_control.journal.readonly import connect_read_only
from catch21_control.journal.recent_entries import RecentEntries
from catch21_control.journal.schema import migrations
from catch21_control.journal.writer_lock import WriterLock
from catch21_control.taping.entries import GENESIS, Row, Shuffle

__all__ = ["DamagedLog", "Journal", "LogReader", "NotSaved", "UnreachableLog"]

_INSERT = f"INSERT INTO journal ({COLUMNS}) VALUES ({', '.join('?' * len(Row._fields))})"
CHECKED_ON_OPENING_BYTES = 4_000_000
"""A larger log is checked in the background instead, so that a restart is as quick with it."""


class NotSaved(Exception):
    """A commit failed, and left the log as it was."""


class Journal(LogReader):
    """The one writer of a log, wherever it has been moved to. With no path it lives in memory."""

    head: tuple[int, str]  # the number and hash of the last entry
    origin: str | None  # the hash of the first, which tells one log from another

    def __init__(self, path: Path | None = None) -> None:
        self.path = follow(path) if path else None
        self.copying = threading.Lock()  # held by a thread that is borrowing the connection
        self._damage: str | None = None
        self.tail = RecentEntries()
        self._full = False
        self._watch: FileWatch | None = None
        self._claim = WriterLock(self.path) if self.path else None
        try:
            self._open()
        except BaseException:
            self._release()
            raise

    def append(self, rows: Sequence[Row], secrets: Sequence[Shuffle] = ()) -> list[Row]:
        """Number, chain and commit the rows, all or none. They are on disk when this returns."""
        if trouble := self.trouble():
            raise NotSaved(trouble)
        number, previous = self.head
        chained = []
        for row in rows:
            number += 1
            row = row._replace(id=number)
            previous = row.digest(previous)
            chained.append(row._replace(hash=previous))
        self.restore(chained, secrets)
        return chained

    def restore(self, rows: list[Row], secrets: Sequence[Shuffle]) -> None:
        """Commit rows as they are, numbers and hashes too, as when a log is rebuilt."""
        try:
            with self.connection:
                self.connection.executemany(_INSERT, rows)
                self.connection.executemany(
                    "INSERT OR IGNORE INTO shoe_secrets VALUES (?, ?)",
                    [(each.commitment, msgspec.json.encode(each).decode()) for each in secrets],
                )
        except sqlite3.Error as error:
            if is_corruption(error):
                self._damage = "it is damaged"
            self._full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            raise NotSaved("its disk is full" if self._full else str(error)) from None
        finally:
            if self._watch:
                self._watch.note()
        if rows:
            self.origin = self.origin or rows[0].hash
            self.tail.extend(rows, secrets)
            self.head = (rows[-1].id, rows[-1].hash)

    def secret(self, commitment: str) -> Shuffle | None:
        return self.tail.secrets.get(commitment) or super().secret(commitment)

    @property
    def in_place(self) -> bool:
        """Whether opening its path would reach this log."""
        return bool(self._watch and self._watch.in_place)

    def trouble(self) -> str | None:
        """Why nothing may be committed now, as far as can be told without trying."""
        watch = self._watch
        if self._damage or not watch:
            return self._damage
        if trouble := watch.trouble():
            return trouble
        if watch.touched:
            if not self._is_at_its_path():
                self._damage = "another program has written over it"
            watch.note()
        return self._damage

    def reconnect(self) -> None:
        """After a failed commit: SQLite keeps a file read-only once it has opened it so."""
        path, watch = self.path, self._watch
        if not (path and watch):
            return
        if not self.copying.acquire(blocking=False):
            raise NotSaved("it is being moved")
        try:
            trouble = self.trouble()
            if watch.remounted and self._is_at_its_path():
                self.close()
                self._claim = WriterLock(path)
            elif trouble and (self._damage or trouble != WAL_GONE):
                raise NotSaved(trouble)  # the open connection may be all that is left of the log
            elif self._full and not trouble:
                return  # opening it again would itself need room
            self._reopen()
        except Problem as problem:
            raise NotSaved(str(problem)) from None
        finally:
            self.copying.release()

    def switch_to(self, copy: "Journal") -> None:
        """Carry on in a copy that has caught up, which is not to be used afterwards."""
        self.close()
        if self._watch:
            self._watch.clear_away()
        self.path, self.connection, self._damage = copy.path, copy.connection, None
        self._claim, self._watch, self.origin = copy._claim, copy._watch, copy.origin

    def close(self) -> None:
        if self._damage and self._claim:
            self._claim.freeze()
        super().close()
        self._release()

    def _open(self) -> None:
        if self.path and self._claim:
            if self.path.exists():
                self._claim.hold_the_file()
            _inspect(self.path)
        self._connect("rwc")

    def _reopen(self) -> None:
        (number, last_hash), tail = self.head, self.tail
        with contextlib.suppress(sqlite3.Error):
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        self.connection.close()
        self._full = False
        self._connect("rw")
        if number and self.hash_of(number) != last_hash:
            self.head, self.tail = (number, last_hash), tail
            self._damage = "it has lost its last entries"
            raise NotSaved(self._damage)

    def _connect(self, mode: str) -> None:
        address = f"{self.path.resolve().as_uri()}?mode={mode}" if self.path else ":memory:"
        with contextlib.ExitStack() as opening:
            try:
                self.connection = sqlite3.connect(address, 1, check_same_thread=False, uri=True)
                opening.callback(self.connection.close)
                self._has_journal()
                self.connection.execute("PRAGMA journal_mode = WAL")
                self.connection.execute("PRAGMA synchronous = FULL")
                self.connection.execute("PRAGMA fullfsync = ON")  # macOS's fsync can lose data
                migrations.apply(Database(self.connection, execute_plugins=False))
            except sqlite3.Error as error:
                cause = "its disk is full" if self.path and _is_full(self.path) else error
                sentence = f"The log {self.path} cannot be opened for writing: {cause}."
                raise (DamagedLog if is_corruption(error) else Problem)(sentence) from None
            if self.path and self._claim:
                self._claim.hold_the_file()
            self.tail = self.read_tail()
            first = self._first("1 ORDER BY id")
            opening.pop_all()
        self.origin = first.hash if first else None
        last = self.tail.rows[-1] if self.tail.rows else None
        self.head = (last.id, last.hash) if last else (0, GENESIS)
        self._watch = FileWatch(self.path.resolve()) if self.path else None

    def _is_at_its_path(self) -> bool:
        assert self.path
        number, last_hash = self.head
        try:
            with LogReader.read(self.path) as found:
                found.check_pages()
                return not number or found.hash_of(number) == last_hash
        except (Problem, OSError):
            return False

    def _query(self, sql: str, *values: object) -> Iterator[tuple[object, ...]]:
        try:
            yield from super()._query(sql, *values)
        except DamagedLog as damage:
            if not isinstance(damage, UnreachableLog):
                self._damage = "it is damaged"
            raise

    def _release(self) -> None:
        if self._claim:
            self._claim.close()


def _inspect(path: Path) -> None:
    """Look for damage read-only first: even closing a writable connection changes the file."""
    wal = Path(f"{path.resolve()}-wal")
    pending = wal.is_file() and wal.stat().st_size > 0
    if not path.exists():
        if pending:  # SQLite would delete it, and it may hold the last of a lost log
            wal.rename(unused_name(path.resolve().with_suffix(".left-behind")))
        return
    size = path.stat().st_size
    if pending and not size:
        raise DamagedLog(f"The log {path} has been emptied.")
    if Path(f"{path.resolve()}-journal").exists():
        return  # its making was cut short, which only a writer can put right
    try:
        connection = connect_read_only(path)
    except sqlite3.Error as error:
        if is_corruption(error):
            raise unreadable(path, error) from None
        return
    with LogReader(path, connection) as log, contextlib.suppress(UnreachableLog):
        if log._has_journal():
            if size <= CHECKED_ON_OPENING_BYTES:
                log.check_pages()
            for row in log.read_tail().rows:
                log._entry(row)


def _is_full(path: Path) -> bool:
    """SQLite says no more than "disk I/O error" when there is no room for its side files."""
    with contextlib.suppress(OSError):
        return shutil.disk_usage(path.resolve().parent).free < 100_000
    return False
