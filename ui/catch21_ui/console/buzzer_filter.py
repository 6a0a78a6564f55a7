"""Picks buzzers' presses out of a window's keys, before any widget or shortcut sees them.

A barcode may hold a buzzer's letter, so such a key waits a moment, and later keys wait behind it.
A finger is still down by then. A scanner has let go, and has typed on.
"""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock
from catch21_ui.console.bindings import key_name
from catch21_ui.console.key_filters import pressed_at_ms
from catch21_ui.widgets.key_repeat import RepeatFilter

_LEAST_WAIT_MS = 2  # for the other keys of one USB report
_ENDS_A_SCAN = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


@dataclass
class _Stroke:
    event: QKeyEvent
    buzzer: str  # empty for any other key
    at_ms: int
    in_scan: bool = False  # it came hard on a scanner's key, and has been passed on
    down_ms: int | None = None  # for how long, once it is up


class BuzzerFilter(QObject):
    """It follows the keyboard to each window of its process."""

    pressed = Signal(list, object)  # each buzzer with its time, and the time now on that clock

    def __init__(
        self,
        buzzer_of: Callable[[QKeyEvent], str],
        gap_ms: int,
        parent: QObject,
        clock: MachineClock = SYSTEM_CLOCK,
    ) -> None:
        super().__init__(parent)
        self._buzzer_of, self._gap_ms, self._clock = buzzer_of, gap_ms, clock
        self._strokes: list[_Stroke] = []  # since the first that is undecided
        self._held_back: list[QKeyEvent] = []
        self._last: _Stroke | None = None
        self._last_seen_ns = 0
        self._replaying = False
        self._repeats = RepeatFilter(self)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._decide_soon)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.decide)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.focusWindowChanged.connect(self._watch)
            self._watch(app.focusWindow())

    @property
    def idle(self) -> bool:
        return not self._strokes

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self._replaying:
            return False
        is_repeat = self._repeats.eventFilter(watched, event) or event.isAutoRepeat()
        if event.type() == QEvent.Type.KeyRelease:
            if not is_repeat:
                self._release(event)
            return self._hold_back(event.clone())
        buzzer = self._buzzer_of(event)
        if event.type() == QEvent.Type.ShortcutOverride or is_repeat or not key_name(event):
            if buzzer:
                event.accept()
            return bool(buzzer)
        return self._press(_Stroke(event.clone(), buzzer, round(pressed_at_ms(event))))

    def decide(self) -> None:
        strokes, held_back = self._strokes, self._held_back
        self._strokes, self._held_back = [], []
        self._timer.stop()
        self._soon.stop()
        flicks = [each for each in strokes if not each.buzzer and self._is_a_flick(each)]
        is_a_scan = len(flicks) > 1 or any(each.event.key() in _ENDS_A_SCAN for each in flicks)
        presses = []
        for stroke in (each for each in strokes if each.buzzer):
            if (is_a_scan or stroke.in_scan) and self._is_a_flick(stroke) and stroke.event.text():
                stroke.buzzer = ""
            else:
                presses.append(stroke)
        if presses and self._last:
            since_ms = (self._clock.monotonic_ns() - self._last_seen_ns) // 1_000_000
            now_ms = max(self._last.at_ms + since_ms, *(each.at_ms for each in presses))
            self.pressed.emit([(each.buzzer, each.at_ms) for each in presses], now_ms)
        self._replay([e for e in held_back if not any(e is each.event for each in presses)])

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _press(self, stroke: _Stroke) -> bool:
        last, self._last, self._last_seen_ns = self._last, stroke, self._clock.monotonic_ns()
        if last and (last.in_scan or not last.buzzer) and self._is_a_flick(last):
            stroke.in_scan = not self._held_back and 0 <= stroke.at_ms - last.at_ms < self._gap_ms
        if not stroke.buzzer and not self._strokes:
            return False
        self._strokes.append(stroke)
        # Two other keys are enough to know a scanner by.
        if stroke.buzzer or sum(not each.buzzer for each in self._strokes) <= 2:
            self._soon.stop()
            self._timer.start(max(self._gap_ms, _LEAST_WAIT_MS))
        if stroke.buzzer and not stroke.in_scan:
            self._held_back.append(stroke.event)
            return True
        return self._hold_back(stroke.event)

    def _release(self, event: QKeyEvent) -> None:
        for stroke in filter(None, (*self._strokes, self._last)):
            if stroke.down_ms is None and _is_one_key(stroke.event, event):
                stroke.down_ms = round(pressed_at_ms(event)) - stroke.at_ms

    def _is_a_flick(self, stroke: _Stroke) -> bool:
        return stroke.down_ms is not None and stroke.down_ms < self._gap_ms

    def _hold_back(self, event: QKeyEvent) -> bool:
        if self._held_back:
            self._held_back.append(event)
        return bool(self._held_back)

    def _decide_soon(self) -> None:
        self._soon.start()  # a busy window first reads the keys that are already queued

    def _replay(self, events: list[QKeyEvent]) -> None:
        self._replaying = True
        try:
            for event in events:
                if window := QGuiApplication.focusWindow():
                    QCoreApplication.sendEvent(window, event)
        finally:
            self._replaying = False


def _is_one_key(press: QKeyEvent, release: QKeyEvent) -> bool:
    """By its place if that is known, since Shift may have changed its symbol meanwhile."""
    place = press.nativeScanCode()
    return place == release.nativeScanCode() if place > 1 else press.key() == release.key()
