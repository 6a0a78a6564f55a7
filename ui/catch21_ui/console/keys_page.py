"""The Keys page: every key at a glance, and the place to change one."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeyEvent, QMouseEvent, QShowEvent

from catch21_control.errors import Problem
from catch21_control.home import home
from catch21_control.settings import save_settings
from catch21_ui.console import keycard
from catch21_ui.console.bindings import CANCEL_KEY, CONFIRM_KEY, KeyBinding, Keymap, key_name
from catch21_ui.console.bottom_panel import PromptContent, PromptLine
from catch21_ui.console.keycap import Keycap, KeyLegend, key_font
from catch21_ui.console.painting import (
    Area,
    FixedLayoutWidget,
    PaintedWidget,
    PanelCanvas,
    mix,
    split,
)
from catch21_ui.widgets.style import AMBER, BLUE, DIM, EDGE, GOLD, GREEN, RAISED, TEXT, WELL

_HINT = PromptContent("To change a key: click it, or go to it with the arrows and press Enter.")
_HEADINGS, _ROWS = keycard.lay_out()
_CHANGEABLE = [(binding, area) for binding, area in _ROWS if binding.action]


@dataclass(frozen=True)
class KeyListContent:
    keymap: Keymap
    chosen: int = 0
    listening: bool = False


class KeyList(PaintedWidget[KeyListContent]):
    picked = Signal(int)

    def paint(self, ink: PanelCanvas, shown: KeyListContent) -> None:
        for title, area in _HEADINGS:
            left, top, width, height = _stretched(area, ink.width, ink.height)
            ink.text((left + 6, top, width, height - 3), title.upper(), 17, GOLD)
            ink.plate((left, top + height - 2, width, 1), EDGE)
        for binding, area in _ROWS:
            left, top, width, height = _stretched(area, ink.width, ink.height)
            key = keycard.key_of(binding, shown.keymap)
            if binding is _CHANGEABLE[shown.chosen][0]:
                colour, key = (AMBER, "?") if shown.listening else (BLUE, key)
                ink.plate((left, top, width, height), mix(colour, WELL, 0.7), colour)
            wide = max(26, 14 + 6.6 * len(key))
            chip = (left + width - wide - 3, top + 3, wide, height - 6)
            ink.plate(chip, RAISED if binding.action else WELL, EDGE)
            size, face = key_font(key)
            ink.text(chip, key, size + 1, TEXT, face, "centre")
            label = (left + 6, top, width - wide - 14, height)
            ink.text(label, binding.label, 15, TEXT if binding.action else DIM, "plain")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, (_, area) in enumerate(_CHANGEABLE):
            if QRectF(*_stretched(area, self.width(), self.height())).contains(event.position()):
                self.picked.emit(index)


def _stretched(area: Area, width: float, height: float) -> Area:
    across, down = width / keycard.WIDTH, height / keycard.HEIGHT
    return (area[0] * across, area[1] * down, area[2] * across, area[3] * down)


class KeysPage(FixedLayoutWidget):
    rebound = Signal(object)  # the new Keymap
    left = Signal()

    def __init__(self, keymap: Keymap, settings_path: Path) -> None:
        super().__init__(keycard.WIDTH, 634)
        self.setAccessibleName("Keys")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._settings_path = settings_path
        self.key_list = KeyList("Every key", KeyListContent(keymap))
        self.key_list.picked.connect(self._listen)
        self.prompt = PromptLine("Prompt", _HINT)
        self.place(self.key_list, (0, 6, keycard.WIDTH, keycard.HEIGHT))
        self.place(self.prompt, (0, 586, 800, 44))
        self._own_keys = {"Ctrl+P": self.print_card, "Ctrl+R": self.restore, "Esc": self.left.emit}
        labels = ("Print key card", "Usual keys", "Back")
        for (key, press), label, area in zip(
            self._own_keys.items(), labels, split((806, 586, 544, 44), 3), strict=True
        ):
            self.place(Keycap(press, KeyLegend(label, key), 18), area)

    @property
    def chosen(self) -> KeyBinding:
        return _CHANGEABLE[self.key_list.shown.chosen][0]

    def print_card(self) -> None:
        path = home() / "key-card.pdf"
        try:
            keycard.write_key_card(self.key_list.shown.keymap, path)
        except Problem as problem:
            self.prompt.display(PromptContent(str(problem), AMBER))
        else:
            self.prompt.display(PromptContent(f"The key card is saved as {path}", GREEN))
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    def restore(self) -> None:
        self._save_keys({}, "Every key is back to its usual action.")

    def showEvent(self, event: QShowEvent) -> None:
        self._choose(self.key_list.shown.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, content = key_name(event), self.key_list.shown
        if key in ("Up", "Down", "Left", "Right") and not content.listening:
            self._choose(_neighbour(content.chosen, key))
        elif not key or event.isAutoRepeat():
            return
        elif content.listening and key == CANCEL_KEY:
            self._choose(content.chosen)
        elif content.listening:
            changes = content.keymap.changes | {self.chosen.action: "" if key == "Del" else key}
            self._save_keys(changes, f"The key for “{self.chosen.label}” is saved.")
        elif key == CONFIRM_KEY:
            self._listen(content.chosen)
        elif key in self._own_keys:
            self._own_keys[key]()

    def _choose(self, index: int) -> None:
        self.key_list.display(replace(self.key_list.shown, chosen=index, listening=False))
        self.prompt.display(_HINT)

    def _listen(self, index: int) -> None:
        self.key_list.display(replace(self.key_list.shown, chosen=index, listening=True))
        text = f"Press the new key for “{self.chosen.label}”. Del for none; Esc to leave it."
        self.prompt.display(PromptContent(text, BLUE))

    def _save_keys(self, changes: dict[str, str], done: str) -> None:
        try:
            keymap = Keymap(changes)
            save_settings(self._settings_path, "console", {"keys": keymap.changes or None})
        except Problem as problem:
            self.prompt.display(PromptContent(str(problem), AMBER))
            return
        self.key_list.display(replace(self.key_list.shown, keymap=keymap, listening=False))
        self.prompt.display(PromptContent(done, GREEN))
        self.rebound.emit(keymap)


def _neighbour(index: int, arrow: str) -> int:
    if arrow in ("Up", "Down"):
        return (index + (1 if arrow == "Down" else -1)) % len(_CHANGEABLE)
    left, top, width, _ = _CHANGEABLE[index][1]
    left += width if arrow == "Right" else -width
    gaps = [10 * abs(area[0] - left) + abs(area[1] - top) for _, area in _CHANGEABLE]
    return gaps.index(min(gaps))
