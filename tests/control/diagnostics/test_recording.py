"""Whatever fails in a process reaches its log and the list of errors, and never holds it up."""

import asyncio
import logging
import signal
import subprocess
import sys
import threading
import time

import pytest

from catch21_control.diagnostics import flush_log, log_files, recent_errors, recording
from catch21_control.diagnostics import handler as handling
from catch21_control.diagnostics.error_list import RECENT_S, errors_in
from catch21_control.errors import Problem
from catch21_control.home import diagnostics_folder, home
from tests.planted import log_of
from tests.studio import wait_until

log = logging.getLogger("catch21_control.anything")


def fail(error=None):
    raise error or KeyError("seat")


def caught():
    try:
        fail()
    except KeyError:
        log.exception("A listener failed")


def in_a_thread():
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()


def in_a_finaliser():
    type("Doomed", (), {"__del__": lambda self: fail()})()


def in_a_callback():
    async def main():
        asyncio.get_running_loop().call_soon(fail)
        await asyncio.sleep(0)

    asyncio.run(main())


def in_a_task():
    async def task():
        fail()

    async def main():
        asyncio.ensure_future(task())  # noqa: RUF006
        await asyncio.sleep(0.01)

    asyncio.run(main())


def python(code):
    start = "import logging, os, sys\nfrom catch21_control.diagnostics import *\n"
    return [sys.executable, "-c", start + code]


@pytest.mark.parametrize("how", [caught, in_a_thread, in_a_finaliser, in_a_callback, in_a_task])
def test_an_exception_reaches_the_file_and_the_list(how):
    with recording("engine"):
        how()
        [error] = recent_errors()
    assert (error.process, error.what, error.count) == ("engine", "KeyError", 1)
    assert "raised KeyError\n    | 'seat'" in log_of("engine")
    assert " in fail\n" in log_of("engine")
    assert errors_in(diagnostics_folder()) == [error]


def test_what_ends_a_process_is_logged_and_raised_and_the_hooks_are_put_back():
    before = sys.excepthook, threading.excepthook, sys.unraisablehook, list(logging.root.handlers)
    with pytest.raises(KeyError), recording("engine"):
        fail()
    assert "CRITICAL" in log_of("engine")
    assert before == (
        sys.excepthook,
        threading.excepthook,
        sys.unraisablehook,
        logging.root.handlers,
    )


def test_a_problem_is_no_error_and_a_brief_command_leaves_no_file():
    with pytest.raises(Problem), recording("audit", brief=True):
        fail(Problem("There is no such log."))
    assert not list(home().iterdir())
    with pytest.raises(Problem), recording("engine"):
        fail(Problem("The port is taken."))
    assert "The port is taken." in log_of("engine")
    with recording("audit", brief=True):
        caught()
    assert [error.process for error in errors_in(diagnostics_folder())] == ["audit"]


def test_a_flood_is_one_error_and_a_few_records():
    with recording("graphics"):
        for _ in range(1000):
            caught()
        assert [error.count for error in recent_errors()] == [1000]
    assert log_of("graphics").count("raised KeyError") == 4
    assert "(and 996 more like it)" in log_of("graphics")


def test_an_error_is_old_after_a_while_and_new_if_it_returns(monkeypatch):
    with recording("engine"):
        caught()
        [first] = recent_errors()
        later = time.time() + RECENT_S + 1
        monkeypatch.setattr(time, "time", lambda: later)
        monkeypatch.setattr(time, "time_ns", lambda: int(later * 1e9))
        assert recent_errors() == []
        caught()
        [second] = recent_errors()
    assert (second.key != first.key, second.count) == (True, 1)


def test_a_hung_disk_holds_up_neither_the_caller_nor_the_exit(monkeypatch):
    hung, freed, writers = threading.Event(), threading.Event(), set()

    def hang(*_):
        writers.add(threading.current_thread())
        hung.set()
        freed.wait()

    monkeypatch.setattr(log_files.LogFiles, "write", hang)
    monkeypatch.setattr(handling, "OTHERS_A_MINUTE", 10**6)
    monkeypatch.setattr(handling, "QUEUE_LIMIT", 50)
    monkeypatch.setattr("catch21_control.diagnostics.recorder._PATIENCE_S", 0.01)
    with recording("engine"):
        hung.wait()
        for _ in range(200):
            log.info("One more")
        caught()
        assert [error.what for error in recent_errors()] == ["KeyError"]
        assert logging.root.handlers[-1].queue.qsize() == 50
    freed.set()
    [writer] = writers
    writer.join()
    assert writer is not threading.current_thread()


def test_with_nowhere_to_write_the_error_is_still_listed(capfd):
    diagnostics_folder().write_text("a file, where the folder should be")
    with recording("engine"):
        caught()
        assert len(recent_errors()) == 1
    assert "raised KeyError" in capfd.readouterr().err


def test_a_record_that_cannot_be_formatted_keeps_its_exception(monkeypatch):
    class Unprintable(Exception):
        def __str__(self):
            raise RuntimeError

    monkeypatch.setattr(logging, "raiseExceptions", False)  # pytest's own handler
    monkeypatch.setattr(logging.root, "handlers", [])
    with recording("engine"):
        log.error("Seat %d", "\udc80", exc_info=Unprintable())
        log.warning("A name: %s", "\udc80")
    assert "raised Unprintable" in log_of("engine")
    assert "A name: \\udc80" in log_of("engine")


def test_the_log_rotates_and_stays_within_its_limit(monkeypatch):
    monkeypatch.setattr(log_files, "LIMIT_BYTES", 1000)
    with recording("engine"):
        for number in range(30):
            log.info("Line %s", f"{number:0200}")
    files = sorted(diagnostics_folder().glob("engine.log*"))
    assert [file.suffix for file in files] == [".log", ".1", ".2", ".3"]
    assert all(file.stat().st_size <= 1001 for file in files)
    assert f"{29:0200}" in log_of("engine")


def test_two_processes_of_one_name_have_two_logs_and_see_each_others_errors():
    with recording("screen"):
        flush_log()
        other = "with recording('screen'): logging.error('x', exc_info=ValueError())"
        subprocess.run(python(other), check=True, capture_output=True)
        [error] = wait_until(recent_errors)
    assert (error.process, error.what) == ("screen-2", "ValueError")
    assert ("ValueError" in log_of("screen"), "ValueError" in log_of("screen-2")) == (False, True)


def test_a_crash_in_native_code_is_reported_by_the_next_process_and_a_crash_loop_is_one_error():
    crash = (
        "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        f"def paint(): os.kill(os.getpid(), {signal.SIGSEGV:d})\n"
        "with recording('graphics'): flush_log(); paint()"
    )
    for _ in range(2):
        assert subprocess.run(python(crash)).returncode == -signal.SIGSEGV
    for _ in range(2):
        subprocess.run(python("with recording('graphics'): pass"), check=True)
    [error] = errors_in(diagnostics_folder())
    assert (error.what, error.count) == ("Crash", 2)
    assert "raised Crash: Segmentation fault" in log_of("graphics")
    assert " in paint\n" in log_of("graphics")
