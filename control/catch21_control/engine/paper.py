"""Time passing in a game from paper. The show clock carries the timecode, so it is left alone."""

from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Data, Draft
from catch21_control.taping.state import Taping


def paper_wait(taping: Taping | None, command: Command) -> Draft:
    if taping and not taping.game.finished and not taping.from_paper:
        raise Refusal("This game has been played live, so its clock cannot be moved from paper.")
    return Draft("wait", Data(details={"wait_us": round(float(command.args[0]) * 1_000_000)}))
