"""The high-score table. Nothing is stored for it: it is worked out from the logs."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.journal.takes import Take, takes

_log = logging.getLogger(__name__)


class Score(NamedTuple):
    points: int
    name: str
    at: str  # when the game began, in UTC
    seed: int | None
    game: int


class HighScores:
    """Reads each log once. After that it reads only the last game and any newer ones."""

    def __init__(self) -> None:
        self._scores: dict[Path | None, dict[int, Score]] = {}
        self._read_to: dict[Path | None, int] = {}

    def read(self, log: LogReader) -> None:
        scores = self._scores.setdefault(log.path, {})
        for take in takes(log, self._read_to.get(log.path, 0)):
            # The last game may yet be finished, renamed or taken back.
            self._read_to[log.path] = take.entry - 1
            scores.pop(take.game, None)
            if score := _score(take):
                scores[take.game] = score

    def read_others(self, paths: Iterable[Path]) -> None:
        """Other windows' logs. One that cannot be read must not stop this window's game."""
        for path in paths:
            try:
                with LogReader.read(path) as log:
                    self.read(log)
            except Problem:
                _log.info("Another window’s scores cannot be read", exc_info=True)

    def of(self, log: Path | None, game: int) -> Score | None:
        return self._scores.get(log, {}).get(game)

    def table(self, seed: int | None) -> list[Score]:
        """Best first, and the earlier of two equal scores.

        A seeded deck can be learnt, so each has a table of its own, apart from shuffled games.
        """
        scores = (score for log in self._scores.values() for score in log.values())
        same_deck = (score for score in scores if score.seed == seed)
        return sorted(same_deck, key=lambda score: (-score.points, score.at, score.game))


def _score(take: Take) -> Score | None:
    """None unless it is a game of solitaire, played to its end under the usual scoring."""
    standing, options = take.standing, take.started.options
    finished = standing.stage == "solitaire" and standing.done and not standing.abandoned
    if not finished or standing.score is None or options.mode == "rehearsal" or options.stack:
        return None
    return Score(standing.score, standing.names[0], take.at, options.seed, take.game)
