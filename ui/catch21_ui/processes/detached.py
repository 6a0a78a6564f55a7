"""Runs the launcher apart from its terminal. On Windows, closing one ends every process in it.

The terminal's process only passes on what the launcher says, and Ctrl+C.
"""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO

import msgspec

from catch21_control.child_python import python_command, set_input_aside
from catch21_control.diagnostics import recording
from catch21_control.errors import Problem
from catch21_ui.processes.launcher import Launcher, LaunchPlan

_STOP = "stop\n"
_PROBLEM = "\0"  # begins the line that says why the booth could not run


def supervise(plan: LaunchPlan, say: Callable[[str], None], *, stop_on_input: bool = False) -> None:
    """Run the booth in this process, until its console is closed or it is told to stop."""
    launcher = Launcher(plan, say)
    if stop_on_input:
        threading.Thread(target=_await_stop, args=(launcher.stop,), daemon=True).start()
    with launcher:
        if launcher.ports and not launcher.stop.is_set():
            say(
                f"The booth is running: engine {launcher.url}, OSC port {launcher.ports[1]},"
                f" log {launcher.log}\nClose the console, or press Ctrl+C here, to end it."
            )
        launcher.watch()


def supervise_detached(plan: LaunchPlan, say: Callable[[str], None]) -> None:
    """The same in a process with a hidden console of its own, which its children then share."""
    child = subprocess.Popen(
        python_command(f"{__package__}.detached"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        start_new_session=True,
    )
    assert child.stdin and child.stdout
    problem: list[str] = []
    relay = threading.Thread(target=_relay, args=(child.stdout, say, problem), daemon=True)
    relay.start()
    # Not on its command line, where any user could read the token.
    print(msgspec.json.encode(plan, enc_hook=str).decode(), file=child.stdin, flush=True)
    while child.poll() is None:
        try:
            relay.join(0.1)  # a wait with no end cannot be interrupted on Windows
        except KeyboardInterrupt:
            with contextlib.suppress(OSError):
                child.stdin.write(_STOP)
                child.stdin.flush()
    relay.join(1)
    with contextlib.suppress(OSError):
        child.stdin.close()
    if child.returncode:
        raise Problem(problem[0] if problem else f"The booth ended with status {child.returncode}.")


def _relay(pipe: IO[str], say: Callable[[str], None], problem: list[str]) -> None:
    """Only this thread closes the pipe: another would wait for whoever else had inherited it."""
    with pipe:
        for line in pipe:
            if line.startswith(_PROBLEM):
                problem.append(line[1:].rstrip())
            else:
                say(line.rstrip())


def _await_stop(stop: threading.Event) -> None:
    """The end of the input means only that the terminal has been closed."""
    with contextlib.suppress(OSError):
        if _read_line().strip():
            stop.set()


def _read_line() -> bytes:
    """Unbuffered, since a thread that holds the buffer's lock would stop Python from exiting."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        return raw.readline()


def _say(text: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()


def _main() -> int:
    set_input_aside()
    plan = msgspec.json.decode(_read_line(), type=LaunchPlan, dec_hook=lambda _, path: Path(path))
    try:
        with recording("booth"):
            supervise(plan, _say, stop_on_input=True)
    except Problem as problem:
        _say(f"{_PROBLEM}{problem}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main())
