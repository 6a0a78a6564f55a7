"""The result of any game of the log: from the log where it can be read, or as it was last seen."""

import logging

from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.protocol.booth import BoothView, GameResult
from catch21_control.taping.state import Taping
from catch21_control.views.booth import game_result
from catch21_ui.day.report_writer import readable_log

_log = logging.getLogger(__name__)


class GameResults:
    def __init__(self) -> None:
        self._seen: dict[int, GameResult] = {}
        self._read: dict[tuple[str | None, int], GameResult | None] = {}
        self._amended_at = 0

    def follow(self, view: BoothView) -> None:
        for line in view["log"]:
            if line["kind"] == "amendment" and line["entry"] > self._amended_at:
                self._amended_at = line["entry"]
                self._read.clear()
        if view["game"] is not None:
            self._seen[view["game"]] = view

    def of(self, game: int, view: BoothView) -> GameResult | None:
        if game == view["game"]:
            return view
        key = (view["log_path"], game)
        if key not in self._read:
            self._read[key] = _from_log(game, view)
        result = self._read[key] or self._seen.get(game)
        for signed in view["signatures"]:
            if result and signed["game"] == game:
                result = result.copy()
                result["certified_by"], result["seal"] = signed["name"], signed["seal"]
                self._read[key] = result
        return result


def _from_log(game: int, view: BoothView) -> GameResult | None:
    if not (path := readable_log(view)):
        return None
    try:
        with LogReader.read(path) as log:
            return game_result(Taping.of(log.entries(game)))
    except (Problem, ValueError, LookupError):
        _log.info("An earlier game cannot be read from the log", exc_info=True)
        return None
