"""Simulated contestants for the empty seats of a rehearsal."""

from PySide6.QtCore import QObject, Signal

from catch21_control.protocol.booth import BoothView
from catch21_ui.connection.address import EngineAddress
from catch21_ui.day.game_starter import under_way
from catch21_ui.day.running_order import StandIns
from catch21_ui.processes.child_process import ChildProcess


class StandInCast(QObject):
    """Plays over OSC for as long as its rehearsal is under way.

    It has a process of its own: a thread would slow the console's keys, and could run the
    garbage collector, which must not destroy Qt objects outside their own thread.
    """

    failed = Signal(str)

    def __init__(self, address: EngineAddress, parent: QObject) -> None:
        super().__init__(parent)
        self._address = address
        self._playing: StandIns | None = None
        self._process = ChildProcess(self)
        self._process.ended.connect(self._on_exit)

    def follow(self, view: BoothView, booked: StandIns | None) -> None:
        rehearsing = view["mode"] == "rehearsal" and under_way(view)
        wanted = booked if booked and rehearsing and booked.game == view["game"] else None
        if wanted == self._playing:
            return
        self.stop()
        if wanted:
            self._playing = wanted
            port = view["parts"]["hardware"]["osc"]["port"]
            words = map(str, (self._address.http(), port, *wanted.seats))
            self._process.start_module(f"{__package__}.stand_in_process", *words)

    def stop(self) -> None:
        self._playing = None
        self._process.stop()

    def _on_exit(self, ok: bool) -> None:
        if not ok:
            why = self._process.read_last_error()
            self.failed.emit(f"The simulated contestants have stopped. {why}")
