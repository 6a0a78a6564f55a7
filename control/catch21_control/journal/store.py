"""The log file: one writer appends to it, and anyone may read it meanwhile."""

import contextlib
import errno
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from sqlite_utils import Database

from catch21_control.disk import sqlite_uri
from catch21_control.errors import Problem
from catch21_control.journal.confirmations import (
    Confirmation,
    forget_confirmation,
    read_confirmation,
    write_confirmation,
)
from catch21_control.journal.file_watch import WAL_GONE, FileWatch
from catch21_control.journal.flushing import flush_wal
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

__all__ = ["DamagedLog", "Journal", "LogReader", "NotSaved", "UnreachableLog", "chain"]

_INSERT = f"INSERT INTO journal ({COLUMNS}) VALUES ({', '.join('?' * len(Row._fields))})"
CHECKED_ON_OPENING_BYTES = 4_000_000
"""A larger log is checked in the background instead, so that a restart is as quick with it."""


class NotSaved(Exception):
    """A commit was not confirmed. A failing disk may have kept it all the same."""


def chain(rows: Sequence[Row], after: tuple[int, str]) -> list[Row]:
    """The rows numbered and hashed, to follow the entry with this number and hash."""
    number, previous = after
    chained = []
    for row in rows:
        number += 1
        row = row._replace(id=number)
        previous = row.digest(previous)
        chained.append(row._replace(hash=previous))
    return chained


class Journal(LogReader):
    """The one writer of a log, wherever it has been moved to. With no path it lives in memory.

    One thread may write while a second flushes and others read.
    """

    head: tuple[int, str]  # the number and hash of the last entry that is written
    confirmed: tuple[int, str]  # and of the last that is flushed
    origin: str | None  # the hash of the first, which tells one log from another

    def __init__(self, path: Path | None = None) -> None:
        self.path = follow(path) if path else None
        self.real_path = Path(os.path.realpath(self.path)) if self.path else None
        self.copying = threading.Lock()  # held by a thread that is borrowing the connection
        self._damage: str | None = None
        self.tail = RecentEntries()
        self.lost: tuple[int, int] | None = None  # confirmed before this opening, and now gone
        self.lost_origin: str | None = None
        self.confirmed = (0, GENESIS)
        self._using = threading.RLock()  # the connection
        self._no_secret: set[str] = set()
        self._own_checkpoints = self._flush_failed = False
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
        chained = chain(rows, self.head)
        self.write(chained, secrets)
        self.flush()
        self.confirm(self.head)
        return chained

    def restore(self, rows: list[Row], secrets: Sequence[Shuffle]) -> None:
        """Commit rows as they are, numbers and hashes too, as when a log is rebuilt."""
        self._insert(rows, secrets)
        self.flush()
        self.confirm(self.head)

    def write(self, rows: list[Row], secrets: Sequence[Shuffle]) -> None:
        """Rows that are chained already, all or none. They now survive `kill -9`."""
        if trouble := self.trouble():
            raise NotSaved(trouble)
        self._insert(rows, secrets)

    def flush(self) -> None:
        """All that was written before this call now survives a power cut."""
        if not self.real_path:
            return
        rewrite, self._flush_failed = self._flush_failed, True
        try:
            with self._using if rewrite else contextlib.nullcontext():
                flush_wal(self.real_path, rewrite=rewrite)
        except OSError as error:
            full = error.errno == errno.ENOSPC
            why = "its disk is full" if full else f"its disk failed: {error.strerror}"
            raise NotSaved((self._watch and self._watch.trouble()) or why) from None
        finally:
            if rewrite and self._watch:
                self._watch.note()
        self._flush_failed = False

    def confirm(self, head: tuple[int, str], *, flush: bool = False) -> None:
        """Note that commands up to this flushed entry are about to be answered."""
        self.confirmed = head
        if self.real_path:
            noted = Confirmation(*head, self.origin or GENESIS)
            write_confirmation(self.real_path, noted, flush=flush)

    def leave_checkpoints_to_the_caller(self) -> None:
        """SQLite's own would come at any moment, and make that commit wait for two flushes."""
        self._own_checkpoints = True
        self.connection.execute("PRAGMA wal_autocheckpoint = 0")

    def checkpoint(self) -> None:
        if trouble := self.trouble():
            raise NotSaved(trouble)
        with self._writing():
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _insert(self, rows: list[Row], secrets: Sequence[Shuffle]) -> None:
        with self._writing(), self.connection:
            self.connection.executemany(_INSERT, rows)
            self.connection.executemany(
                "INSERT OR IGNORE INTO shoe_secrets VALUES (?, ?)",
                [(each.commitment, msgspec.json.encode(each).decode()) for each in secrets],
            )
        if rows:
            self.origin = self.origin or rows[0].hash
            self.tail.extend(rows, secrets)
            self.head = (rows[-1].id, rows[-1].hash)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._using:
                yield
        except sqlite3.Error as error:
            if is_corruption(error):
                self._damage = "it is damaged"
            self._full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            raise NotSaved("its disk is full" if self._full else str(error)) from None
        finally:
            if self._watch:
                self._watch.note()

    def secret(self, commitment: str) -> Shuffle | None:
        """The current game's were all looked for on opening, so a draw never reads the disk."""
        found = self.tail.secrets.get(commitment)
        if found or commitment in self._no_secret:
            return found
        if not (found := super().secret(commitment)):
            self._no_secret.add(commitment)
        return found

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
                if self._claim:  # on Windows, closing would delete the -wal now at its path
                    self._claim.freeze()
                self._disconnect()
                self._claim = WriterLock(path)
            elif trouble and (self._damage or trouble != WAL_GONE):
                raise NotSaved(trouble)  # the open connection may be all that is left of the log
            elif self._full and not trouble:
                return  # opening it again would itself need room
            with self._using:
                self._reopen()
        except Problem as problem:
            raise NotSaved(str(problem)) from None
        finally:
            self.copying.release()

    def switch_to(self, copy: "Journal") -> None:
        """Carry on in a copy that has caught up, which is not to be used afterwards."""
        with self._using:
            self.close()
            if self._watch:
                self._watch.clear_away()
            self.path, self.real_path, self.connection = copy.path, copy.real_path, copy.connection
        self._claim, self._watch, self.origin = copy._claim, copy._watch, copy.origin
        self.head, self.tail, self._damage = copy.head, copy.tail, None
        self._flush_failed = self._full = False
        self.confirm(self.confirmed)
        if self._own_checkpoints:
            self.leave_checkpoints_to_the_caller()

    def close(self) -> None:
        in_good_order = self.in_place and not self._damage and self.confirmed == self.head
        self._disconnect()
        # While a -wal file is left, its entries can still be lost with it.
        if self.real_path and in_good_order and not Path(f"{self.real_path}-wal").exists():
            forget_confirmation(self.real_path)

    def _disconnect(self) -> None:
        if self._damage and self._claim:
            self._claim.freeze()
        with self._using:
            super().close()
        self._release()

    def _open(self) -> None:
        noted = None
        if self.path and self._claim:
            if self.path.exists():
                self._claim.hold_the_file()
                noted = read_confirmation(self.path)
            _inspect(self.path)
        self._connect("rwc")
        self._compare_with(noted)

    def _compare_with(self, noted: Confirmation | None) -> None:
        """The note of some other log that was once at this path counts for nothing."""
        self.confirmed = self.head
        if noted and noted.entry > self.head[0] and self.origin in (None, noted.origin):
            self.lost, self.lost_origin = (self.head[0] + 1, noted.entry), noted.origin
            return  # the note stays until the loss has been logged
        if noted and (self.hash_of(noted.entry) or GENESIS) == noted.hash:
            self.confirmed = (noted.entry, noted.hash)
        self._flush_failed = self.confirmed != self.head  # as it may have, for all we know
        self.confirm(self.confirmed)

    def _reopen(self) -> None:
        (number, last_hash), tail = self.head, self.tail
        with contextlib.suppress(sqlite3.Error):
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        self.connection.close()
        self._full = False
        self._connect("rw")
        # A disk that was pulled out may lack entries that were never flushed. Some were on air.
        unflushed = tail.after(self.head[0]) if self.confirmed[0] <= self.head[0] < number else None
        if unflushed and unflushed[0].digest(self.head[1]) == unflushed[0].hash:
            try:
                self._insert(unflushed, list(tail.secrets.values()))
            except NotSaved:
                self.head, self.tail = (number, last_hash), tail
                raise
        if number and self.hash_of(number) != last_hash:
            self.head, self.tail = (number, last_hash), tail
            self._damage = "it has lost its last entries"
            raise NotSaved(self._damage)

    def _connect(self, mode: str) -> None:
        address = f"{sqlite_uri(self.path.resolve())}?mode={mode}" if self.path else ":memory:"
        with contextlib.ExitStack() as opening:
            try:
                self.connection = sqlite3.connect(address, 1, check_same_thread=False, uri=True)
                opening.callback(self.connection.close)
                self._has_journal()
                self.connection.execute("PRAGMA journal_mode = WAL")
                self.connection.execute("PRAGMA synchronous = NORMAL")  # `flush` does the rest
                if self._own_checkpoints:
                    self.leave_checkpoints_to_the_caller()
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
            with self._using:
                found = list(super()._query(sql, *values))
        except DamagedLog as damage:
            if not isinstance(damage, UnreachableLog):
                self._damage = "it is damaged"
            raise
        yield from found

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
