"""Commands that are in the log although nobody was told so, and presses that are not in it yet.

A failing disk cannot promise that nothing was written, so "not saved" means only "not confirmed".
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from catch21_control.engine.commits import Commit
from catch21_control.engine.origin import Origin
from catch21_control.rules.command_table import ProcedureCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import listed
from catch21_control.taping.entries import Data, Draft, Entry, Press
from catch21_control.taping.kinds import LATE_KINDS

ALARM = "unconfirmed"
_MOST_NAMED = 12
_UNDO, _REDO = Command("undo", ("the disk did not confirm it",)), Command("redo")


class Unlogged(NamedTuple):
    """Something that happened while the log could not be written. It is logged afterwards."""

    drafts: Sequence[Draft]
    command: str
    origin: Origin


def unlogged_press(press: Press, command: str, origin: Origin) -> Unlogged:
    """It cannot have won: the floor is given only once its entry is written."""
    kept = replace(press, outcome="locked out", margin_ns=None, penalty_ms=0, flag=None)
    why = f"Seat {press.seat} pressed while the log could not be written."
    return Unlogged([Draft("press", Data(press=kept, text=why))], command, origin)


def still_to_log(failed: Sequence[Commit], in_log: set[str]) -> Iterator[Unlogged]:
    """Of commits that failed, the presses and the engine's own records that were not written."""
    for commit in failed:
        first = commit.drafts[0]
        if commit.rows[0].hash in in_log or commit.silent or first.kind == "time":
            continue
        if first.data.press:
            yield unlogged_press(first.data.press, commit.command, commit.origin)
        elif first.kind == "refusal" or not commit.command:
            yield Unlogged(commit.drafts, commit.command, commit.origin)


def cancellations(never_aired: Sequence[Entry]) -> list[tuple[Entry, Command]]:
    """How to take back each change to the game, last first; none if that cannot be exact."""
    changes = [entry for entry in in_force(never_aired) if entry.data.keep is not None]
    # A play after an undo has emptied the list from which `redo` would restore it.
    lost_redo = any(a.kind == "undo" and b.kind != "undo" for a, b in pairwise(changes))
    if lost_redo or any(map(_is_beyond_undo, never_aired)):
        return []
    return [(entry, _REDO if entry.kind == "undo" else _UNDO) for entry in reversed(changes)]


def in_force(unconfirmed: Sequence[Entry]) -> list[Entry]:
    cancelled = _cancelled(unconfirmed)
    return [entry for entry in _commands(unconfirmed) if entry.id not in cancelled]


def to_announce(unconfirmed: Sequence[Entry]) -> list[Entry]:
    """A buzzer is sent no answer, so the floor that it won needs no announcing."""
    return [
        entry
        for entry in in_force(unconfirmed)
        if not (entry.data.press and entry.data.press.clock != "order")
    ]


def alarm_text(unconfirmed: Sequence[Entry]) -> str:
    """Empty if there is nothing to tell the operator."""
    cancelled = _cancelled(unconfirmed)
    taken_back = [entry for entry in _commands(unconfirmed) if entry.id in cancelled]
    sentences = []
    if standing := to_announce(unconfirmed):
        sentences.append(
            f"In force, though perhaps never confirmed: {_named(standing)}."
            " Check the game, and repeat nothing."
        )
    if taken_back:
        sentences.append(f"Not confirmed, and so cancelled: {_named(taken_back)}. Give it again.")
    return " ".join(sentences)


def _is_beyond_undo(entry: Entry) -> bool:
    """No undo holds a card back again, once it has been revealed or burnt with its deck."""
    revealed = entry.carried_out is ProcedureCommand.REVEAL
    return revealed or entry.kind in ("start", "time", "burnt", *LATE_KINDS)


def _commands(entries: Sequence[Entry]) -> Iterator[Entry]:
    for entry in entries:
        ordered = entry.kind == "link" and "by" in entry.data.details  # not a phone that joined
        accepted = entry.carried_out is not None or entry.kind in ("spare", "learnt") or ordered
        if accepted and "cancels" not in entry.data.details:
            yield entry


def _cancelled(entries: Sequence[Entry]) -> set[int | None]:
    return {entry.data.details.get("cancels") for entry in entries}


def _named(entries: Sequence[Entry]) -> str:
    """The latest ones, if there are many: after a power cut the earlier were surely confirmed."""
    names = [f"“{_spelt(entry)}” (entry {entry.id})" for entry in entries[-_MOST_NAMED:]]
    if len(entries) > _MOST_NAMED:
        names.insert(0, f"{len(entries) - _MOST_NAMED:,} commands from entry {entries[0].id} on")
    return listed(names, "and")


def _spelt(entry: Entry) -> str:
    """Neither a held card's face nor a game's seed may be shown."""
    if entry.kind in ("held", "start") and entry.carried_out:
        return entry.carried_out.word
    return (entry.command or entry.data.text)[:60]
