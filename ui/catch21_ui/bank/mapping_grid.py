"""A sheet's first rows, with a drop-down over each column to say what it holds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from catch21_questions.readers.headings import MAPPABLE
from catch21_questions.readers.layout import SheetLayout, column_letter
from catch21_questions.spreadsheets.sheets import Rows
from catch21_ui.bank.controls import ValueComboBox
from catch21_ui.bank.summaries import one_line

_MOST_COLUMNS = 40
_TITLES = {"answer": "right answer", "choice": "a choice", "wrong": "wrong choice", "ignore": "—"}


class MappingGrid(QTableWidget):
    remapped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.roles: list[ValueComboBox] = []
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setWordWrap(False)
        self.horizontalHeader().setDefaultSectionSize(170)
        self.verticalHeader().setDefaultSectionSize(28)

    def show_sheet(self, rows: Rows, layout: SheetLayout) -> None:
        width = min(max(map(len, rows), default=0), _MOST_COLUMNS)
        self.clear()
        self.setColumnCount(width)
        self.setRowCount(len(rows) + 1)
        self.setRowHeight(0, 38)
        self.setHorizontalHeaderLabels([column_letter(column) for column in range(width)])
        self.setVerticalHeaderLabels(["", *(str(at + 1) for at in range(len(rows)))])
        known = {at: role for role in MAPPABLE for at in layout.roles.get(role, ())}
        self.roles = [
            ValueComboBox((_TITLES.get(it, it), it) for it in MAPPABLE) for _ in range(width)
        ]
        for column, choice in enumerate(self.roles):
            choice.choose(known.get(column, "ignore"))
            choice.setAccessibleName(f"What column {column_letter(column)} holds")
            choice.activated.connect(self.remapped)
            self.setCellWidget(0, column, choice)
        for at, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells[:width]):
                self.setItem(at, column, QTableWidgetItem(one_line(cell[:200])))

    def columns(self) -> dict[str, list[str]]:
        columns: dict[str, list[str]] = {}
        for column, choice in enumerate(self.roles):
            columns.setdefault(choice.currentData(), []).append(f"@{column_letter(column)}")
        return columns
