"""The captioned fields, rows and pickers that the day's pages are made of."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from catch21_control.rules.commands import NAME_LIMIT
from catch21_ui.widgets import layouts
from catch21_ui.widgets.style import Label

MODES = {"casual": "Casual", "rehearsal": "Rehearsal", "show": "Show"}


class TextField(QLineEdit):
    def __init__(self, name: str, hint: str = "", most: int = NAME_LIMIT) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setMaxLength(most)

    @property
    def value(self) -> str:
        return " ".join(self.text().split())

    def put(self, value: str) -> None:
        if value != self.value:
            self.setText(value)
            self.setCursorPosition(0)


class ChoiceField(QComboBox):
    """`choices` gives the words for each value."""

    def __init__(self, name: str, choices: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.view().setAccessibleName(f"{name}: choices")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(choices)

    @property
    def value(self) -> str:
        return str(self.currentData())

    def offer(self, choices: Mapping[str, str]) -> None:
        self.clear()
        for value, words in choices.items():
            self.addItem(words, value)

    def put(self, value: str, words: str = "") -> None:
        """A value that is not on offer is added, so that showing it never changes it."""
        if self.findData(value) < 0:
            self.addItem(words or value, value)
        self.setCurrentIndex(self.findData(value))


def captioned(field: QWidget, caption: str = "") -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(3)
    column.addWidget(Label(caption or field.accessibleName(), "dim"))
    column.addWidget(field)
    column.addStretch()
    return column


def field_row(*parts: QWidget | QLayout | None, stretch: tuple[int, ...] = ()) -> QHBoxLayout:
    """A `row` with these pages' spacing. A gap gets the spare width before any field does."""
    line = layouts.row(*parts, stretch=stretch)
    line.setSpacing(10)
    for index, part in enumerate(parts):
        if part is None:
            line.setStretch(index, 1)
    return line


def tab_layout(tab: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 8, 0, 0)
    column.setSpacing(8)
    return column


def bind(key: str, owner: QWidget, pressed: Callable[[], object]) -> None:
    """A key that works while `owner` is on screen."""
    shortcut = QShortcut(QKeySequence(key), owner)
    shortcut.setAutoRepeat(False)
    shortcut.activated.connect(pressed)


def pick_file(parent: QWidget, title: str, kinds: str, picked: Callable[[Path], object]) -> None:
    picker = QFileDialog(parent, title, filter=f"{kinds};;All files (*)")
    picker.setFileMode(QFileDialog.FileMode.ExistingFile)
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picker.fileSelected.connect(lambda name: picked(Path(name)))
    picker.show()
