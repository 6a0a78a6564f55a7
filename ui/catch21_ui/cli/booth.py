"""`catch21 booth`: engine, console and graphics output together."""

import argparse
import contextlib
import sys
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.home import default_bank, default_log, home
from catch21_questions.errors import BankError
from catch21_questions.storage.starter import new_bank
from catch21_ui.cli import options
from catch21_ui.processes.detached import supervise, supervise_detached
from catch21_ui.processes.launcher import LaunchPlan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Unless told otherwise, the log, bank and settings are in {home()}."
    options.add_files(parser)
    add_booth(parser)


def add_booth(parser: argparse.ArgumentParser) -> None:
    options.add_serving(parser)
    parser.add_argument("--screen", metavar="NAME", help="the output's monitor, by name or number")
    parser.add_argument("--windowed", action="store_true", help="show the output in a window")


def run(args: argparse.Namespace) -> int:
    (supervise_detached if sys.platform == "win32" else supervise)(plan(args), say)
    return 0


def plan(args: argparse.Namespace) -> LaunchPlan:
    """The three command lines. The bank is made on first use."""
    studio = options.settings(args)
    address = options.engine(argparse.Namespace(engine=None), studio)
    settings = f"--settings={options.settings_path(args)}"
    bank = f"--bank={_bank(args.bank or default_bank())}"
    engine = _given({"--port": args.port, "--osc-port": args.osc_port, "--mirror": args.mirror})
    output = _given({"--screen": args.screen})
    if args.windowed:
        output.append("--windowed")
    return LaunchPlan(
        log=(args.db or default_log()).absolute(),
        token=options.token(args),
        host=address.netloc.rpartition(":")[0],
        folder=home(),
        engine=[bank, settings, *engine],
        windows={"console": [settings, bank], "graphics": [settings, *output]},
    )


def say(text: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may have been closed
        print(text, flush=True)


def _given(values: dict[str, object]) -> list[str]:
    return [f"{option}={value}" for option, value in values.items() if value is not None]


def _bank(path: Path) -> Path:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            new_bank(path)
        except BankError as error:
            raise Problem(str(error)) from None
    return path
