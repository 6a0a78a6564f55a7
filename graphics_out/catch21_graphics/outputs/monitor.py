"""A live copy of the programme, to put in any window."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from catch21_control.onair import Update
from catch21_graphics.frames.picture import Layout, Picture
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.outputs.playout_widget import SMALLEST, PlayoutWidget
from catch21_graphics.pacing import RATES, Clock, steady_clock
from catch21_graphics.theme import Theme


class Monitor(PlayoutWidget):
    """Letterboxed, crisp at any device pixel ratio, and idle while still or hidden.

    A preview can halve its cost with `rate="30"`. `picture_rect` maps clicks to the picture.
    """

    def __init__(
        self,
        theme: Theme,
        layout: Layout = "full",
        parent: QWidget | None = None,
        *,
        rate: str = "60",
        clock: Clock = steady_clock,
    ) -> None:
        playout = Playout(lambda size: Picture(theme, size, layout), RATES[rate], clock)
        playout.warms = False
        super().__init__(playout, parent=parent)
        playout.setParent(self)
        self.setMinimumSize(SMALLEST)

    def show_update(self, update: Update) -> None:
        self.playout.show_update(update)

    def restyle(self, theme: Theme, layout: Layout) -> None:
        self.playout.paint_with(lambda size: Picture(theme, size, layout))

    def sizeHint(self) -> QSize:
        return QSize(480, 270)

    def hideEvent(self, event: QHideEvent) -> None:
        self.playout.release()
