"""The command line for every Python process that this program starts."""

import sys


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs `module` with this interpreter.

    -P keeps the current folder off the import path, where a user's `random.py` would be imported
    instead of the standard library's.
    """
    return [sys.executable, "-P", "-m", module, *arguments]
