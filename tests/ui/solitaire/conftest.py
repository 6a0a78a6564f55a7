"""A solitaire window on a clock that moves only when it is told to."""

import pytest

from catch21_graphics.sound.controller import SoundController
from catch21_graphics.theme import load_theme
from catch21_ui.solitaire.session import SolitaireSession
from catch21_ui.solitaire.window import SolitaireWindow
from catch21_ui.widgets.application import start_app
from tests.studio import new_show


@pytest.fixture
def log(tmp_path):
    return tmp_path / "solitaire.db"


@pytest.fixture
def window(qtbot, log):
    """Its `heard` lists each sound as it is fired."""
    start_app()
    show = new_show(log)
    sound = SoundController(device="none", clock=lambda: show.clock.now_ns() / 1e9)
    window = SolitaireWindow(SolitaireSession(show, "Ana", seed=21), load_theme(), sound)
    window.heard = []
    sound.fired.connect(window.heard.append)
    window.playout.warms = False
    window.resize(640, 480)  # letterboxed, so that clicks have to be mapped
    qtbot.addWidget(window)
    window.show()
    return window
