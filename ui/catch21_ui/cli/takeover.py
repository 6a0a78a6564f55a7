"""`catch21 takeover`: on the spare machine, rebuild the log from the mirror and carry on."""

import argparse
from pathlib import Path

from catch21_control.home import default_bank, default_log
from catch21_control.recovery.takeover import SpareMachineFiles, take_over
from catch21_ui.cli import booth, engine, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Switch the failed machine off first. Files already here are set aside."
    parser.add_argument("folder", type=Path, metavar="MIRROR", help="the mirror's folder")
    parser.add_argument("--pick", metavar="CODE", help="which of its logs (default: the newest)")
    text = "even if the old engine is still writing to the mirror"
    parser.add_argument("--force", action="store_true", help=text)
    then = parser.add_mutually_exclusive_group()
    then.add_argument("--engine-only", action="store_true", help="start no windows")
    then.add_argument("--no-start", action="store_true", help="only rebuild the files")
    options.add_files(parser)
    booth.add_booth(parser)


def run(args: argparse.Namespace) -> int:
    args.db, args.bank = args.db or default_log(), args.bank or default_bank()
    spare = SpareMachineFiles(args.db, args.bank, options.settings_path(args))
    for sentence in take_over(args.folder, spare, args.pick, force=getattr(args, "force", False)):
        booth.say(sentence)
    if args.no_start:
        return 0
    return engine.run(args) if args.engine_only else booth.run(args)
