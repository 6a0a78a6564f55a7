"""The program's icon: a gold 21 on the studio's blue. It needs a Qt application."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
)

from catch21_graphics.fonts import FONTS, font_in

SIZE = 512


def icon_image() -> QImage:
    image = QImage(SIZE, SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    blue = QRadialGradient(SIZE / 2, SIZE * 0.3, SIZE * 0.75)
    blue.setStops([(0, QColor("#2456c8")), (1, QColor("#07123a"))])
    gold = QLinearGradient(0, SIZE * 0.2, 0, SIZE * 0.8)
    gold.setStops([(0, QColor("#fff3c2")), (0.5, QColor("#f2bb3c")), (1, QColor("#b0761a"))])
    font = QFont(font_in(FONTS / "Montserrat-Black.ttf"))
    font.setPixelSize(320)
    figures = QPainterPath()
    figures.addText(0, 0, font, "21")
    plate = QRectF(36, 36, SIZE - 72, SIZE - 72)
    figures.translate(plate.center() - figures.boundingRect().center())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(gold, 14))
        painter.setBrush(blue)
        painter.drawRoundedRect(plate, 96, 96)
        painter.fillPath(figures.translated(0, 10), QColor(0, 0, 0, 110))
        painter.fillPath(figures, gold)
    return image
