"""The `catch21` program.

Each command is a module here with `add_arguments(parser)` and `run(args)`. Only the one that was
asked for is imported, so the engine starts fast and never loads Qt.
"""

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Sequence

from catch21_control import __version__
from catch21_control.errors import Problem

COMMANDS = {
    "booth": "run a show: engine, console and graphics output together",
    "demo": "watch simulated contestants play a whole game",
    "play": "run a script of commands with no window",
    "engine": "the engine alone",
    "console": "the operator's console alone",
    "graphics": "the graphics output alone",
    "screen": "the host's screen, or a podium's",
    "render": "write a script or a logged game as stills or video",
    "simulate": "stand in for buzzers and card shoe",
    "flash-box": "put our buzzer box’s firmware on an Arduino",
    "questions": "import, export, edit and stack questions",
    "audit": "verify, report on and browse a log",
    "backup": "copy the log, bank and settings, safely during a show",
    "takeover": "carry on from a mirror on a spare machine",
    "solitaire": "play Catch 21 solitaire in a window",
    "shortcut": "add the booth to the desktop's menu",
    "doctor": "check this machine, and pack a bug report",
}
# These keep a diagnostic log from the start; any other command makes one only if it fails.
_LONG_RUNNING = ("booth", "engine", "console", "graphics", "screen", "solitaire")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = _parser(words[0] if words else "").parse_args(words)
        with _recording(words[0]):
            status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Python's flush at exit must not fail too.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Problem as problem:
        return _fail(str(problem))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}.")
    except ImportError as error:
        return _fail(f"A library is missing ({error}); `catch21 doctor` says what to do.")
    return status


def _recording(command: str) -> contextlib.AbstractContextManager[None]:
    # The doctor must run without our libraries, and the demo logs to a folder of its own.
    if command in ("doctor", "demo"):
        return contextlib.nullcontext()
    from catch21_control.diagnostics import recording

    return recording(command, brief=command not in _LONG_RUNNING)


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="catch21", description="Runs a taping of Catch 21.")
    parser.add_argument("--version", action="version", version=f"catch21 {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == wanted:
            module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _fail(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 1
