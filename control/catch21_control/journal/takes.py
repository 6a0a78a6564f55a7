"""How each game of a log began and how it stands, read without replaying any of them."""

from collections.abc import Iterator
from typing import NamedTuple

from catch21_control.journal.store import LogReader
from catch21_control.rules.events import GameStarted
from catch21_control.taping.entries import Standing


class Take(NamedTuple):
    game: int
    entry: int  # that started it
    at: str  # UTC
    started: GameStarted
    standing: Standing


def takes(log: LogReader, after: int = 0) -> Iterator[Take]:
    """The games begun since entry `after`, oldest first."""
    for start in log.starts(after):
        last = log.last_change(start.game or 0)
        started = next((event for play in start.data.plays for event in play.events), None)
        if isinstance(started, GameStarted) and last and last.data.standing:
            yield Take(start.game or 0, start.id, start.at, started, last.data.standing)
