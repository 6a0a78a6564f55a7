"""Simulated contestants for the empty seats of a rehearsal."""

import sys
from typing import cast

from PySide6.QtCore import QObject, QProcess, Signal

from catch21_control.protocol.hardware import HardwareView
from catch21_control.views.booth import BoothView
from catch21_ui.cli.options import EngineAddress
from catch21_ui.day.game_starter import under_way
from catch21_ui.day.running_order import StandIns

_PLAYERS = ("-P", "-m", f"{__package__}.stand_in_process")


class StandInCast(QObject):
    """Plays over OSC for as long as its rehearsal is under way.

    It has a process of its own: a thread would slow the console's keys, and could collect the
    window's Qt objects from under it.
    """

    failed = Signal(str)

    def __init__(self, address: EngineAddress, parent: QObject) -> None:
        super().__init__(parent)
        self._address = address
        self._playing: StandIns | None = None
        self._process = QProcess(self)
        self._process.finished.connect(self._finished)

    def follow(self, view: BoothView, booked: StandIns | None) -> None:
        rehearsing = view["mode"] == "rehearsal" and under_way(view)
        wanted = booked if booked and rehearsing and booked.game == view["game"] else None
        if wanted == self._playing:
            return
        self.stop()
        if wanted:
            self._playing = wanted
            port = cast(HardwareView, view["parts"]["hardware"])["osc"]["port"]
            words = map(str, (self._address.http(), port, *wanted.seats))
            self._process.start(sys.executable, [*_PLAYERS, *words])

    def stop(self) -> None:
        self._playing = None
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished()

    def _finished(self, code: int) -> None:
        said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
        if code and self._playing:
            why = said.strip().rpartition("\n")[2]
            self.failed.emit(f"The simulated contestants have stopped. {why}")
