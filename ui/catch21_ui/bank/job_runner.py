"""Runs one long job at a time in the worker process."""

import base64
import pickle
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from catch21_questions.errors import BankError
from catch21_ui.processes.child_process import ChildProcess


class JobRunner(QObject):
    progressed = Signal(object)  # a worker.JobProgress
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = ChildProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.ended.connect(self._on_exit)
        self._handlers: dict[str, Callable[[Any], None]] = {}
        self._outcome: tuple[str, Any] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._handlers)

    def start(
        self,
        job: Callable[[], object],
        done: Callable[[Any], None],
        failed: Callable[[BankError], None],
    ) -> None:
        """`job` must pickle, as a `partial` of a module's function does."""
        if self.busy:
            raise BankError("Wait for the job that is running, or stop it.")
        self._handlers, self._outcome = {"done": done, "failed": failed}, None
        self.busy_changed.emit(True)
        self._process.start_module(f"{__package__}.worker")
        self._process.write(pickle.dumps(job))
        self._process.closeWriteChannel()

    def stop(self) -> None:
        """Whatever the job had not committed is rolled back."""
        if self.busy:
            self._outcome = self._outcome or ("failed", BankError("Stopped."))
            self._process.kill()
            self._process.waitForFinished(2000)

    def _read(self) -> None:
        while self._process.canReadLine():
            kind, value = pickle.loads(base64.b64decode(self._process.readLine().data()))
            if kind == "progress":
                self.progressed.emit(value)
            else:
                self._outcome = kind, value

    def _on_exit(self) -> None:
        self._read()
        cause = self._process.read_last_error() or self._process.errorString()
        kind, value = self._outcome or ("failed", BankError(f"The job broke off: {cause}"))
        handlers, self._handlers = self._handlers, {}
        self.busy_changed.emit(False)
        if handlers:
            handlers[kind](value)
