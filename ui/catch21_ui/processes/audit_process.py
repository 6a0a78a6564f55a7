"""Runs a slow `catch21 audit` action in its own process, so that a live console never waits."""

from PySide6.QtCore import QObject, Signal

from catch21_ui.processes.child_process import ChildProcess


class AuditProcess(QObject):
    done = Signal(bool, str)  # whether it succeeded, and what it printed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = ChildProcess(self)
        self._process.ended.connect(self._on_exit)

    @property
    def running(self) -> bool:
        return self._process.running

    def start(self, *words: str) -> None:
        self.stop()
        self._process.start_module("catch21_ui", "audit", *words)

    def stop(self) -> None:
        self._process.stop()

    def _on_exit(self, ok: bool) -> None:
        self.done.emit(ok, self._process.read_output() if ok else self._process.read_errors())
