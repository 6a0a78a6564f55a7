"""What the editor's pages share: the open bank, the job runner and the message line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from catch21_questions.errors import BankError
from catch21_questions.storage.bank import Bank
from catch21_ui.bank.job_runner import JobRunner
from catch21_ui.bank.sign_off import SignOff

_WAIT_S = 0.1  # on a bank that another program is writing to: the console must not hang


class EditorContext(QObject):
    changed = Signal()
    said = Signal(str, bool)  # the sentence, and whether it is an error

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.path = path
        self.jobs = JobRunner(self)
        self.sign_off = SignOff()
        self._bank: Bank | None = None
        self._version: int | None = None

    @property
    def bank(self) -> Bank:
        """An empty bank in memory until the file exists, so that browsing does not create it."""
        if self._bank is None or (self._bank.path is None and self.path.exists()):
            self._open(self.path if self.path.exists() else None)
        assert self._bank is not None
        return self._bank

    def say(self, sentence: str) -> None:
        self.said.emit(sentence, False)

    def complain(self, error: Exception) -> None:
        self.said.emit(str(error), True)

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except BankError as error:
            self.complain(error)

    def change(self, edit: Callable[[Bank], str], *, create: bool = False) -> bool:
        """Run `edit`, and show the message that it returns. False if it was refused."""
        try:
            if create and not self.path.exists():
                self._open(self.path)
            self.say(edit(self.bank))
        except BankError as error:
            self.complain(error)
            return False
        self.changed.emit()
        return True

    def run(
        self,
        job: Callable[[], object],
        done: Callable[[Any], None],
        failed: Callable[[BankError], None] | None = None,
    ) -> None:
        with self.reading():
            self.jobs.start(job, done, failed or self.complain)

    def notice_other_writers(self) -> None:
        if self.jobs.busy and self._bank is not None:
            return  # the job may be half way through creating the bank; `changed` follows it
        with self.reading():
            version = self.bank.value("PRAGMA data_version")
            if version != self._version:
                self._version = version
                self.changed.emit()

    def close(self) -> None:
        self.jobs.stop()
        if self._bank is not None:
            self._bank.close()
        self._bank = self._version = None

    def _open(self, path: Path | None) -> None:
        bank = Bank(path, create=True, wait_s=_WAIT_S)
        if self._bank is not None:
            self._bank.close()
        self._bank, self._version = bank, None
