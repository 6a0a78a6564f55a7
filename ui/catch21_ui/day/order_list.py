"""The running order as a list: each episode, who is in it, and whether it has been played."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from catch21_ui.day.episode import Episode
from catch21_ui.day.episode_progress import EpisodeStatus
from catch21_ui.widgets import style

_Index = QModelIndex | QPersistentModelIndex
_PARTS = Qt.ItemDataRole.UserRole
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextWrapAnywhere
_INSET, _HEADING = 10, 26
_COLOURS = {"done": style.GREEN, "playing": style.GOLD, "abandoned": style.RED}


class OrderList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Running order")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setItemDelegate(_EpisodeDelegate(self))

    def show_order(self, episodes: Sequence[tuple[Episode, EpisodeStatus]], chosen: int) -> None:
        with QSignalBlocker(self):
            while self.count() > len(episodes):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(episodes) - self.count()))
            for index, (episode, status) in enumerate(episodes):
                heading = "  ·  ".join(
                    filter(None, (episode.number, episode.edition_title, episode.tape_time))
                )
                names = [name or "—" for name in episode.names]
                item = self.item(index)
                item.setText(
                    f"{episode.title}, {episode.edition_title}: {', '.join(names)} {status}"
                )
                item.setData(_PARTS, [heading, status, *names])
            self.setCurrentRow(chosen)
        self.doItemsLayout()
        self.scrollToItem(self.currentItem())


class _EpisodeDelegate(QStyledItemDelegate):
    def __init__(self, owner: QListWidget) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, _HEADING + self._names(index)[1].height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        heading, status, *_ = index.data(_PARTS)
        area, bold = option.rect, QFont(self._list.font())
        bold.setBold(True)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor("#1b3556"))
            painter.fillRect(area.x(), area.y(), 4, area.height(), QColor(style.GOLD))
        painter.fillRect(area.x(), area.bottom(), area.width(), 1, QColor(style.RAISED))
        top = QRect(area.x() + _INSET, area.y() + 3, area.width() - 2 * _INSET, _HEADING - 3)
        painter.setFont(bold)
        painter.setPen(QColor(_COLOURS.get(status, style.VIOLET)))
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.drawText(top, middle | Qt.AlignmentFlag.AlignRight, status.upper())
        room = top.width() - painter.fontMetrics().horizontalAdvance(f"{status.upper()} ")
        painter.setPen(QColor(style.TEXT))
        heading = painter.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideRight, room)
        painter.drawText(top, middle, heading)
        names, box = self._names(index)
        painter.setFont(self._small())
        painter.setPen(QColor(style.DIM))
        painter.drawText(box.translated(top.x(), area.y() + _HEADING), _WRAPPED, names)
        painter.restore()

    def _small(self) -> QFont:
        font = QFont(self._list.font())
        font.setPixelSize(13)
        return font

    def _names(self, index: _Index) -> tuple[str, QRect]:
        """On one line if they fit, or else a line each; and the room that takes."""
        names = (index.data(_PARTS) or [])[2:]
        metrics, width = QFontMetrics(self._small()), self._list.viewport().width() - 2 * _INSET
        text = "  ·  ".join(names)
        if metrics.horizontalAdvance(text) > width:
            text = "\n".join(names)
        height = metrics.boundingRect(QRect(0, 0, width, 1000), _WRAPPED, text).height()
        return text, QRect(0, 0, width, height)
