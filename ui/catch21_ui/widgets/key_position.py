"""Falls back on a key's position where the layout has no Latin letter or digit there."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM", 53: "/"}
_PC_KEYS = {first + at: key for first, row in _ROWS.items() for at, key in enumerate(row)}
"""By scan code, as Windows and Linux's evdev number them."""
_X11_OFFSET = 8  # Wayland's too
_MAC_KEYS = {
    code: key
    for code, key in enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K   /NM")
    if key != " "
}
# Greek, Hebrew and Russian put punctuation here. Dvorak's and AZERTY's is elsewhere, and stays.
_DISPLACED = {("Q", ";"), ("Q", "/"), ("W", "'"), ("/", ".")}
_Held = Qt.KeyboardModifier
_COMMAND = _Held.ControlModifier | _Held.AltModifier  # on Windows both together are AltGr


def latin_key(event: QKeyEvent, platform: str = sys.platform) -> int:
    """The event's key, or the one that a US keyboard has in its place."""
    key, place = event.key(), _place(event, platform)
    if not place or not 0 < key <= sys.maxunicode:
        return key
    typed = chr(key)
    if place.isdigit():
        # With Shift it is the symbol that is meant: a German keyboard has its slash there.
        stays = event.modifiers() & _Held.ShiftModifier or (typed.isascii() and typed.isalnum())
        return key if stays else ord(place)
    return ord(place) if _is_of_another_script(typed) or (place, typed) in _DISPLACED else key


def latin_text(event: QKeyEvent) -> str:
    key = latin_key(event)
    return event.text() if key == event.key() else chr(key)


class ShortcutFallback(QObject):
    """Fires a window's Ctrl and Alt shortcuts by position. Install it on the window's `QWindow`.

    A key press reaches it only when Qt has found no shortcut for the key as it was typed.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = latin_key(event)
        if key == event.key() or event.modifiers() & _COMMAND not in (
            _Held.ControlModifier,
            _Held.AltModifier,
        ):
            return False
        meant = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(key)))
        for shortcut in self._window.findChildren(QShortcut):
            if shortcut.key() == meant and _is_live(shortcut):
                if shortcut.autoRepeat() or not event.isAutoRepeat():
                    shortcut.activated.emit()
                return True
        return False


def _place(event: QKeyEvent, platform: str) -> str | None:
    if platform == "darwin":
        return _MAC_KEYS.get(event.nativeVirtualKey())
    return _PC_KEYS.get(event.nativeScanCode() - (0 if platform == "win32" else _X11_OFFSET))


def _is_of_another_script(typed: str) -> bool:
    if typed.isascii() or unicodedata.category(typed)[0] not in "LM":
        return False
    return not unicodedata.name(typed, "").startswith("LATIN")


def _is_live(shortcut: QShortcut) -> bool:
    owner = shortcut.parent()
    shown = isinstance(owner, QWidget) and owner.isVisible() and owner.isEnabled()
    return shown and shortcut.isEnabled()
