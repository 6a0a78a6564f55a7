"""One of our Python modules, run as a child of a window so that the window never waits for it."""

from PySide6.QtCore import QByteArray, QObject, QProcess, Signal

from catch21_control.child_python import python_command


class ChildProcess(QProcess):
    ended = Signal(bool)  # whether it succeeded; also sent if it could not be started

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.finished.connect(self._on_exit)
        self.errorOccurred.connect(self._on_failed_start)

    @property
    def running(self) -> bool:
        return self.state() != QProcess.ProcessState.NotRunning

    def start_module(self, module: str, *arguments: str) -> None:
        program, *words = python_command(module, *arguments)
        self.start(program, words)

    def stop(self) -> None:
        """Kill it and wait for it to go, without sending `ended`."""
        if self.running:
            self.blockSignals(True)
            self.kill()
            self.waitForFinished()
            self.blockSignals(False)

    def read_output(self) -> str:
        return _decoded(self.readAllStandardOutput())

    def read_errors(self) -> str:
        """Its standard error or, if that is empty because it never ran or crashed, Qt's reason."""
        text = _decoded(self.readAllStandardError())
        qt_knows_why = self.error() != QProcess.ProcessError.UnknownError
        return self.errorString() if qt_knows_why and not text else text

    def read_last_error(self) -> str:
        """The last line of `read_errors`: of a traceback, the exception."""
        return self.read_errors().rpartition("\n")[2]

    def _on_exit(self, code: int, status: QProcess.ExitStatus) -> None:
        self.ended.emit(code == 0 and status == QProcess.ExitStatus.NormalExit)

    def _on_failed_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.ended.emit(False)


def _decoded(output: QByteArray) -> str:
    return bytes(output.data()).decode(errors="replace").strip()
