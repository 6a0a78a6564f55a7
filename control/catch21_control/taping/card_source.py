"""Whose cards a game is played with. The engine rules by this, and the audit checks against it."""

from catch21_control.rules.command_table import GameCommand, ProcedureCommand, RetractionCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.state import Taping

BUILT_IN_ONLY = "This game is dealt by the built-in shoe"


def check_card_source(taping: Taping, command: Command) -> None:
    shoe, kind = taping.game.options.shoe, command.type
    if shoe == "real" and kind is ProcedureCommand.DRAW:
        raise Refusal("This game is dealt with real cards: the built-in shoe has no part in it.")
    if shoe == "builtin" and kind is RetractionCommand.FIX:
        raise Refusal(f"{BUILT_IN_ONLY}, which cannot misread a card.")
    lets_it_stand = list(command.args) == taping.exposed[:1]
    if shoe == "builtin" and kind is GameCommand.CARD and not lets_it_stand:
        raise Refusal(f"{BUILT_IN_ONLY}: draw the card.")
