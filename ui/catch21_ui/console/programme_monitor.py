"""The console's live copy of the programme output."""

from PySide6.QtCore import QTimer

from catch21_control.onair import Update
from catch21_graphics.feed import Feed
from catch21_graphics.geometry import Layout
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.pacing import FrameClock
from catch21_graphics.theme import Theme

_GIVES_WAY_MS = 35


class ProgrammeMonitor(Monitor):
    def __init__(self, feed_url: str, theme: Theme, layout: Layout) -> None:
        super().__init__(theme, layout, rate="30")
        self.setAccessibleName("Programme output")
        self.playout.warms = True  # or the first bust would hold up a key
        (self._frames,) = self.playout.findChildren(FrameClock)
        self._way_given = QTimer(self, singleShot=True, interval=_GIVES_WAY_MS)
        self._way_given.timeout.connect(self._carry_on)
        self.feed = Feed(feed_url, parent=self)
        self.feed.received.connect(self._hear)

    def give_way(self) -> None:
        """Skip a frame, so that the keys are painted first."""
        if not self._way_given.isActive():
            self._frames.blockSignals(True)
            self._way_given.start()

    def _carry_on(self) -> None:
        self._frames.blockSignals(False)
        self.playout.refresh()

    def _hear(self, message: Update) -> None:
        if "view" in message:  # the feed also carries the desk's switches
            self.give_way()
            self.show_update(message)
