"""The command line for every Python process that this program starts."""

import os
import sys


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs `module` with this interpreter.

    -P keeps the current folder off the import path, where a user's `random.py` would be imported
    instead of the standard library's.
    """
    return [_interpreter(), "-P", "-m", module, *arguments]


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
