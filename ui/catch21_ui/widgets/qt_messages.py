"""Sends Qt's own messages to the diagnostic log."""

import atexit
import contextlib
import logging
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from catch21_control.diagnostics import flush_log, is_recording

_log = logging.getLogger(__name__)


def log_qt_messages() -> None:
    """A program that only imports us keeps its own handler."""
    if is_recording():
        qInstallMessageHandler(_on_message)
        atexit.register(qInstallMessageHandler, None)  # Qt may still speak once Python has gone


def _on_message(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    if kind == QtMsgType.QtCriticalMsg:
        _log.error("Qt reports: %s", text)
        return
    # As Qt itself would. The launcher quotes these lines when a window cannot start.
    with contextlib.suppress(OSError, ValueError):
        print(text, file=sys.stderr, flush=True)
    if kind == QtMsgType.QtFatalMsg:
        _log.critical("Qt is ending the process: %s", text)
        flush_log()
    elif kind == QtMsgType.QtWarningMsg and _log.isEnabledFor(logging.INFO):
        _log.warning("Qt warns: %s", text)
