"""Keeps the screen saver and display sleep away while a picture is on air."""

import contextlib
import ctypes

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

NUDGE_MS = 15_000


class StayAwake(QObject):
    """Asks the desktop, through wakepy. A bare X server has no desktop to ask, so it is nudged."""

    def __init__(self, parent: QObject | None = None, nudge_ms: int = NUDGE_MS) -> None:
        super().__init__(parent)
        self._held = contextlib.ExitStack()
        if QGuiApplication.platformName() in ("offscreen", "minimal"):
            return
        from wakepy import keep

        self._held.enter_context(keep.presenting(on_fail="pass"))
        if QGuiApplication.platformName() == "xcb":
            with contextlib.suppress(OSError):
                self._nudge_x(nudge_ms)

    def close(self) -> None:
        self._held.close()

    def _nudge_x(self, every_ms: int) -> None:
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(None))
        if not display:
            return

        def nudge() -> None:
            xlib.XResetScreenSaver(display)
            xlib.XFlush(display)

        timer = QTimer(self, interval=every_ms)
        timer.timeout.connect(nudge)
        timer.start()
        nudge()
        self._held.callback(xlib.XCloseDisplay, display)
        self._held.callback(timer.stop)
