"""Writes a game's report in the background, so that the console never waits for it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from catch21_control.home import home
from catch21_control.protocol.booth import BoothView, GameResult
from catch21_ui.processes.audit_process import AuditProcess

ELSEWHERE = "The log is on the engine’s machine: write the report there."

Paper = Literal["report", "forms", "payouts"]
"""Each is an action of `catch21 audit`."""

_CALLED: dict[Paper, str] = {
    "report": "report",
    "forms": "file of winners’ forms",
    "payouts": "payouts sheet",
}


def readable_log(view: BoothView) -> Path | None:
    """The engine's log, unless it is on another machine."""
    path = Path(view["log_path"]) if view["log_path"] else None
    return path if path and path.is_file() else None


def report_path(view: GameResult, ending: str, what: str = "") -> Path:
    """A later report never replaces an earlier one, which somebody may have signed."""
    episode = f"episode {view['episode'][:40]}" if view["episode"] else ""
    stem = "-".join(re.findall(r"\w+", f"{episode} game {view['game']} {view['mode']} {what}"))
    path, copy = home() / "reports" / f"{stem}{ending}", 1
    while path.exists():
        copy += 1
        path = path.with_name(f"{stem}-{copy}{ending}")
    return path


class ReportWriter(QObject):
    said = Signal(str, str)  # a sentence, and the role of the label that shows it

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._out, self._called = Path(), ""
        self._audit = AuditProcess(self)
        self._audit.done.connect(self._written)

    def write(
        self, view: BoothView, ending: str, game: GameResult | None = None, paper: Paper = "report"
    ) -> None:
        """Of `game`, or else of the view's own."""
        log, game = readable_log(view), game or view
        if log is None:
            self.said.emit(ELSEWHERE, "error")
        elif not self._audit.running:
            self._called = _CALLED[paper]
            self._out = report_path(game, ending, "" if paper == "report" else paper)
            with suppress(OSError):  # the audit process will say why it cannot write there
                self._out.parent.mkdir(parents=True, exist_ok=True)
            self.said.emit(f"Writing the {self._called}…", "dim")
            self._audit.start(*map(str, (paper, log, "--game", game["game"], "--out", self._out)))

    def stop(self) -> None:
        self._audit.stop()

    def _written(self, ok: bool, error: str) -> None:
        """A log that fails verification still gets its report, under a warning."""
        written = self._out.is_file()
        parts = [f"The {self._called} is in {self._out}" if written else "", "" if ok else error]
        self.said.emit("\n".join(filter(None, parts)), "good" if ok else "error")
        if written and QGuiApplication.platformName() != "offscreen":
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._out))
