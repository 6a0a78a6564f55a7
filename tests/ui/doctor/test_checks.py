"""`catch21 doctor` finds what is wrong and says what to do, even when our libraries are broken."""

import os
import pkgutil
import socket
import time
import zipfile
from importlib import metadata

import pytest

from catch21_control.home import default_settings
from catch21_ui.cli import main
from catch21_ui.doctor import checks, runner
from catch21_ui.doctor.checks import disk, midi, ports, settings
from catch21_ui.doctor.findings import Files
from catch21_ui.doctor.requirements import required_libraries
from tests.graphics_out.harness import sealed_environment, x_desktop
from tests.planted import with_code, with_modules
from tests.studio import run_catch21

ANY_PORTS = "[engine]\nport = 0\n[osc]\nport = 0\n"


def doctor(*words, env=None):
    done = run_catch21("doctor", *words, env=env or sealed_environment())
    assert "Traceback" not in done.stderr
    return done.returncode, " ".join(done.stdout.split())


def troubles(check, text, files=None):
    default_settings().write_text(text)
    found = [finding for finding in check.check(files or Files()) if finding.level != "ok"]
    assert all(finding.advice for finding in found)
    return [f"{finding.level}: {finding.text}" for finding in found]


def test_every_check_is_listed():
    modules = {module.name for module in pkgutil.iter_modules(checks.__path__)}
    assert modules == set(runner.CHECKS)


def test_a_sound_machine_has_no_fault():
    default_settings().write_text(f"{ANY_PORTS}[midi]\nenabled = false\n")
    status, said = doctor(*(f"--only={name}" for name in runner.CHECKS if name != "disk"))
    assert (status, "Faults: 0." in said) == (0, True), said
    assert "libraries load." in said


def test_it_runs_and_bundles_with_every_library_broken(tmp_path):
    names = {name.lower() for name in required_libraries()}
    modules = [
        module
        for module, libraries in metadata.packages_distributions().items()
        if module.isidentifier() and any(library.lower() in names for library in libraries)
    ]
    sources = dict.fromkeys(
        [*modules, "PySide6"], "raise ImportError('libEGL.so.1: cannot open shared object')"
    )
    sources["numpy"] = "import os; os.kill(os.getpid(), 9)"
    env = with_modules(tmp_path, sources, sealed_environment())
    status, said = doctor("--bundle", tmp_path / "report.zip", env=env)
    assert status == 1
    assert "pyside6-essentials cannot be loaded" in said.lower()
    assert "Install the system package that holds libEGL.so.1." in said
    assert "numpy cannot be loaded: it crashed with signal 9." in said
    with zipfile.ZipFile(tmp_path / "report.zip") as bundle:
        assert {"doctor.txt", "versions.txt", "left-out.txt"} <= set(bundle.namelist())


def test_a_qt_that_aborts_is_a_finding():
    status, said = doctor("--only=displays", env=sealed_environment(QT_QPA_PLATFORM="nonesuch"))
    assert status == 1
    assert "This check crashed" in said and "nonesuch" in said and "To do:" in said


def test_a_check_that_hangs_is_a_finding(tmp_path, monkeypatch):
    env = with_code(tmp_path, "import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", env["PYTHONPATH"])
    monkeypatch.setattr(runner, "PATIENCE_S", 0.2)
    [finding] = runner.run_check("sound", Files())
    assert (finding.level, "did not finish" in finding.text) == ("fault", True)


def test_a_missing_monitor_and_sound_device():
    default_settings().write_text('[output]\nscreen = "HDMI-9"\n[sound]\ndevice = "Desk"\n')
    with x_desktop(1) as desktop:
        status, said = doctor("--only=displays", "--only=sound", env=desktop.env)
    assert status == 1
    assert "Screen 1: BOOTH 640×360" in said
    assert "“HDMI-9” is not connected. To do: Plug it in" in said
    assert "“Desk” is missing. To do: Plug it in" in said


def test_a_missing_midi_device(monkeypatch):
    monkeypatch.setattr(midi, "find_system", lambda _: "any")
    monkeypatch.setattr(midi, "_ports", lambda _: {"input": ["Pads"], "output": []})
    found = troubles(midi, '[midi]\ninputs = ["Pads", "Buzzers"]\n')
    assert found == ["fault: The MIDI input “Buzzers” is missing."]


@pytest.mark.process
@pytest.mark.process
def test_a_port_is_named_with_its_holder_unless_that_is_our_engine(engine):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        [found] = troubles(ports, f"[engine]\nport = {port}\n[osc]\nport = 0\n")
    assert found.startswith(f"fault: Port {port}") and f"(process {os.getpid()})" in found
    assert not troubles(ports, f"[engine]\nport = {engine.port}\n[osc]\nport = {engine.osc_port}\n")


@pytest.mark.parametrize(("flush_s", "level"), [(0.025, "warning"), (0.11, "fault")])
def test_a_slow_disk(monkeypatch, flush_s, level):
    clock = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(os, "fsync", lambda _: clock.__setitem__(0, clock[0] + flush_s))
    [found] = troubles(disk, "[storage]\nlow_space_mb = 0\n")
    assert found.startswith(level) and f"takes {1000 * flush_s:.1f} ms" in found


def test_a_full_disk_and_a_missing_mirror(tmp_path):
    text = f'[storage]\nlow_space_mb = 1_000_000_000\nmirror = "{tmp_path}/unplugged/mirror"\n'
    *_, room, mirror = troubles(disk, text)
    assert room.startswith("warning: The log’s disk has")
    assert mirror.startswith("fault: The mirror cannot be written")


def test_bad_or_missing_settings(tmp_path):
    assert "cannot be used" in troubles(settings, "[engine]\nprot = 1\n")[0]
    assert "no settings file" in troubles(settings, "", Files(tmp_path / "typo.toml"))[0]


@pytest.mark.slow
def test_a_bundle_replaces_only_a_bundle(tmp_path, capsys):
    (tmp_path / "show.db").write_text("a day's work")
    for target, status in [("show.db", 1), ("no/such.zip", 1), ("", 1), ("a.zip", 0), ("a.zip", 0)]:
        assert main(["doctor", "--only=settings", f"--bundle={tmp_path / target}"]) == status
        assert capsys.readouterr().err.count("\n") == status
    assert (tmp_path / "show.db").read_text() == "a day's work"
