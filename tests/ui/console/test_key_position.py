"""Keyboards that are not laid out as a US one is."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from catch21_ui.console.bindings import BINDINGS, Keymap, key_name
from catch21_ui.widgets.key_position import latin_key

Held = Qt.KeyboardModifier


def typed(letter, code, held=Held.NoModifier):
    """`code` is the key's place, as the window system numbers it."""
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, code, code, 0, letter)


@pytest.mark.parametrize(
    ("letter", "x11_code", "held", "name"),
    [
        ("н", 29, Held.NoModifier, "Y"),  # Russian
        ("я", 52, Held.ShiftModifier, "Shift+Z"),
        ("л", 45, Held.ControlModifier, "Ctrl+K"),
        (";", 24, Held.NoModifier, "Q"),  # Greek
        ("'", 25, Held.NoModifier, "W"),  # Hebrew
        ("è", 16, Held.NoModifier, "7"),  # French
        ("&", 10, Held.ControlModifier, "Ctrl+1"),
        ("7", 16, Held.ShiftModifier, "7"),
        ("a", 24, Held.NoModifier, "A"),  # its letters are where their caps say
        (",", 58, Held.NoModifier, ","),
        ("/", 16, Held.ShiftModifier, "/"),  # German
        ("z", 29, Held.NoModifier, "Z"),
        ("'", 24, Held.NoModifier, "'"),  # Dvorak
        ("ğ", 26, Held.NoModifier, "Ğ"),  # Turkish F, whose E is elsewhere
    ],
)
def test_a_key_falls_back_on_its_position_only_where_it_must(qapp, letter, x11_code, held, name):
    assert key_name(typed(letter, x11_code, held)) == name


@pytest.mark.parametrize(("platform", "y", "seven"), [("win32", 0x15, 0x08), ("darwin", 16, 26)])
def test_other_systems_number_their_keys_differently(platform, y, seven):
    assert latin_key(typed("н", y), platform) == ord("Y")
    assert latin_key(typed("è", seven), platform) == ord("7")


def test_a_card_and_a_pages_shortcut_are_typed_by_position(op):
    op.play("ask; buzz 1; correct")
    for event in (typed("è", 16), typed("р", 43)):
        QApplication.sendEvent(op.focus, event)
        op.settle()
    assert op.view["offered"] == "7H"
    op.press("F3")
    QApplication.sendEvent(op.window.windowHandle(), typed("é", 11, Held.ControlModifier))
    day = op.window.page("Day")
    assert day.tabs.currentWidget() is day.check


def test_a_key_added_by_a_later_release_yields_to_the_operators_own(monkeypatch):
    monkeypatch.setitem(BINDINGS, "note", replace(BINDINGS["note"], yields=True))
    assert Keymap({"keep": "Ctrl+N"}).actions_for("Ctrl+N") == ["keep"]
