"""The programme's playout: the picture, with the director's bars and guides."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage, QPainter, QRegion

from catch21_graphics.frames.picture import Layout, Picture
from catch21_graphics.outputs import lineup
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.pacing import RATES, Clock, steady_clock
from catch21_graphics.theme import Theme


class Programme(Playout):
    def __init__(
        self,
        theme: Theme,
        layout: Layout = "full",
        rate: str = "60",
        clock: Clock = steady_clock,
        parent: QObject | None = None,
        *,
        living: bool = False,
    ) -> None:
        super().__init__(
            lambda size: Picture(theme, size, layout, living=living), RATES[rate], clock, parent
        )
        self.rate = rate
        self._title, self._living = _title(theme), living
        self._want_bars = self._want_guides = False
        self._bars = self._guides = self._with_guides_image = QImage()

    def restyle(self, theme: Theme, layout: Layout) -> None:
        self._title, self._bars = _title(theme), QImage()
        self.paint_with(lambda size: Picture(theme, size, layout, living=self._living))

    def line_up(self, *, bars: bool, guides: bool) -> None:
        if (bars, guides) != (self._want_bars, self._want_guides):
            self._want_bars, self._want_guides = bars, guides
            self._bars = self._guides = self._with_guides_image = QImage()
            self.repaint()

    def _has_overlays(self) -> bool:
        return self._want_bars or self._want_guides

    def _add_overlays(self, picture: QImage, damage: QRegion) -> QImage:
        size = picture.size()
        if self._want_bars:
            if self._bars.size() != size:
                ident = f"{self._title}   {size.width()}×{size.height()}   {self.rate}p"
                self._bars = lineup.bars(size, ident)
            picture = self._bars
        return self._with_guides(picture, damage) if self._want_guides else picture

    def _with_guides(self, picture: QImage, damage: QRegion) -> QImage:
        """Draws on a copy, because the compositor repaints only the changed parts of its image."""
        if self._guides.size() != picture.size():
            self._guides, self._with_guides_image = lineup.guides(picture.size()), picture.copy()
        with QPainter(self._with_guides_image) as painter:
            painter.setClipRegion(damage)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(0, 0, picture)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.drawImage(0, 0, self._guides)
        return self._with_guides_image


def _title(theme: Theme) -> str:
    return f"{theme.logo.word} {theme.logo.number}".upper()
