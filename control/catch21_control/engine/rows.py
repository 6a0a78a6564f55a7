"""Turns planned entries into rows of the log: whose they are, when, and of which game."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import Origin
from catch21_control.engine.studio_state import StudioState
from catch21_control.taping.entries import Draft, Row
from catch21_control.taping.kinds import EntryKind
from catch21_control.taping.state import Taping

# What may still be logged to a finished game; the rest falls between games.
_AFTER_THE_END: frozenset[EntryKind] = frozenset(
    {"undo", "redo", "correction", "hold", "resume", "certify", "air", "roll", "pickup", "note"}
)


def rows_for(
    drafts: Sequence[Draft],
    command: str,
    origin: Origin,
    taping: Taping | None,
    clock: Clock,
    desk: StudioState,
) -> list[Row]:
    """The journal gives each its number and its hash."""
    now_ns, crew, first = clock.now_ns(), desk.crew, drafts[0]
    if first.kind == "crew":
        crew = {**crew, first.data.details["role"]: first.data.details["name"]}
    at = clock.utc().strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    when = (
        first.game or _game_for(first, taping),
        at,
        now_ns // 1000,
        desk.timecode.at(now_ns),
    )
    own = asked_for(drafts)
    rows = []
    for draft in drafts:
        data = draft.data
        if origin.paper:
            data = replace(data, details={**data.details, "paper": True})
        who = (command if draft is own else "", printable(origin.source), _json(crew))
        rows.append(Row(0, *when, draft.kind, *who, draft.question, _json(data), ""))
    return rows


def printable(text: str) -> str:
    """Junk from the wire must be storable, and must not steer a terminal."""
    return "".join(mark if mark.isprintable() else "\ufffd" for mark in text)


def asked_for(drafts: Sequence[Draft]) -> Draft:
    """The entry that carries the command, as against those that came with it."""
    if drafts[-1].kind == "certify":
        return drafts[-1]
    return next((draft for draft in drafts if draft.kind != "shuffle"), drafts[0])


def _game_for(draft: Draft, taping: Taping | None) -> int | None:
    kind = draft.kind
    if kind == "roll" and draft.data.text == "open" and taping and taping.game.finished:
        return None  # these are the next game's titles
    if kind == "start":
        return taping.number + 1 if taping else 1
    if not taping or (taping.certified_by and kind != "note"):
        return None
    return taping.number if not taping.game.finished or kind in _AFTER_THE_END else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
