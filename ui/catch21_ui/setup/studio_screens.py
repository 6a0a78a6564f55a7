"""Keeps the host's and the podiums' screens open, each as a process that ends with the console."""

import logging
from functools import partial
from pathlib import Path

from msgspec.structs import asdict
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from catch21_control.settings.output import ScreenSettings
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.processes.child_process import ChildProcess

_log = logging.getLogger(__name__)

IN_A_WINDOW = "window"
_AGAIN_MS = 3000


class StudioScreens(QObject):
    troubled = Signal(str)

    def __init__(self, link: EngineLink, settings_path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._link, self._settings_path = link, settings_path
        self._places: dict[str, str] = {}
        self._last_fault = ""
        self.processes: dict[str, ChildProcess] = {}

    def follow(self, screens: ScreenSettings) -> None:
        for name, place in asdict(screens).items():
            if str(place) != self._places.get(name, ""):
                self._places[name] = str(place)
                self.reopen(name)

    def reopen(self, name: str) -> None:
        self._stop(name)
        if not (place := self._places.get(name)):
            return
        process = self.processes[name] = ChildProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("CATCH21_TOKEN", self._link.token)
        process.setProcessEnvironment(environment)
        process.setStandardOutputFile(QProcess.nullDevice())
        process.ended.connect(partial(self._on_exit, name, process))
        process.start_module(
            "catch21_ui",
            "screen",
            name.removeprefix("podium"),
            f"--engine={self._link.address.http()}",
            f"--settings={self._settings_path}",
            "--windowed" if place == IN_A_WINDOW else f"--screen={place}",
            "--until-input-ends",
        )

    def reopen_all(self) -> None:
        for name in self._places:
            self.reopen(name)

    def close(self) -> None:
        for name in list(self.processes):
            self._stop(name)

    def _stop(self, name: str) -> None:
        if process := self.processes.pop(name, None):
            process.stop()
            process.deleteLater()

    def _on_exit(self, name: str, process: ChildProcess, closed_by_hand: bool) -> None:
        if closed_by_hand:
            return
        fault = f"The {name} screen stopped, and is opened again. {process.read_last_error()}"
        if fault != self._last_fault:
            self._last_fault = fault
            _log.warning("%s", fault)
            self.troubled.emit(fault)
        QTimer.singleShot(_AGAIN_MS, process, partial(self.reopen, name))
