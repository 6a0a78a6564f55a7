"""Keeps the screen saver and display sleep away while a picture is on air."""

import contextlib
import ctypes
import logging

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

_log = logging.getLogger(__name__)

NUDGE_MS = 15_000


class StayAwake(QObject):
    """Asks the desktop not to sleep, through wakepy.

    A bare X server has no desktop to ask, so its screen saver's timer is reset regularly too.
    """

    def __init__(self, parent: QObject | None = None, nudge_ms: int = NUDGE_MS) -> None:
        super().__init__(parent)
        self._cleanup = contextlib.ExitStack()
        if QGuiApplication.platformName() in ("offscreen", "minimal"):
            return
        from wakepy import keep

        self._cleanup.enter_context(keep.presenting(on_fail="pass"))
        if QGuiApplication.platformName() == "xcb":
            try:
                self._reset_x_screen_saver(nudge_ms)
            except OSError:
                _log.info("The X screen saver cannot be held off", exc_info=True)

    def close(self) -> None:
        self._cleanup.close()

    def _reset_x_screen_saver(self, every_ms: int) -> None:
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
        self._cleanup.callback(xlib.XCloseDisplay, display)
        self._cleanup.callback(timer.stop)
