"""Our own Python children: how they end, and that the current folder cannot break them."""

import re
import sys
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

import catch21_control
import catch21_graphics
import catch21_questions
import catch21_ui
from catch21_control import child_python
from catch21_ui.bank.job_runner import JobRunner
from catch21_ui.processes.audit_process import AuditProcess
from catch21_ui.processes.child_process import ChildProcess
from tests.episode import episode_log

PATIENCE_MS = 60_000


@pytest.fixture
def owner(qapp):
    return QObject()


@pytest.fixture
def among_scripts(tmp_path, monkeypatch):
    """The current folder has files named like modules of the standard library."""
    for name in ("random", "json", "base64"):
        (tmp_path / f"{name}.py").write_text("raise ImportError('imported from the folder')")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_a_log_verifies_with_a_random_py_in_the_current_folder(
    qtbot, owner, tmp_path, among_scripts
):
    audit = AuditProcess(owner)
    with qtbot.waitSignal(audit.done, timeout=PATIENCE_MS) as done:
        audit.start("verify", str(episode_log(tmp_path / "show.db")))
    ok, printed = done.args
    assert ok and "is whole" in printed


@pytest.mark.slow
def test_a_bank_job_runs_with_a_random_py_in_the_current_folder(qtbot, owner, among_scripts):
    jobs, outcomes = JobRunner(owner), []
    jobs.start(partial(sum, (20, 1)), outcomes.append, outcomes.append)
    qtbot.waitUntil(lambda: bool(outcomes), timeout=PATIENCE_MS)
    assert outcomes == [21]


def test_no_source_file_starts_python_without_dash_p():
    packages = (catch21_control, catch21_graphics, catch21_questions, catch21_ui)
    files = [file for each in packages for file in Path(each.__file__).parent.rglob("*.py")]
    # In braces it is part of a message, not a command.
    without_dash_p = re.compile(r'(?<!{)sys\.executable(?!,\s*"-P")')
    files.remove(Path(child_python.__file__))  # it chooses the interpreter for all the others
    assert child_python.python_command("module")[1] == "-P"
    assert not [file for file in files if without_dash_p.search(file.read_text(encoding="utf-8"))]


def test_a_child_that_fails_gives_its_last_line(qtbot, owner):
    child = ChildProcess(owner)
    with qtbot.waitSignal(child.ended, timeout=PATIENCE_MS) as ended:
        child.start_module("no_such_module")
    assert ended.args == [False]
    assert child.read_last_error().endswith("No module named no_such_module")


def test_a_child_that_cannot_start_ends_once_with_a_reason(qtbot, owner, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    child, endings = ChildProcess(owner), []
    child.ended.connect(endings.append)
    child.start_module("json.tool")
    qtbot.waitUntil(lambda: bool(endings) and not child.running, timeout=PATIENCE_MS)
    assert endings == [False] and child.read_errors()


def test_a_stopped_child_is_not_reported_and_can_run_again(qtbot, owner):
    child, endings = ChildProcess(owner), []
    child.ended.connect(endings.append)
    child.start_module("json.tool")  # waits for its input
    child.stop()
    assert not child.running and not endings
    with qtbot.waitSignal(child.ended, timeout=PATIENCE_MS):
        child.start_module("json.tool")
        child.write(b"21")
        child.closeWriteChannel()
    assert endings == [True] and child.read_output() == "21" and not child.read_errors()
