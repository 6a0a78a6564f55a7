"""What there is to render: the moments of a script, or of a game in a log."""

import statistics
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from catch21_control.engine.scripts import play_script, read_script
from catch21_control.errors import Problem
from catch21_control.feed.playback import Moment, aired, before_the_game, corrected
from catch21_control.journal.store import LogReader
from catch21_control.onair import Update
from catch21_control.smpte import rate_of_label

_SQLITE = b"SQLite format 3\0"
_FASTER_THAN_PEOPLE_S = 0.02


@dataclass(frozen=True)
class Footage:
    moments: list[Moment]  # a script's are numbered by line, a log's by entry
    before: Update | None  # the picture before the first of them
    live: bool  # whether people played it, so that its timing is worth keeping
    refusals: list[str] = field(default_factory=list)
    timecode: tuple[str, str] | None = None  # a log's, at the first moment, and its rate


def is_log(name: str) -> bool:
    path = Path(name)
    if name == "-" or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def script_footage(name: str, first: int | None, last: int | None) -> Footage:
    played = list(play_script(read_script(name)))
    if not played:
        raise Problem(f"The script {name} has no commands.")
    moments = [Moment(each.line, each.seconds, each.command, each.update) for each in played]
    refusals = [
        f"Line {each.line}: {each.error}"
        for each in played
        if each.error and (last is None or each.line <= last)
    ]
    return Footage(*_between(moments, first, last, "line"), live=False, refusals=refusals)


def log_footage(
    path: Path, game: int | None, first: int | None, last: int | None, *, as_corrected: bool
) -> Footage:
    """Without `game`, the one that the range is in, or else the last."""
    with LogReader.read(path) as log:
        if game is None:
            ends = (log.entry(end) for end in (first, last) if end)
            game = next((entry.game for entry in ends if entry and entry.game), log.last_game())
        if game is None:
            raise Problem(f"The log {path} has no games.")
        entries = log.entries(game)
        if not entries:
            raise Problem(f"The log {path} has no game {game}.")
        titles, closing = log.rolls_around(entries[0])
    entries = sorted([*entries, *closing], key=lambda entry: entry.id)
    moments = [
        *before_the_game(titles, entries[0]),
        *(corrected if as_corrected else aired)(entries),
    ]
    gaps = [later.seconds - earlier.seconds for earlier, later in pairwise(moments)]
    live = bool(gaps) and statistics.median(gaps) > _FASTER_THAN_PEOPLE_S
    inside, before = _between(moments, first, last, "entry")
    label = next(entry.timecode for entry in (*titles, *entries) if entry.id == inside[0].entry)
    rate = rate_of_label(label, str(entries[0].data.details.get("rate")))
    return Footage(inside, before, live=live, timecode=(label, rate))


def _between(
    moments: list[Moment], first: int | None, last: int | None, unit: str
) -> tuple[list[Moment], Update | None]:
    inside = [
        index
        for index, moment in enumerate(moments)
        if (first is None or first <= moment.entry) and (last is None or moment.entry <= last)
    ]
    if not inside:
        raise Problem(
            f"Nothing is shown in that range: this game runs from {unit} {moments[0].entry} "
            f"to {moments[-1].entry}."
        )
    before = moments[inside[0] - 1].update if inside[0] else None
    return moments[inside[0] : inside[-1] + 1], before
