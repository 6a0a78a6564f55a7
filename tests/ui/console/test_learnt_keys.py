"""Buzzers that type, while solitaire or the question editor is in front."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from catch21_ui.cli.learnt_keys import pass_on_learnt_keys
from catch21_ui.console.programme_keys import ProgrammeKeys
from tests.control.hardware.bench import DEAL, Bench

LEARNT = '[[keyboard.bindings]]\nkey = "F13"\ncommand = "buzz 2"\n'


@pytest.fixture
def window(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.show()
    return widget


def test_a_learnt_key_presses_and_no_other_acts(qtbot, window, tmp_path, monkeypatch):
    with Bench(tmp_path, LEARNT, on_thread=True) as bench:
        bench.new_game(then=f"{DEAL}; ask")
        monkeypatch.setenv("CATCH21_TOKEN", bench.token)
        (tmp_path / "own.toml").write_text(f"[engine]\nport = {bench.port}\n{LEARNT}")
        pass_on_learnt_keys(window, tmp_path / "own.toml")
        keys = window.findChild(ProgrammeKeys)
        QTest.mouseClick(window, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: bool(keys.keyboard and keys.keyboard.link.view))
        qtbot.waitUntil(window.isActiveWindow)
        for key in (Qt.Key.Key_F8, Qt.Key.Key_F13):
            QTest.keyClick(window.windowHandle(), key)
        qtbot.waitUntil(lambda: bench.state()["floor"] == 2)
        keys.close()
        assert not bench.state()["hold"]


@pytest.mark.parametrize("settings", ["", "[broken"])
def test_with_no_learnt_key_no_engine_is_looked_for(window, tmp_path, settings):
    (tmp_path / "own.toml").write_text(settings)
    pass_on_learnt_keys(window, tmp_path / "own.toml")
    assert window.findChild(ProgrammeKeys) is None
