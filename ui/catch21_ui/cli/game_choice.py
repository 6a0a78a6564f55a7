"""`--game` and `--episode`, for every command that takes one game of a log."""

import argparse
from pathlib import Path

from catch21_control.audit.choosing import game_of_episode
from catch21_control.journal.store import LogReader


def add_game_choice(
    parser: argparse.ArgumentParser, default: str = "the last game"
) -> "argparse._MutuallyExclusiveGroup":
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--game", type=int, metavar="ID", help=f"default: {default}")
    group.add_argument("--episode", metavar="N", help="that episode’s game: its take that counts")
    return group


def chosen_game(log: Path, args: argparse.Namespace) -> int | None:
    if args.episode is None:
        game: int | None = args.game
        return game
    with LogReader.read(log) as reader:
        return game_of_episode(reader, args.episode)
