"""One writer for each log. The system frees the lock when its process dies."""

import contextlib
import os
import struct
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from catch21_control.errors import Problem

_SQLITES_READERS = (0x40000002, 510)  # the bytes that a reader locks
_OUR_BYTE = 1 << 40
_FAIL_IMMEDIATELY, _EXCLUSIVE, _LOCK_VIOLATION = 1, 2, 33  # of Windows' LockFileEx


class WriterLock:
    def __init__(self, log: Path) -> None:
        self._log, real = log, Path(os.path.realpath(log))
        self._file: int | None = None
        if real.exists() and not real.is_file():
            what = "a folder, not a file" if real.is_dir() else "not a file"
            raise Problem(f"The log {log} is {what}.")
        try:
            self._lock = FileLock(f"{real}.lock", thread_local=False)
            self._lock.acquire(timeout=0.5)
        except Timeout:
            raise self._taken() from None
        except OSError as error:
            raise Problem(
                f"The log {log} cannot be opened for writing: {error.strerror}."
            ) from None

    def hold_the_file(self) -> None:
        """Lock the log itself too: a hard link, a rename or a deletion defeats a lock file."""
        if sys.platform not in ("linux", "win32") or self._file is not None:
            return
        with contextlib.suppress(OSError):
            self._file = os.open(self._log, os.O_RDWR)
            try:
                _lock(self._file, _OUR_BYTE, 1, shared=False)
            except BlockingIOError:
                raise self._taken() from None

    def freeze(self) -> None:
        """Take a reader's lock, so that SQLite does not write to a damaged file as it closes."""
        if self._file is not None:
            with contextlib.suppress(OSError):
                _lock(self._file, *_SQLITES_READERS, shared=True)

    def close(self) -> None:
        """Only after SQLite has closed the log: closing any handle on it drops SQLite's locks."""
        if self._file is not None:
            os.close(self._file)
            self._file = None
        self._lock.release()

    def _taken(self) -> Problem:
        return Problem(f"Another engine is already running on the log {self._log}.")


def _lock(file: int, start: int, length: int, *, shared: bool) -> None:
    """Raises `BlockingIOError` if someone else has those bytes."""
    if sys.platform == "linux":
        import fcntl

        # Unlike an ordinary lock, this kind survives SQLite unlocking the whole file.
        kind = fcntl.F_RDLCK if shared else fcntl.F_WRLCK
        region = struct.pack("hhqqi4x", kind, os.SEEK_SET, start, length, 0)
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, region)
    elif sys.platform == "win32":
        import ctypes
        import msvcrt

        # `msvcrt.locking` has no shared kind.
        flags = _FAIL_IMMEDIATELY if shared else _FAIL_IMMEDIATELY | _EXCLUSIVE
        overlapped = ctypes.create_string_buffer(struct.pack("PPQP", 0, 0, start, 0))
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file))
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not kernel.LockFileEx(handle, flags, 0, length, 0, overlapped):
            error = ctypes.get_last_error()
            raise BlockingIOError() if error == _LOCK_VIOLATION else ctypes.WinError(error)
