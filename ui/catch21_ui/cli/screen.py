"""`catch21 screen`: the host's screen, or the one on a contestant's podium."""

import argparse
import os
import sys
import threading
from contextlib import ExitStack, closing, suppress

from catch21_control.child_python import set_input_aside
from catch21_control.errors import Problem
from catch21_control.server.tokens import host_token, kept_token
from catch21_graphics.feed import Feed
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.outputs.stay_awake import StayAwake
from catch21_graphics.outputs.window import OutputWindow
from catch21_ui.cli import options, picture_options
from catch21_ui.connection.error_relay import relay_errors
from catch21_ui.console.programme_keys import ProgrammeKeys
from catch21_ui.screens.host import HostPlayout
from catch21_ui.screens.podium import PodiumPlayout
from catch21_ui.widgets.application import run_app, start_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "the host's, or a seat's podium"
    parser.add_argument("whose", type=str.lower, choices=("host", "1", "2", "3"), help=text)
    options.add_engine(parser)
    options.add_token(parser)
    picture_options.add_theme(parser)
    picture_options.add_screen(parser, "a window")
    parser.add_argument("--until-input-ends", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    studio = options.settings(args)
    address, theme = options.engine(args, studio), picture_options.theme(args, studio)
    app = start_app()
    if args.until_input_ends:
        set_input_aside()
        threading.Thread(target=_exit_when_input_ends, daemon=True).start()
    playout: Playout
    if args.whose == "host":
        feed = Feed(address.ws("/host/ws"), options.given_token(args) or host_token(kept_token()))
        playout, title = HostPlayout(feed, theme), "Catch 21 host"
    else:
        feed = Feed(address.ws("/feed"), options.screen_token(args))
        playout = PodiumPlayout(feed, theme, int(args.whose), studio.output.rate_name)
        title = f"Catch 21 podium {args.whose}"
    relay_errors(feed)
    # A window unless a monitor is named: a spare one may be on air, and the host sees answers.
    windowed = args.windowed or not args.screen
    window = OutputWindow(
        lambda: PlayoutWidget(playout), title, args.screen or "", windowed=windowed
    )
    window.closed.connect(app.exit)
    app.setQuitOnLastWindowClosed(False)
    with closing(feed), closing(window), closing(StayAwake()), ExitStack() as running:
        with suppress(Problem):  # with no token it still shows its picture
            token, settings = options.token(args), options.settings_path(args)
            keys = ProgrammeKeys(address, token, settings, buzzers_only=True)
            running.enter_context(closing(keys)).attach(window)
        window.open()
        if not window.health.ok:
            print(f"{window.health.detail}.", file=sys.stderr)
        return run_app(app)


def _exit_when_input_ends() -> None:
    """So that a console which dies leaves no screen behind, for the next one to double."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
