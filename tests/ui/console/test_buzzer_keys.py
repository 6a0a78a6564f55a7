"""Buzzers that type, beside a barcode scanner and the operator's own keys."""

import ctypes
import itertools
import subprocess
import time

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tests.control.hardware.bench import DEAL, Bench
from tests.graphics_out.harness import running_catch21, x_desktop
from tests.studio import wait_until
from tests.ui.driver import open_console

SETTINGS = """
[sound]
device = "none"

[[keyboard.bindings]]
key = "V"
command = "buzz 3"

[[keyboard.bindings]]
key = "F13"
command = "buzz 2"
"""


class Keyboard:
    """Gives the console's window key events with times of the test's choosing."""

    def __init__(self, operator):
        self._operator, self._starts = operator, itertools.count(1_000_000, 1000)

    def play(self, *strokes, held=Qt.KeyboardModifier.NoModifier):
        """Each is a key, and the milliseconds at which it goes down and comes up."""
        window, start = self._operator.window, next(self._starts)
        moves = [(at, up, key) for key, *times in strokes for up, at in enumerate(times)]
        for at_ms, up, key in sorted(moves):
            text = {"Return": "\r", "Space": " "}.get(key, key.lower() if len(key) == 1 else "")
            kind = QEvent.Type.KeyRelease if up else QEvent.Type.KeyPress
            event = QKeyEvent(kind, QKeySequence(key)[0].key(), held, text)
            event.setTimestamp(start + at_ms)
            QApplication.sendEvent(window.windowHandle(), event)
        self._operator.wait(lambda: window.buzzer_keys.filter.idle)
        self._operator.settle()

    def scan(self, code):
        self.play(*((key, 4 * at, 4 * at + 1) for at, key in enumerate([*code, "Return"])))


@pytest.fixture
def bench(tmp_path, private_home):
    with Bench(tmp_path, SETTINGS, on_thread=True) as running:
        running.new_game(then=f"{DEAL}; ask")
        yield running


@pytest.fixture
def booth(qapp, bench):
    with open_console(bench, settings_path=bench.settings) as operator:
        yield operator, Keyboard(operator)


def outcomes(bench):
    return [(press.seat, press.outcome) for press in bench.presses()]


def test_two_keys_together_are_both_logged_and_so_is_a_later_one(bench, booth):
    operator, keyboard = booth
    keyboard.play(("U", 0, 80), ("I", 4, 90))
    keyboard.play(("O", 0, 1))
    assert outcomes(bench) == [(1, "won"), (2, "late"), (3, "late")]
    assert bench.presses()[1].margin_ns == 4_000_000
    assert operator.complaints == []


def test_a_barcode_with_a_buzzers_letters_presses_nothing_and_is_read_whole(bench, booth):
    operator, keyboard = booth
    bench.play("buzz 1; correct")
    operator.catch_up(bench)
    for code in ("VU7I", "7VUV", "UV", "77V"):
        keyboard.scan(code)
        assert f"“{code.lower()}”" in operator.live.dispatcher.pending.question
    assert outcomes(bench) == [(1, "won")]


def test_a_press_counts_beside_the_operators_key_and_in_mid_scan(bench, booth):
    operator, keyboard = booth
    bench.play("buzz 1")
    operator.catch_up(bench)
    keyboard.play(("V", 0, 70), ("Y", 3, 60))
    assert bench.state()["question"]["status"] == "answered"
    keyboard.play(("7", 0, 1), ("V", 2, 90), ("8", 4, 5), ("9", 8, 9), ("Return", 12, 13))
    assert outcomes(bench) == [(1, "won"), (3, "late"), (3, "late")]


def test_in_a_text_field_only_a_key_that_types_nothing_presses(bench, booth):
    operator, keyboard = booth
    operator.press("Ctrl+N")
    keyboard.play(("V", 0, 60), ("U", 100, 160), ("F13", 200, 260))
    assert operator.focus.currentText() == "vu"
    assert outcomes(bench) == [(2, "won")]


def test_a_shortcut_is_no_press_but_another_page_is_no_bar(bench, booth):
    operator, keyboard = booth
    keyboard.play(("V", 0, 60), held=Qt.KeyboardModifier.ControlModifier)
    operator.press("F1")
    keyboard.play(("U", 0, 60))
    assert outcomes(bench) == [(1, "won")]


def test_a_key_is_learnt_unless_the_console_needs_it(bench, booth):
    operator, keyboard = booth
    objections = []
    operator.window.buzzer_keys.objected.connect(objections.append)
    operator.press("F4", "Ctrl+1")
    operator.wait(lambda: operator.view["parts"]["hardware"]["learning"])
    keyboard.play(("Y", 0, 60), ("7", 100, 160), ("F20", 200, 260))
    assert objections == [
        "Y is the key for “Right”: first change that on the Keys page.",
        "7 is kept for typing cards: set the button to type another key, such as F13.",
    ]
    assert {"command": "buzz 1", "control": "the key F20"} in bench.hardware()["bindings"]
    assert bench.presses() == []


def press_for_real(desktop, keys, apart_s):
    """Through the X server's own test extension. xdotool cannot send two keys so close."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(desktop.env["DISPLAY"].encode()))
    assert display
    for is_down in (True, False):
        time.sleep(0.1)
        for key in keys:
            code = x11.XKeysymToKeycode(display, ctypes.c_ulong(ord(key))) & 0xFF
            xtest.XTestFakeKeyEvent(display, code, is_down, ctypes.c_ulong(0))
            x11.XSync(display, False)
            time.sleep(apart_s)
    x11.XCloseDisplay(display)


@pytest.mark.parametrize(
    ("program", "keys"),
    [("console", "ui"), ("graphics --windowed", "vu"), ("screen 1", "iv")],
)
def test_real_keys_2_ms_apart_give_the_floor_to_the_first(bench, program, keys):
    words = [*program.split(), "--engine", bench.url, "--token", bench.token]
    words += ["--settings", bench.settings]
    seats = [{"u": 1, "i": 2, "v": 3}[key] for key in keys]
    with x_desktop(1) as desktop, running_catch21(*words, env=desktop.env) as process:
        search = ("search", "--sync", "--onlyvisible", "--pid", str(process.pid))
        window = desktop.run("xdotool", *search).split()[0]

        def is_listening():
            try:
                desktop.run("xdotool", "windowfocus", window, "key", "v", "sleep", "0.2")
            except subprocess.CalledProcessError:
                return False
            return bench.presses()

        wait_until(is_listening, 90)
        bench.new_game(then=f"{DEAL}; ask")
        press_for_real(desktop, keys, apart_s=0.002)
        wait_until(lambda: len(bench.presses()) >= 2)
    assert outcomes(bench) == [(seats[0], "won"), (seats[1], "late")]
    late = bench.presses()[1]
    assert late.clock == "key event"
    assert late.margin_ns >= 1_000_000
