"""What only a real X server can show about an on-air window."""

import ctypes
import subprocess
import sys
import time

import pytest

from tests.graphics_out.harness import running, x_desktop
from tests.studio import wait_until

ON_AIR = """
from PySide6.QtWidgets import QWidget
from catch21_graphics.outputs.stay_awake import StayAwake
from catch21_graphics.outputs.window import OutputWindow
from catch21_ui.widgets.application import run_app, start_app

app = start_app()
app.setQuitOnLastWindowClosed(False)
awake = StayAwake(nudge_ms=50)
window = OutputWindow(lambda: QWidget(styleSheet="background: white"), "On air", "HDMI-1")
window.changed.connect(lambda: print(window.health.detail, flush=True))
window.open()
run_app(app)
"""


@pytest.fixture
def desktop():
    with x_desktop(2) as desktop:
        desktop.plug("HDMI-1", 1)
        yield desktop


def on_air(desktop):
    program = (sys.executable, "-c", ON_AIR)
    return running(*program, env=desktop.env, stdout=subprocess.PIPE, encoding="utf-8")


def test_a_monitor_that_returns_as_a_mirror_of_the_console_is_not_covered(desktop):
    with on_air(desktop) as window:
        wait_until(lambda: desktop.monitor(1).min() == 255, 60)
        desktop.unplug("HDMI-1")
        desktop.run("xrandr", "--setmonitor", "HDMI-1", "600/300x340/170+0+0", "none")
        next(line for line in window.stdout if "mirrors the console" in line)
        wait_until(lambda: not desktop.monitor(1).any())
        assert not desktop.monitor(0).any()


def idle_ms(desktop):
    """What the X server's screen saver and display sleep count from."""
    xlib, saver = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(desktop.env["DISPLAY"].encode()))
    info = (ctypes.c_ulong * 6)()  # an XScreenSaverInfo, whose fourth word is the idle time
    saver.XScreenSaverQueryInfo(display, xlib.XDefaultRootWindow(display), info)
    xlib.XCloseDisplay(display)
    return info[3]


def test_the_screen_saver_s_clock_is_held_back_only_while_on_air(desktop):
    with on_air(desktop) as window:
        window.stdout.readline()
        for _ in range(2):
            time.sleep(0.3)
            wait_until(lambda: idle_ms(desktop) < 200, 60)
    wait_until(lambda: idle_ms(desktop) > 400)
