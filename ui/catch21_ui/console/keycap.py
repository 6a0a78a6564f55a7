"""A backlit key of the panel: what it does, what would come of it, and its key on the keyboard."""

import html
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from catch21_ui.console.painting import Align, DrawnText, PanelCanvas, Typeface, fit_text, mix
from catch21_ui.widgets.style import BACKGROUND, DIM, EDGE, FAINT, RAISED, TEXT, WELL, Button

# A dozen keys change at each step, but each has only a few appearances, so they are cached.
_PIXMAPS_KEPT = 10


@dataclass(frozen=True)
class KeyLegend:
    label: str = ""
    key: str = ""
    colour: str = ""  # of its light; a plain grey key without one
    enabled: bool = True
    outcome: str = ""
    hint: str = ""  # why it is disabled
    quiet: bool = False  # seldom wanted, so drawn dimmer
    spoken: str = ""  # the label in full, where it has been shortened


def key_font(key: str) -> tuple[int, Typeface]:
    if len(key) == 1:
        return 15, "key"
    return (13, "key") if key.endswith(("+I", "+O", "+0", "+1")) else (14, "legend")


class Keycap(Button):
    def __init__(self, pressed: Callable[[], object], legend: KeyLegend, size: int = 16) -> None:
        super().__init__("", pressed)
        self.written: list[DrawnText] = []
        self._pixmaps: dict[object, tuple[QPixmap, list[DrawnText]]] = {}
        self.legend, self._size = KeyLegend(), size
        self.display(legend)

    def display(self, legend: KeyLegend) -> None:
        if legend == self.legend:
            return
        self.legend = legend
        self.relabel(legend.spoken or legend.label or "Unused key")
        self.setAccessibleDescription(legend.outcome or legend.hint)
        self.setToolTip(legend.hint and f"<p>{html.escape(legend.hint)}</p>")
        self.setEnabled(legend.enabled)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        touch = (self.isEnabled(), self.isDown(), self.underMouse())
        appearance = (self.legend, touch, self.width(), self.height(), self.devicePixelRatioF())
        self._pixmaps[appearance] = (
            self._pixmaps.pop(appearance) if appearance in self._pixmaps else self._render()
        )
        picture, self.written = self._pixmaps[appearance]
        if len(self._pixmaps) > _PIXMAPS_KEPT:
            del self._pixmaps[next(iter(self._pixmaps))]
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)

    def _render(self) -> tuple[QPixmap, list[DrawnText]]:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            ink = PanelCanvas.on(self, painter)
            self._paint_cap(ink)
            lit = DIM if self.legend.quiet else TEXT
            self.paint_legend(ink, lit if self.isEnabled() else mix(FAINT, BACKGROUND, 0.12))
        return picture, ink.written

    def _paint_cap(self, ink: PanelCanvas) -> None:
        colour, cap = self.legend.colour, (0, 0, ink.width, ink.height - 2)
        ink.plate((0, 2, ink.width, ink.height - 2), "#030406")
        if not self.isEnabled():
            ink.plate(cap, "#161b23", "#222935", foot="#11151c")
            return
        glow = 0.16 if self.isDown() else 0.06 if self.underMouse() else 0
        if colour:
            top, foot = mix(colour, BACKGROUND, 0.44 - glow), mix(colour, BACKGROUND, 0.68 - glow)
            ink.plate(cap, top, colour, foot=foot, rim=1.6)
        elif self.legend.quiet:
            ink.plate(cap, mix("#1b212b", TEXT, glow), "#2a3341", foot="#151a22")
        else:
            ink.plate(cap, mix(RAISED, TEXT, 0.06 + glow), mix(EDGE, TEXT, 0.12), foot="#1e2530")

    def paint_legend(self, ink: PanelCanvas, colour: str) -> None:
        legend, width, height = self.legend, ink.width, ink.height - 2
        if height < 46:
            room = width - 14 - self._paint_key(ink, (height - 20) / 2)
            align: Align = "left" if legend.key else "centre"
            ink.text((9, 1, room - 2, height - 2), legend.label, self._size, colour, align=align)
            return
        middle = height / 2
        room = width - 17 - self._paint_key(ink, 5)
        natural = fit_text(legend.label, 9999, 99, self._size, "legend", "left").bounds.width()
        two_lines = not legend.outcome and natural > room * 1.2
        ink.text((9, 2, room, 48 if two_lines else middle - 2), legend.label, self._size, colour)
        ink.text((9, middle, width - 16, middle - 4), legend.outcome, 19, "#fff3c9")

    def _paint_key(self, ink: PanelCanvas, top: float) -> float:
        key, lit = self.legend.key, self.isEnabled()
        if not key:
            return 0
        size, face = key_font(key)
        width = max(22, fit_text(key, 200, 20, size, face, "left").bounds.width() + 10)
        chip = (ink.width - width - 5, top, width, 20)
        if lit and self.legend.colour:
            ink.plate(chip, TEXT)
            ink.text(chip, key, size, BACKGROUND, face, "centre")
        else:
            ink.plate(chip, WELL, EDGE)
            ink.text(chip, key, size, DIM if lit else FAINT, face, "centre")
        return width
