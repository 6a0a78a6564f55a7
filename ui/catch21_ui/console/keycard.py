"""Every key on one sheet: the layout that the Keys page and the printed card share."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from catch21_control.errors import Problem
from catch21_ui.console.bindings import (
    DISMISS_KEY,
    HOLD_KEY,
    QUIT_KEY,
    SECTIONS,
    KeyBinding,
    Keymap,
)
from catch21_ui.console.keycap import key_font
from catch21_ui.console.painting import Area, PanelCanvas, split

WIDTH, HEIGHT = 1350, 570
ROW = 25

_FIXED = "Always"
_FIXED_KEYS = [
    KeyBinding("", "A card: its rank…", "A, 2–9, T, J, Q, K"),
    KeyBinding("", "…then its suit", "C, D, H, S"),
    KeyBinding("", "Confirm", "Enter"),
    KeyBinding("", "Cancel, or go back", "Esc"),
    KeyBinding("", "Pages", "F1–F7, F10"),
    KeyBinding("", "Hold, from any page", HOLD_KEY),
    KeyBinding("", "Dismiss an alarm", DISMISS_KEY),
    KeyBinding("", "Quit", QUIT_KEY),
]
_COLUMNS = (
    ("A question", "A card"),
    ("The show", _FIXED),
    ("Bonus round and solitaire", "The programme"),
    ("Corrections",),
    ("The director", "High-card tiebreak"),
)


def lay_out() -> tuple[list[tuple[str, Area]], list[tuple[KeyBinding, Area]]]:
    """The headings, and the rows, each with its place on the sheet."""
    headings: list[tuple[str, Area]] = []
    rows: list[tuple[KeyBinding, Area]] = []
    sections = SECTIONS | {_FIXED: _FIXED_KEYS}
    for titles, column in zip(_COLUMNS, split((0, 0, WIDTH, 0), len(_COLUMNS), 26), strict=True):
        left, top, width, _ = column
        for title in titles:
            headings.append((title, (left, top, width, ROW)))
            for binding in sections[title]:
                top += ROW
                rows.append((binding, (left, top, width, ROW)))
            top += ROW + 12
    return headings, rows


def key_of(binding: KeyBinding, keymap: Keymap) -> str:
    return (keymap.printed(binding.action) or "none") if binding.action else binding.key


def write_key_card(keymap: Keymap, path: Path) -> None:
    """One landscape page, which prints whole on A4 or Letter."""
    pdf = QBuffer()
    pdf.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setTitle("Catch 21 console keys")
    page, margins = QPageSize(QPageSize.PageSizeId.A4), QMarginsF(44, 44, 44, 44)
    writer.setPageLayout(QPageLayout(page, QPageLayout.Orientation.Landscape, margins))
    with QPainter(writer) as painter:
        painter.scale(writer.width() / WIDTH, writer.width() / WIDTH)
        _print(PanelCanvas(painter, WIDTH, HEIGHT), keymap)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pdf.data().data())
    except OSError as error:
        raise Problem(f"The key card cannot be saved as {path}: {error.strerror}.") from None


def _print(ink: PanelCanvas, keymap: Keymap) -> None:
    ink.text((0, 0, WIDTH, 56), "Catch 21 console keys", 44, "#000000")
    ink.painter.translate(0, 72)
    headings, rows = lay_out()
    spread = 1.4
    for title, (left, top, width, height) in headings:
        ink.plate((left, top * spread, width, height + 4), "#000000")
        ink.text((left + 8, top * spread, width - 16, height + 4), title.upper(), 19, "#ffffff")
    for binding, (left, top, width, height) in rows:
        area = (left + 4, top * spread, width - 8, height)
        key = key_of(binding, keymap)
        size, face = key_font(key)
        taken = ink.text(area, key, size + 5, "#000000", face, "right")
        label = (left + 4, top * spread, width - taken - 16, height)
        ink.text(label, binding.label, 17, "#000000", "plain")
        ink.plate((left, top * spread + height + 4, width, 1), "#bbbbbb")
