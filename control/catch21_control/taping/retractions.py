"""Taking things back. Each gives the plays to keep and the plays to add; the log loses nothing."""

from collections.abc import Iterable
from typing import assert_never

from catch21_control.rules import events as e
from catch21_control.rules.cards import pretty
from catch21_control.rules.command_table import GameCommand, RetractionCommand
from catch21_control.rules.commands import Command, parse, type_of
from catch21_control.rules.referee import decide
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruling import Given, given_by
from catch21_control.rules.state import Game
from catch21_control.taping.decks import fresh_deck
from catch21_control.taping.entries import Play
from catch21_control.taping.play_history import (
    PlayHistory,
    StandingPlay,
    events_in,
    last_in_stage,
    shared_length,
)
from catch21_control.taping.state import Taping

Retraction = tuple[int, tuple[Play, ...]]


def undo(taping: Taping, command: Command) -> Retraction:
    if not taping.undo:
        raise Refusal("There is nothing to take back.")
    return _go_to(taping, taping.undo[-1].before)


def redo(taping: Taping, command: Command) -> Retraction:
    if not taping.redo:
        raise Refusal("There is nothing to restore.")
    return _go_to(taping, taping.redo[-1].after)


def rewind(taping: Taping, command: Command) -> Retraction:
    """A name corrected since that entry stays corrected."""
    keep, plays = rewind_names_too(taping, command)
    target = taping.lines[command.number()]
    restored = {play.entry for play in plays}
    names = [link for link in _about_names(taping.line[keep:]) if link.entry not in restored]
    return keep, plays + _again(target[-1].game, names)


def rewind_names_too(taping: Taping, command: Command) -> Retraction:
    """As the first release did it, whose logs must still verify."""
    if command.number() not in taping.lines:
        raise Refusal(f"Entry {command.number()} is not part of this game.")
    return _go_to(taping, taping.lines[command.number()])


def replay(taping: Taping, command: Command, deck: int | None = None) -> Retraction:
    line, game = taping.line, taping.game
    if game.finished:
        raise Refusal("The game is over.")
    keep = (last_in_stage(line, e.StageStarted) or 0) + 1
    renames = _about_names(line[keep:])
    # A new deck number, or the built-in shoe would deal the cards that everyone has just seen.
    given = Given(deck=deck or fresh_deck(game, taping.shuffles.values()))
    return keep, _again(line[keep - 1].game, renames, command, given)


def void(taping: Taping, command: Command) -> Retraction:
    line = taping.line
    asked = last_in_stage(line, e.QuestionAsked, e.QuestionVoided)
    if asked is None or line[asked].has(e.QuestionVoided):
        raise Refusal("There is no question to throw out.")
    if any(events_in(line[asked:], e.CardTurned)):
        raise Refusal("This question’s card has been turned: use undo or rewind.")
    unrelated = [link for link in line[asked:] if type_of(link.command) in _OUTLIVE_A_VOID]
    return asked, _again(line[asked - 1].game, unrelated, command)


def fix(taping: Taping, command: Command) -> Retraction:
    line = taping.line
    old, new = command.args[:2]
    if old == new:
        raise Refusal("Those are the same card.")
    for index in range(len(line) - 1, last_in_stage(line, e.StageStarted, e.Abandoned) or 0, -1):
        if e.CardTurned(old) in line[index].events:
            return index, _again(line[index - 1].game, _reread(line[index:], old, new))
    raise Refusal(f"The {pretty(old)} has not been turned in this stage.")


def retract(taping: Taping, kind: RetractionCommand, command: Command) -> Retraction:
    match kind:
        case RetractionCommand.UNDO:
            return undo(taping, command)
        case RetractionCommand.REDO:
            return redo(taping, command)
        case RetractionCommand.REWIND:
            return rewind(taping, command)
        case RetractionCommand.REPLAY:
            return replay(taping, command)
        case RetractionCommand.VOID:
            return void(taping, command)
        case RetractionCommand.FIX:
            return fix(taping, command)
    assert_never(kind)


_OUTLIVE_A_VOID = (
    GameCommand.ADJUST,
    GameCommand.RENAME,
    GameCommand.SAY,
    GameCommand.LEGAL_NAME,
    GameCommand.ADJUST_CASH,
    GameCommand.ADJUST_PRIZE,
    GameCommand.DECK,
    GameCommand.BURN,
)


def _about_names(links: PlayHistory) -> list[StandingPlay]:
    return [link for link in links if link.has(e.Renamed, e.SpokenNameSet, e.LegalNameSet)]


def _go_to(taping: Taping, target: PlayHistory) -> Retraction:
    keep = shared_length(taping.line, target)
    return keep, tuple(link.restated() for link in target[keep:])


def _reread(links: PlayHistory, old: str, new: str) -> list[StandingPlay]:
    """The misread card corrected where it was turned, and where it was burnt while on offer."""
    corrected = [StandingPlay(links[0].entry, f"card {new}", (), links[0].game)]
    for link in links[1:]:
        burnt = e.CardBurnt(old, aired=True)
        events = tuple(e.CardBurnt(new, True) if event == burnt else event for event in link.events)
        corrected.append(StandingPlay(link.entry, link.command, events, link.game))
    return corrected


def _again(
    game: Game,
    links: Iterable[StandingPlay],
    then: Command | None = None,
    given: Given | None = None,
) -> tuple[Play, ...]:
    """Put these plays to the rules afresh from `game`, and `then` after them."""
    plays = []
    for link in links:
        try:
            ruling = decide(game, parse(link.command), given_by(link.events))
        except Refusal as refusal:
            raise Refusal(
                f"“{link.command}” (entry {link.entry}) would no longer be allowed: {refusal}"
            ) from None
        game = ruling.game
        plays.append(Play(link.command, tuple(ruling.events), link.entry))
    if then:
        plays.append(Play(str(then), tuple(decide(game, then, given or Given()).events)))
    return tuple(plays)
