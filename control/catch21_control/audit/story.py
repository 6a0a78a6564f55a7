"""Reads one game entry by entry, noting which plays were later taken back."""

import logging
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field

from catch21_control.audit.chain import BAD_ENTRY_ERRORS, readable, stored_rows
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import type_of
from catch21_control.rules.narration import narrate_play
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry, Row
from catch21_control.taping.kinds import LATE_KINDS
from catch21_control.taping.log_lines import in_words
from catch21_control.taping.play_history import PlayHistory
from catch21_control.taping.state import Taping

_LARGEST_ID = 2**63 - 1
_SEED = re.compile(r"""(?<=\bseed=)["']*-?\d+""", re.IGNORECASE)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoryEntry:
    """An entry, and the game on either side of it."""

    entry: Entry
    text: str  # never names a card that has not been on air
    before: Game
    after: Game
    dropped: dict[int, str]  # the plays that it took back, in words, by their first entries
    added: dict[int, str]


@dataclass
class Story:
    """One game's entries in words. `beats` has a `StoryEntry` for each."""

    taping: Taping
    lead_in: list[Entry]  # logged since the last game that counts: checks, alarms, rehearsals
    beats: list[StoryEntry] = field(default_factory=list)
    fates: dict[int, str] = field(default_factory=dict)  # "taken back at entry 41"
    broken_at: int | None = None  # the entry from which it cannot be followed

    @property
    def game(self) -> Game:
        return self.taping.game

    @property
    def start(self) -> Entry:
        return self.beats[0].entry

    @property
    def entries(self) -> list[Entry]:
        return [beat.entry for beat in self.beats if beat.entry.game]

    @property
    def tells_all(self) -> bool:
        """Whether the game is over, so that the shoe's order and unaired cards may be shown."""
        return self.game.finished and not self.taping.held

    def command(self, entry: Entry) -> str:
        """The entry's command, without any card or seed that must still be kept secret."""
        if self.tells_all:
            return entry.command
        if entry.kind in ("held", "refusal") and type_of(entry.command) is GameCommand.CARD:
            return "card"
        return _SEED.sub("…", entry.command)


def read_story(log: LogReader, game: int | None = None) -> Story:
    """The last game, or `game`. In a damaged log it goes as far as it can be followed."""
    try:
        start = _start(log, game)
    except sqlite3.Error as error:
        raise Problem(f"The log {log.path} cannot be read: {error}.") from None
    try:
        story = Story(Taping(start), list(_lead_in(log, start)))
        story.beats.append(_story_entry(start, story.taping, story.game, ()))
    except (*BAD_ENTRY_ERRORS, sqlite3.Error):
        raise Problem(f"Entry {start.id} of the log {log.path} is damaged.") from None
    try:
        _follow(story, log)
    except sqlite3.Error:
        _log.info("A game could be read only in part", exc_info=True)
    if story.broken_at:
        story.taping = Taping.of(story.entries)
    return story


def game_numbers(log: LogReader) -> list[int]:
    sql = "SELECT DISTINCT game FROM journal WHERE kind = 'start' AND typeof(game) = 'integer'"
    try:
        return sorted(number for (number,) in log.connection.execute(sql))
    except sqlite3.Error as error:
        raise Problem(f"The log {log.path} cannot be read: {error}.") from None


def _start(log: LogReader, game: int | None) -> Entry:
    if game is None:
        game = max(game_numbers(log), default=None)
    if game is None:
        raise Problem(f"The log {log.path} has no games.")
    number = max(0, min(game, _LARGEST_ID))
    first = "id = (SELECT min(id) FROM journal WHERE game = ?)"
    row = next(stored_rows(log, first, number), None)
    if not row:
        raise Problem(f"The log {log.path} has no game {game}.")
    if not (start := readable(row)):
        raise Problem(f"Entry {row.id} of the log {log.path} is damaged.")
    return start


def _lead_in(log: LogReader, start: Entry) -> Iterator[Entry]:
    """The checks and alarms since the last episode. Rehearsals and solitaire do not end them."""
    since = """coalesce((
        SELECT (SELECT max(id) FROM journal WHERE game = s.game AND kind = 'play')
        FROM journal AS s
        WHERE kind = 'start' AND id < ?1 AND command LIKE 'game %'
            AND instr(CAST(data AS TEXT), '"mode":"rehearsal"') = 0
        ORDER BY id DESC LIMIT 1), 0)"""
    kinds = """kind IN ('check', 'alarm', 'dismiss') OR instr(CAST(data AS TEXT), '"clears":[')"""
    where = f"id > {since} AND id < ?1 AND ({kinds})"
    return filter(None, map(readable, stored_rows(log, where, start.id)))


def _rows_after(start: Entry, log: LogReader) -> Iterator[Row]:
    """Its late entries may come after later games, and an earlier game's in its course."""
    next_start = "SELECT min(id) FROM journal WHERE kind = 'start' AND id > ?1"
    last = f"""(SELECT max(id) FROM journal WHERE game = ?2
        AND (kind NOT IN {LATE_KINDS} OR id < coalesce(({next_start}), {_LARGEST_ID})))"""
    for row in stored_rows(log, f"id > ?1 AND id <= {last}", start.id, start.game):
        if row.kind not in LATE_KINDS or row.game == start.game:
            yield row
    yield from stored_rows(log, f"game = ?2 AND id > {last}", start.id, start.game)


def _follow(story: Story, log: LogReader) -> None:
    taping, start = story.taping, story.start
    story.broken_at = start.id + 1
    for row in _rows_after(start, log):
        entry, before, line = readable(row), taping.game, taping.line
        if not entry or entry.game not in (None, start.game) or (entry.data.keep or 0) > len(line):
            return
        try:
            if entry.game:
                taping.absorb(entry)
            beat = _story_entry(entry, taping, before, line)
        except BAD_ENTRY_ERRORS:
            _log.info("An entry does not follow from those before it", exc_info=True)
            return
        story.beats.append(beat)
        _mark_fates(story, beat)
        story.broken_at = entry.id + 1
    story.broken_at = None


def _story_entry(entry: Entry, taping: Taping, before: Game, line: PlayHistory) -> StoryEntry:
    text = in_words(entry, before, taping)
    if entry.kind == "refusal":
        text = _SEED.sub("…", text)
    keep = entry.data.keep
    if keep is None or entry.kind in ("start", "play"):
        return StoryEntry(entry, text, before, taping.game, {}, {})
    return StoryEntry(
        entry,
        text,
        before,
        taping.game,
        _plays_in_words(line, keep),
        _plays_in_words(taping.line, keep),
    )


def _plays_in_words(line: PlayHistory, keep: int) -> dict[int, str]:
    return {
        play.entry: narrate_play(earlier.game, play.events)
        for earlier, play in zip(line[keep - 1 :], line[keep:], strict=False)
    }


def _mark_fates(story: Story, beat: StoryEntry) -> None:
    number, first_told = beat.entry.id, {}
    if beat.added:
        first_told = {
            told.entry.id: told.added.get(told.entry.id, told.text) for told in story.beats
        }
    for entry in beat.dropped.keys() - beat.added.keys():
        story.fates[entry] = f"taken back at entry {number}"
    for entry, text in beat.added.items():
        if text == first_told.get(entry):
            story.fates.pop(entry, None)
        elif text != beat.dropped.get(entry):
            story.fates[entry] = f"corrected at entry {number}"
