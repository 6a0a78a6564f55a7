"""What goes wrong on Windows and macOS. They run anywhere; `make windows` runs them in Wine."""

import os
import plistlib
import random
import shlex
import socket
import sqlite3
import struct
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path, PureWindowsPath

import psutil
import pytest
from PIL import Image

from catch21_control import disk, machine_clock
from catch21_control.child_python import python_command
from catch21_control.engine import buzzing
from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.errors import Problem, why_not_listening
from catch21_control.hardware.osc import datagrams, ports
from catch21_control.recovery.backup import back_up
from catch21_control.rules.commands import from_words, parse
from catch21_control.settings import load_settings, save_settings
from catch21_ui.cli import main
from catch21_ui.shortcut.menus import add_shortcut, remove_shortcut, shortcut_path
from tests.control.hardware.bench import DEAL, Bench, osc
from tests.studio import Engine, new_show, play, wait_until

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="`make windows` runs it")


def test_a_child_is_the_very_process_that_was_started_and_has_our_libraries(tmp_path):
    (tmp_path / "tell.py").write_text("import os, sys, msgspec; print(os.getpid(), sys.prefix)")
    command = python_command("tell")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.read().strip() == f"{child.pid} {sys.prefix}"


WAITING = """
import sys, threading, time
from catch21_control.child_python import set_input_aside
set_input_aside()
waiting = threading.Thread(target=lambda: print(sys.stdin.readline(), end=""))
waiting.start()
time.sleep(0.2)
import av, numpy.fft, numpy.random, yaml
print("loaded", flush=True)
"""


def test_a_child_loads_libraries_while_a_thread_waits_for_its_input():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*python_command("")[:2], "-c", WAITING], **pipes) as child:
        assert child.stdout.readline() == "loaded\n"
        assert child.communicate("heard\n")[0] == "heard\n"


@on_windows
def test_midi_starts_in_a_virtual_environment(tmp_path):
    assert sys.prefix != sys.base_prefix
    with Engine(tmp_path / "show.db") as engine:

        def midi():
            text = engine.booth()["parts"]["hardware"]["midi"]["text"]
            return "starting" not in text and text

        assert "stopped" not in wait_until(midi, 90)


@on_windows
def test_an_open_log_cannot_be_deleted_or_renamed_and_a_closed_one_can(tmp_path):
    log = tmp_path / "show.db"
    with closing(play(new_show(log), "note before")) as show:
        for file in (log, Path(f"{log}-wal"), Path(f"{log}.lock")):
            for harm in (file.unlink, partial(file.rename, tmp_path / "away")):
                with pytest.raises(PermissionError):
                    harm()
        play(show, "note after")
    log.unlink()


def test_no_stamp_comes_from_the_coarse_clock(monkeypatch):
    monkeypatch.setattr(time, "monotonic_ns", lambda: 0)
    for read in (machine_clock.SYSTEM_CLOCK.monotonic_ns, Clock().now_ns):
        first = read()
        time.sleep(0.002)
        assert read() > first


def test_a_press_claims_no_more_than_the_machines_clock_has(monkeypatch):
    monkeypatch.setattr(buzzing, "CLOCK_RESOLUTION_NS", 15_600_000)
    show = play(new_show(), f"game season2 Ana Ben Cy; {DEAL}; ask")
    play(show, "buzz 1", Origin("midi", stamp=Stamp(0, "driver", 1_000_000)))
    assert show.taping.presses[0].resolution_ns == 15_600_000


def test_with_no_kernel_stamps_a_thread_stamps_osc_and_claims_what_it_measured(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(ports, "KERNEL_STAMPS", False)
    with Bench(tmp_path, on_thread=True) as bench:
        bench.new_game(then=f"{DEAL}; ask")
        boxes, now_ns, sent = (
            (bench.box(), bench.box()),
            machine_clock.SYSTEM_CLOCK.monotonic_ns,
            [],
        )
        for box, seat in zip(boxes, (3, 1), strict=True):
            before_ns = now_ns()
            box.send(osc("buzz", seat))
            sent.append((before_ns, now_ns()))
            time.sleep(0.002)
        won, late = bench.presses()
    assert (won.seat, won.outcome, won.clock, late.seat) == (3, "won", "thread", 1)
    assert sent[1][0] - sent[0][1] - won.resolution_ns <= late.margin_ns


def test_macos_gives_its_stamp_in_ticks(monkeypatch):
    monkeypatch.setattr(datagrams, "_mac_timebase", lambda: (125, 3))
    notes = [(0xFFFF, 0x04, struct.pack("@Q", 24_000_000))]
    received = datagrams.with_notes(datagrams.Received(b"", ("", 0)), notes, "darwin")
    assert (received.monotonic_ns, received.wall_ns) == (1_000_000_000, None)


def test_asked_to_quit_the_engine_leaves_its_log_in_one_file(tmp_path):
    with Engine(tmp_path / "show.db") as engine:
        engine.play("game season2 Ana Ben Cy; draw")
        assert engine.request("/quit", "now", {"Authorization": "Bearer wrong"})[0] == 401
        assert engine.request("/quit", "now")[0] == 200
        assert engine.process.wait(30) == 0
    assert [file.name for file in tmp_path.glob("show.db*") if file.suffix != ".lock"] == [
        "show.db"
    ]


DETACHED = """
import _thread, signal, sys, threading
from pathlib import Path
from catch21_ui.processes.detached import supervise_detached
from catch21_ui.processes.launcher import LaunchPlan
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts ignoring it
folder = Path(sys.argv[1])
interrupt = lambda: sys.stdin.readline() and _thread.interrupt_main()
threading.Thread(target=interrupt, daemon=True).start()
ports = ["--port=0", "--osc-port=0"]
plan = LaunchPlan(folder / "show.db", "test-token", "127.0.0.1", folder, ports, {})
supervise_detached(plan, lambda line: print(line, flush=True))
"""


@pytest.mark.parametrize("ending", ["Ctrl+C", "closing the terminal"])
def test_a_detached_booth_outlives_its_terminal_and_ends_on_ctrl_c(tmp_path, ending):
    command = [*python_command("")[:2], "-c", DETACHED, str(tmp_path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as terminal:
        engine = Engine(tmp_path / "show.db")
        engine.port = int(terminal.stdout.readline().split(",")[0].rpartition(":")[2])
        (launcher,) = (
            each for each in psutil.Process(terminal.pid).children() if "-m" in each.cmdline()
        )
        try:
            engine.play("game season2 Ana Ben Cy")
            if ending == "Ctrl+C":
                print("interrupt", file=terminal.stdin, flush=True)
                assert terminal.wait(60) == 0
                assert not Path(f"{engine.log}-wal").exists()
            else:
                terminal.kill()
                terminal.wait()
                engine.play("draw")
                assert launcher.is_running()
        finally:
            if launcher.is_running():
                for process in (launcher, *launcher.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\studio\mirror\show #1.db", "file:////nas/studio/mirror/show%20%231.db"),
        (r"E:\show.db", "file:///E:/show.db"),
    ],
)
def test_sqlite_takes_the_uri_of_a_share(path, uri):
    assert disk.sqlite_uri(PureWindowsPath(path)) == uri
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):  # and not "authority"
        sqlite3.connect(f"{uri}?mode=ro", uri=True)


@pytest.mark.parametrize(
    "path", [r"E:\backup\tapings", r"C:\Users\Zoë\new", r"\\nas\studio\mirror", "E:\\"]
)
def test_a_path_in_the_settings_may_be_written_in_any_of_three_ways(tmp_path, path):
    file = tmp_path / "settings.toml"
    for written in (f'"{path}"', f"'{path}'", '"' + path.replace("\\", "\\\\") + '"'):
        file.write_text(f"[storage]\nmirror = {written}  # C:\\kept\n", "utf-8")
        assert load_settings(file).storage.mirror == path
        assert save_settings(file, "engine", {"port": 1}).storage.mirror == path
        assert load_settings(file).storage.mirror == path
        assert "# C:\\kept" in file.read_text("utf-8")


def test_a_relative_file_is_taken_and_a_doubtful_path_is_told_how(tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text('[output]\ntheme = "themes\\night.toml"\nndi = "a\\tb"')
    assert (load_settings(file).output.theme, load_settings(file).output.ndi) == (
        r"themes\night.toml",
        "a\tb",
    )
    for doubtful in (r"backup\tapings", r"backup\Users", r"backup\shows"):
        file.write_text(f'[storage]\nmirror = "{doubtful}"')
        with pytest.raises(Problem, match="in single quotes"):
            load_settings(file)


@pytest.mark.parametrize(
    ("line", "args"),
    [
        (r"backup Z:\tmp\x", (r"Z:\tmp\x",)),
        ("backup Z:\\", ("Z:\\",)),
        ('backup "Z:\\"', ("Z:\\",)),
        (r'mirror "\\nas\our shows\today"', (r"\\nas\our shows\today",)),
        (r"move-log 'C:\a b'", (r"C:\a b",)),
        (r'move-log "C:\\a b"', (r"C:\a b",)),
        (
            r"game C:\rules\new.toml A B C prize=D:\a\b",
            (r"C:\rules\new.toml", *"ABC", r"prize=D:\a\b"),
        ),
    ],
)
def test_a_path_in_a_command_keeps_its_backslashes(line, args):
    assert parse(line).args == args
    assert parse(str(parse(line))).args == args


def test_text_that_only_looks_like_a_path_is_still_read_back():
    rng = random.Random(21)
    for _ in range(3000):
        text = "".join(
            rng.choices(["C:", "\\", "\\", '"', "'", " ", "a", "x="], k=rng.randint(1, 7))
        )
        for words in (["note", text], ["game", text, "A", "B", "C", text]) if text.strip() else ():
            assert parse(str(from_words(words))) == from_words(words)


def test_a_busy_port_is_named_as_such(tmp_path, capsys):
    assert why_not_listening(OSError(10048, "")) == "Address already in use"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["engine", "--db", str(tmp_path / "a.db"), "--port", port, "--osc-port=0"]) == 1
    assert "Address already in use" in capsys.readouterr().err


@pytest.mark.linux_rig("fcntl")
def test_on_macos_a_backup_is_flushed_past_the_drives_cache(tmp_path, monkeypatch):
    import fcntl

    new_show(tmp_path / "show.db").close()
    asked = []
    monkeypatch.setattr(disk, "sys", type("Mac", (), {"platform": "darwin"}))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, call: asked.append(call))
    monkeypatch.setattr(os, "fsync", None)
    back_up(tmp_path, tmp_path / "show.db", None, None)
    assert asked == [51, 51]  # the file, then its folder


@pytest.fixture
def user(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def test_the_shortcut_starts_this_installations_booth_and_can_be_removed(user, qapp, capsys):
    assert main(["shortcut"]) == 0
    written = shortcut_path().read_bytes().replace(b"\0", b"").decode(errors="ignore")
    for part in (Path(sys.executable).name, "catch21_ui", "booth", "icon."):
        assert part in written
    assert main(["shortcut", "--remove"]) == 0
    assert not shortcut_path().exists()


def test_each_systems_shortcut_quotes_its_command(user, tmp_path):
    icon, command = tmp_path / "icon.png", ["/Zoë's $how/100%/python", "-m", "catch21_ui"]
    Image.new("RGBA", (64, 64)).save(icon)
    entry = add_shortcut(command, icon, "linux").read_text("utf-8")
    assert 'Exec="/Zoë\'s \\\\$how/100%%/python" "-m" "catch21_ui"\n' in entry
    contents = add_shortcut(command, icon, "darwin") / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (
        shlex.split((contents / "MacOS" / about["CFBundleExecutable"]).read_text("utf-8"))[2:]
        == command
    )
    assert Image.open(contents / "Resources" / about["CFBundleIconFile"]).format == "ICNS"
    assert remove_shortcut("darwin")
