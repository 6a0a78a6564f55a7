"""The picture, its look, the sound and the studio's screens. Each choice is saved as it is made."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.outputs import OutputStatusView
from catch21_control.settings import Settings
from catch21_control.settings.output import LIVE_RATES
from catch21_graphics.theme import Theme, theme_names
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.processes.child_process import ChildProcess
from catch21_ui.setup.controls import HOLD_FIRST, Choice, form, is_live, tab_button
from catch21_ui.setup.monitors import NO_WINDOW, clash, monitor_choices
from catch21_ui.setup.settings_file import SettingsFile
from catch21_ui.setup.studio_screens import IN_A_WINDOW, StudioScreens
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label, Panel

_SCREENS = {"host": "Host", "podium1": "Podium 1", "podium2": "Podium 2", "podium3": "Podium 3"}
_LEVELS = {f"{tenths / 10:g}": f"{tenths * 10}%" for tenths in range(10, -1, -1)}
_SIZES = {"": "The monitor’s own", "720p": "720p", "1080p": "1080p", "4K": "4K"}
_LAYOUTS = {"full": "Full: the whole set", "overlay": "Overlay: clear for the cameras"}
_CHROMAS = {"none": "None", "green": "Green", "blue": "Blue"}
_FILLS = {"premultiplied": "Premultiplied", "straight": "Straight"}
_SOUND_LINE = "Sound: "
_REPORTS = 3


class OutputTab(QWidget):
    def __init__(
        self,
        link: EngineLink,
        file: SettingsFile,
        studio_screens: StudioScreens,
        warn: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._file, self._warn = file, warn
        self._settings = Settings()
        self._sound_devices: list[str] = []
        self.screen_choice, self.key_screen = Choice("Programme on"), Choice("Key on")
        self.fill, self.chroma = Choice("Fill"), Choice("Chroma colour")
        self.rate, self.size_choice = Choice("Frame rate"), Choice("Size")
        self.ndi = QLineEdit(placeholderText="Off", maxLength=60)
        self.ndi.setAccessibleName("NDI name")
        self.layout_choice, self.theme = Choice("Layout"), Choice("Theme")
        self.logo = Choice("Logo")
        self.device, self.volume = Choice("Sound device"), Choice("Volume")
        self.music = Choice("Music")
        self.screens = {name: Choice(title) for name, title in _SCREENS.items()}
        self.test = Button("Test the sound", partial(link.send, "test-sound"), key="Ctrl+T")
        self.reopen = tab_button("Open them again", studio_screens.reopen_all)
        self.health, self.note = Label(role="dim", wrap=True), Label(role="dim")
        self.sound_health = Label(role="dim", wrap=True)
        self._lister = ChildProcess(self)  # a sound driver may hang or crash, so not in the console
        self._lister.ended.connect(self._take_devices)
        self._lay_out()
        self._wire()

    def show_view(self, view: BoothView) -> None:
        live = is_live(view)
        for panel in self.findChildren(Panel):
            panel.setEnabled(not live)
        self.note.say(*((HOLD_FIRST, "warning") if live else (_saved_in(self._file.path), "dim")))
        outputs = view["parts"].get("outputs", {}).get("graphics", [])
        _report(self.health, [each["screen"] for each in outputs], "No output is running.")
        _report(self.sound_health, [each["sound"] for each in outputs], "")
        if not self._file.pending:
            self._show_places()  # a monitor may have been plugged in

    def showEvent(self, event: QShowEvent) -> None:
        self._file.load()
        if not self._lister.running:
            self._lister.start_module("catch21_ui", "graphics", "--list")

    def stop(self) -> None:
        self._lister.stop()

    def choose_theme(self, path: str) -> None:
        self._change("output", theme=path)

    def _lay_out(self) -> None:
        picture, look, sound = Panel("Output"), Panel("Look"), Panel("Sound")
        screens = Panel("Studio screens")
        keying = (self.key_screen, self.fill, self.chroma, self.ndi)
        picture.body.addLayout(form(self.screen_choice, self.size_choice, self.rate, *keying))
        picture.body.addWidget(self.health)
        look.body.addLayout(form(self.layout_choice, self.theme, self.logo))
        pick_theme = partial(self._pick, "Themes (*.toml)", self.choose_theme)
        pictures = "Pictures (*.png *.jpg *.jpeg *.webp)"
        pick_logo = partial(self._pick, pictures, lambda path: self._file.save_logo(Path(path)))
        files = tab_button("A theme file…", pick_theme), tab_button("Your own logo…", pick_logo)
        look.body.addLayout(row(*files))
        sound.body.addLayout(form(self.device, self.volume, self.music))
        sound.body.addWidget(self.test)
        sound.body.addWidget(self.sound_health)
        screens.body.addLayout(form(*self.screens.values()))
        screens.body.addWidget(self.reopen)
        advice = "They open with the console. The host’s shows the answers: keep it off camera."
        screens.body.addWidget(Label(advice, "dim", wrap=True))
        for panel in (picture, look, sound, screens):
            panel.body.addStretch()
        middle = QVBoxLayout()
        middle.addWidget(look)
        middle.addWidget(sound)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 8, 0, 0)
        page.addLayout(row(picture, middle, screens, stretch=(1, 1, 1)), 1)
        page.addWidget(self.note)
        self.note.setMinimumWidth(1)
        self.setFocusProxy(self.screen_choice)

    def _wire(self) -> None:
        keys: list[tuple[Choice, str, str, Callable[[str], object]]] = [
            (self.key_screen, "output", "key_screen", str),
            (self.fill, "output", "fill", str),
            (self.chroma, "output", "chroma", str),
            (self.rate, "output", "rate", str),
            (self.size_choice, "output", "size", str),
            (self.layout_choice, "output", "layout", str),
            (self.theme, "output", "theme", str),
            (self.logo, "output", "logo", str),
            (self.device, "sound", "device", str),
            (self.volume, "sound", "volume", float),
            (self.music, "sound", "music_volume", float),
            *((choice, "screens", name, str) for name, choice in self.screens.items()),
        ]
        for each in keys:
            each[0].activated.connect(partial(self._take_choice, *each))
        self.screen_choice.activated.connect(self._take_screen)
        self.ndi.editingFinished.connect(self._take_ndi)
        self._file.read.connect(self._take_settings)
        self._file.failed.connect(self._show_settings)

    def _take_choice(
        self, choice: Choice, table: str, key: str, kind: Callable[[str], object], _index: int
    ) -> None:
        self._change(table, **{key: kind(choice.value)})

    def _take_screen(self) -> None:
        windowed = self.screen_choice.value == IN_A_WINDOW
        self._change(
            "output", screen="" if windowed else self.screen_choice.value, windowed=windowed
        )

    def _take_ndi(self) -> None:
        if (name := self.ndi.text().strip()) != self._settings.output.ndi:
            self._change("output", ndi=name)

    def _change(self, table: str, **values: Any) -> None:
        now = self._settings
        wanted = replace(now, **{table: replace(getattr(now, table), **values)})
        fault = clash(wanted.output, wanted.screens)
        if fault and fault != clash(now.output, now.screens):
            self._warn(fault)
            self._show_settings()
        else:
            self._file.save(table, values)

    def _pick(self, kinds: str, chosen: Callable[[str], object]) -> None:
        dialog = QFileDialog(self, "Choose a file", str(Path.home()), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(chosen)
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()  # not modal: the console's keys must go on working

    def _take_devices(self) -> None:
        lines = self._lister.read_output().splitlines()
        names = [line.removeprefix(_SOUND_LINE) for line in lines if line.startswith(_SOUND_LINE)]
        self._sound_devices = [name for name in names if name != "no device"]
        self._show_settings()

    def _take_settings(self, settings: Settings, _theme: Theme) -> None:
        self._settings = settings
        if not self._file.pending:
            self._show_settings()

    def _show_settings(self) -> None:
        output, sound = self._settings.output, self._settings.sound
        self._show_places()
        self.fill.offer(_FILLS, output.fill)
        self.fill.setEnabled(bool(output.key_screen))
        self.chroma.offer(_CHROMAS, output.chroma)
        self.rate.offer({rate: rate for rate in LIVE_RATES}, output.rate_name)
        self.size_choice.offer(_SIZES, output.size)
        if not self.ndi.hasFocus():
            self.ndi.setText(output.ndi)
        self.layout_choice.offer(_LAYOUTS, output.layout)
        self.theme.offer({name: name.capitalize() for name in theme_names()}, output.theme)
        own = {output.logo: Path(output.logo).name} if output.logo else {}
        self.logo.offer({"": "The theme’s", **own}, output.logo)
        devices = {name: name for name in self._sound_devices}
        self.device.offer(
            {"": "The system’s default", **devices, "none": "None: browsers only"}, sound.device
        )
        self.volume.offer(_LEVELS, f"{sound.volume:g}")
        self.music.offer(_LEVELS, f"{sound.music_volume:g}")

    def _show_places(self) -> None:
        output, places = self._settings.output, {IN_A_WINDOW: "A window", **monitor_choices()}
        programme = {"": "A spare monitor, or else a window", **places}
        programme[NO_WINDOW] = "No window: browsers or NDI only"
        shown = [
            (self.screen_choice, programme, IN_A_WINDOW if output.windowed else output.screen),
            (self.key_screen, {"": "No key", **places}, output.key_screen),
            *(
                (choice, {"": "Closed", **places}, getattr(self._settings.screens, name))
                for name, choice in self.screens.items()
            ),
        ]
        for choice, choices, chosen in shown:
            if not choice.view().isVisible():
                choice.offer(choices, str(chosen))


def _report(label: Label, statuses: list[OutputStatusView], if_none: str) -> None:
    """Faults first, since there is room for only a few."""
    lines = [each["detail"] for each in sorted(statuses, key=lambda each: each["ok"])]
    well = all(each["ok"] for each in statuses)
    label.say("\n".join(lines[:_REPORTS]) or if_none, "dim" if well else "warning")


def _saved_in(path: Path) -> str:
    return f"Each change applies at once on this computer, and is saved in {path}"
