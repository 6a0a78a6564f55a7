"""Rules on the `roll` command, which is logged and never changes the game."""

from catch21_control.credits_file import read_credits
from catch21_control.errors import Problem
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Data, Draft
from catch21_control.taping.kinds import Details


def roll_draft(command: Command, game: Game | None) -> Draft:
    """Raises `Refusal`."""
    what, *seat = command.args
    if seat and what != "meet":
        raise Refusal(f"Only “roll meet” takes a seat: say “roll {what}”.")
    if what in ("meet", "prize") and (game is None or game.abandoned):
        raise Refusal(f"“roll {what}” needs a game: start one first.")
    if game and seat:
        game.player(command.number(1))
    if game and game.tableau and what == "prize":
        raise Refusal("Solitaire has no prize.")
    file = game.options.credits if game and what == "credits" else ""
    return Draft("roll", Data(text=" ".join(command.args), details=_credits(file) if file else {}))


def _credits(file: str) -> Details:
    """The lines are logged, so that the log alone gives the same credits again."""
    try:
        return {"credits": [(line["role"], line["name"]) for line in read_credits(file)]}
    except Problem as problem:
        return {"left_out": str(problem)}
