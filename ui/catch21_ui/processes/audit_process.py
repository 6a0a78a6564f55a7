"""Runs a slow `catch21 audit` action in its own process, so that a live console never waits."""

import sys

from PySide6.QtCore import QObject, QProcess, Signal


class AuditProcess(QObject):
    done = Signal(bool, str)  # whether it succeeded, and what it said

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._failed)

    @property
    def running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, *words: str) -> None:
        self.stop()
        self._process.start(sys.executable, ["-m", "catch21_ui", "audit", *words])

    def stop(self) -> None:
        if self.running:
            self._process.blockSignals(True)
            self._process.kill()
            self._process.waitForFinished()
            self._process.blockSignals(False)

    def _finished(self, code: int, status: QProcess.ExitStatus) -> None:
        process = self._process
        ok = code == 0 and status == QProcess.ExitStatus.NormalExit
        said = process.readAllStandardOutput() if ok else process.readAllStandardError()
        self.done.emit(ok, bytes(said.data()).decode(errors="replace").strip())

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.done.emit(False, self._process.errorString())
