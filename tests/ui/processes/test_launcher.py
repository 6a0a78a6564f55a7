"""`catch21 booth` as real processes, each of which is killed in turn."""

import contextlib
import re
import signal
import socket
import subprocess
import sys
import threading

import psutil
import pytest

from catch21_control.home import default_bank, default_log, default_settings, home
from catch21_control.journal.forwarding import follow
from catch21_ui.processes.launcher import Launcher, LaunchPlan
from catch21_ui.processes.supervised_process import SupervisedProcess
from tests.disks import EPISODE, rows_in, scribble, write_games
from tests.graphics_out.harness import sealed_environment, x_desktop
from tests.studio import CATCH21, Engine, run_catch21, wait_until

BOOTH = ["booth", "--port=0", "--osc-port=0", "--token=test-token", "--windowed"]
NAMES = ("engine", "console", "graphics")
WINDOWS = sys.platform == "win32"
# Windows can send Ctrl+C only to a whole terminal, so there a file stands for it.
INTERRUPTIBLE = """
import _thread, os, signal, sys, threading, time
from catch21_control.home import home
from catch21_ui.cli import main
def interrupt():
    while not (home() / f"interrupt-{os.getpid()}").exists():
        time.sleep(0.05)
    _thread.interrupt_main()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, daemon=True).start()
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def no_midi(private_home):
    default_settings().write_text("[midi]\nenabled = false\n")


class Booth:
    def __init__(self, env):
        program = [CATCH21[0], "-c", INTERRUPTIBLE] if WINDOWS else CATCH21
        self.process = psutil.Popen([*program, *BOOTH], stdout=subprocess.PIPE, text=True, env=env)
        self.launcher = self.process
        self.seen, self.said = set(), ""

    def wait_for_it(self):
        while not (running := re.search(r"127.0.0.1:(\d+), OSC", self.said)):
            line = self.process.stdout.readline()
            assert line, "the booth did not start"
            self.said += line
        self.engine = Engine(default_log())
        self.engine.port = int(running[1])
        if WINDOWS:  # it runs apart from the terminal's process
            (self.launcher,) = (each for each in self.process.children() if "-m" in each.cmdline())
            self.seen.add(self.launcher)
        return self

    def ask_to_stop(self, sign=signal.SIGTERM):
        if WINDOWS:
            (home() / f"interrupt-{self.process.pid}").touch()
        else:
            self.process.send_signal(sign)

    def child(self, name, other_than=None):
        def find():
            for child in self.launcher.children():
                self.seen.add(child)
                with contextlib.suppress(psutil.Error, OSError):  # it may be dying
                    if child != other_than and name in child.cmdline()[:5]:
                        return child
            return None

        return wait_until(find)

    def view(self):
        def answer():
            with contextlib.suppress(OSError):
                return self.engine.booth()

        return wait_until(answer, 90)

    def on_air(self):
        return wait_until(lambda: self.view()["parts"]["outputs"]["graphics"], 90)


@pytest.fixture
def start_booth():
    booths = []

    def start(env=None):
        booths.append(Booth(env or sealed_environment()))
        return booths[-1].wait_for_it()

    yield start
    for booth in booths:
        with contextlib.suppress(psutil.Error):
            booth.ask_to_stop()
        booth.process.communicate(timeout=60)
        for stray in filter(alive, booth.seen):
            stray.kill()


def alive(process):
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_every_process_comes_back_and_none_is_left_behind(start_booth):
    booth = start_booth()
    assert default_bank().exists()
    booth.engine.play(EPISODE[:5])
    for name in NAMES:
        victim = booth.child(name)
        victim.kill()
        booth.child(name, other_than=victim)
    booth.on_air()
    view = booth.view()
    assert (view["question"]["status"], view["armed"]) == ("open", False)
    assert [row.kind for row in rows_in(default_log())].count("restart") == 1
    second = run_catch21(*BOOTH)
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    booth.ask_to_stop(signal.SIGINT)
    assert booth.process.wait(60) == 0
    assert not list(filter(alive, booth.seen))


def test_a_frozen_output_turns_red_and_is_replaced(start_booth):
    booth = start_booth()
    booth.on_air()
    frozen = booth.child("graphics")
    wait_until(lambda: booth.view()["parts"]["outputs"]["launched_answering"])
    threading.Event().wait(2)  # so that the launcher has seen it too
    frozen.suspend()
    wait_until(lambda: "stopped answering" in str(booth.view()["parts"]["outputs"]["graphics"]))
    booth.child("graphics", other_than=frozen)
    assert not alive(frozen)
    wait_until(lambda: booth.on_air()[0]["screen"]["ok"], 90)


def test_the_show_outlives_its_launcher_and_the_next_one_picks_it_up(start_booth):
    first = start_booth()
    engine, console, graphics = (first.child(name) for name in NAMES)
    first.on_air()
    if not WINDOWS:
        first.launcher.send_signal(signal.SIGHUP)
    first.launcher.kill()
    first.process.wait()
    first.engine.play(EPISODE[:5])
    second = start_booth()
    assert "Picked up" in second.said
    second.child("console")
    assert second.view()["armed"]  # so the engine was never touched
    assert (alive(engine), alive(console), alive(graphics)) == (True, False, True)
    engine.kill()
    second.child("engine")
    assert not second.view()["armed"]
    second.ask_to_stop()
    assert second.process.wait(60) == 0
    assert not list(filter(alive, first.seen | second.seen))


@pytest.mark.linux_rig("an X server")
def test_a_damaged_log_does_not_stop_the_booth_and_closing_the_console_does(start_booth):
    write_games(default_log(), [*EPISODE[:4], "abandon the end of the day"])
    scribble(default_log(), 0, 100)
    with x_desktop(1, 1366, 768) as desktop:
        booth = start_booth(desktop.env)
        assert [alarm["key"] for alarm in booth.view()["alarms"]] == ["salvage"]
        assert follow(default_log()).name == "show-salvaged.db"
        pid = str(booth.child("console").pid)
        window = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", pid).split()[
            0
        ]
        booth.on_air()

        def closed():
            with contextlib.suppress(subprocess.CalledProcessError):
                desktop.run("xdotool", "windowfocus", window, "key", "ctrl+q", "sleep", "0.5")
            return booth.process.poll() is not None

        wait_until(closed, 60)
    assert booth.process.returncode == 0
    assert not list(filter(alive, booth.seen))


@pytest.mark.linux_rig("an X server")
def test_on_one_screen_a_restart_shows_the_audience_the_picture_and_not_the_console(start_booth):
    with x_desktop(1, 1366, 768) as desktop:
        booth = start_booth(desktop.env)

        def window(process, *only):
            wanted = ("--all", *only, "--pid", str(process.pid), "--name", "Catch 21 ")
            return desktop.run("xdotool", "search", "--sync", *wanted).split()[0]

        def fills_the_screen():
            return booth.on_air()[0]["screen"]["detail"] != "In a window"

        def opens_minimised(console):
            return b"Iconic" in desktop.run("xprop", "-id", window(console), "WM_HINTS")

        console, graphics = booth.child("console"), booth.child("graphics")
        window(console, "--onlyvisible")
        picture = window(graphics, "--onlyvisible")
        assert not (fills_the_screen() or opens_minimised(console))
        desktop.run("xdotool", "windowraise", picture, "mousemove", "--window", picture, "9", "9")
        desktop.run("xdotool", "click", "--repeat", "2", "--delay", "20", "1")
        wait_until(fills_the_screen)
        graphics.kill()
        window(booth.child("graphics", other_than=graphics), "--onlyvisible")
        wait_until(fills_the_screen)
        console.kill()
        console = booth.child("console", other_than=console)
        wait_until(lambda: opens_minimised(console))
        booth.ask_to_stop()
        booth.process.wait(60)
        booth = start_booth(desktop.env)
        assert not fills_the_screen()
        booth.ask_to_stop()
        booth.process.wait(60)


def test_a_theme_that_has_gone_does_not_keep_the_booth_off_air(start_booth):
    default_settings().write_text('[midi]\nenabled = false\n[output]\ntheme = "usb/ours.toml"\n')
    booth = start_booth()
    assert booth.on_air()[0]["screen"]["ok"]

    def complaining():
        errors = booth.view()["parts"]["outputs"]["errors"]
        return {error["process"] for error in errors if "theme cannot be used" in error["what"]}

    wait_until(lambda: complaining() >= {"console", "graphics"})


def test_a_start_up_error_is_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ended = run_catch21(*BOOTH, f"--port={port}", env=sealed_environment())
    assert ended.returncode == 1
    assert re.fullmatch(rf"The engine cannot listen on 127.0.0.1 port {port}: .*\n", ended.stderr)


@pytest.mark.linux_rig("a system with no display")
def test_a_window_that_cannot_start_is_one_sentence_and_ends_the_engine():
    ended = run_catch21(*BOOTH, env=sealed_environment(QT_QPA_PLATFORM=""))
    assert (ended.returncode, ended.stderr) == (1, "There is no display to open a window on.\n")
    Engine(default_log()).start().kill()  # the engine that it had started is gone


@pytest.mark.slow
def test_a_hung_engine_is_replaced_but_not_on_a_log_that_is_gone(tmp_path):
    log, said = tmp_path / "disk" / "show.db", []
    plan = LaunchPlan(log, "token", "127.0.0.1", tmp_path, ["--port=0", "--osc-port=0"], windows={})
    before = set(psutil.Process().children())
    with Launcher(plan, said.append) as launcher, launcher.watching():
        assert launcher.ask("/command", EPISODE[0], patience_s=30)[0] == 200
        (engine,) = set(psutil.Process().children()) - before
        engine.suspend()
        unplugged = log.parent.rename(tmp_path / "unplugged")
        wait_until(lambda: any("is gone" in sentence for sentence in said))
        assert not alive(engine)
        assert not log.parent.exists()
        unplugged.rename(log.parent)
        assert b"Megan" in wait_until(lambda: launcher.ask("/state"))[1]


@pytest.mark.slow
def test_a_process_that_keeps_failing_is_started_ever_more_slowly(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    child, pauses = SupervisedProcess("no-such-command", print), []
    for _ in range(6):
        child.start([], "token")
        while child.running:
            threading.Event().wait(0.01)
        assert child.reap() == 2
        pauses.append(child.due_at - 100)
    assert pauses == [0.5, 0.5, 1.5, 3.5, 4, 4]
