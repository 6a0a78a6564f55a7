"""At a start, puts back from the mirror the confirmed entries that the log's file has lost."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from catch21_control.engine.origin import ENGINE
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.journal.confirmations import read_confirmation
from catch21_control.journal.store import Journal, LogReader, NotSaved
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.background_task import BackgroundTask
from catch21_control.recovery.other_writers import Divergence, OtherWriters
from catch21_control.recovery.salvage import Remains
from catch21_control.taping.entries import Row

_log = logging.getLogger(__name__)
T = TypeVar("T")

RESTORE_PATIENCE_S = 10.0
_GLANCE_S = 0.3  # a restart must be quick, and the mirror's own thread looks again afterwards


def restore_lost_entries(journal: Journal, mirror: Path) -> tuple[int, int] | None:
    """The first and last entry put back. `journal.lost` is left with any that are still lost."""
    if not (journal.lost and journal.lost_origin and journal.path):
        return None
    folder = mirror_segments.folder_for(mirror, journal.lost_origin)
    confirmed = read_confirmation(journal.path)
    read = partial(_entries_after, folder, journal.head, confirmed.hash if confirmed else "")
    found = _within(RESTORE_PATIENCE_S, read)
    if not (found and found.rows):
        return None
    last_lost, last = journal.lost[1], found.rows[-1].id
    try:
        journal.restore(found.rows, found.secrets)
    except NotSaved:
        _log.info("The mirror’s entries could not be put back", exc_info=True)
        return None
    journal.lost = (last + 1, last_lost) if last < last_lost else None
    return found.rows[0].id, last


def mirror_is_ahead(journal: Journal, mirror: Path) -> Divergence | None:
    if not (journal.origin and journal.path):
        return None
    folder = mirror_segments.folder_for(mirror, journal.origin)
    return _within(_GLANCE_S, OtherWriters(folder, partial(LogReader.read, journal.path)).look)


def warn_of(show: Show, key: str, warning: str, *, hold: bool) -> None:
    """Even a casual game is held: its scores may be the wrong ones."""
    if hold and (taping := show.ahead) and not (taping.hold or taping.game.finished):
        show.send("hold the log and the mirror differed", ENGINE)
    show.raise_alarm(key, warning)


def _entries_after(folder: Path, head: tuple[int, str], confirmed: str) -> Remains:
    """Never past the confirmed entry or into a takeover: those are another machine's."""
    best = Remains()
    for history in mirror_segments.histories(folder):
        rows: list[Row] = []
        previous = head[1]
        for row in (row for row in history.remains.rows if row.id > head[0]):
            if row.digest(previous) != row.hash:
                break
            rows.append(row)
            previous = row.hash
            if previous == confirmed:
                return Remains(rows, history.remains.secrets)
        own = next((at for at, row in enumerate(rows) if row.kind == "takeover"), len(rows))
        if own > len(best.rows):
            best = Remains(rows[:own], history.remains.secrets)
    return best


def _within(patience_s: float, read: Callable[[], T]) -> T | None:
    """None if the mirror fails or hangs, neither of which may stop the start."""
    results: list[T] = []

    def work() -> str:
        results.append(read())
        return ""

    task = BackgroundTask(work)
    try:
        if task.done(patience_s):
            task.result()
    except Problem:
        _log.info("The mirror could not be read at the start", exc_info=True)
    return results[0] if results else None
