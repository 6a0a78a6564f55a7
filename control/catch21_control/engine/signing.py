"""Signs off the latest game, or an earlier one."""

from msgspec.structs import replace

from catch21_control.journal.store import LogReader
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Data, Draft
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
    if not (entries := log.entries(number)):
        raise Refusal(f"The log has no game {number}.")
    try:
        earlier = Taping.of(entries)
    except (ValueError, LookupError):
        raise Refusal(f"Game {number} of the log is damaged, and cannot be certified.") from None
    return [replace(certify(earlier, name)[-1], game=number)]
