"""The unexpected errors that the operator has yet to dismiss, from any process on any machine."""

import html
import time

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal

from catch21_control.diagnostics import ProgramError, merged, recent_errors
from catch21_ui.connection.engine_link import EngineLink

_LOOK_MS = 500
_ADVICE = (
    "<p>Check that the game and the picture are right, and carry on. To report it, run this"
    " afterwards on that machine:<br><nobr><b>catch21 doctor --bundle report.zip</b></nobr></p>"
)


class ProgramErrors(QObject):
    """This machine's are read directly, so they show even while the engine is away."""

    changed = Signal()

    def __init__(self, link: EngineLink, parent: QObject) -> None:
        super().__init__(parent)
        self.showing: list[ProgramError] = []  # the newest last
        self._link = link
        self._dismissed: set[object] = set()
        # On a timer, never on the error itself: painting it could be what fails.
        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(self._look)
        timer.start()

    def dismiss(self) -> None:
        """All of them. One that goes on repeating stays dismissed."""
        self._dismissed.update(error.key for error in self.showing)
        self._look()

    def summary(self) -> str:
        return f"{_sentence(self.showing[-1])} After the show, run catch21 doctor."

    def tooltip(self) -> str:
        lines = [
            f"{time.strftime('%H:%M:%S', time.localtime(error.last_at))} {_sentence(error)}"
            f" ({error.where})"
            for error in reversed(self.showing)
        ]
        return "".join(f"<p>{html.escape(line)}</p>" for line in lines) + _ADVICE

    def _look(self) -> None:
        view = self._link.view
        outputs = view["parts"].get("outputs") if view else None
        relayed = msgspec.convert(outputs.get("errors", []) if outputs else [], list[ProgramError])
        known = (*self.showing, *relayed, *recent_errors())
        showing = merged(error for error in known if error.key not in self._dismissed)
        if showing != self.showing:
            self.showing = showing
            self.changed.emit()


def _sentence(error: ProgramError) -> str:
    process = error.process.replace("-", " ").capitalize().replace("Midi", "MIDI")
    repeats = f", {error.count:,} times" if error.count > 1 else ""
    return f"{process}: {error.what.rstrip('.')}{repeats}."
