"""Starts a game from the console, after whatever has to be confirmed or cleared away."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from catch21_control.protocol.booth import GameResult
from catch21_ui.connection.engine_link import CommandReply, EngineLink
from catch21_ui.widgets.style import ConfirmStrip


def under_way(view: GameResult | None) -> bool:
    return view is not None and view["game"] is not None and view["seal"] is None


class GameStarter(QObject):
    started = Signal()  # the link's view is of the new game
    failed = Signal(str)

    def __init__(self, link: EngineLink, confirm: ConfirmStrip, parent: QObject) -> None:
        super().__init__(parent)
        self._link, self._confirm = link, confirm
        self._sent = self._accepted = False
        link.settled.connect(self._announce)

    def start(self, command: str, doubts: Sequence[str] = ()) -> None:
        view = self._link.view
        if self._sent or self._accepted:
            return
        if view is None or not self._link.is_connected:
            self.failed.emit("The engine is not connected.")
            return
        if under_way(view) and view["mode"] == "show":
            self.failed.emit("A show is under way: finish it, or abandon it, on the Live page.")
            return
        commands = [command]
        if under_way(view):
            game = "rehearsal" if view["mode"] == "rehearsal" else "game"
            doubts = [f"The {game} under way will be abandoned.", *doubts]
            commands.insert(0, "abandon to start a clean game")
        if doubts:
            revision = view["revision"]
            self._confirm.ask(" ".join(doubts), lambda: self._send(commands, revision), "Start")
        else:
            self._send(commands, view["revision"])

    def _send(self, commands: list[str], revision: int) -> None:
        def answered(reply: CommandReply) -> None:
            self._sent = False
            if not reply.ok:
                self.failed.emit(reply.error or "")
            elif commands[1:]:
                self._send(commands[1:], revision)
            else:
                self._accepted = True

        self._sent = True
        self._link.send(commands[0], answered, revision=revision)

    def _announce(self) -> None:
        if self._accepted:
            self._accepted = False
            self.started.emit()
