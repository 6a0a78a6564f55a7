"""The monitor is letterboxed, exact at any display scale, and idle when it can be."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QRect, QSize

from catch21_graphics.frames.picture import still
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.outputs.playout_widget import picture_size
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import PATIENCE_MS, HeldClock, rgb, sealed_environment, updates_of


@pytest.mark.parametrize(
    ("room", "picture"),
    [
        ((1920, 1200), (1920, 1080)),
        ((3440, 1440), (2560, 1440)),
        ((1366, 768), (1366, 768)),
        ((7680, 4320), (3840, 2160)),
        ((0, 0), (160, 90)),
    ],
)
def test_the_picture_is_the_largest_that_fits(room, picture):
    assert picture_size(QSize(*room)) == QSize(*picture)


@pytest.fixture
def monitor(qtbot):
    clock = HeldClock()
    monitor = Monitor(load_theme(), clock=clock)
    monitor.clock = clock
    qtbot.addWidget(monitor)
    monitor.resize(320, 240)
    monitor.show()
    return monitor


def test_it_animates_to_the_still_between_black_bars_and_then_rests(qtbot, monitor):
    dealt = updates_of("televised-episode")[1]
    with qtbot.waitSignal(monitor.playout.painted, timeout=PATIENCE_MS):
        monitor.show_update(dealt)
    assert not monitor.playout.idle
    monitor.clock.now += 10
    qtbot.waitUntil(lambda: monitor.playout.idle, timeout=PATIENCE_MS)
    assert monitor.picture_rect() == QRect(0, 30, 320, 180)
    shown = rgb(monitor.grab().toImage())
    assert not shown[:30].any() and not shown[210:].any()
    assert np.abs(shown[30:210] - rgb(still(dealt, load_theme(), QSize(320, 180)))).max() <= 1


def test_it_paints_nothing_while_hidden_and_is_up_to_date_when_shown(qtbot, monitor):
    dealt = updates_of("televised-episode")[3]
    monitor.hide()
    with qtbot.assertNotEmitted(monitor.playout.painted, wait=50):
        monitor.show_update(dealt)
    monitor.clock.now += 10
    monitor.show()
    assert monitor.playout.image == still(dealt, load_theme(), QSize(320, 180))


def test_at_150_percent_it_is_painted_for_the_device_and_copied_pixel_for_pixel():
    program = """
from catch21_ui.widgets.application import start_app
app = start_app()
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import rgb
monitor = Monitor(load_theme())
monitor.resize(320, 201)
monitor.show()
painted, shown = rgb(monitor.playout.image), rgb(monitor.grab().toImage())
print(painted.shape, (shown[16:286] == painted).all())
"""
    environment = sealed_environment(QT_SCALE_FACTOR="1.5")
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == "(270, 480, 3) True"
