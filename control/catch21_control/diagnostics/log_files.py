"""One process's files in the logs folder. A lock keeps two processes from rotating one log."""

import contextlib
import faulthandler
import logging
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from catch21_control.diagnostics.capture import Captured, Place, Raised, Text
from catch21_control.diagnostics.error_list import SUFFIX

LIMIT_BYTES = 1_000_000
OLDER_FILES = 3
_MOST_NAMESAKES = 64
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (\S+)')
_CAUSE = re.compile(r"(?:Fatal Python error|Windows fatal exception): ([\w -]+)")


class LogFiles:
    """Takes `NAME.log`, or `NAME-2.log` while another process has that. Raises `OSError`."""

    def __init__(self, folder: Path, name: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.name, self._lock = _claim(folder, name)
        self.errors = folder / f"{self.name}{SUFFIX}"
        self._log = _Rotating(folder / f"{self.name}.log")
        self._crash_path = folder / f"{self.name}.crash"
        self._crash: IO[bytes] | None = None

    def write(self, text: str) -> None:
        self._log.append(text)

    def last_crash(self) -> Captured | None:
        """What `catch_crashes` left, if the last process of this name died in native code."""
        with contextlib.suppress(OSError):
            if dump := self._crash_path.read_text("ascii", "replace"):
                return crash_record(dump, self._crash_path.stat().st_mtime)
        return None

    def catch_crashes(self) -> None:
        if not faulthandler.is_enabled():  # whoever enabled it wants the dump elsewhere
            self._crash = self._crash_path.open("wb")
            faulthandler.enable(self._crash)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            if self._crash:
                faulthandler.disable()
                self._crash.close()
                self._crash_path.unlink()  # Windows also dumps exceptions that were handled
        self._lock.release()


def crash_record(dump: str, at: float) -> Captured:
    """From faulthandler's text, which lists each thread's calls, innermost first."""
    cause = found[1] if (found := _CAUSE.search(dump)) else "unknown"
    thread = dump.partition("Current thread")[2].partition("\n\n")[0] or dump
    stack = tuple(
        Place(_module(file), int(line), function, file)
        for file, line, function in reversed(_FRAME.findall(thread))
    )
    sentence = "The process crashed"
    raised = Raised("Crash", Text(dump, cause), stack)
    here = Place(__name__, 0, "", "")
    return Captured(at, logging.CRITICAL, here, Text(sentence, sentence), (raised,))


def _module(file: str) -> str:
    ours = re.search(r".*[/\\](catch21_\w+[/\\].*)\.py$", file)
    return re.sub(r"\W", ".", ours[1] if ours else Path(file).stem).strip(".") or "?"


def _claim(folder: Path, name: str) -> tuple[str, FileLock]:
    for number in range(1, _MOST_NAMESAKES + 1):
        free = name if number == 1 else f"{name}-{number}"
        lock = FileLock(folder / f"{free}.lock", thread_local=False)
        with contextlib.suppress(Timeout):
            lock.acquire(blocking=False)
            return free, lock
    raise OSError(f"{_MOST_NAMESAKES} processes are already logging as {name}")


class _Rotating(RotatingFileHandler):
    """Open only while it writes, so the folder may be cleared at any time."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", LIMIT_BYTES, OLDER_FILES, "utf-8", True, "backslashreplace")

    def append(self, text: str) -> None:
        path = Path(self.baseFilename)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with contextlib.suppress(OSError):  # Windows cannot rename a file that is being read
            if path.stat().st_size + len(text) > self.maxBytes:
                self.doRollover()
        # The handler's own stream stays shut: at exit, `logging` would wait on it for a hung disk.
        with self._open() as file:
            file.write(f"{text}\n")
