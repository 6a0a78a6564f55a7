"""Keeps the host's screen up to date from the engine's host view."""

from typing import cast

from PySide6.QtCore import QSize, QTimer

from catch21_control.onair import blank_view
from catch21_control.protocol.booth import HostView
from catch21_graphics.feed import Feed
from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.pacing import Clock, steady_clock
from catch21_graphics.paint.sprites import Placement
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.theme import Theme
from catch21_graphics.timeline import Timeline
from catch21_ui.screens import host_scene

NO_LINK = "NO LINK TO THE BOOTH: THIS SCREEN MAY BE OUT OF DATE"
REFUSED = "THE ENGINE REFUSED THIS SCREEN: CHECK ITS TOKEN AND ADDRESS"


class HostPlayout(Playout):
    """Unlike the programme, it says when it has lost the engine: the host must not be misled."""

    def __init__(self, feed: Feed, theme: Theme, clock: Clock = steady_clock) -> None:
        super().__init__(lambda size: _HostPicture(theme, size, self), clock=clock)
        self.warms = False
        self.view: HostView | None = None
        self.warning = NO_LINK
        self._heard_at = 0.0
        self._countdown = QTimer(self, interval=100)
        self._countdown.timeout.connect(self.refresh)
        feed.received.connect(self._receive)
        feed.connected.connect(self._link_changed)
        feed.refused.connect(self._refused)

    def answer_left_s(self) -> float | None:
        if self.view is None or (left_s := self.view["answer_left_s"]) is None:
            return None
        used_s = 0 if self.view["hold"] else self._clock() - self._heard_at
        return max(0.0, left_s - used_s)

    def _receive(self, message: object) -> None:
        if isinstance(message, dict) and "host_card" in message:
            self.view, self._heard_at, self.warning = cast(HostView, message), self._clock(), ""
            self._countdown.stop()
            if self.answer_left_s():
                self._countdown.start()
            self.refresh()

    def _link_changed(self, up: bool) -> None:
        if not up:
            self.warning = NO_LINK
            self.refresh()

    def _refused(self) -> None:
        self.warning = REFUSED
        self.refresh()


class _HostPicture(Picture):
    def __init__(self, theme: Theme, size: QSize, host: HostPlayout) -> None:
        super().__init__(theme, size)
        self._host = host

    def placements(self, timeline: Timeline, now: float) -> list[Placement]:
        host = self._host
        shot = Shot(self.theme, "full", host.view or blank_view())
        host_scene.compose(shot, host.view, host.answer_left_s(), host.warning)
        return shot.finished()
