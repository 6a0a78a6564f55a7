"""What may still be corrected in a game once a later one has begun. The audit checks it too."""

from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import Command, parse, type_of
from catch21_control.rules.refusal import Refusal, listed

_ALLOWED = (GameCommand.ADJUST_CASH, GameCommand.ADJUST_PRIZE, GameCommand.LEGAL_NAME)


def correction_in(amend: Command) -> Command:
    if type_of(amend.reason) not in _ALLOWED:
        words = listed([f"“{each.word}”" for each in _ALLOWED])
        raise Refusal(f"An earlier game can be amended only with {words}.")
    return parse(amend.reason)
