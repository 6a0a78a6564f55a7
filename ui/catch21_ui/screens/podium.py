"""Keeps one podium's screen up to date from the programme feed."""

from typing import cast

from catch21_control.onair import Update
from catch21_graphics.feed import Feed
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.pacing import RATES
from catch21_graphics.theme import Theme


class PodiumPlayout(Playout):
    """Cameras can see it, so if the engine is lost it keeps its picture and shows no warning."""

    def __init__(self, feed: Feed, theme: Theme, seat: int, rate: str = "60") -> None:
        super().__init__(lambda size: PodiumPicture(theme, size, seat), RATES[rate])
        feed.received.connect(self._receive)

    def _receive(self, message: object) -> None:
        if isinstance(message, dict) and "view" in message:
            self.show_update(cast(Update, message))
