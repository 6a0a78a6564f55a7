"""The windows that carry the programme: one picture, or a fill and its key."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent

from catch21_control.errors import Problem
from catch21_graphics.outputs.fill_and_key import Treatment
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.outputs.window import OutputWindow, find_screen

IN_A_WINDOW = "window"
"""In place of a screen's name, for a key that is to be captured from an ordinary window."""


class KeyWidget(PlayoutWidget):
    """Black while the fill is missing: a key alone would cut black shapes out of the cameras."""

    def __init__(self, playout: Playout, fill: OutputWindow) -> None:
        super().__init__(playout, "key", leads=False)
        self._fill = fill
        fill.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fill.widget:
            super().paintEvent(event)
        else:
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), Qt.GlobalColor.black)


def programme_windows(
    playout: Playout,
    treatment: Treatment = "fill",
    screen: str = "",
    key_screen: str = "",
    *,
    windowed: bool = False,
    sets_size: bool = True,
) -> list[OutputWindow]:
    """The windows, not yet opened. With `sets_size`, the first one sets the picture's size."""
    same = (find_screen(screen) or screen) == (find_screen(key_screen) or key_screen)
    if key_screen and same and not windowed:
        raise Problem(f"The fill and the key cannot both be on screen {screen}.")
    fill = OutputWindow(
        lambda: PlayoutWidget(playout, treatment, sets_size),
        "Catch 21 fill" if key_screen else "Catch 21 programme",
        screen,
        windowed=windowed,
        not_on=key_screen,
    )
    if not key_screen:
        return [fill]
    key = OutputWindow(
        lambda: KeyWidget(playout, fill),
        "Catch 21 key",
        key_screen,
        windowed=windowed or key_screen == IN_A_WINDOW,
    )
    return [fill, key]
