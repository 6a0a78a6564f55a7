"""Small widgets that the editor's pages share. All show users' text as plain text."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QTableView,
    QWidget,
)

from catch21_questions.direction import is_right_to_left, isolated
from catch21_ui.bank.summaries import one_line
from catch21_ui.widgets.style import AMBER, DIM, FAINT, GOLD, GREEN, ICE

STATUS_COLOURS = {
    "draft": DIM,
    "approved": GREEN,
    "retired": FAINT,
    "used": FAINT,
    "like": AMBER,
    "needs": AMBER,
    "rehearsal": ICE,
    "locked": GOLD,
}

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_LONGEST_CELL = 300


class _TextTableModel(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.titles = titles
        self.rows: list[Sequence[str]] = []
        self.colours: dict[str, QColor] = {}

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        horizontal = orientation == Qt.Orientation.Horizontal
        return self.titles[section] if horizontal and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            text = one_line(self.rows[index.row()][index.column()][:_LONGEST_CELL])
            return isolated(text) if is_right_to_left(text) else text
        if role == Qt.ItemDataRole.ForegroundRole and index.column() == len(self.titles) - 1:
            return self.colours.get(self.rows[index.row()][-1].partition(" ")[0])
        return None


class TextTable(QTableView):
    """Text, selected by the row. The column whose width is 0 takes the room left over."""

    def __init__(self, widths: dict[str, int], colours: dict[str, str] | None = None) -> None:
        """`colours` go to the last column, by its first word."""
        super().__init__()
        self._rows = _TextTableModel(list(widths), self)
        self._rows.colours = {word: QColor(colour) for word, colour in (colours or {}).items()}
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for column, width in enumerate(widths.values()):
            if width:
                header.resizeSection(column, width)
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    @property
    def rows(self) -> list[Sequence[str]]:
        return self._rows.rows

    def show_rows(self, rows: Iterable[Sequence[str]]) -> None:
        self._rows.beginResetModel()
        self._rows.rows = list(rows)
        self._rows.endResetModel()

    def add_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if rows:
            self._rows.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self._rows.rows += rows
            self._rows.endInsertRows()

    def chosen(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())


class ValueComboBox(QComboBox):
    """A drop-down list of labelled values."""

    def __init__(self, options: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self.offer(options)

    def offer(self, options: Iterable[tuple[str, object]]) -> None:
        """Keeps the value that was chosen, if it is still among them."""
        chosen = self.currentData()
        self.clear()
        for text, value in options:
            self.addItem(one_line(text), value)
        self.choose(chosen)

    def choose(self, value: object) -> None:
        self.setCurrentIndex(max(self.findData(value), 0))


def set_accessible_names(names: dict[QWidget, str]) -> None:
    """For a screen reader, where no label stands beside them."""
    for control, name in names.items():
        control.setAccessibleName(name)
