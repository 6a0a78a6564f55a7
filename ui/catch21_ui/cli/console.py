"""`catch21 console`: the operator's window, for an engine here or on another machine."""

import argparse
from pathlib import Path

from PySide6.QtCore import Qt

from catch21_ui.cli import options
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import Keymap
from catch21_ui.console.keycard import write_key_card
from catch21_ui.console.window import ConsoleWindow
from catch21_ui.processes.full_screen_note import picture_is_full_screen
from catch21_ui.widgets.application import run_app, start_app
from catch21_ui.widgets.style import apply_style

# The launcher ends the booth when the console exits 0, so a signal must give another status.
_STOPPED_BY_A_SIGNAL = 143


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_engine(parser)
    options.add_token(parser)
    options.add_settings(parser)
    parser.add_argument("--bank", type=Path, metavar="FILE", help="the question bank")
    text = "until a game starts, show the phones' codes"
    parser.add_argument("--codes", action="store_true", help=text)
    text = "write the printable key card as a PDF, and open no window"
    parser.add_argument("--key-card", type=Path, metavar="FILE", help=text)


def run(args: argparse.Namespace) -> int:
    settings = options.settings(args)
    app = start_app(offscreen=args.key_card is not None)
    if args.key_card:
        write_key_card(Keymap(settings.console.keys), args.key_card)
        return 0
    apply_style(app)
    link = EngineLink(options.engine(args, settings), options.token(args))
    window = ConsoleWindow(link, options.settings_path(args), args.bank)
    if getattr(args, "codes", False):
        window.page_before_a_game = "Set-up"
    quitted: list[bool] = []
    window.quitted.connect(lambda: quitted.append(True))
    window.quitted.connect(app.exit)
    window.resize(window.screen().availableSize())  # for a desktop with no window manager
    if picture_is_full_screen():
        window.setWindowState(Qt.WindowState.WindowMaximized | Qt.WindowState.WindowMinimized)
        window.show()
    else:
        window.showMaximized()
        window.activateWindow()
    run_app(app)
    window.hide()
    link.close()
    status = 0 if quitted else _STOPPED_BY_A_SIGNAL
    window.force_close()
    return status
