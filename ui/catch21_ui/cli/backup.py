"""`catch21 backup`: copy the log, bank and settings. It is safe during a show."""

import argparse
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.home import default_bank, default_log, home
from catch21_control.journal.forwarding import follow
from catch21_control.journal.store import DamagedLog, LogReader
from catch21_control.recovery.backup import back_up
from catch21_ui.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = f"each backup is a new folder in it (default: {home() / 'backups'})"
    parser.add_argument("folder", type=Path, nargs="?", metavar="FOLDER", help=text)
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="the same as FOLDER")
    options.add_files(parser)


def run(args: argparse.Namespace) -> int:
    log = follow(args.db or default_log())
    try:
        LogReader.read(log).close()
    except DamagedLog as damage:
        raise Problem(f"{str(damage).rstrip('.')}; try catch21 audit salvage.") from None
    for what, path in (("bank", args.bank), ("settings file", args.settings)):
        if path and not path.is_file():
            raise Problem(f"There is no {what} at {path}.")
    folder = args.out or args.folder or home() / "backups"
    for path in back_up(folder, log, args.bank or default_bank(), options.settings_path(args)):
        print(f"Wrote {path}")
    return 0
