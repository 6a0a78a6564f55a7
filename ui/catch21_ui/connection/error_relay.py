"""Sends a screen's unexpected errors to the engine, for a console on another machine."""

import msgspec
from PySide6.QtCore import QTimer

from catch21_control.diagnostics import ErrorReport, recent_errors
from catch21_control.diagnostics.error_list import MOST_REPORTED
from catch21_graphics.feed import Feed

_REPORT_MS = 1000


def relay_errors(feed: Feed) -> None:
    """For as long as the feed lives. Each report is whole, so a restarted engine misses nothing."""

    def send() -> None:
        if errors := recent_errors()[-MOST_REPORTED:]:
            feed.send(msgspec.to_builtins(ErrorReport(errors)))

    timer = QTimer(feed, interval=_REPORT_MS)
    timer.timeout.connect(send)
    timer.start()
