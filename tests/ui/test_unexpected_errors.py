"""A bug planted in each real process is logged there, and reaches the console but not the air."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest
from PySide6.QtCore import QTimer

from catch21_control.diagnostics import recent_errors, recording
from catch21_control.diagnostics.error_list import errors_in
from catch21_control.home import default_settings, diagnostics_folder, home
from catch21_ui.processes.launcher import Launcher, LaunchPlan
from tests.graphics_out.harness import running_catch21, sealed_environment
from tests.planted import log_of, with_code, with_modules
from tests.studio import Engine, wait_until
from tests.ui.driver import open_console, wait, words_on

BUG_IN_A_SLOT = """
    import sys
    if "catch21_ui" in sys.orig_argv:
        from catch21_graphics.feed import Feed
        from PySide6.QtCore import QTimer
        start = Feed.__init__
        def start_with_a_bug(feed, *args):
            start(feed, *args)
            QTimer.singleShot(0, feed, lambda: {}["seat"])
        Feed.__init__ = start_with_a_bug
"""


def relayed(engine):
    return {(e["process"], e["what"]) for e in engine.booth()["parts"]["outputs"]["errors"]}


def test_a_failing_request_shows_on_a_console_on_another_machine_until_dismissed(tmp_path, qapp):
    bug = """
        from catch21_control.server import routes
        routes.host_view = lambda show: {}["The capital is Ouagadougou"]
    """
    engine = Engine(tmp_path / "show.db").start(env=with_code(tmp_path, bug))

    def fail():
        request = urllib.request.Request(f"{engine.url}/host")
        request.add_header("Authorization", f"Bearer {engine.token}")
        with pytest.raises(urllib.error.HTTPError, match="500") as refusal:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        refusal.value.close()

    try:
        engine.play("game season2 Dan David Megan")
        with open_console(engine) as op:
            strip, public, entry = op.window.header.alarm, engine.state(), op.view["entry"]
            for _ in range(5):
                fail()
            wait(lambda: "ERROR | Engine: KeyError, 5 times." in words_on(strip))
            assert "Ouagadougou" not in json.dumps(op.view) + strip.toolTip()
            assert (engine.state(), op.view["entry"]) == (public, entry)
            assert qapp.activeModalWidget() is None
            op.play("card 9S")
            op.press("F9")
            fail()
            wait(lambda: op.view["parts"]["outputs"]["errors"][0]["count"] == 6)
            op.window.header._errors._look()
            assert words_on(strip) == ""
    finally:
        engine.kill()
    assert "Ouagadougou" in log_of("engine")


@pytest.mark.process
@pytest.mark.parametrize("words", [("graphics", "--sound-device=none"), ("screen", "host")])
def test_a_screen_on_another_machine_tells_the_engine(engine, tmp_path, words):
    elsewhere = sealed_environment(CATCH21_HOME=str(tmp_path), CATCH21_TOKEN=engine.token)
    env = with_code(tmp_path, BUG_IN_A_SLOT, elsewhere)
    with running_catch21(*words, "--engine", engine.url, env=env) as screen:
        wait_until(lambda: (words[0], "KeyError") in relayed(engine), 90)
        assert screen.poll() is None
    assert "raised KeyError" in (tmp_path / "logs" / f"{words[0]}.log").read_text()


def test_the_midi_process_cannot_load_its_library(tmp_path):
    default_settings().write_text('[midi]\nsystem = "jack"\n')
    env = with_modules(tmp_path, {"rtmidi": "raise ImportError('libasound.so.2 is missing')"})
    engine = Engine(tmp_path / "show.db").start(env=env)
    try:
        wait_until(lambda: ("midi", "ImportError") in relayed(engine))
    finally:
        engine.kill()
    assert "libasound.so.2 is missing" in log_of("midi")


@pytest.mark.process
def test_the_sound_process_fails(engine, tmp_path):
    bug = """
        import sys
        if "sound" in sys.orig_argv:
            from catch21_graphics.sound import devices
            devices.DeviceList = lambda: 1 / 0
    """
    env = with_code(tmp_path, bug, sealed_environment())
    with running_catch21("graphics", "--engine", engine.url, env=env):
        wait_until(lambda: ("sound", "ZeroDivisionError") in relayed(engine), 90)
    assert "An exception ended the sound player" in log_of("sound")


@pytest.mark.process
@pytest.mark.process
def test_the_console_shows_its_own_error_with_the_engine_gone(engine, qapp):
    with open_console(engine) as op, recording("console"):
        engine.kill()
        QTimer.singleShot(0, lambda: None.seat)
        wait(lambda: "Console: AttributeError." in words_on(op.window.header.alarm))
        assert len(recent_errors()) == 1


def test_qts_own_messages_are_logged_and_still_printed():
    program = """
from PySide6.QtCore import qCritical, qWarning
from catch21_control.diagnostics import recording
from catch21_ui.widgets.application import start_app
with recording("console"):
    start_app(offscreen=True)
    qWarning("a mild thing")
    qCritical("a grave thing")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    for text in (done.stderr, log_of("console")):
        assert "a mild thing" in text and "a grave thing" in text
    assert [error.what for error in errors_in(diagnostics_folder())] == ["Qt reports: …"]


@pytest.mark.slow
def test_the_launcher_reports_a_process_that_was_killed():
    default_settings().write_text("[midi]\nenabled = false\n")
    ports = ["--port=0", "--osc-port=0"]
    plan = LaunchPlan(home() / "show.db", "test-token", "127.0.0.1", home(), ports, {})
    with recording("booth"), Launcher(plan, print) as launcher, launcher.watching():
        started = wait_until(lambda: re.search(r"process (\d+)\n", log_of("engine")))
        psutil.Process(int(started[1])).kill()
        [error] = wait_until(recent_errors)
    assert (error.process, error.what) == ("booth", "The engine ended on signal 9.")


def test_a_view_that_cannot_be_built_is_logged_and_the_next_one_is_sent(tmp_path, qapp):
    bug = """
        from catch21_control.server import routes
        build, failures = routes.booth_view, [KeyError()]
        def booth_view(*args):
            if failures:
                raise failures.pop()
            return build(*args)
        routes.booth_view = booth_view
    """
    engine = Engine(tmp_path / "show.db").start(env=with_code(tmp_path, bug))
    try:
        with open_console(engine) as op:
            wait(lambda: "Engine: KeyError." in words_on(op.window.header.alarm))
    finally:
        engine.kill()
