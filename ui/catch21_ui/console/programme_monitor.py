"""The console's live copy of the programme output."""

from urllib.parse import urlsplit

from PySide6.QtCore import QTimer

from catch21_control.onair import Update
from catch21_graphics.feed import Feed
from catch21_graphics.geometry import Layout
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.pacing import FrameClock
from catch21_graphics.pictures import PICTURES
from catch21_graphics.theme import Theme

_SKIP_MS = 35


class ProgrammeMonitor(Monitor):
    def __init__(
        self, feed_url: str, theme: Theme, layout: Layout, token: str | None = None
    ) -> None:
        super().__init__(theme, layout, rate="30")
        self.setAccessibleName("Programme output")
        self.playout.warms = True  # paint sprites in advance, or the first bust would delay a key
        (self._frames,) = self.playout.findChildren(FrameClock)
        self._skip_timer = QTimer(self, singleShot=True, interval=_SKIP_MS)
        self._skip_timer.timeout.connect(self._resume_frames)
        PICTURES.fetch_from(f"http://{urlsplit(feed_url).netloc}")
        self.feed = Feed(feed_url, token, self)
        self.feed.received.connect(self._on_message)

    def skip_frame(self) -> None:
        """Skip a frame, so that the keys are painted first."""
        if not self._skip_timer.isActive():
            self._frames.blockSignals(True)
            self._skip_timer.start()

    def _resume_frames(self) -> None:
        self._frames.blockSignals(False)
        self.playout.refresh()

    def _on_message(self, message: Update) -> None:
        if "view" in message:  # the feed also carries the output switches, such as bars
            self.skip_frame()
            self.show_update(message)
