"""The command line for every Python process that this program starts, and its input."""

import os
import sys


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs `module` with this interpreter.

    -P keeps the current folder off the import path, where a user's `random.py` would be imported
    instead of the standard library's.
    """
    return [_interpreter(), "-P", "-m", module, *arguments]


def set_input_aside() -> None:
    """Call before reading any of `sys.stdin`, if a thread is going to wait on it.

    On Windows, a library that is being loaded looks at the standard input, and so hangs for as long
    as a thread waits on that pipe. This leaves the pipe to `sys.stdin` alone.
    """
    if sys.platform == "win32" and sys.stdin and not sys.stdin.isatty():
        # Never closed: on exit, that too would wait for the thread.
        encoding, errors = sys.stdin.encoding, sys.stdin.errors
        sys.stdin = os.fdopen(os.dup(0), encoding=encoding, errors=errors, closefd=False)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)


def _interpreter() -> str:
    """A virtual environment's python.exe only starts another process, and waits for it.

    That one's number would be unknown, so no socket could be shared with it, and nothing could end
    it for certain. So start the real interpreter, and tell it its environment as that one would.
    """
    real: str = getattr(sys, "_base_executable", sys.executable)
    if sys.platform != "win32" or real == sys.executable:
        return sys.executable
    os.environ["__PYVENV_LAUNCHER__"] = sys.executable
    return real
