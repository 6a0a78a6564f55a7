"""The logging handler. The caller only queues a record; a thread of its own waits for the disk."""

import contextlib
import logging
import os
import queue
import sys
import threading
import time
from dataclasses import dataclass
from logging.handlers import QueueHandler
from pathlib import Path

from catch21_control.diagnostics.capture import Captured, capture
from catch21_control.diagnostics.error_list import (
    ProgramError,
    read_errors,
    with_record,
    write_errors,
)
from catch21_control.diagnostics.log_files import LogFiles
from catch21_control.diagnostics.log_text import record_text

QUEUE_LIMIT = 1000
ERRORS_A_MINUTE = 3
OTHERS_A_MINUTE = 30
"""From any one line of code. The rest are counted, so a flood cannot rotate its cause away."""
_SAVE_S = 1.0


@dataclass
class _Repeats:
    minute_began: float
    written: int = 0
    left_out: int = 0
    last: Captured | None = None


class DiagnosticHandler(QueueHandler):
    def __init__(self, folder: Path, process: str) -> None:
        self._waiting: queue.SimpleQueue[tuple[Captured, int] | threading.Event | None]
        self._waiting = queue.SimpleQueue()  # unlike Queue, safe in a signal handler or __del__
        super().__init__(self._waiting)
        self.folder, self.process = folder, process
        self.errors: list[ProgramError] = []
        self._saved: list[ProgramError] = []
        self._files: LogFiles | None = None
        self._repeats: dict[tuple[str, str], _Repeats] = {}
        self._writer = threading.Thread(target=self._write_all, name="log writer", daemon=True)
        self._writer.start()

    def open_now(self) -> None:
        """Take the files before the first record, so that a crash in native code is caught too."""
        with contextlib.suppress(OSError):
            files = self._open()
            self.process = files.name
            self.errors = self._saved = read_errors(files.errors)  # a crash loop is one error
            if crash := files.last_crash():
                self._take(crash)
            files.catch_crashes()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._take(capture(record))
        except Exception:  # such as RecursionError: logging must never raise in its caller
            self.handleError(record)

    def wait(self, patience_s: float) -> None:
        """Until what has been logged so far is written."""
        written = threading.Event()
        self._waiting.put(written)
        written.wait(patience_s)

    def stop(self, patience_s: float) -> None:
        for repeats in list(self._repeats.values()):
            if repeats.last and repeats.left_out:
                self._waiting.put((repeats.last, repeats.left_out - 1))
        self._waiting.put(None)
        self._writer.join(patience_s)
        self.close()

    def _take(self, record: Captured) -> None:
        is_error, now = record.level >= logging.ERROR, time.monotonic()
        if is_error:
            self.errors = with_record(self.errors, self.process, record)
        repeats = self._repeats.setdefault(record.signature, _Repeats(now))
        if now - repeats.minute_began >= 60:
            repeats.minute_began, repeats.written = now, 0
        allowed = ERRORS_A_MINUTE if is_error else OTHERS_A_MINUTE
        if repeats.written < allowed and self._waiting.qsize() < QUEUE_LIMIT:
            self._waiting.put((record, repeats.left_out))
            repeats.written, repeats.left_out = repeats.written + 1, 0
        else:
            repeats.left_out, repeats.last = repeats.left_out + 1, record

    def _open(self) -> LogFiles:
        self._files = self._files or LogFiles(self.folder, self.process)
        return self._files

    def _write_all(self) -> None:
        while True:
            try:
                item = self._waiting.get(timeout=_SAVE_S if self.errors else None)
            except queue.Empty:
                item = threading.Event()
            self._save_errors()
            if isinstance(item, tuple):
                self._write(*item)
            elif isinstance(item, threading.Event):
                item.set()
            else:
                break
        if self._files:
            self._files.close()

    def _write(self, record: Captured, left_out: int) -> None:
        text = record_text(record, left_out)
        with contextlib.suppress(OSError):  # a full disk: the console still hears of an error
            self._open().write(text)
        # What ends a process is CRITICAL, and Python or Qt prints that itself.
        if record.level == logging.ERROR and sys.stderr:
            with contextlib.suppress(OSError, ValueError):
                os.write(2, f"{text}\n".encode(errors="backslashreplace"))

    def _save_errors(self) -> None:
        if (errors := self.errors) is not self._saved and errors:
            with contextlib.suppress(OSError):
                write_errors(self._open().errors, errors)
                self._saved = errors
