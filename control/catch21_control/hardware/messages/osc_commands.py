"""The command that an OSC message spells, in its path, its arguments or both."""

import re
from collections.abc import Sequence

from catch21_control.hardware.messages.osc_packets import Message
from catch21_control.rules.command_table import DeviceSignal
from catch21_control.rules.commands import GRAMMAR, REST_OF_LINE

PREFIX = "/catch21/"
_NUMBERS = ("SEAT", "COLUMN", "ENTRY", "DELTA")


def words_of(message: Message) -> tuple[list[str], bool] | None:
    """Its words, and whether it is only a button's release. None if it is not addressed to us."""
    if message.address[: len(PREFIX)].lower() != PREFIX:
        return None
    word, *given = message.address[len(PREFIX) :].rstrip("/").split("/")
    word, args = word.lower(), list(message.args)
    slots = GRAMMAR.get(word, ())[len(given) :]
    if word != DeviceSignal.HEARTBEAT.word and all(slot.startswith("[") for slot in slots):
        if is_release(args):
            return [word, *given], True
        if args and (not isinstance(args[0], str) or _is_number(args[0])):
            del args[0]  # the button's value
    return [word, *given, *_fill(slots, args)], False


def is_release(args: Sequence[object]) -> bool:
    first = args[0] if args else None
    return float(first) == 0 if isinstance(first, str) and _is_number(first) else first == 0


def spelt(argument: object) -> str:
    if isinstance(argument, float) and argument.is_integer():
        return str(int(argument))
    if isinstance(argument, bytes):
        return argument.hex()
    return str(argument) if isinstance(argument, str | int | float) else "?"


def _fill(slots: Sequence[str], args: list[object]) -> list[str]:
    """A word for each slot, while there are arguments. Those left over are ignored."""
    words = []
    for index, (slot, argument) in enumerate(zip(slots, args, strict=False)):
        texts = [each for each in args[index + 1 :] if isinstance(each, str)]
        if slot == "[SETTINGS]":
            words += [text for text in (spelt(argument), *texts) if "=" in text]
        elif slot == "FULL_NAME":
            words += [spelt(argument), *texts]
        elif slot in REST_OF_LINE:
            words += [spelt(each) for each in args[index:] if type(each) in (str, int, float)]
        elif slot.strip("[").startswith(_NUMBERS):
            words.append(re.sub(r"\.0*$", "", spelt(argument).strip()))
        else:
            words.append(spelt(argument))
    return words


def _is_number(text: str) -> bool:
    return re.fullmatch(r"\s*[+-]?[0-9]+(\.[0-9]*)?\s*", text) is not None
