"""Starts the show even if its log is damaged, on a new file salvaged from it."""

import contextlib
import logging
from collections.abc import Callable
from pathlib import Path

from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.home import default_log
from catch21_control.journal.forwarding import follow, leave_note, unused_name
from catch21_control.journal.store import DamagedLog, Journal, UnreachableLog
from catch21_control.journal.writer_lock import WriterLock
from catch21_control.recovery.restore import mirror_is_ahead, restore_lost_entries, warn_of
from catch21_control.recovery.salvage import (
    Salvage,
    assemble,
    looks_like_a_log,
    remains_of,
    write_log,
)
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.state import Taping

_log = logging.getLogger(__name__)


def open_show(log: Path, resume: Callable[[Journal], Show], mirror: Path | None = None) -> Show:
    try:
        return _resumed(log, resume, mirror)
    except UnreachableLog:
        raise
    except DamagedLog as damage:
        cause = str(damage)
    damaged = follow(log)
    with contextlib.closing(WriterLock(damaged)):
        remains = remains_of(damaged)
        # A mistyped path must not turn someone's document into a log.
        if damaged == log != default_log() and not looks_like_a_log(damaged, remains):
            raise Problem(f"{log} is not a Catch 21 log, or nothing is left of it.")
        salvage = _without_unplayable_game(assemble(remains))
        new = unused_name(damaged.with_stem(f"{damaged.stem}-salvaged"))
        write_log(salvage, new)
        leave_note(damaged, new)
    show = _resumed(new, resume, mirror)
    _report_salvage(show, cause, damaged, salvage)
    return show


def _resumed(log: Path, resume: Callable[[Journal], Show], mirror: Path | None) -> Show:
    with contextlib.ExitStack() as opening:
        journal = opening.enter_context(Journal(log))
        restored = restore_lost_entries(journal, mirror) if mirror else None
        ahead = mirror_is_ahead(journal, mirror) if mirror else None
        show = resume(journal)
        opening.pop_all()
    if restored:
        text = (
            f"The log had lost entries {restored[0]} to {restored[1]}, which have been restored"
            " from the mirror. Check the game on screen, and the log’s disk."
        )
        warn_of(show, "restored", text, hold=True)
    if ahead:
        warn_of(show, "diverged", ahead.warning, hold=ahead.hold)
    return show


def _without_unplayable_game(salvage: Salvage) -> Salvage:
    """Sets aside a last game whose entries, though chained, do not follow from one another."""
    while starts := [index for index, row in enumerate(salvage.rows) if row.kind == "start"]:
        last = salvage.rows[starts[-1] :]
        try:
            Taping.of(row.entry() for row in last if row.game)
            break
        except (ValueError, LookupError, Refusal):
            _log.info("The last game of a damaged log is set aside", exc_info=True)
            salvage = Salvage(salvage.rows[: starts[-1]], salvage.loose + last, salvage.secrets)
    return salvage


def _report_salvage(show: Show, cause: str, damaged: Path, salvage: Salvage) -> None:
    text = (
        f"The log was damaged: check the game on screen. {cause} It is left as it was, and the"
        f" show carries on in {show.journal.path}. {salvage.summary()} With a mirror or a"
        " backup, catch21 audit salvage can fill what is missing."
    )
    show.record("recovered", text, {"salvaged_from": str(damaged), "missing": salvage.missing})
    show.raise_alarm("salvage", text)
