"""This computer's settings file, read and written on a thread so that the console never waits."""

import hashlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal

from catch21_control.errors import Problem
from catch21_control.settings import Settings, load_settings, save_settings
from catch21_graphics.pictures import picture_fault
from catch21_graphics.theme import Theme, load_theme
from catch21_ui.processes.starting_theme import starting_theme


class SettingsFile(QObject):
    read = Signal(object, object)  # the Settings and their Theme, after each reading or change
    saved = Signal()
    failed = Signal(str)
    _finished = Signal(object, bool)

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.path = path
        self.pending = 0
        self._thread = ThreadPoolExecutor(1, "settings")
        self._finished.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def load(self) -> None:
        self._run(lambda: self._with_theme(load_settings(self.path)), saving=False)

    def save(self, table: str, values: Mapping[str, Any]) -> None:
        self._run(partial(self._save, table, values), saving=True)

    def save_logo(self, picture: Path) -> None:
        """It is copied beside the settings, so that it stays when a USB stick goes."""
        self._run(lambda: self._save("output", {"logo": self._kept(picture)}), saving=True)

    def _save(self, table: str, values: Mapping[str, Any]) -> tuple[Settings, Theme]:
        if table == "output":  # a theme that cannot be used is never saved
            output = replace(load_settings(self.path).output, **values)
            load_theme(output.theme_source(self.path), output.logo_file(self.path))
        return self._with_theme(save_settings(self.path, table, values))

    def _with_theme(self, settings: Settings) -> tuple[Settings, Theme]:
        return settings, starting_theme(settings.output, self.path)

    def _kept(self, picture: Path) -> str:
        if fault := picture_fault(str(picture)):
            raise Problem(fault)
        try:
            content = picture.read_bytes()
            name = f"logos/{hashlib.sha256(content).hexdigest()[:8]}/{picture.name}"
            copy = self.path.parent / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        except OSError as error:
            raise Problem(f"The logo could not be copied: {error.strerror}.") from None
        return name

    def _run(self, job: Callable[[], tuple[Settings, Theme]], *, saving: bool) -> None:
        def hand_back(result: Future[tuple[Settings, Theme]]) -> None:
            with suppress(RuntimeError):  # the console has closed meanwhile
                self._finished.emit(result, saving)

        self.pending += 1
        self._thread.submit(job).add_done_callback(hand_back)

    def _take(self, result: Future[tuple[Settings, Theme]], saving: bool) -> None:
        self.pending -= 1
        try:
            settings, theme = result.result()
        except Problem as problem:
            self.failed.emit(str(problem))
            return
        self.read.emit(settings, theme)
        if saving:
            self.saved.emit()
