"""The log browser, by keyboard."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from catch21_control.errors import Problem
from catch21_graphics.theme import load_theme
from catch21_ui.logbrowser.browser import LogBrowser
from tests.episode import ZOE, episode_log
from tests.forgery import tampered
from tests.studio import new_show, play

PATIENCE_MS = 60_000


@pytest.fixture
def log(tmp_path):
    return episode_log(tmp_path / "show.db")


@pytest.fixture
def browse(qtbot):
    def open_browser(log):
        browser = LogBrowser(log, load_theme())
        qtbot.addWidget(browser)
        browser.shown, show_update = [], browser.monitor.show_update
        browser.monitor.show_update = lambda u: (browser.shown.append(u), show_update(u))
        with qtbot.waitActive(browser):
            browser.show()
            browser.activateWindow()
        browser.setFocus()
        return browser

    return open_browser


def press(browser, *keys):
    """Gives the entry that the keys led to."""
    for key in keys:
        QTest.keySequence(browser.table, QKeySequence(key))
    return browser.entries.beats[browser.row].entry.id


def hand(browser, seat):
    return browser.shown[-1]["view"]["players"][seat - 1]["cards"]


def test_the_picture_is_the_one_that_aired_mistakes_and_all(browse, log):
    browser = browse(log)
    assert press(browser, "I", "I", "I") == 27
    assert hand(browser, 2) == ["6H", "8S"] and not browser.shown[-1]["cues"]
    assert "Was: Entry 25: The 8♣ is turned" in browser.details.text.toPlainText()
    assert press(browser, "Up") == 26
    assert hand(browser, 2) == ["6H", "8C"]
    assert "corrected at entry 27" in browser.details.text.toPlainText()


def test_keys_step_by_picture_and_by_stage(browse, log):
    browser = browse(log)
    assert press(browser, "Right") == 7 and browser.shown[-1]["cues"]
    assert press(browser, "Right", "Right", "Right", "Right", "Right") == 14  # past two presses
    assert press(browser, "Left") == 11 and not browser.shown[-1]["cues"]
    assert press(browser, "Ctrl+Down") == 43
    assert press(browser, "Shift+I") == 36
    assert press(browser, "End", "Right") == 88
    assert press(browser, "Home", "Left") == 6


@pytest.mark.slow
def test_play_runs_to_the_end_of_the_game(browse, log, qtbot):
    browser = browse(log)
    press(browser, "End", "Left", "Left", "Left", "Space")
    qtbot.waitUntil(lambda: browser.shown[-1]["view"]["stage"] == "over", timeout=PATIENCE_MS)


def test_a_new_game_appears_on_reload_and_its_held_card_does_not(browse, log):
    browser = browse(log)
    assert ZOE in browser.games.currentText()
    with closing(new_show(log)) as show:
        play(show, "solitaire Ana reveal=manual; card QD")
        assert press(browser, "Ctrl+R", "End") == 90
    said = browser.details.origin.text() + browser.details.text.toPlainText()
    assert "held" in said and "QD" not in said and "Q♦" not in said
    assert press(browser, "Ctrl+Left") == 6
    assert press(browser, "Ctrl+Right") == 89


@pytest.mark.slow
def test_it_verifies_the_log_and_writes_reports(browse, log, qtbot, tmp_path):
    browser = browse(log)
    browser.save_report(tmp_path / "report.csv")
    qtbot.waitUntil(lambda: browser.status.text().startswith("Wrote"), timeout=PATIENCE_MS)
    qtbot.waitUntil(lambda: browser.lamp.state == "ok", timeout=PATIENCE_MS)
    assert "6500" in (tmp_path / "report.csv").read_text("utf-8")
    assert browser.status.textFormat() == Qt.TextFormat.PlainText
    assert browser.minimumSizeHint().width() <= 1350 and browser.minimumSizeHint().height() <= 630


@pytest.mark.slow
def test_a_tampered_log_is_shown_as_far_as_it_goes_under_a_warning(browse, log, qtbot, tmp_path):
    browser = browse(tampered(log, tmp_path, "UPDATE journal SET data = '{' WHERE id = 30"))
    assert press(browser, "End") == 29
    qtbot.waitUntil(lambda: browser.lamp.state == "fault", timeout=PATIENCE_MS)
    assert browser.status.text().startswith("Entry 30 ")


def test_a_log_with_no_games_and_no_log_at_all(browse, tmp_path):
    new_show(tmp_path / "empty.db").close()
    browser = browse(tmp_path / "empty.db")
    for key in ("Right", "End", "I", "Space", "Ctrl+Left", "Ctrl+S"):
        QTest.keySequence(browser.table, QKeySequence(key))
    assert "has no games" in browser.details.text.toPlainText()
    with pytest.raises(Problem):
        LogBrowser(tmp_path / "missing.db", load_theme())
