"""One screen: the programme's window goes full screen, and takes the game's keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.programme_windows import programme_windows
from catch21_graphics.theme import load_theme
from catch21_ui.connection.address import EngineAddress
from catch21_ui.console.confirm_banner import ConfirmBanner
from catch21_ui.console.programme_keys import ProgrammeKeys
from tests.studio import commands


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "keys.toml").write_text('[console]\nkeys = { skip = "V" }\n')
    return tmp_path / "keys.toml"


@pytest.fixture
def output(qtbot, engine, settings):
    programme = Programme(load_theme())
    programme.warms = False
    [window] = programme_windows(programme, windowed=True, sets_size=False)
    keys = ProgrammeKeys(EngineAddress(f"127.0.0.1:{engine.port}"), engine.token, settings)
    keys.attach(window)
    window.open()
    yield window, keys
    keys.close()
    window.close()


def test_a_double_click_fills_the_screen_with_no_cursor_and_f11_returns(qtbot, output):
    window, _ = output
    widget = window.widget
    QTest.mouseDClick(widget, Qt.MouseButton.LeftButton)
    assert widget.isFullScreen()
    assert widget.cursor().shape() == Qt.CursorShape.BlankCursor
    assert window.health.detail != "In a window"
    qtbot.waitUntil(widget.isActiveWindow)
    QTest.keyClick(widget, Qt.Key.Key_Escape)
    assert widget.isFullScreen()  # the console behind it shows the answer
    QTest.keyClick(widget, Qt.Key.Key_F11)
    assert not widget.isFullScreen()
    assert widget.cursor().shape() == Qt.CursorShape.ArrowCursor


def test_the_window_plays_by_the_console_s_keys(qtbot, engine, output):
    window, keys = output
    engine.play("game season1 Ann Bob Cy;card 10S;card 5H;card 9D")
    QTest.mouseDClick(window.widget, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: bool(keys.keyboard and keys.keyboard.link.view))

    def press(*names):
        for name in names:
            QTest.keyClick(window.widget, getattr(Qt.Key, f"Key_{name}"))
            qtbot.waitUntil(lambda: keys.keyboard.scanner.idle and keys.keyboard.dispatcher.idle)
        return engine.state()

    assert press("Space", "V")["question"]["status"] == "dead"
    assert press("Space", "B", "I", "Y", "K", "C", "Up")["players"][1]["cards"] == ["5H", "KC"]
    press("Space", "B", "I", "Y", "Q", "C")
    assert press("Up")["players"][1]["status"] == "bust"
    assert press("Z")["offered"] == "QC"
    assert press("F8")["hold"]


def test_a_card_that_would_bust_the_bonus_round_is_asked_about(qtbot, engine, output):
    window, keys = output
    script = commands("celebrity-chips-and-bust")
    engine.play([*script[: script.index("card KC")], "card KC"])
    QTest.mouseDClick(window.widget, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: bool(keys.keyboard and keys.keyboard.link.view))

    def asks_after(key):
        QTest.keyClick(window.widget, key)
        qtbot.waitUntil(lambda: keys.keyboard.scanner.idle and keys.keyboard.dispatcher.idle)
        return any(each.isVisible() for each in window.widget.findChildren(ConfirmBanner))

    assert asks_after(Qt.Key.Key_I)
    assert not asks_after(Qt.Key.Key_Escape)
    assert asks_after(Qt.Key.Key_I) and engine.state()["offered"] == "KC"
    assert not asks_after(Qt.Key.Key_Return)
    assert engine.state()["board"]["columns"][1][-1] == "KC"
