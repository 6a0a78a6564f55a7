"""The foot of every page: the page keys and the health lamps."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent

from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import FOOTER_KEYS
from catch21_ui.console.health import LAMPS, LampStatus, lamps
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import FixedLayoutWidget, PaintedWidget, PanelCanvas, mix, split
from catch21_ui.widgets.style import DIM, EDGE, GOLD, LAMP_COLOURS, TEXT, WELL, paint_lamp

WIDTH, HEIGHT = 1350, 34


class HealthLamp(PaintedWidget[LampStatus]):
    def __init__(self, name: str, clicked: Callable[[str, str], object]) -> None:
        super().__init__(name, LampStatus())
        self._clicked = clicked

    def follow(self, health: LampStatus) -> None:
        self.display(health)
        self.setToolTip(f"<p>{html.escape(health.detail)}</p>")

    def paint(self, ink: PanelCanvas, shown: LampStatus) -> None:
        colour, troubled = LAMP_COLOURS[shown.state], shown.state in ("warning", "fault")
        ink.plate(
            ink.all, mix(colour, WELL, 0.75) if troubled else WELL, colour if troubled else EDGE
        )
        paint_lamp(ink.painter, QPointF(15, ink.height / 2), 6.5, shown.state)
        half = ink.height / 2 - 1
        ink.text((30, 1, ink.width - 32, half), self.accessibleName().upper(), 14)
        ink.text((30, half + 1, ink.width - 32, half), shown.word, 13, TEXT if troubled else DIM)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked(self.accessibleName(), self.shown.detail)


class Footer(FixedLayoutWidget):
    def __init__(
        self,
        link: EngineLink,
        show_page: Callable[[str], object],
        tell: Callable[[str, str], object],
    ) -> None:
        super().__init__(WIDTH, HEIGHT)
        self._link = link
        self.tabs = {
            name: Keycap(partial(show_page, name), KeyLegend(), 15) for name in FOOTER_KEYS
        }
        self.lamps = {name: HealthLamp(name, tell) for name in LAMPS}
        left = 0.0
        for name, tab in self.tabs.items():
            width = 40 + 6 * len(name + FOOTER_KEYS[name])
            self.place(tab, (left, 0, width, HEIGHT))
            left += width + 2
        areas = split((left + 4, 0, WIDTH - left - 4, HEIGHT), len(LAMPS))
        for lamp, area in zip(self.lamps.values(), areas, strict=True):
            self.place(lamp, area)
        link.booth.connect(self._refresh)
        link.connected.connect(self._refresh)
        self._refresh()

    def mark(self, page: str) -> None:
        for name, tab in self.tabs.items():
            tab.display(
                KeyLegend(name, FOOTER_KEYS[name], GOLD if name == page else "", quiet=name != page)
            )

    def _refresh(self) -> None:
        view = self._link.view
        known = lamps(view) if view and self._link.is_connected else {}
        for name, lamp in self.lamps.items():
            lamp.follow(known.get(name, LampStatus()))
