"""`catch21 solitaire`: the solitaire game in a window."""

import argparse
import sys
from pathlib import Path

from PySide6.QtCore import QSize, Qt

from catch21_control.engine.show import Show
from catch21_graphics.sound.controller import SoundController
from catch21_ui.cli import options, picture_options
from catch21_ui.cli.learnt_keys import pass_on_learnt_keys
from catch21_ui.solitaire import logs
from catch21_ui.solitaire.session import DEFAULT_NAME, SolitaireSession, start_command
from catch21_ui.solitaire.window import SolitaireWindow
from catch21_ui.widgets.application import run_app, start_app

_SIZE = QSize(1280, 720)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", default="", help="the player's (default: the last one used)")
    text = "deal the same deck every time, with a high-score table of its own"
    parser.add_argument("--seed", type=int, metavar="N", help=text)
    text = "the log (default: solitaire.db in this user's folder)"
    parser.add_argument("--db", type=Path, metavar="FILE", help=text)
    picture_options.add_theme(parser)
    parser.add_argument("--full-screen", action="store_true", help="F11 changes it too")
    parser.add_argument("--mute", action="store_true", help="M changes it too")


def run(args: argparse.Namespace) -> int:
    start_command(args.name or DEFAULT_NAME, args.seed)
    studio = options.settings(args)
    app = start_app()
    theme = picture_options.theme(args, studio)
    sound = SoundController(**studio.sound.desk_options(options.settings_path(args)))
    sound.mute = sound.mute or args.mute
    if args.db:
        journal, other_logs = logs.open_log(args.db), []
    else:
        journal, other_logs = (
            logs.open_own_log(lambda why: print(why, file=sys.stderr)),
            logs.own_logs(),
        )
    session = SolitaireSession(Show(journal), args.name.strip(), args.seed, other_logs)
    window = SolitaireWindow(session, theme, sound)
    room = window.screen().availableSize() * 0.95
    window.resize(_SIZE.scaled(_SIZE.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio))
    if args.full_screen:
        window.setWindowState(Qt.WindowState.WindowFullScreen)
    window.show()
    pass_on_learnt_keys(window, options.settings_path(args))
    try:
        return run_app(app)
    finally:
        window.close()
