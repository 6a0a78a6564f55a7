"""Asks for Enter on the programme's window. It is in no frame, so no other output shows it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from catch21_ui.widgets.style import BACKGROUND, GOLD

_LINES_A_WINDOW = 32


class ConfirmBanner(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__("Are you sure?   Enter: yes   Esc: no", window)
        line = max(window.height() // _LINES_A_WINDOW, 12)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet(
            f"font: bold {line}px 'Barlow Semi Condensed'; color: {GOLD}; background: {BACKGROUND};"
            f" border-radius: {line // 3}px; padding: {line // 4}px {line}px;"
        )
        self.adjustSize()
        self.move((window.width() - self.width()) // 2, window.height() - self.height())
        self.show()
