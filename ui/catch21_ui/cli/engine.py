"""`catch21 engine`: the engine alone."""

import argparse
from pathlib import Path

from catch21_control.engine.show import Show
from catch21_control.server.tokens import token_file
from catch21_control.service import EngineSetup, run_engine
from catch21_ui.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", type=Path, required=True, metavar="FILE", help="the log")
    parser.add_argument("--bank", type=Path, metavar="FILE", help="default: the starter set")
    options.add_serving(parser)
    options.add_settings(parser)


def engine_setup(args: argparse.Namespace) -> EngineSetup:
    settings, token = options.settings(args), options.token(args)
    if args.port is not None:
        settings.engine.port = args.port
    if args.osc_port is not None:
        settings.osc.port = args.osc_port
    if args.mirror:
        settings.storage.mirror = str(args.mirror.absolute())
    return EngineSetup(args.db, args.bank, settings, options.settings_path(args), token)


def run(args: argparse.Namespace) -> int:
    def ready(port: int, osc_port: int, show: Show) -> None:
        log = show.journal.path
        print(f"Engine ready: HTTP port {port}, OSC port {osc_port}, log {log}", flush=True)
        if salvage := show.desk.alarms.get("salvage"):
            print(salvage, flush=True)
        if not options.given_token(args):
            print(f"Its token is in {token_file()}", flush=True)

    run_engine(engine_setup(args), ready)
    return 0
