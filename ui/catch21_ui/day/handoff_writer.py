"""Writes a game's folder for the edit suite in the background, and says how far it has got."""

import re
from contextlib import suppress
from pathlib import Path

import psutil
from PySide6.QtCore import QObject, Signal

from catch21_control.protocol.booth import BoothView, GameResult
from catch21_ui.day.report_writer import ELSEWHERE, readable_log, report_path
from catch21_ui.processes.child_process import ChildProcess


class HandoffWriter(QObject):
    said = Signal(str, str)  # a sentence, and the role of the label that shows it
    progressed = Signal(int)  # per cent of the overlay
    running_changed = Signal(bool)

    def __init__(self, settings: Path | None, parent: QObject) -> None:
        super().__init__(parent)
        self._settings, self._folder = settings, Path()
        self._process = ChildProcess(self)
        self._process.readyReadStandardOutput.connect(self._read_progress)
        self._process.ended.connect(self._ended)

    def write(self, view: BoothView, game: GameResult, *, overlay: bool) -> None:
        log = readable_log(view)
        if log is None:
            self.said.emit(ELSEWHERE, "error")
        elif not self._process.running:
            self._folder = report_path(game, "", "for the edit")
            words = ["handoff", log, "--game", game["game"], "--out", self._folder, "--progress"]
            if overlay:
                words.append("--overlay")
            if self._settings and self._settings.exists():
                words += ["--settings", self._settings]
            self.said.emit("Writing the files for the edit suite…", "dim")
            self.running_changed.emit(True)
            self._process.start_module("catch21_ui", "audit", *map(str, words))
            if overlay and self._process.waitForStarted():
                self._give_way()

    def stop(self) -> None:
        if self._process.running:
            self._process.stop()
            for unfinished in self._folder.glob("*.part"):
                with suppress(OSError):
                    unfinished.unlink()
            self.running_changed.emit(False)
            self.said.emit(f"Stopped. What was finished is in {self._folder}", "warning")

    def _give_way(self) -> None:
        """An overlay takes minutes to draw, and the next episode may be on air meanwhile."""
        with suppress(psutil.Error):
            lowest = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
            psutil.Process(self._process.processId()).nice(lowest)

    def _read_progress(self) -> None:
        if found := re.findall(r"^(\d+)%\s*$", self._process.read_output(), re.MULTILINE):
            self.progressed.emit(int(found[-1]))

    def _ended(self, ok: bool) -> None:
        trouble = self._process.read_errors()
        where = f"The edit suite’s files are in {self._folder}" if self._folder.is_dir() else ""
        role = "error" if not ok else "warning" if trouble else "good"
        self.running_changed.emit(False)
        self.said.emit("\n".join(filter(None, [where, trouble])), role)
