"""The hardware page's `row`, whose `stretch` was an index."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from catch21_ui.widgets import layouts


def row(*widgets: QWidget, stretch: int | None = None) -> QHBoxLayout:
    shares = tuple(int(stretch in (None, index)) for index in range(len(widgets)))
    return layouts.row(*widgets, stretch=shares)
