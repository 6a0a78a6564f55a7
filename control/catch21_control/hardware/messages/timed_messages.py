"""The OSC messages of timed presses, which are the same over UDP, TCP and a serial line."""

from collections.abc import Sequence
from typing import NamedTuple

from catch21_control.hardware.messages.osc_commands import PREFIX, spelt
from catch21_control.hardware.messages.osc_packets import Malformed, Message
from catch21_control.rules.command_table import DeviceSignal

_SYNC = PREFIX + DeviceSignal.SYNC.word
_PRESS = PREFIX + DeviceSignal.TIMED_BUZZ.word
_MOST_REPEATS = 16


class Hello(NamedTuple):
    boot: int | None


class Pong(NamedTuple):
    number: int
    time_us: int
    presses: list[tuple[str, int]]


class TimedPress(NamedTuple):
    station: str
    time_us: int


TimedMessage = Hello | Pong | TimedPress


def ping(number: int) -> Message:
    return Message(f"{_SYNC}/ping", [number])


def read_timed(message: Message) -> TimedMessage | None:
    """None for any other address. Raises `Malformed`."""
    address, args = message.address.lower().rstrip("/"), message.args
    if address == f"{_SYNC}/hello":
        return Hello(_whole(args[0]) if args else None)
    if address == f"{_SYNC}/pong":
        if len(args) < 2 or len(args) % 2 or len(args) > 2 + 2 * _MOST_REPEATS:
            raise Malformed(f"a pong is N and T, then up to {_MOST_REPEATS} pairs of SEAT and T")
        presses = [_press(args[at : at + 2]) for at in range(2, len(args), 2)]
        return Pong(_whole(args[0]), _whole(args[1]), [*presses])
    if address == _PRESS:
        if len(args) < 2:
            raise Malformed("a timed press is SEAT and T")
        return _press(args)
    return None


def _press(args: Sequence[object]) -> TimedPress:
    return TimedPress(spelt(args[0]).strip().lower()[:16], _whole(args[1]))


def _whole(argument: object) -> int:
    """A float will not do: it has too few digits for a time in microseconds."""
    if type(argument) is not int:
        raise Malformed("the numbers of a timed message must be ints")
    return argument
