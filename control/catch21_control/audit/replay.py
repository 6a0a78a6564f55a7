"""Replays one logged game through the rules, and compares each entry with their ruling."""

from functools import lru_cache

from msgspec.structs import replace

from catch21_control import __version__
from catch21_control.audit.chain import BAD_ENTRY_ERRORS, BadEntry
from catch21_control.audit.shoe import ShoeCheck
from catch21_control.journal.store import LogReader
from catch21_control.rules import events as e
from catch21_control.rules import referee
from catch21_control.rules.command_table import (
    GameCommand,
    ProcedureCommand,
    RetractionCommand,
    When,
)
from catch21_control.rules.commands import Command, parse
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruling import Given, given_by
from catch21_control.taping.amendments import correction_in
from catch21_control.taping.card_source import check_card_source
from catch21_control.taping.decks import fresh_deck
from catch21_control.taping.entries import Entry, Play, Standing
from catch21_control.taping.kinds import EntryKind
from catch21_control.taping.retractions import Retraction, replay, retract, rewind_names_too
from catch21_control.taping.state import Taping

# The solitaire clock is read for a ruling a moment before its entry is stamped.
_CLOCK_SLACK_US = 10_000_000
_CHANGES: tuple[EntryKind, ...] = ("start", "play", "correction", "undo", "redo", "amendment")

_parse = lru_cache(maxsize=512)(parse)


class GameReplay:
    """Raises `BadEntry` at the first entry that is not what this release would have logged.

    Where another release made the ruling, that is only a difference: its rules may differ.
    """

    def __init__(self, start: Entry, log: LogReader) -> None:
        self.difference: str | None = None
        self._version = str(start.data.details.get("version", __version__))
        try:
            self.taping = Taping(start)
            self._check_ruling(start)
            self._check_standing(start)
        except BAD_ENTRY_ERRORS:
            raise BadEntry(start.id, "does not start a game") from None
        self.shoe = ShoeCheck(self.taping, log)

    def follow(self, entry: Entry) -> None:
        if entry.kind == "restart":
            self._version = str(entry.data.details.get("version", self._version))
        try:
            self._check_procedure(entry)
            if entry.data.keep is not None:
                self._check_ruling(entry)
            self.shoe.follow(entry)
            self.taping.absorb(entry)
            self._check_standing(entry)
        except BAD_ENTRY_ERRORS:
            raise BadEntry(entry.id, "does not follow from the entries before it") from None

    def _check_procedure(self, entry: Entry) -> None:
        taping, changes = self.taping, entry.data.keep is not None
        if changes != (entry.kind in _CHANGES):
            raise BadEntry(entry.id, "is not the kind of entry that it says it is")
        if taping.certified_by and entry.kind != "note":
            raise BadEntry(entry.id, "was added to a game that had been certified")
        if entry.kind == "certify" and not taping.game.finished:
            raise BadEntry(entry.id, "certifies a game that is not finished")
        if entry.kind == "amendment" and not taping.game.finished:
            raise BadEntry(entry.id, "amends a game that is not finished")
        if entry.kind == "time" and taping.solitaire_left_us(entry.clock_us):
            raise BadEntry(entry.id, "ends the game while there is time on the clock")

    def _check_ruling(self, entry: Entry) -> None:
        try:
            if self._decide(entry) == (entry.data.keep, entry.data.plays):
                return
            what = f"records an outcome that the rules do not give for “{entry.command[:60]}”"
        except Refusal as refusal:
            what = f"records “{entry.command[:60]}”, which is refused: {str(refusal).rstrip('.')}"
        if self._version == __version__:
            raise BadEntry(entry.id, what)
        self.difference = self.difference or (
            f"Game {self.taping.number} was ruled by release {self._version}, and release "
            f"{__version__} rules it differently: entry {entry.id} {what}."
        )

    def _decide(self, entry: Entry) -> Retraction:
        taping, command = self.taping, _parse(entry.command)
        if entry.kind == "amendment":
            if command.type is not ProcedureCommand.AMEND or command.number() != taping.number:
                raise Refusal("That is no amendment of this game.")
            command = correction_in(command)
        if entry.kind != "start":
            check_card_source(taping, command)
        if command.type is RetractionCommand.REPLAY:
            last = entry.data.plays[-1].events if entry.data.plays else ()
            return replay(taping, command, self._deck(given_by(last).deck))
        if command.type is RetractionCommand.REWIND:
            as_first_released = rewind_names_too(taping, command)
            if as_first_released == (entry.data.keep, entry.data.plays):
                return as_first_released
        if isinstance(kind := command.type, RetractionCommand):
            return retract(taping, kind, command)
        recorded = entry.data.plays[0].events
        if entry.kind == "start" and isinstance(recorded[0], e.GameStarted):
            return 0, (Play(entry.command, (referee.start(command, recorded[0].ruleset),)),)
        if taping.hold and entry.kind == "play" and kind.spec.when is When.PLAY:
            raise Refusal("The show is on hold.")
        command = self._command_for_rules(command, entry)
        events = referee.decide(taping.game, command, self._given(entry, recorded)).events
        return len(taping.line), (Play(str(command), tuple(events)),)

    def _command_for_rules(self, command: Command, entry: Entry) -> Command:
        if command.type is ProcedureCommand.REVEAL:
            if not self.taping.held:
                raise Refusal("No card is being held.")
            return Command("card", (self.taping.held,))
        if (
            command.type is ProcedureCommand.DRAW
        ):  # the shoe's check says whether it was the right card
            return Command("card", _parse(entry.data.plays[0].command).args)
        if command.type is GameCommand.BUZZ:
            press = entry.data.press
            if not press or (press.seat, press.outcome) != (command.number(), "won"):
                raise Refusal("No such press won the floor.")
        return command

    def _given(self, entry: Entry, recorded: tuple[e.Event, ...]) -> Given:
        """The ruling's inputs from outside the rules, checked against the rest of the log."""
        taping, given = self.taping, given_by(recorded)
        if given.burn and given.burn not in (taping.held, taping.game.offered, *taping.exposed):
            raise Refusal("That card was neither held nor on offer.")
        if given.deck is not None:
            given = replace(given, deck=self._deck(given.deck))
        if isinstance(recorded[-1], e.SolitaireEnded):
            left_us = taping.solitaire_left_us(entry.clock_us)
            if not left_us <= given.left_us <= left_us + _CLOCK_SLACK_US:
                return replace(given, left_us=left_us)
        return given

    def _deck(self, recorded: int | None) -> int:
        """The first release took the next number even if it had been dealt from; its logs stand."""
        game = self.taping.game
        if recorded == game.deck + 1:
            return game.deck + 1
        return fresh_deck(game, self.taping.shuffles.values())

    def _check_standing(self, entry: Entry) -> None:
        standing = entry.data.standing
        due = standing or entry.data.keep is not None or entry.kind == "time"
        if due and standing != Standing.of(self.taping.game):
            raise BadEntry(entry.id, "records a result that its game’s events do not add up to")
