"""Arguments shared by the commands that show or write the picture."""

import argparse

from catch21_control.settings import Settings
from catch21_graphics.theme import Theme, load_theme
from catch21_ui.cli import options
from catch21_ui.processes.starting_theme import starting_theme


def add_theme(parser: argparse.ArgumentParser) -> None:
    options.add_settings(parser)
    parser.add_argument("--theme", metavar="NAME", help="a built-in theme, or a TOML file")


def add_look(parser: argparse.ArgumentParser) -> None:
    add_theme(parser)
    text = "the overlay leaves the middle clear for the cameras"
    parser.add_argument("--layout", choices=("full", "overlay"), help=text)
    parser.add_argument("--size", help="such as 1280x720, 1080p or 4K")
    text = "put this colour where the picture is clear"
    parser.add_argument("--chroma", choices=("none", "green", "blue"), help=text)


def add_screen(parser: argparse.ArgumentParser, default: str) -> None:
    text = f"fill this monitor, by name or number (default: {default})"
    parser.add_argument("--screen", metavar="NAME", help=text)
    parser.add_argument("--windowed", action="store_true", help="use an ordinary window")


def theme(args: argparse.Namespace, studio: Settings) -> Theme:
    if args.theme:
        return load_theme(args.theme)
    return starting_theme(studio.output, options.settings_path(args))
