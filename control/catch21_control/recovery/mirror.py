"""Copies committed entries, the bank and the settings to a second folder.

All of its file work is on threads of its own, so a write that hangs costs the show nothing.
"""

import contextlib
import os
import threading
import time
from collections import deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.journal.store import Journal, LogReader
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.backup import (
    BANK_NAME,
    SETTINGS_NAME,
    copy_database,
    copy_file,
    flush_folder,
)
from catch21_control.taping.entries import GENESIS, Row, Shuffle

RETRY_S = 0.5
BANK_EVERY_S = 60.0
_GATHER_S = 0.05  # lets a command reach the air before this thread wants the interpreter
_BATCH = 1000


class Mirror:
    def __init__(
        self, journal: Journal, folder: Path, bank: Path | None, settings: Path | None
    ) -> None:
        self.folder = folder
        self.trouble: str | None = None  # why entries are not getting through
        self.backup_trouble: str | None = None
        self.same_disk = False
        self.reached = (0, GENESIS)  # the last entry that is safe in the mirror
        self._journal = journal
        self._files = {BANK_NAME: bank, SETTINGS_NAME: settings}
        self._waiting = deque([(journal.head[0], time.monotonic())])  # and since when
        self._reel: Path | None = None
        self._written: dict[Path, int] = {}  # the size of each reel that `reached` rests on
        self._origin: str | None = None  # of the log that the mirror has been surveyed for
        self._bank_due_at = 0.0
        self._news, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._mirror_entries, daemon=True)
        self._thread.start()
        threading.Thread(target=self._mirror_files, daemon=True).start()

    def committed(self, rows: Sequence[Row]) -> None:
        if rows[0].kind == "start":
            self._bank_due_at = 0.0  # its stack may only just have been locked
        now = time.monotonic()
        if self._waiting and now - self._waiting[-1][1] < _GATHER_S:
            now = self._waiting.pop()[1]
        self._waiting.append((rows[-1].id, now))
        self._news.set()

    def lag(self) -> tuple[float, int]:
        """The age in seconds of the oldest entry that the mirror lacks, and how many it lacks."""
        reached = self.reached[0]
        while self._waiting and self._waiting[0][0] <= reached:
            self._waiting.popleft()
        lag_s = time.monotonic() - self._waiting[0][1] if self._waiting else 0.0
        return lag_s, max(0, self._journal.head[0] - reached)

    def stop(self, patience_s: float = 0) -> None:
        """It finishes what is committed; the caller waits no longer than `patience_s` for that."""
        self._stopped.set()
        self._news.set()
        self._thread.join(patience_s)

    def _mirror_entries(self) -> None:
        # Only at first: later on, a missing folder means that its disk has been pulled out.
        with contextlib.suppress(OSError):
            self.folder.mkdir(exist_ok=True)
        while True:
            last_round = self._stopped.is_set()
            try:
                self._catch_up()
                self.trouble = None
            except (OSError, Problem) as error:
                self._origin = self._reel = None
                cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
                self.trouble = f"The mirror {self.folder} cannot be written: {cause}."
            if last_round:
                return
            if self._news.wait(RETRY_S):
                self._stopped.wait(RETRY_S if self.trouble else _GATHER_S)
                self._news.clear()

    def _catch_up(self) -> None:
        journal, disk = self._journal, self.folder.stat().st_dev
        with contextlib.suppress(OSError):
            self.same_disk = journal.path is not None and journal.path.stat().st_dev == disk
        origin = journal.origin
        if not origin:
            return
        folder = mirror_segments.folder_for(self.folder, origin)
        if origin != self._origin or not self._as_we_left_it():
            folder.mkdir(exist_ok=True)
            self._survey(folder)
            self._origin = origin
        while self.reached[0] < journal.head[0]:
            rows, secrets = self._next_rows()
            if not rows:
                raise Problem("the log cannot be read")
            self._append(folder, rows, secrets)

    def _as_we_left_it(self) -> bool:
        """False once the disk has been swapped, or the reel in use cut short or removed."""
        with contextlib.suppress(FileNotFoundError):
            return all(reel.stat().st_size == size for reel, size in self._written.items())
        return False

    def _survey(self, folder: Path) -> None:
        """Find how much of this very log is there already: a fork's reels do not count."""
        reached, self._reel, self._written = (0, GENESIS), None, {}
        found = [
            (reel, ends)
            for reel in mirror_segments.segments_in(folder)
            if (ends := mirror_segments.ends_of(reel))
        ]
        with self._reader() as log:
            for reel, (first, last) in found:
                joins = first.follows == reached[1] or first.row.id <= reached[0]
                end = (last.row.id, last.row.hash)
                if joins and end[0] > reached[0] and log.hash_of(end[0]) == end[1]:
                    reached, self._written = end, {reel: reel.stat().st_size}
        self.reached = reached

    def _next_rows(self) -> tuple[list[Row], list[Shuffle]]:
        tail = self._journal.tail
        if (rows := tail.after(self.reached[0])) is not None:
            return rows, list(tail.secrets.values())
        with self._reader() as log:
            rows = list(islice(log.rows(after=self.reached[0]), _BATCH))
            return rows, log.secrets_of(rows)

    def _append(self, folder: Path, rows: list[Row], secrets: list[Shuffle]) -> None:
        by_commitment = {secret.commitment: secret for secret in secrets}
        follows, lines = self.reached[1], []
        for row in rows:
            shuffle = row.entry().data.shuffle if row.kind == "shuffle" else None
            secret = by_commitment.get(shuffle.commitment) if shuffle else None
            lines.append(mirror_segments.MirroredEntry(follows, row, secret).line())
            follows = row.hash
        reel = self._reel or mirror_segments.new_segment(folder, rows[0].id)
        try:
            size = append_durably(reel, b"".join(lines), new=reel != self._reel)
        except OSError:
            with contextlib.suppress(OSError):
                if not mirror_segments.ends_of(reel):  # or a full disk would gather one at each try
                    reel.unlink()
            raise
        self._reel, self._written = reel, {reel: size}
        self.reached = (rows[-1].id, rows[-1].hash)

    def _reader(self) -> LogReader:
        if not (self._journal.path and self._journal.in_place):
            raise Problem("the log cannot be read")
        return LogReader.read(self._journal.path)

    def _mirror_files(self) -> None:
        copied: dict[Path, object] = {}
        while not self._stopped.wait(RETRY_S):
            if not (origin := self._origin):
                continue
            try:
                for name, source in self._files.items():
                    out = mirror_segments.folder_for(self.folder, origin) / name
                    if source and source.exists():
                        self._mirror_file(source, out, copied)
                self.backup_trouble = None
            except (OSError, Problem) as error:
                self.backup_trouble = f"The mirror’s bank or settings are out of date: {error}"
                self._stopped.wait(10 * RETRY_S)

    def _mirror_file(self, source: Path, out: Path, copied: dict[Path, object]) -> None:
        sides = [file.stat() for file in (source, Path(f"{source}-wal")) if file.exists()]
        version = [(side.st_size, side.st_mtime_ns) for side in sides]
        there = out.exists()
        if there and copied.get(out) == version:
            return
        if out.name == SETTINGS_NAME:
            copy_file(source, out, replace=True)
        elif not there or time.monotonic() >= self._bank_due_at:
            self._bank_due_at = time.monotonic() + BANK_EVERY_S
            for abandoned in out.parent.glob(f".{out.name}.*.part*"):
                abandoned.unlink()
            copy_database(source, out, replace=True)
        else:
            return
        copied[out] = version


def append_durably(reel: Path, lines: bytes, *, new: bool) -> int:
    """Gives the reel's size. It is opened each time, so that a pulled disk is noticed."""
    with reel.open("xb" if new else "r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(mirror_segments.HEADING + lines if new else lines)
        file.flush()
        os.fsync(file.fileno())
        if new:
            flush_folder(reel.parent)
        return file.tell()
