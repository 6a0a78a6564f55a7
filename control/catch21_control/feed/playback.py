"""A logged game as the programme feed showed it, for pick-ups, the log browser and the edit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from catch21_control.feed.cues import cues_for
from catch21_control.feed.public_view import clock_view, game_view, public_view
from catch21_control.onair import Air, Update
from catch21_control.taping.entries import Data, Entry
from catch21_control.taping.state import Taping


@dataclass(frozen=True)
class Moment:
    entry: int
    seconds: float  # since the game began, on the show clock
    command: str
    update: Update


def aired(entries: Sequence[Entry]) -> Iterator[Moment]:
    """A moment for each of one game's entries that changed the picture, mistakes and all."""
    start, last = entries[0], None
    taping = Taping(start)
    air = start.data.details.get("air", "full")
    for entry in entries:
        before = None
        if entry is not start:
            before = taping.game
            taping.absorb(entry)
        if entry.kind == "air":
            air = cast(Air, entry.data.text)
        view, cues = public_view(taping), cues_for(entry, before)
        if cues or (view, air) != last:
            last = (view, air)
            clock = clock_view(taping, entry.clock_us)
            update = Update(seq=entry.id, view=view, cues=cues, air=air, clock=clock, pickup=False)
            yield Moment(entry.id, (entry.clock_us - start.clock_us) / 1e6, entry.command, update)


def corrected(entries: Sequence[Entry]) -> Iterator[Moment]:
    """The plays that stand, each when it was first made, as if nothing had gone wrong."""
    start, by_number = entries[0], {entry.id: entry for entry in entries}
    clocks = {moment.entry: moment.update["clock"] for moment in aired(entries)}
    taping = Taping.of(entries)
    before, clock = None, None
    for link in taping.line:
        entry = by_number[link.entry]
        as_played = replace(entry, data=Data(plays=(link.restated(),)))
        toss_up = link.game.open_question
        view = game_view(link.game, taping.number, armed=bool(toss_up and toss_up.armed))
        clock = clocks.get(entry.id, clock)
        cues = cues_for(as_played, before)
        update = Update(seq=entry.id, view=view, cues=cues, air="full", clock=clock, pickup=False)
        yield Moment(entry.id, (entry.clock_us - start.clock_us) / 1e6, link.command, update)
        before = link.game
    if taping.game is not before:
        ran_out = next(entry for entry in entries if entry.kind == "time")
        update = Update(
            seq=ran_out.id,
            view=game_view(taping.game, taping.number, armed=False),
            cues=cues_for(ran_out, before),
            air="full",
            clock=clock_view(taping, ran_out.clock_us),
            pickup=False,
        )
        yield Moment(ran_out.id, (ran_out.clock_us - start.clock_us) / 1e6, "time", update)
