"""Starts Qt for a command, with a plain sentence instead of a crash where there is no display."""

import gc
import os
import signal
import socket
import sys
from pathlib import Path

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from catch21_control.errors import Problem
from catch21_graphics.fonts import load_fonts
from catch21_ui.widgets.qt_messages import log_qt_messages


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def start_app(*, offscreen: bool = False) -> QApplication:
    """The process's one application, with the shipped fonts loaded."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not (offscreen or has_display() or os.environ.get("QT_QPA_PLATFORM")):
            raise Problem("There is no display to open a window on.")
        log_qt_messages()
        if sys.platform == "win32" and "WINDIR" in os.environ:
            # Offscreen, Qt knows only this folder's fonts, and ours lack Hebrew and Arabic.
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
        app = QApplication(["catch21", "-platform", "offscreen"] if offscreen else ["catch21"])
        # A full garbage collection that walks the imported modules takes three frames.
        gc.freeze()
    load_fonts()
    return app


def run_app(app: QApplication) -> int:
    """Run until `app.exit()`, Ctrl+C or a request to terminate."""
    # Python runs a signal's handler only when it next runs code, so the signal must wake Qt.
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: reader.recv(64))
    old_wakeup = signal.set_wakeup_fd(writer.fileno())
    stops = (signal.SIGINT, signal.SIGTERM)
    old_handlers = [signal.signal(number, lambda *_: app.exit()) for number in stops]
    with reader, writer:
        try:
            return app.exec()
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(old_wakeup)
            for number, handler in zip(stops, old_handlers, strict=True):
                signal.signal(number, handler)
