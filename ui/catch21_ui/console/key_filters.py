"""Tells an operator's typing from a barcode scanner that acts as a keyboard.

A scanner can be recognised only by how soon its second key comes, so each key waits a moment for
another. The wait is halved for a key that is still down by then, since a scanner lets go at once.
"""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from catch21_ui.console.bindings import key_name
from catch21_ui.widgets.key_position import latin_text

BURST_ENDS_MS = 150


def pressed_at_ms(event: QKeyEvent) -> float:
    """By the window system's clock if possible, since a busy window reads several keys at once."""
    return event.timestamp() or time.monotonic() * 1000


class ScannerFilter(QObject):
    keyed = Signal(str)
    scanned = Signal(str)  # what a burst typed, with "\n" for Enter; none of it was passed on

    def __init__(self, gap_ms: int, parent: QObject) -> None:
        super().__init__(parent)
        self.gap_ms = gap_ms
        self._keys: list[str] = []
        self._typed = ""
        self._last_ms = 0.0
        self._down = False
        self._first_half = self._timer(self._half_waited)
        self._second_half = self._timer(self._flush)

    @property
    def idle(self) -> bool:
        return not self._keys

    def flush_before(self, event: QKeyEvent) -> None:
        """Before `press`: pass on what is waiting, unless this key may be of the same burst."""
        gap_ms = abs(pressed_at_ms(event) - self._last_ms)
        if gap_ms >= (BURST_ENDS_MS if len(self._keys) > 1 else self.gap_ms):
            self._flush()

    def press(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if not key or event.isAutoRepeat():
            return
        self._keys.append(key)
        self._typed += "\n" if key in ("Return", "Tab") else latin_text(event)
        self._last_ms, self._down = pressed_at_ms(event), True
        if len(self._keys) == 1:
            self._first_half.start(self.gap_ms // 2)
        else:
            self._first_half.stop()
            self._second_half.start(BURST_ENDS_MS)

    def release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._down = False

    def _timer(self, on_timeout: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(on_timeout)
        return timer

    def _half_waited(self) -> None:
        # A timer of 0 ms still lets the event loop deliver a key that is already queued.
        self._second_half.start(0 if self._down else self.gap_ms // 2)

    def _flush(self) -> None:
        keys, typed, self._keys, self._typed = self._keys, self._typed, [], ""
        self._first_half.stop()
        self._second_half.stop()
        if len(keys) == 1:
            self.keyed.emit(keys[0])
        elif keys:
            self.scanned.emit(typed)
