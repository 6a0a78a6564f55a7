"""Copies committed entries, the bank and the settings to a second folder.

All of its file work is on threads of its own, so a write that hangs cannot delay the show.
"""

import contextlib
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from catch21_control.disk import flush_to_disk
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
from catch21_control.recovery.mirror_place import MirrorPlace
from catch21_control.recovery.other_writers import Divergence, OtherWriters, mark_alive
from catch21_control.taping.entries import GENESIS, Row, Shuffle

_log = logging.getLogger(__name__)

RETRY_S = 0.5
BANK_EVERY_S = 60.0
_GATHER_S = 0.05  # the wait after a commit, so that this thread does not compete with publishing it
_BATCH = 1000
_DIVERGENCE_KEPT_S = 60.0


class Mirror:
    def __init__(
        self, journal: Journal, folder: Path, bank: Path | None, settings: Path | None
    ) -> None:
        self.folder = folder
        self.trouble: str | None = None  # why entries are not getting through
        self.backup_trouble: str | None = None
        self.same_disk = False
        self.reached = (0, GENESIS)  # the last entry that is safe in the mirror
        self.divergence: Divergence | None = None  # for a minute after it was last seen
        self._diverged_at = 0.0
        self._place = MirrorPlace(folder)
        self._others: OtherWriters | None = None
        self._journal = journal
        self._files = {BANK_NAME: bank, SETTINGS_NAME: settings}
        self._unmirrored = deque(
            [(journal.confirmed[0], time.monotonic())]
        )  # entry id, commit time
        self._segment: Path | None = None
        self._written: dict[Path, int] = {}  # the size of each segment that `reached` rests on
        self._origin: str | None = None  # of the log that `reached` was found for
        self._bank_due_at = 0.0
        self._wake, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._mirror_entries, daemon=True)
        self._thread.start()
        threading.Thread(target=self._mirror_files, daemon=True).start()

    def committed(self, rows: Sequence[Row]) -> None:
        if rows[0].kind == "start":
            self._bank_due_at = 0.0  # copy it now: the game's stack may have just been locked
        now = time.monotonic()
        if self._unmirrored and now - self._unmirrored[-1][1] < _GATHER_S:
            now = self._unmirrored.pop()[1]
        self._unmirrored.append((rows[-1].id, now))
        self._wake.set()

    def lag(self) -> tuple[float, int]:
        """The age in seconds of the oldest entry that the mirror lacks, and how many it lacks."""
        reached = self.reached[0]
        while self._unmirrored and self._unmirrored[0][0] <= reached:
            self._unmirrored.popleft()
        lag_s = time.monotonic() - self._unmirrored[0][1] if self._unmirrored else 0.0
        return lag_s, max(0, self._journal.confirmed[0] - reached)

    def stop(self, patience_s: float = 0) -> None:
        """Mirror what is already committed, then stop. Waits at most `patience_s` for that."""
        self._stopped.set()
        self._wake.set()
        self._thread.join(patience_s)

    def _mirror_entries(self) -> None:
        while True:
            stopping = self._stopped.is_set()
            try:
                self._catch_up()
                self.trouble = None
            except (OSError, Problem) as error:
                if not self.trouble:
                    _log.info("The mirror cannot be written", exc_info=True)
                self._origin = self._segment = None
                cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
                self.trouble = f"The mirror {self.folder} cannot be written: {cause}."
            if stopping:
                return
            if self._wake.wait(RETRY_S):
                self._stopped.wait(RETRY_S if self.trouble else _GATHER_S)
                self._wake.clear()

    def _catch_up(self) -> None:
        journal, log_disk = self._journal, None
        with contextlib.suppress(OSError):
            log_disk = journal.path.stat().st_dev if journal.path else None
        self.same_disk = self._place.ensure(log_disk) == log_disk
        origin = journal.origin
        if not origin:
            return
        folder = mirror_segments.folder_for(self.folder, origin)
        if origin != self._origin or not self._segments_unchanged():
            folder.mkdir(exist_ok=True)
            self._find_reached(folder)
            self._origin, self._others = origin, OtherWriters(folder, self._reader)
        mark_alive(folder)
        while self.reached[0] < journal.confirmed[0]:
            rows, secrets = self._next_rows()
            if not rows:
                raise Problem("the log cannot be read")
            self._append(folder, rows, secrets)
        self._look_for_others()

    def _look_for_others(self) -> None:
        now = time.monotonic()
        with contextlib.suppress(OSError, Problem):  # a log that cannot be read has its own alarm
            if self._others and (found := self._others.look(own=self._segment)):
                self.divergence, self._diverged_at = found, now
        if now - self._diverged_at > _DIVERGENCE_KEPT_S:
            self.divergence = None

    def _segments_unchanged(self) -> bool:
        """False once the disk has been swapped, or the segment in use cut short or removed."""
        with contextlib.suppress(FileNotFoundError):
            return all(segment.stat().st_size == size for segment, size in self._written.items())
        return False

    def _find_reached(self, folder: Path) -> None:
        """Find how much of this log is already mirrored. Segments of a fork do not count."""
        reached, self._segment, self._written = (0, GENESIS), None, {}
        found = [
            (segment, ends)
            for segment in mirror_segments.segments_in(folder)
            if (ends := mirror_segments.ends_of(segment))
        ]
        with self._reader() as log:
            for segment, (first, last) in found:
                joins = first.follows == reached[1] or first.row.id <= reached[0]
                end = (last.row.id, last.row.hash)
                if joins and end[0] > reached[0] and log.hash_of(end[0]) == end[1]:
                    reached, self._written = end, {segment: segment.stat().st_size}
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
        segment = self._segment or mirror_segments.new_segment(folder, rows[0].id)
        try:
            size = append_durably(segment, b"".join(lines), new=segment != self._segment)
        except OSError:
            with contextlib.suppress(OSError):
                if not mirror_segments.ends_of(segment):  # or each retry on a full disk leaves one
                    segment.unlink()
            raise
        self._segment, self._written = segment, {segment: size}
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
    """Append to a segment and return its size. It is reopened, to notice an unplugged disk."""
    with reel.open("xb" if new else "r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(mirror_segments.HEADING + lines if new else lines)
        file.flush()
        flush_to_disk(file.fileno())
        if new:
            flush_folder(reel.parent)
        return file.tell()
