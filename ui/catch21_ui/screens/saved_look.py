"""Follows the settings file, and the theme and pictures that it names, as they are saved."""

from pathlib import Path

from msgspec.structs import astuple
from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from catch21_control.errors import Problem
from catch21_control.settings import load_settings
from catch21_control.settings.output import OutputSettings, SoundSettings
from catch21_graphics.outputs.browser.picture_stream import Look
from catch21_graphics.paint import lettering
from catch21_graphics.paint.sprites import store_for
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.theme import load_theme

CHECK_MS = 1000


class SavedLook(QObject):
    """A file that cannot be used leaves the last look in place, and a sentence in `fault`."""

    look_changed = Signal(object)
    sound_changed = Signal()
    output_changed = Signal()  # any key of `[output]`

    def __init__(self, settings: Path | None, *, polls: bool = True) -> None:
        """Without `polls` it waits to be told by the system, so a stalled disk holds up nothing."""
        super().__init__()
        self.look, self.sound, self.fault = Look(load_theme()), SoundSettings(), ""
        self.output = OutputSettings()
        self._settings = settings
        self._theme_file = ""
        self._read_at: object = None
        self._pictures_read_at = self._picture_stamps()
        self._timer = QTimer(self, interval=CHECK_MS)
        self._timer.timeout.connect(self.check)
        if polls:
            self._timer.start()
        elif settings:  # its folder, since saving replaces the file
            self._watcher = QFileSystemWatcher([str(settings.absolute().parent)], self)
            self._watcher.directoryChanged.connect(self.check)
        self.check()

    def sound_kit(self) -> SoundKit:
        files = self.sound.desk_options(self._settings)["files"]
        return SoundKit(files, self.sound.volume, self.sound.music_volume)

    def check(self) -> None:
        stamps = (_stamp(self._settings), _stamp(self._theme_file), self._picture_stamps())
        if stamps == self._read_at and not self.fault:
            return
        self._read_at = stamps
        try:
            self._read()
            self.fault = ""
        except Problem as problem:
            self.fault = str(problem)

    def _read(self) -> None:
        settings = load_settings(self._settings)
        if settings.sound != self.sound:
            self.sound = settings.sound
            self.sound_changed.emit()
        output = settings.output
        self._theme_file = output.theme_source(self._settings)
        theme = load_theme(self._theme_file, output.logo_file(self._settings))
        for font in astuple(theme.fonts):
            lettering.face(font)  # refuses a damaged one
        was = self.look, self._pictures_read_at
        old_output, self.output = self.output, output
        self.look = Look(theme, output.layout, output.rate_name)
        self._pictures_read_at = self._picture_stamps()
        if self._pictures_read_at != was[1]:
            store_for.cache_clear()  # a new logo under the old name makes an equal theme
        if (self.look, self._pictures_read_at) != was:
            self.look_changed.emit(self.look)
        if output != old_output:
            self.output_changed.emit()

    def _picture_stamps(self) -> object:
        return _stamp(self.look.theme.logo.image), _stamp(self.look.theme.card_back.image)


def _stamp(file: Path | str | None) -> tuple[int, int] | None:
    try:
        status = Path(file).stat() if file else None
    except (OSError, ValueError):
        return None
    return status and (status.st_mtime_ns, status.st_size)
