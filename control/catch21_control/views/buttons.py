"""Which commands the console offers as buttons in each stage, and what it calls them."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from catch21_control.rules.command_table import (
    CommandType,
    GameCommand,
    ProcedureCommand,
    RetractionCommand,
)
from catch21_control.rules.commands import Command
from catch21_control.rules.state import Game
from catch21_control.taping.log_lines import step_name
from catch21_control.taping.state import Taping


class CommandButton(NamedTuple):
    command: Command
    label: str


def buttons(taping: Taping) -> Iterator[CommandButton]:
    """Allowed at this moment or not, and always in the same order."""
    yield _button(ProcedureCommand.DRAW, "Draw a card")
    yield _button(ProcedureCommand.REVEAL, "Reveal the card")
    for kind in GameCommand:
        if _is_of_this_stage(kind, taping.game):
            yield from _game_buttons(kind, taping.game)
    if taping.hold:
        yield _button(ProcedureCommand.RESUME, "Resume")
    else:
        yield _button(ProcedureCommand.HOLD, "Hold")
    if taping.held and taping.held_at_step == len(taping.undo):
        yield _button(ProcedureCommand.PUT_BACK, "Put the card back")  # the console's undo, for now
    for each, steps in (
        (RetractionCommand.UNDO, taping.undo),
        (RetractionCommand.REDO, taping.redo),
    ):
        what = f" “{step_name(steps[-1])}”" if steps else ""
        yield _button(each, each.word.capitalize() + what)


def _is_of_this_stage(kind: GameCommand, game: Game) -> bool:
    stages, tiebreak = kind.spec.stages, game.tiebreak
    if stages is None:
        return True
    if game.stage != "tiebreak" or not tiebreak:
        return game.stage in stages
    if tiebreak.kind == "playoff":
        return "round1" in stages  # it is played with a round's keys
    return tiebreak.kind == "call" and kind is GameCommand.CHOOSE


def _game_buttons(kind: GameCommand, game: Game) -> list[CommandButton]:
    players = game.players
    match kind:
        case GameCommand.ASK:
            return [_button(kind, "Ask")]
        case GameCommand.ARM:
            return [_button(kind, "Arm buzzers")]
        case GameCommand.BUZZ:
            return [_button(kind, f"{game.name(each.seat)} buzzes", each.seat) for each in players]
        case GameCommand.CORRECT:
            return [_button(kind, "Right")]
        case GameCommand.WRONG:
            return [_button(kind, "Wrong")]
        case GameCommand.TIMEOUT:
            return [_button(kind, "No answer")]
        case GameCommand.SKIP:
            return [_button(kind, "Skip question")]
        case GameCommand.KEEP:
            return [_button(kind, "Keep")]
        case GameCommand.PASS:
            return [_button(kind, f"Pass to {game.name(each.seat)}", each.seat) for each in players]
        case GameCommand.FREEZE:
            return [_button(kind, "Freeze")]
        case GameCommand.CHOOSE:
            return [
                _button(kind, f"{game.name(seat)} calls {call}", seat, call)
                for seat in (game.tiebreak.seats if game.tiebreak else ())
                for call in ("first", "second")
            ]
        case GameCommand.PLACE:
            columns = range(1, 5 if game.tableau else 4)
            return [_button(kind, f"Column {column}", column) for column in columns]
        case GameCommand.CHIP:
            return [_button(kind, "Power Chip")]
        case GameCommand.STOP:
            return [_button(kind, "Stop")]
        case GameCommand.DISCARD:
            return [_button(kind, "Discard")]
        case GameCommand.NEXT:
            return [_button(kind, "End the game" if game.stage == "bonus" else "Next stage")]
        case (
            GameCommand.CARD
            | GameCommand.ABANDON
            | GameCommand.ADJUST
            | GameCommand.FLOOR
            | GameCommand.BURN
            | GameCommand.DECK
            | GameCommand.RENAME
            | GameCommand.SAY
            | GameCommand.LEGAL_NAME
            | GameCommand.ADJUST_CASH
            | GameCommand.ADJUST_PRIZE
        ):
            return []  # these need typing: the console has a card pad, and a form for each
    assert_never(kind)


def _button(kind: CommandType, label: str, *args: int | str) -> CommandButton:
    return CommandButton(Command(kind.word, tuple(map(str, args))), label)
