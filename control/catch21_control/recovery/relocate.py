"""Moves a log that is in use: the copy is made on a thread, and the engine then switches to it."""

import logging
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.journal.forwarding import forget, leave_note, unused_name
from catch21_control.journal.store import Journal, LogReader, NotSaved
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.backup import copy_database
from catch21_control.recovery.salvage import Remains, assemble, remains_of, write_log

_log = logging.getLogger(__name__)


def destination(place: Path, name: str) -> Path:
    """The new log's path. `place` is a folder, or a new file's name with its suffix."""
    if place.is_dir():
        return unused_name(place / name)
    if not (place.suffix and place.parent.is_dir()):
        raise Problem(f"There is no folder at {place.parent if place.suffix else place}.")
    if unused_name(place) != place:
        raise Problem(f"{place} is taken, and will not be overwritten.")
    return place


def copy_out(journal: Journal, new: Path, mirror: Path | None) -> str:
    """Step one, slow, for a thread: copy the log. Returns a sentence on any entries lost."""
    assert journal.path
    tail = Remains(list(journal.tail.rows), list(journal.tail.secrets.values()))
    try:
        with journal.copying:
            # A log that has been deleted can be read only through the connection that has it open.
            copy_database(journal.path if journal.in_place else journal.connection, new)
            if _copy_ends_with(new, tail):
                return ""
            new.unlink()
    except Problem:
        _log.info("The log cannot be copied whole, so it is salvaged", exc_info=True)
    start = tail.rows[0].id if tail.rows else 0
    found = _from_disk(journal) + _from_mirror(journal, mirror, tail)
    salvage = assemble(Remains([row for row in found.rows if row.id < start], found.secrets))
    salvage.rows += tail.rows
    salvage.secrets += tail.secrets
    write_log(salvage, new)
    lost = sum(last - first + 1 for first, last in salvage.missing)
    return f"{lost:,} entries from before this game could not be read." if lost else ""


def switch(journal: Journal, new: Path) -> bool:
    """Step two, quick, between commits: switch to the copy. False if no note could be left."""
    old = journal.path
    assert old
    forget(new)
    copy = Journal(new)
    try:
        rows = journal.tail.after(copy.head[0])
        if rows is None:
            rows = list(journal.rows(after=copy.head[0])) if journal.head[0] else []
        copy.restore(rows, journal.secrets_of(rows))
        copy.confirm(journal.confirmed)
        # It may go further, by a write that failed and was kept all the same.
        if journal.head[0] and copy.hash_of(journal.head[0]) != journal.head[1]:
            raise NotSaved("it does not end where the log does")
    except (NotSaved, Problem) as error:
        copy.close()
        raise Problem(f"The copy at {new} cannot be used: {str(error).rstrip('.')}.") from None
    noted = leave_note(old, new)
    journal.switch_to(copy)
    return noted


def _copy_ends_with(copy: Path, tail: Remains) -> bool:
    try:
        with LogReader.read(copy) as log:
            return not tail.rows or log.read_tail().rows[: len(tail.rows)] == tail.rows
    except Problem:
        _log.info("The copy of the log cannot be read", exc_info=True)
    return False


def _from_disk(journal: Journal) -> Remains:
    """The rows that the log's file still holds; none if another log has replaced it."""
    try:
        found = remains_of(journal.path) if journal.path else Remains()
        if journal.in_place or any(row.hash == journal.origin for row in found.rows):
            ours = all(row.hash == journal.origin for row in found.rows if row.id == 1)
            return found if ours else Remains([], found.secrets)
    except OSError:
        _log.info("Nothing can be salvaged from the log’s file", exc_info=True)
    return Remains()


def _from_mirror(journal: Journal, mirror: Path | None, tail: Remains) -> Remains:
    if mirror and journal.origin:
        try:
            folder = mirror_segments.folder_for(mirror, journal.origin)
            return mirror_segments.closest(folder, {row.hash for row in tail.rows})
        except (OSError, Problem):
            _log.info("Nothing can be salvaged from the mirror", exc_info=True)
    return Remains()
