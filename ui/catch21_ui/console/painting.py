"""Painting the panel. Everything is drawn for a 1366×768 window, and grows with the real one."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from catch21_graphics.art.cards import INK, PAPER
from catch21_graphics.art.cards import RED as CARD_RED
from catch21_graphics.paint import shapes
from catch21_ui.widgets.style import DIM, EDGE, PANEL, TEXT

DESIGN_SIZE = QSize(1366, 768)
SMALLEST_TYPE = 11

Typeface = Literal["legend", "plain", "bold", "key"]
Align = Literal["left", "centre", "right"]
Area = tuple[float, float, float, float]  # left, top, width, height
Shown = TypeVar("Shown")

_ALIGN = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}
_LEADING = 1.14
_LONGEST_TEXT = 1500


def scale_of(widget: QWidget) -> float:
    window = widget.window()
    return min(window.width() / DESIGN_SIZE.width(), window.height() / DESIGN_SIZE.height())


@cache
def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved this share of the way to `other`."""
    start, end = QColor(colour), QColor(other)
    ends = ((start.red(), end.red()), (start.green(), end.green()), (start.blue(), end.blue()))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in ends)


@cache
def _pen(colour: str, width: float) -> QPen:
    return QPen(QColor(colour), width) if colour else QPen(Qt.PenStyle.NoPen)


@cache
def _brush(fill: str, foot: str) -> QBrush:
    if not foot:
        return QBrush(QColor(fill))
    shading = QLinearGradient(0, 0, 0, 1)
    shading.setCoordinateMode(QLinearGradient.CoordinateMode.ObjectMode)
    shading.setStops([(0, QColor(fill)), (1, QColor(foot))])
    return QBrush(shading)


@cache
def font(typeface: Typeface, size: int) -> QFont:
    chosen = QFont(["Barlow Semi Condensed", "Inter"] if typeface == "legend" else ["Inter"])
    chosen.setPixelSize(size)
    chosen.setBold(typeface != "plain")
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if typeface == "legend":
        chosen.setFeature(QFont.Tag("tnum"), 1)
    elif typeface == "key":  # I and O must not be taken for 1 and 0
        chosen.setFeature(QFont.Tag("cv08"), 1)
        chosen.setFeature(QFont.Tag("zero"), 1)
    return chosen


@dataclass(frozen=True)
class FittedText:
    """Text laid out in lines. It is not `whole` if it had to be cut short."""

    layout: QTextLayout
    bounds: QRectF
    whole: bool = True


@lru_cache(maxsize=1024)
def fit_text(
    text: str, width: float, height: float, size: int, typeface: Typeface, align: Align
) -> FittedText:
    """At the largest size, up to `size`, that fits. Only what fits at no size is cut short."""
    text = " ".join(text[:_LONGEST_TEXT].splitlines())
    while True:
        fitted = _lay_out(text, width, font(typeface, size), align)
        if fitted.bounds.height() <= height:
            return fitted
        if size <= SMALLEST_TYPE:
            break
        size -= max(1, size // 14)
    last = fitted.layout.lineAt(max(0, int(height / (size * _LEADING)) - 1))
    kept = text[: max(0, last.textStart() + last.textLength() - 3)]
    cut = _lay_out(kept + "…", width, font(typeface, size), align)
    return FittedText(cut.layout, cut.bounds, whole=False)


def _lay_out(text: str, width: float, face: QFont, align: Align) -> FittedText:
    layout = QTextLayout(text, face)
    option = QTextOption(_ALIGN[align] | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    step, top, widest = face.pixelSize() * _LEADING, 0.0, 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top + (step - line.height()) / 2))
        top, widest = top + step, max(widest, line.naturalTextWidth())
    layout.endLayout()
    left = (width - widest) * {"left": 0, "centre": 0.5, "right": 1}[align]
    return FittedText(layout, QRectF(left, 0, widest, top))


class DrawnText(NamedTuple):
    text: str
    bounds: QRectF
    whole: bool


class PanelCanvas:
    """A painter in design units. It records the text drawn, for screen readers and tests."""

    def __init__(self, painter: QPainter, width: float, height: float, pixels: float = 0) -> None:
        """`pixels` is device pixels per design unit. With it, plates are cached as pixmaps."""
        self.painter, self.width, self.height = painter, width, height
        self._pixels = pixels
        self.written: list[DrawnText] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @classmethod
    def on(cls, widget: QWidget, painter: QPainter) -> "PanelCanvas":
        scale = scale_of(widget)
        painter.scale(scale, scale)
        return cls(
            painter,
            widget.width() / scale,
            widget.height() / scale,
            scale * widget.devicePixelRatioF(),
        )

    @property
    def all(self) -> Area:
        return (0, 0, self.width, self.height)

    def text(
        self,
        area: Area,
        text: str,
        size: int,
        colour: str = TEXT,
        typeface: Typeface = "legend",
        align: Align = "left",
    ) -> float:
        """Write in the middle of the area's height, and give the width that it took."""
        if not text:
            return 0
        left, top, width, height = area
        fitted = fit_text(text, width, height, size, typeface, align)
        corner = QPointF(left, top + (height - fitted.bounds.height()) / 2)
        self.painter.setPen(_pen(colour, 1))
        fitted.layout.draw(self.painter, corner)
        self.written.append(DrawnText(text, fitted.bounds.translated(corner), fitted.whole))
        return fitted.bounds.width()

    def plate(
        self, area: Area, fill: str, edge: str = "", *, foot: str = "", rim: float = 1
    ) -> None:
        """A rounded slab, shaded from `fill` down to `foot`."""
        left, top, width, height = area
        if pixels := self._pixels:
            slab = _slab(
                round(width * pixels), round(height * pixels), pixels, fill, edge, foot, rim
            )
            corner = QPointF(round(left * pixels) / pixels, round(top * pixels) / pixels)
            self.painter.drawPixmap(corner, slab)
            return
        rect = QRectF(left + rim / 2, top + rim / 2, width - rim, height - rim)
        self.painter.setBrush(_brush(fill, foot))
        self.painter.setPen(_pen(edge, rim))
        radius = min(7, (height - rim) / 5)
        self.painter.drawRoundedRect(rect, radius, radius)

    def panel(self, caption: str = "") -> None:
        self.plate(self.all, PANEL, EDGE)
        self.text((12, 5, self.width * 0.55, 18), caption.upper(), 14, DIM)

    def suit(self, letter: str, x: float, y: float, size: float, colour: QColor) -> None:
        self.painter.fillPath(shapes.placed(shapes.suit(letter), x, y, size), colour)

    def card(self, left: float, top: float, height: float, card: str) -> None:
        """Only a narrow corner index and one large pip, to read in a fan from a metre away."""
        width, colour = height * 0.72, CARD_RED if card[-1] in "HD" else INK
        self.plate((left, top, width, height), PAPER.name(), "#39414f", foot="#dcdde0")
        index = height * 0.3
        size = round(index * (0.82 if card.startswith("10") else 1))
        area = (left, top + 1, index + 2, index * _LEADING + 1)
        self.text(area, card[:-1], size, colour.name(), align="centre")
        self.written.pop()  # cards in a fan are meant to overlap
        self.suit(card[-1], left + index / 2 + 1, top + index * 1.55, index * 0.6, colour)
        self.suit(card[-1], left + width * 0.67, top + height * 0.72, height * 0.36, colour)


@lru_cache(maxsize=192)
def _slab(
    width: int, height: int, pixels: float, fill: str, edge: str, foot: str, rim: float
) -> QPixmap:
    slab = QPixmap(max(1, width), max(1, height))
    slab.setDevicePixelRatio(pixels)
    slab.fill(Qt.GlobalColor.transparent)
    with QPainter(slab) as painter:
        ink = PanelCanvas(painter, width / pixels, height / pixels)
        ink.plate(ink.all, fill, edge, foot=foot, rim=rim)
    return slab


class PaintedWidget(QWidget, Generic[Shown]):
    """A part of the panel that paints one value, and only when that value changes."""

    def __init__(self, name: str, shown: Shown) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.shown = shown
        self.written: list[DrawnText] = []

    def display(self, shown: Shown) -> None:
        if shown != self.shown:
            self.shown = shown
            self.update()

    def paint(self, ink: PanelCanvas, shown: Shown) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = PanelCanvas.on(self, painter)
            self.paint(ink, self.shown)
        self.written = ink.written
        self.setAccessibleDescription(", ".join(piece.text for piece in ink.written))


class FixedLayoutWidget(QWidget):
    """Holds its parts at fixed places, so that no text can ever move a key."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self._design = (width, height)
        self._places: dict[QWidget, Area] = {}

    def place(self, part: QWidget, area: Area) -> None:
        if part not in self._places:
            part.setParent(self)
        if self._places.get(part) != area:
            self._places[part] = area
            part.setGeometry(self._stretched(area))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part, area in self._places.items():
            part.setGeometry(self._stretched(area))

    def _stretched(self, area: Area) -> QRect:
        across, down = self.width() / self._design[0], self.height() / self._design[1]
        left, top = round(area[0] * across), round(area[1] * down)
        right, bottom = round((area[0] + area[2]) * across), round((area[1] + area[3]) * down)
        return QRect(left, top, right - left, bottom - top)


def split(area: Area, count: int, gap: float = 4) -> list[Area]:
    """Equal areas side by side."""
    left, top, width, height = area
    each = (width - gap * (count - 1)) / count
    return [(left + index * (each + gap), top, each, height) for index in range(count)]
