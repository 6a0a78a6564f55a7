"""Keeps a held key from acting twice."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

_REPEATS_AFTER_MS = 100


class RepeatFilter(QObject):
    """Drops the key repeats that Qt has failed to mark as such. Install it on a `QWindow`.

    X11 repeats a key as a release and a press with one time. Qt pairs them only if it reads both
    at once, which on a busy machine it often does not.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._key = self._down_ms = self._up_ms = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        key, at_ms = event.key(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._up_ms = at_ms if key == self._key else self._up_ms
            return False
        held = key == self._key and self._up_ms - self._down_ms >= _REPEATS_AFTER_MS
        if held and at_ms - self._up_ms <= 2 and not event.isAutoRepeat():
            event.accept()  # so that no shortcut fires either
            return True
        if not event.isAutoRepeat():  # a shortcut's key arrives as ShortcutOverride, not KeyPress
            self._key, self._down_ms, self._up_ms = key, at_ms, at_ms
        return False
