"""Keeps a widget full screen on its own monitor, and off every other."""

from collections.abc import Callable
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QWidget

from catch21_graphics.output_health import OutputHealth

WINDOWED_SIZE = QSize(960, 540)
FULL_SCREEN_KEY = "F11"


def screens() -> list[QScreen]:
    """Numbered from 1: the primary, where the console opens, then the rest from left to right."""
    primary = QGuiApplication.primaryScreen()
    real = [screen for screen in QGuiApplication.screens() if not screen.geometry().isEmpty()]
    return sorted(real, key=lambda s: (s is not primary, s.geometry().x(), s.geometry().y()))


def screen_name(screen: QScreen) -> str:
    return screen.name() or f"at {screen.geometry().x()},{screen.geometry().y()}"


def find_screen(wanted: str) -> QScreen | None:
    """By name in any case, or by number."""
    for number, screen in enumerate(screens(), 1):
        if wanted.casefold() in (screen_name(screen).casefold(), str(number)):
            return screen
    return None


def describe_screen(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return f"{screen_name(screen)} {size.width()}×{size.height()} at {screen.refreshRate():.4g} Hz"


def _mirrors_console(screen: QScreen) -> bool:
    primary = QGuiApplication.primaryScreen()
    return screen is not primary and screen.geometry().topLeft() == primary.geometry().topLeft()


class _WindowPlace(NamedTuple):
    screen: QScreen | None  # none for an ordinary window
    geometry: QRect


class OutputWindow(QObject):
    """A full-screen window that follows its monitor as it is unplugged and plugged in.

    `screen` is a name or a number. With neither, the first spare monitor is taken, and until
    there is one the window is an ordinary one, which F11 or a double click makes full screen.

    The window is destroyed when its monitor goes, so that the desktop has nothing to move onto
    the console, and made again by `make_widget` when the monitor returns.
    """

    changed = Signal()  # its health may have changed
    closed = Signal()  # by the user
    shown = Signal(QWidget)  # each widget that it makes
    toggled = Signal(bool)  # whether an ordinary window now fills its screen

    def __init__(
        self,
        make_widget: Callable[[], QWidget],
        title: str,
        screen: str = "",
        *,
        windowed: bool = False,
        not_on: str = "",
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self.widget: QWidget | None = None
        self._make_widget = make_widget
        self._title = title
        self._wanted = screen
        self._windowed = windowed
        self._not_on = not_on
        self._place: _WindowPlace | None = None
        self._open = False
        self._update_soon = QTimer(self, singleShot=True, interval=0)
        self._update_soon.timeout.connect(self._update_place)
        app = cast(QGuiApplication, QGuiApplication.instance())
        app.screenAdded.connect(self._watch)
        app.screenRemoved.connect(self._screen_removed)
        app.primaryScreenChanged.connect(self._screens_changed)
        for present in app.screens():
            self._watch(present)

    @property
    def health(self) -> OutputHealth:
        if self._place is None:
            screen = find_screen(self._wanted)
            fault = "mirrors the console's" if screen and _mirrors_console(screen) else "is missing"
            return OutputHealth(False, f"Screen {self._wanted} {fault}")
        screen = self._place.screen
        if self.widget and self.widget.isFullScreen():
            screen = screen or self.widget.screen()
        return OutputHealth(True, describe_screen(screen) if screen else "In a window")

    def open(self) -> None:
        self._open = True
        self._update_place()

    def close(self) -> None:
        self._open = False
        self._destroy_widget()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Close:
            self.closed.emit()
        elif kind == QEvent.Type.MouseButtonDblClick:
            self.toggle_full_screen()
        elif kind == QEvent.Type.WindowStateChange and self.widget:
            hidden = self.widget.isFullScreen()
            shape = Qt.CursorShape.BlankCursor if hidden else Qt.CursorShape.ArrowCursor
            self.widget.setCursor(shape)
            self.changed.emit()
        return False

    def toggle_full_screen(self) -> None:
        """A window that has a monitor of its own stays as it is."""
        if self.widget and self._place and self._place.screen is None:
            self.widget.setWindowState(self.widget.windowState() ^ Qt.WindowState.WindowFullScreen)
            self.widget.activateWindow()
            self.toggled.emit(self.widget.isFullScreen())

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screens_changed)
        self._screens_changed()

    def _screens_changed(self) -> None:
        self._update_soon.start()

    def _screen_removed(self, screen: QScreen) -> None:
        # At once: Qt moves a lost screen's windows to the primary as soon as this returns.
        if self._place and self._place.screen is screen:
            self._destroy_widget()
            self.changed.emit()
        self._screens_changed()

    def _update_place(self) -> None:
        if not self._open:
            return
        if (place := self._choose_place()) != self._place:
            self._destroy_widget()
            if place:
                self._show_widget(place)
                self.shown.emit(self.widget)
        self.changed.emit()

    def _choose_place(self) -> _WindowPlace | None:
        if self._windowed:
            return _WindowPlace(None, QRect())
        screen = find_screen(self._wanted) if self._wanted else self._spare_screen()
        if screen is None:
            return None if self._wanted else _WindowPlace(None, QRect())
        self._wanted = screen_name(screen)  # numbers shift when another monitor is unplugged
        return None if _mirrors_console(screen) else _WindowPlace(screen, screen.geometry())

    def _spare_screen(self) -> QScreen | None:
        taken = find_screen(self._not_on)
        return next((s for s in screens()[1:] if s is not taken and not _mirrors_console(s)), None)

    def _show_widget(self, place: _WindowPlace) -> None:
        widget = self.widget = self._make_widget()
        self._place = place
        widget.setWindowTitle(self._title)
        widget.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # the console keeps focus
        widget.installEventFilter(self)
        QShortcut(QKeySequence("Ctrl+Q"), widget).activated.connect(self.closed)
        if place.screen is None:
            toggle = QShortcut(QKeySequence(FULL_SCREEN_KEY), widget)
            toggle.setAutoRepeat(False)
            toggle.activated.connect(self.toggle_full_screen)
            widget.resize(WINDOWED_SIZE)
            widget.show()
            return
        widget.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        if place.screen is not QGuiApplication.primaryScreen():
            widget.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
            widget.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        widget.setCursor(Qt.CursorShape.BlankCursor)
        widget.setScreen(place.screen)
        widget.setGeometry(place.geometry)
        widget.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would steal focus
        widget.show()

    def _destroy_widget(self) -> None:
        widget, self.widget, self._place = self.widget, None, None
        if widget:
            widget.removeEventFilter(self)
            widget.hide()
            widget.deleteLater()
