"""A link as a QR code."""

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from catch21_ui.widgets.style import DIM, WELL


def qr_image(text: str) -> QImage:
    """One pixel to a module, with the white border that scanners need."""
    rows = [list(row) for row in segno.make_qr(text, error="m").matrix_iter()]
    pixels = bytes(0 if dark else 255 for row in rows for dark in row)
    side = len(rows)
    return QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8).copy()


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = self._instead = ""
        self._image = QImage()
        self.setMinimumSize(120, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_code(self, text: str, instead: str = "") -> None:
        """With no text, it shows the words `instead`."""
        if (text, instead) != (self.text, self._instead):
            self.text, self._instead = text, instead
            self._image = qr_image(text) if text else QImage()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        if self.text:
            side -= side % self._image.width()  # whole pixels to a module keep its edges sharp
        square = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
        with QPainter(self) as painter:
            if self.text:
                painter.drawImage(square, self._image)
                return
            painter.fillRect(square, QColor(WELL))
            painter.setPen(QColor(DIM))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(square.adjusted(16, 0, -16, 0), flags, self._instead)
