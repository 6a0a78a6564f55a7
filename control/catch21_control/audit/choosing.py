"""Finds a game in a log by its episode."""

from collections.abc import Iterable

from catch21_control.audit.listing import GameListing, list_games
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.rules.refusal import listed

_MOST_NAMED = 12


def game_of_episode(log: LogReader, episode: str) -> int:
    """Raises `Problem`. “301” finds “#301” or “0301”, unless the log has “301” itself."""
    games = [game for game in list_games(log) if game.episode]
    takes = [game for game in games if game.episode == episode] or [
        game for game in games if _plain(game.episode) == _plain(episode)
    ]
    if takes:
        return _the_one_that_counts(takes).game
    known = list(dict.fromkeys(game.episode for game in games))[-_MOST_NAMED:]
    has = f"Its latest are {listed(known, 'and')}" if known else "Its games have no episode numbers"
    raise Problem(f"The log {log.path} has no episode “{episode[:40]}”. {has}.")


def _the_one_that_counts(takes: Iterable[GameListing]) -> GameListing:
    """A show before a casual game before a rehearsal; then one not abandoned; then the last."""
    return max(
        takes,
        key=lambda game: (
            game.mode == "show",
            game.mode == "casual",
            not game.abandoned,
            game.game,
        ),
    )


def _plain(episode: str) -> str:
    return episode.strip().casefold().removeprefix("#").lstrip("0")
