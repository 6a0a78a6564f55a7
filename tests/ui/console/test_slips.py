"""What a keyboard, a mouse or a second console does by accident never rules on a game."""

from itertools import count

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catch21_ui.console.painting import PaintedWidget
from tests.ui.driver import open_console, words_on

MINUTES = count(60_000, 60_000)


def strike(op, keys, gap_ms, *, repeat=False):
    """Keys with the window system's own times, all read in one rush."""
    began_ms = next(MINUTES)
    for index, key in enumerate(keys):
        name = {"\n": "Return", "\t": "Tab", " ": "Space"}.get(key, key)
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            held = Qt.KeyboardModifier.NoModifier
            event = QKeyEvent(kind, QKeySequence(name)[0].key(), held, key, repeat and index > 0)
            event.setTimestamp(began_ms + index * gap_ms)
            QApplication.sendEvent(op.focus, event)
    op.settle()


def test_a_clicked_key_does_not_keep_the_space_bar(op):
    op.play("ask")
    op.click(op.live.keys.keycap("skip"))
    op.press("Space")
    assert op.focus is op.live
    assert (op.view["question"]["number"], op.view["question"]["status"]) == (2, "open")


def test_a_held_key_acts_once(op):
    strike(op, "zzz", 40, repeat=True)
    assert [player["total"] for player in op.view["players"]] == [9, 6, 0]


def test_a_held_key_acts_once_though_qt_fails_to_mark_its_repeats(op):
    kinds = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    for down_ms, up_ms in ((1000, 1500), (1500, 1540), (1540, 1580), (1700, 1760)):
        for kind, at_ms in zip(kinds, (down_ms, up_ms), strict=True):
            event = QKeyEvent(kind, Qt.Key.Key_Z, Qt.KeyboardModifier.NoModifier, "z")
            event.setTimestamp(at_ms)
            QApplication.sendEvent(op.window.windowHandle(), event)
    op.settle()
    assert [player["total"] for player in op.view["players"]] == [9, 0, 0]  # held, then tapped


def test_a_held_shortcut_is_kept_from_firing_again(op):
    def sent(kind, at_ms):
        event = QKeyEvent(kind, Qt.Key.Key_F8, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(at_ms)
        event.ignore()
        QApplication.sendEvent(op.window.windowHandle(), event)
        return event

    assert not sent(QEvent.Type.ShortcutOverride, 1000).isAccepted()
    sent(QEvent.Type.KeyRelease, 1500)
    assert sent(QEvent.Type.ShortcutOverride, 1500).isAccepted()


def test_a_double_click_acts_once(op):
    cap = op.live.keys.keycap("undo")
    where = cap.mapTo(op.window, QPoint(20, 20))
    QTest.mouseDClick(op.window.windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    op.settle()
    assert [player["total"] for player in op.view["players"]] == [9, 6, 0]


def test_a_scanner_fires_nothing(engine, op):
    op.play("ask;buzz 1")
    before = engine.booth()["entry"]
    for code in ("Y4006381333931\n", "NZZ W\t", "yx", "\n\n", "7H\n"):
        strike(op, code, 8)
        assert engine.booth()["entry"] == before, code
        assert op.focus is op.live
    op.play("correct")
    strike(op, "7H\n", 8)
    assert "A scanner read “7H”" in words_on(op.live.bottom_panel.pad.prompt)
    op.press("Return")
    assert op.view["offered"] == "7H"
    op.fill("replay")
    strike(op, "4006381333931\n", 8)
    assert engine.state()["offered"] == "7H"


def test_keys_typed_ahead_all_count_in_order(op):
    strike(op, " uy5c", 30)
    assert (op.view["offered"], op.view["control"], op.complaints) == ("5C", 1, [])


def test_words_typed_ahead_for_a_form_never_rule(op):
    op.play("ask;buzz 1")
    strike(op, "/note", 30)
    assert op.live.bottom_panel.form.fields[0].currentText() == "note"
    op.press("Esc", "Z")
    strike(op, "u/note", 30)
    assert (op.view["floor"], op.view["locked_out"]) == (1, [])


def test_keys_typed_ahead_of_a_refusal_are_dropped(op):
    strike(op, " uy9sf", 30)
    assert "already been seen" in op.complaints[0]
    assert len(op.complaints) == 1


@pytest.mark.parametrize(("keys", "gap_ms"), [("10h", 90), ("TH", 90), ("0h", 5), ("q0h", 90)])
def test_a_card_however_it_is_typed(op, keys, gap_ms):
    op.play("ask;buzz 1;correct")
    strike(op, keys, gap_ms)
    assert op.view["offered"] == "10H"


def test_a_slip_on_the_way_to_a_suit_does_not_freeze(op):
    op.play("ask;buzz 1;correct;card 5C;keep;ask;buzz 1;correct")
    op.press("7", "F")
    assert op.view["players"][0]["status"] == "live"
    assert "F is not a suit" in words_on(op.window.header.line)


def test_a_rank_with_no_card_due_does_not_ask_for_a_suit(op):
    op.press("2")
    assert "the 2, but none is due" in words_on(op.live.bottom_panel.pad.prompt)


def test_the_host_has_a_line_in_solitaire(engine, op):
    engine.play("abandon enough;solitaire Dee")
    op.catch_up(engine)
    assert "Dee, the clock starts with this card." in words_on(op.window.header.line)
    op.play("card 5H")
    assert "It’s the 5♥. Which column, or discard?" in words_on(op.window.header.line)


def test_a_finished_solitaire_keeps_its_score_and_shows_no_money(engine, op):
    engine.play("abandon enough;solitaire Dee;card JS;place 1;card 5H;place 2;abandon enough")
    op.catch_up(engine)
    words = " | ".join(
        words_on(face) for face in op.window.findChildren(PaintedWidget) if face.isVisible()
    )
    assert "75" in words and "Column 4" in words
    assert "$" not in words and "Winnings" not in words


def test_a_dark_key_says_why(op):
    op.press("Y")
    assert words_on(op.window.header.line).startswith("NOT DONE | Right: ")
    op.press("Space")
    assert words_on(op.window.header.line).startswith("HOST")


def test_a_stale_screen_is_refused_but_a_late_press_or_a_note_is_no_change(engine, op):
    op.play("ask;buzz 1")
    engine.command("buzz 2")
    engine.play("note watch seat 2")
    op.live.keys.keycap("wrong").click()
    op.settle()
    assert (op.view["locked_out"], op.complaints) == ([1], [])
    op.play("buzz 2")
    engine.play("timeout;buzz 3")
    op.live.keys.keycap("correct").click()  # meant for David
    op.settle()
    assert "moved on" in op.complaints[0]
    assert engine.state()["floor"] == 3


def test_two_consoles_share_a_show(engine, op):
    with open_console(engine) as second:
        second.play("ask;buzz 2")
        op.wait(lambda: op.view["floor"] == 2)
        for console in (op, second):
            console.live.keys.keycap("undo").click()
        op.settle()
        second.settle()
        assert len(op.complaints + second.complaints) == 1
        assert engine.state()["armed"]
