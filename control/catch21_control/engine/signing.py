"""Signs off the latest game or an earlier one, and amends an earlier one until then."""

from msgspec.structs import replace

from catch21_control.journal.store import LogReader
from catch21_control.rules.commands import Command
from catch21_control.rules.narration import narrate_play
from catch21_control.rules.referee import decide
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.amendments import correction_in
from catch21_control.taping.entries import Data, Draft, Play, Standing
from catch21_control.taping.kinds import Details
from catch21_control.taping.state import Taping


def certify(taping: Taping, name: str) -> list[Draft]:
    if taping.certified_by:
        raise Refusal(f"Game {taping.number} is already certified, by {taping.certified_by}.")
    if not taping.game.finished:
        raise Refusal("Only a finished game can be certified.")
    lifted = [Draft("resume")] if taping.hold else []
    return [*lifted, Draft("certify", Data(text=name))]


def certify_game(latest: Taping, log: LogReader, number: int, name: str) -> list[Draft]:
    """An earlier game's signature goes at the log's end, so its seal covers all that came since."""
    if number == latest.number:
        return certify(latest, name)
    return [replace(certify(_earlier(log, number, "certified"), name)[-1], game=number)]


def amend(latest: Taping, log: LogReader, command: Command) -> list[Draft]:
    """The game under way is neither held nor changed."""
    number, correction = command.number(), correction_in(command)
    if number == latest.number:
        raise Refusal(f"Game {number} is the latest: give “{correction.word}” without “amend”.")
    earlier = _earlier(log, number, "amended")
    if earlier.certified_by:
        raise Refusal(f"Game {number} has been certified, and can no longer be corrected.")
    ruling = decide(earlier.game, correction)
    play = Play(str(correction), tuple(ruling.events))
    details: Details = {"effect": narrate_play(earlier.game, play.events)}
    standing = Standing.of(ruling.game)
    data = Data(len(earlier.line), (play,), standing, text=correction.reason, details=details)
    return [Draft("amendment", data, game=number)]


def _earlier(log: LogReader, number: int, to_be: str) -> Taping:
    if not (entries := log.entries(number)):
        raise Refusal(f"The log has no game {number}.")
    try:
        return Taping.of(entries)
    except (ValueError, LookupError):
        raise Refusal(f"Game {number} of the log is damaged, and cannot be {to_be}.") from None
