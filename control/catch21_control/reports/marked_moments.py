"""Which moments of a game the edit suite is told of, and in what words."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from catch21_control.audit.chain import readable, stored_rows
from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import Story, StoryEntry
from catch21_control.audit.text import legible
from catch21_control.feed.playback import for_pickup
from catch21_control.journal.store import LogReader
from catch21_control.rules import events as e
from catch21_control.taping.entries import Entry

Colour = Literal["Blue", "Green", "Cyan", "Yellow", "Red"]

# The first that applies colours the marker.
_COLOURS: tuple[tuple[Colour, tuple[type, ...]], ...] = (
    ("Green", (e.Made21, e.RoundWon, e.BoardDecided, e.Eliminated, e.SolitaireEnded)),
    ("Cyan", (e.Busted, e.Froze, e.ChipPlayed, e.ColumnCleared)),
    ("Blue", (e.GameStarted, e.StageStarted, e.QuestionAsked, e.WhatIfStarted)),
)
_BY_KIND: dict[str, Colour] = {"note": "Yellow", "hold": "Red", "resume": "Red", "time": "Green"}
_LONGEST = 240


class Marker(NamedTuple):
    timecode: str
    colour: Colour
    text: str  # one line


def markers_of(story: Story, around: Sequence[Entry] = ()) -> list[Marker]:
    """In the order of their timecodes. `around` is from `entries_around`."""
    told = {beat.entry.id: beat.entry for beat in story.beats} | {each.id: each for each in around}
    entries = [told[number] for number in sorted(told)]
    frames: dict[str, Marker] = {}
    for marker in (*_of_play(story), *_of_rolls(entries), *_of_pickups(story, entries)):
        # Editing programs keep only one marker on a frame, so texts are joined.
        text, first = legible(marker.text), frames.get(marker.timecode)
        text = f"{first.text} / {text}" if first else text
        frames[marker.timecode] = (first or marker)._replace(text=text)
    return sorted(frames.values(), key=lambda marker: marker.timecode.replace(";", ":"))


def entries_around(log: LogReader, story: Story) -> list[Entry]:
    """What is shot for a game outside it: titles before, credits after, and any later pick-up."""
    since = "(SELECT coalesce(max(id), 0) FROM journal WHERE kind = 'play' AND id < ?1)"
    until = "(SELECT coalesce(min(id), 1e19) FROM journal WHERE kind = 'start' AND id > ?1)"
    where = f"(kind = 'pickup' AND id > ?1) OR (kind = 'roll' AND id > {since} AND id < {until})"
    return [
        entry
        for entry in filter(None, map(readable, stored_rows(log, where, story.start.id)))
        # Between two games, the opening titles are the later one's, and all else the earlier's.
        if entry.kind == "pickup" or (entry.id < story.start.id) == (entry.data.text == "open")
    ]


def _of_play(story: Story) -> Iterator[Marker]:
    on_tape = (each.entry for each in irregularities(story) if each.entry.kind != "amendment")
    irregular = {entry.id for entry in on_tape} - {story.start.id}
    for beat in story.beats:
        entry, text = beat.entry, beat.text[:_LONGEST]
        colour = "Red" if entry.id in irregular else _BY_KIND.get(entry.kind) or _colour(beat)
        if colour and (fate := story.fates.get(entry.id)):
            yield Marker(entry.timecode, "Red", f"Do not use, {fate}: {text}")
        elif colour:
            yield Marker(entry.timecode, colour, text)


def _colour(beat: StoryEntry) -> Colour | None:
    events = [event for play in beat.entry.data.plays for event in play.events]
    if beat.entry.kind == "play" and _makes_a_columns_21(beat, events):
        return "Green"
    fitting = (name for name, kinds in _COLOURS if any(isinstance(each, kinds) for each in events))
    return next(fitting, None)


def _makes_a_columns_21(beat: StoryEntry, events: list[e.Event]) -> bool:
    board = None if beat.after.what_if else beat.after.board
    placed = (event.column for event in events if isinstance(event, e.CardPlaced))
    return board is not None and any(board.totals[column - 1] == 21 for column in placed)


def _of_rolls(entries: list[Entry]) -> Iterator[Marker]:
    for entry in entries:
        if entry.kind == "roll":
            yield Marker(entry.timecode, "Blue", f"Roll: {entry.data.text}")


def _of_pickups(story: Story, entries: list[Entry]) -> Iterator[Marker]:
    """Each `pickup go` is marked where it was shot, and at the moment that it replaces."""
    beats = {beat.entry.id: beat for beat in story.beats if beat.entry.game}
    coming: list[int] | None = None  # the entries still to be shot again; none, if another game's
    for entry in filter(lambda entry: entry.kind == "pickup", entries):
        what, when = entry.data.text, entry.timecode
        if what.isdecimal() and int(what) in beats:
            so_far = [each for each in story.entries if each.id < entry.id]
            coming = [moment.entry for moment in for_pickup(so_far, int(what))[1]]
            old = beats[int(what)].entry.timecode
            yield Marker(when, "Yellow", f"Pick-up: stand by, from {old} (entry {what})")
        elif what == "go" and coming:
            beat = beats[coming.pop(0)]
            old, text = beat.entry.timecode, _as_corrected(story, beat)[:_LONGEST]
            yield Marker(when, "Yellow", f"Pick-up, replaces {old}: {text}")
            yield Marker(old, "Yellow", f"Picked up at {when}")
        elif what == "end" and coming is not None:
            coming = None
            yield Marker(when, "Yellow", "Pick-up: end")
        else:
            coming = None
            if entry.id <= story.beats[-1].entry.id and what.isdecimal():
                yield Marker(when, "Yellow", f"Pick-up for another game, from its entry {what}")


def _as_corrected(story: Story, beat: StoryEntry) -> str:
    later = (each.added.get(beat.entry.id) for each in reversed(story.beats))
    return next(filter(None, later), beat.text)
