"""Layouts that several pages use."""

from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget


def row(*widgets: QWidget | QLayout | None, stretch: tuple[int, ...] = ()) -> QHBoxLayout:
    """Side by side. `None` is a gap that grows.

    `stretch` gives each part's share of the spare width, from the left; the rest have no share.
    """
    layout = QHBoxLayout()
    for index, part in enumerate(widgets):
        share = stretch[index] if index < len(stretch) else 0
        if part is None:
            layout.addStretch(share)
        elif isinstance(part, QWidget):
            layout.addWidget(part, share)
        else:
            layout.addLayout(part, share)
    return layout
