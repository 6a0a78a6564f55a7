"""Who a signal came from, and which place on the studio floor it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

from catch21_control.engine.origin import Origin
from catch21_control.rules.command_table import COMMANDS, DeviceSignal

SEATS = ("1", "2", "3")
BUZZERS = (*SEATS, "spare")
STATIONS = (*BUZZERS, "shoe")


@dataclass(frozen=True)
class Device:
    name: str  # as the log and the console give it
    kind: str  # "OSC/UDP", "OSC/TCP" or "MIDI"
    address: str  # its host, or its MIDI port
    port: int = 0
    shoe: bool = False
    simulated: bool = False
    listed_by_port: bool = False  # the settings tell it from other programs on its machine

    @property
    def origin(self) -> Origin:
        # Refusals are counted by address, so that changing port is no way round the limit.
        sender = f"{self.kind.partition('/')[0]} {self.address}"
        return Origin(
            self.name,
            sender=sender,
            shoe=self.shoe,
            simulated=self.simulated,
            role="panel",
            port=self.port if self.listed_by_port else None,
        )


SCANNER = Device("scanner at the console", "keyboard", "console")


def station_of(words: Sequence[str]) -> str | None:
    """The buzzer or shoe that would send this command."""
    command = COMMANDS.get(words[0]) if words else None
    senders = command.spec.senders if command and not isinstance(command, DeviceSignal) else ()
    if "buzzer" in senders and len(words) == 2:
        seat = words[1].lower().lstrip("0")
        return seat if seat in BUZZERS else None
    return "shoe" if "shoe" in senders else None
