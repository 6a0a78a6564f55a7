"""Notices what happens to an open log behind SQLite's back.

SQLite writes on without complaint to a file that has been deleted or replaced.
"""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

WAL_GONE = "its -wal file has been removed"


class _Look(NamedTuple):
    identity: tuple[int, int]
    contents: tuple[int, int]
    writable: bool


class FileWatch:
    def __init__(self, log: Path) -> None:
        self._files = (log, Path(f"{log}-wal"))
        self._seen = [_look(file) for file in self._files]

    def trouble(self) -> str | None:
        """Why a commit made now would not be safe."""
        log, wal = map(_look, self._files)
        if not log:
            return "it has been deleted, or its disk is gone"
        if not _same(log, self._seen[0]):
            return "another file has taken its place"
        if not log.writable or (wal and not wal.writable):
            return "it is read-only"
        if self._seen[1] and not _same(wal, self._seen[1]):
            return WAL_GONE
        return None

    @property
    def in_place(self) -> bool:
        """Whether its path still leads to the files that were opened."""
        return all(map(_same, map(_look, self._files), self._seen))

    @property
    def remounted(self) -> bool:
        """Whether neither file is the one that was opened, as after plugging a disk back in."""
        log, wal = map(_look, self._files)
        return bool(log) and not _same(log, self._seen[0]) and not _same(wal, self._seen[1])

    @property
    def touched(self) -> bool:
        """Whether someone else has written to it since `note`."""
        pairs = zip(map(_look, self._files), self._seen, strict=True)
        return any(now and seen and now.contents != seen.contents for now, seen in pairs)

    def note(self) -> None:
        """After each write of our own."""
        for index, now in enumerate(map(_look, self._files)):
            if _same(now, self._seen[index]) or not self._seen[index]:
                self._seen[index] = now

    def clear_away(self) -> None:
        """Once the log is safe elsewhere: its -wal would corrupt a file put in its place."""
        log, wal = map(_look, self._files)
        if _same(wal, self._seen[1]) and not _same(log, self._seen[0]):
            with contextlib.suppress(OSError):
                self._files[1].unlink()
                Path(f"{self._files[0]}-shm").unlink()


def _look(file: Path) -> _Look | None:
    try:
        found = file.stat()
    except OSError:
        return None
    writable = bool(found.st_mode & 0o222) and os.access(file, os.W_OK)
    return _Look((found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns), writable)


def _same(one: _Look | None, other: _Look | None) -> bool:
    return one is not None and other is not None and one.identity == other.identity
