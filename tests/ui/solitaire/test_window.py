"""Whole games in the solitaire window, by keyboard and by mouse, on a fake clock."""

import json

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catch21_control.journal.store import LogReader, NotSaved
from catch21_graphics.geometry import HEIGHT, WIDTH
from catch21_graphics.scenes.solitaire_layout import COLUMNS, DISCARD
from tests.studio import run_catch21

WINNING_KEYS = "12121122122233111212244d14dddddddd112222122d11212221"
"""A whole game on deck 21, with every kind of clear."""
CLEARS = {"21": 7, "attack": 2, "charlie": 2}
POINTS = 7 * 50 + 2 * 75 + 2 * 100


def view(window):
    return window.session.show.view()


def wait(window, seconds):
    window.session.show.clock.advance(seconds)


def seconds_left(window):
    return window.session.show.update()["clock"]["left_s"]


def press(window, *keys):
    for key in keys:
        named = getattr(Qt.Key, f"Key_{key}") if len(key) > 1 else key
        QTest.keyClick(window.focusWidget() or window, named)


def point(window, place):
    shown = window.picture_rect()
    x, y = place.x * shown.width() / WIDTH, place.y * shown.height() / HEIGHT
    return shown.topLeft() + QPoint(round(x), round(y))


def click(window, place):
    QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=point(window, place))


def offer(window, words):
    return next(each.box for each in window.overlay.buttons() if each.words == words)


def frame(window):
    window.playout.repaint()
    return window.playout.image.copy()


def clears(window):
    return {line["kind"]: line["count"] for line in view(window)["tableau"]["breakdown"][:3]}


def test_it_opens_on_the_first_card_and_the_clock_waits_for_the_first_move(window):
    assert view(window)["offered"] == "7D"
    assert "The card is the 7♦" in window.accessibleDescription()
    wait(window, 600)
    press(window, "h", "Escape", "l", "Return")
    wait(window, 600)
    press(window, "2")
    wait(window, 10)
    assert view(window)["solitaire"]["totals"] == [0, 7, 0, 0]
    assert seconds_left(window) == 290


def test_a_whole_game_by_keyboard_and_then_another(window):
    for key in WINNING_KEYS:
        wait(window, 1)
        press(window, key)
    assert clears(window) == CLEARS
    assert view(window)["solitaire"]["score"] == POINTS + 1000 * (300 - 51) // 300
    assert (window.overlay.screen, window.overlay.rank) == ("result", 1)
    assert {"21", "attack", "charlie", "wild"} <= set(window.heard)
    press(window, "1", "d")
    assert window.overlay.screen == "result"
    press(window, "Return")
    assert (view(window)["game"], view(window)["offered"], seconds_left(window)) == (2, "7D", 300)


@pytest.mark.slow
def test_a_whole_game_by_mouse_and_then_another(window):
    for key in WINNING_KEYS:
        click(window, DISCARD["full"] if key == "d" else COLUMNS["full"][int(key) - 1])
        wait(window, 1)
    assert view(window)["solitaire"]["score"] == POINTS + 830
    wait(window, 5)
    click(window, offer(window, "High scores"))
    assert [(score.name, score.points) for score in window.overlay.table] == [("Ana", POINTS + 830)]
    click(window, offer(window, "Play again"))
    assert (view(window)["game"], window.overlay.screen) == (2, "table")


@pytest.mark.slow
def test_keys_faster_than_the_animations_are_never_dropped(window):
    for key in WINNING_KEYS:
        press(window, key)
        wait(window, 0.01)
        window.playout.repaint()
    assert clears(window) == CLEARS
    wait(window, 10)
    caught_up = frame(window)
    window.playout.timeline = type(window.playout.timeline)()
    window.playout.show_update(window.session.show.update())
    assert frame(window) == caught_up


def test_a_double_click_is_two_moves_and_a_held_key_is_one(window):
    click(window, DISCARD["full"])
    QTest.mouseDClick(window, Qt.MouseButton.LeftButton, pos=point(window, DISCARD["full"]))
    assert view(window)["solitaire"]["cards_left"] == 49
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_D, Qt.KeyboardModifier.NoModifier, "d", True)
    QApplication.sendEvent(window, held)
    assert view(window)["solitaire"]["cards_left"] == 49


def test_an_illegal_move_gets_a_nudge_and_costs_nothing(window):
    while 1 in view(window)["tableau"]["fits"]:
        press(window, "1")
    wait(window, 10)
    before, still = view(window), frame(window)
    press(window, "1")
    wait(window, 0.2)
    assert view(window) == before
    assert window.heard[-1] == "nudge"
    assert frame(window) != still


def test_the_game_stops_when_time_is_up_with_no_key_pressed(window, qtbot):
    press(window, *WINNING_KEYS[:20])
    score = view(window)["solitaire"]["score"]
    wait(window, 299.999)
    press(window, "d")
    assert window.overlay.screen == "table"
    wait(window, 0.001)
    qtbot.waitUntil(lambda: window.overlay.screen == "result", timeout=30_000)
    assert view(window)["tableau"]["out_of_time"]
    assert window.overlay.table[0].points == view(window)["solitaire"]["score"] == score > 0


def test_a_key_after_the_last_instant_does_not_count(window):
    press(window, "1")
    wait(window, 300)
    press(window, "2")
    assert (window.overlay.screen, view(window)["solitaire"]["totals"]) == ("result", [7, 0, 0, 0])


def test_reading_the_rules_stops_the_clock_and_hides_the_cards(window):
    press(window, "1", "h")
    wait(window, 100)
    early = frame(window)
    press(window, "2")  # only brings the table back
    assert (view(window)["solitaire"]["totals"], seconds_left(window)) == ([7, 0, 0, 0], 300)
    press(window, "2", "3", "h")
    assert frame(window) == early


@pytest.mark.slow
def test_players_take_turns_on_one_deck_under_their_own_names(window):
    press(window, *"d" * 52, "n", "Return")
    assert window.overlay.complaint == "A name cannot be blank."
    press(window, *"Anna 1d", "Return", "p", *"<b> Ben", "Return", *WINNING_KEYS, "l")
    assert [score.name for score in window.overlay.table] == ["<b> Ben", "Anna 1d"]
    assert [score.points for score in window.overlay.table] == [POINTS + 1000, 1000]


def test_a_log_that_cannot_be_written_is_said_and_play_goes_on_after(window, qtbot, monkeypatch):
    def full(*_):
        raise NotSaved("the disk is full")

    with monkeypatch.context() as patch:
        press(window, "1")
        patch.setattr(window.session.show.journal, "append", full)
        press(window, "2")
        assert "the disk is full" in window.overlay.fault
    wait(window, 2)
    qtbot.waitUntil(lambda: not window.overlay.fault, timeout=30_000)
    press(window, "2")
    assert view(window)["solitaire"]["cards_left"] == 49


@pytest.mark.slow
def test_audit_and_render_take_its_log_like_any_other(window, log, tmp_path):
    press(window, *WINNING_KEYS[:9], "h")
    wait(window, 500)
    press(window, "Escape")
    wait(window, 30)
    press(window, *WINNING_KEYS[9:], "n", *"Bo", "Return", "Return", "1")
    window.close()
    with LogReader.read(log) as reader:
        assert reader.last_change(2).data.standing.abandoned
    assert run_catch21("audit", "verify", log).returncode == 0
    script = run_catch21("audit", "script", log, "--game", 1).stdout
    last = run_catch21("play", "-", "--json", input=script).stdout.splitlines()[-1]
    assert json.loads(last)["state"]["solitaire"]["score"] == POINTS + 900
    rendered = run_catch21("render", log, "--out", tmp_path / "stills", "--size", "320x180")
    assert rendered.returncode == 0, rendered.stderr
    assert len(list((tmp_path / "stills").iterdir())) >= 4
