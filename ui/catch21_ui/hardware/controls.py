"""What the hardware page's panels share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from catch21_control.protocol.hardware import State
from catch21_ui.widgets.style import LampState

Send = Callable[[str], object]
LAMP_STATES: dict[State, LampState] = {
    "ok": "ok",
    "unmonitored": "off",
    "warning": "warning",
    "alarm": "fault",
}


class StatusTable(QTreeWidget):
    """A table that is rewritten in place, so that it keeps its selection and scroll."""

    def __init__(self, name: str, headings: Sequence[str], stretch: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTreeView::item { padding: 3px 5px; }")
        self.header().setStretchLastSection(False)
        self.header().setMaximumSectionSize(230)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> int | None:
        index = self.currentIndex()
        return index.row() if index.isValid() else None

    def choose(self, row: int) -> None:
        if row != self.chosen:
            self.setCurrentIndex(self.model().index(row, 0))

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        while self.topLevelItemCount() > len(rows):
            self.takeTopLevelItem(len(rows))
        for index, cells in enumerate(rows):
            item = self.topLevelItem(index) or QTreeWidgetItem(self)
            for column, text in enumerate(cells):
                item.setText(column, text)


def ago(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 2:
        return "just now"
    return f"{seconds:.0f} s ago" if seconds < 120 else f"{seconds / 60:.0f} min ago"
