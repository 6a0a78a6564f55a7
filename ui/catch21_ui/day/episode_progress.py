"""Which episodes have been played, by the log where it can be read and by the booth view."""

import logging
from pathlib import Path
from typing import Literal, NamedTuple

from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.journal.takes import takes
from catch21_control.protocol.booth import BoothView
from catch21_ui.day.episode import Episode

_log = logging.getLogger(__name__)

EpisodeStatus = Literal["", "rehearsed", "abandoned", "done", "rehearsing", "playing"]
_RANK: tuple[EpisodeStatus, ...] = ("", "rehearsed", "abandoned", "done", "rehearsing", "playing")


class _PlayedGame(NamedTuple):
    episode: str
    mode: str
    names: tuple[str, ...]  # as it began
    finished: bool
    abandoned: bool


class EpisodeProgress:
    def __init__(self) -> None:
        self._games: dict[int, _PlayedGame] = {}

    def read_log(self, path: Path | None) -> None:
        """Start afresh from the engine's log. If it cannot be read, the engine reports that."""
        if path is None:
            return
        try:
            with LogReader.read(path) as log:
                self._games = {
                    game: _PlayedGame(
                        started.options.episode,
                        started.options.mode,
                        started.names,
                        standing.stage == "over",
                        standing.abandoned,
                    )
                    for game, _, _, started, standing in takes(log)
                    if started.stage != "solitaire"
                }
        except Problem:
            _log.info("The day’s progress cannot be read from the log", exc_info=True)

    def follow(self, view: BoothView) -> bool:
        """Whether this view changes anything."""
        number, mode = view["game"], view["mode"]
        if number is None or mode is None or view["edition"] is None:
            return False
        was = self._games.get(number)
        names = was.names if was else tuple(player["name"] for player in view["players"])
        now = _PlayedGame(view["episode"], mode, names, view["stage"] == "over", view["abandoned"])
        self._games[number] = now
        return now != was

    def status(self, episode: Episode) -> EpisodeStatus:
        statuses = (_status(game, episode) for game in self._games.values())
        return max(statuses, key=_RANK.index, default="")

    def place_of(self, game: int | None, episodes: list[Episode]) -> int | None:
        """Where in the running order that game's episode is."""
        played = self._games.get(game or 0)
        places = (at for at, episode in enumerate(episodes) if played and _is_of(played, episode))
        return next(places, None)

    def game_of(self, episode: Episode) -> int | None:
        """Its game: the log's latest if that is of it, else its last that counts, else its last."""
        statuses = {number: _status(game, episode) for number, game in self._games.items()}
        own = [number for number, game in self._games.items() if _is_of(game, episode)]
        latest = max(self._games, default=0)
        return max(own, key=lambda n: (n == latest, statuses[n] == "done", n), default=None)

    def next_after(self, episodes: list[Episode], index: int) -> int | None:
        """The first episode still to be played, from `index` on and then from the top."""
        order = [*range(index, len(episodes)), *range(index)]
        return next((each for each in order if self.status(episodes[each]) != "done"), None)


def _is_of(game: _PlayedGame, episode: Episode) -> bool:
    # Shows have unique numbers. Other games reuse theirs, so the names must match too.
    numbered_show = game.mode == episode.mode == "show" and episode.number != ""
    return game.episode == episode.number and (numbered_show or game.names == episode.cast_list())


def _status(game: _PlayedGame, episode: Episode) -> EpisodeStatus:
    if not _is_of(game, episode):
        return ""
    if game.mode == "rehearsal":
        return "rehearsed" if game.finished else "rehearsing"
    if not game.finished:
        return "playing"
    if game.mode != episode.mode:
        return ""
    return "abandoned" if game.abandoned else "done"
