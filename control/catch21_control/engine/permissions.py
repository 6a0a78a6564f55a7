"""Who may send a command, and when, as the table of commands says."""

from catch21_control.engine.origin import Origin
from catch21_control.rules.command_table import (
    CommandType,
    DeviceSignal,
    ScriptCommand,
    When,
    needs_current_screen,
)
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.state import Taping

NO_SIMULATORS = "A simulator cannot take part in a show."
ONLY_OVER_OSC = "That is a signal from an OSC device, not a command."
NO_TEST_CUES = "Test cues cannot be fired during a show."


def is_a_show(taping: Taping | None) -> bool:
    """A game for money is under way."""
    return taping is not None and taping.game.options.mode == "show" and not taping.game.finished


def check_permission(command: CommandType, origin: Origin, *, in_show: bool, revision: int) -> None:
    """Every command passes this, from every input, before its handler sees it."""
    if origin.simulated and in_show:
        raise Refusal(NO_SIMULATORS)
    if origin.sender_kind not in command.spec.senders:
        raise Refusal(_why_not_from(command, origin))
    if in_show and command.spec.when is When.OUTSIDE_A_SHOW:
        raise Refusal(NO_TEST_CUES)
    if origin.revision not in (None, revision) and needs_current_screen(command):
        raise Refusal("The game had moved on from what your screen showed: look again.")
    # A shoe's card is held, not refused, or it would be lost.
    if origin.before_the_floor and needs_current_screen(command) and not origin.shoe:
        raise Refusal("Someone has just pressed, and the floor is being decided: look again.")


def _why_not_from(command: CommandType, origin: Origin) -> str:
    if isinstance(command, ScriptCommand):
        return f"Only a script can {command.word}."
    if isinstance(command, DeviceSignal):
        return ONLY_OVER_OSC
    return f"“{command.word}” cannot be sent from a {origin.sender_kind}: use the console."
