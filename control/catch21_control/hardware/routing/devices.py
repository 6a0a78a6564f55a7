"""Who a signal came from, and which place on the studio floor it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

from catch21_control.engine.origin import Origin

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

    @property
    def origin(self) -> Origin:
        # Refusals are counted by address, so that changing port is no way round the limit.
        sender = f"{self.kind.partition('/')[0]} {self.address}"
        return Origin(self.name, sender=sender, shoe=self.shoe, simulated=self.simulated)


SCANNER = Device("scanner at the console", "keyboard", "console")


def station_of(words: Sequence[str]) -> str | None:
    """The buzzer or shoe that would send this command."""
    match words:
        case ["buzz", seat] if (plain := seat.lower().lstrip("0")) in BUZZERS:
            return plain
        case ["card" | "tag", *_]:
            return "shoe"
    return None
