"""What each MIDI control means: as learnt, as a taught tag, or by default."""

from typing import NamedTuple

from catch21_control.rules.cards import DECK
from catch21_control.settings.hardware import SPARE_PRESS, MidiControl, MidiSettings

SYSEX_TAG = "SYSEX"


class Control(NamedTuple):
    type: MidiControl
    channel: int  # from 1
    number: int

    def __str__(self) -> str:
        return f"{self.type.replace('_', ' ')} {self.number}, channel {self.channel}"

    @property
    def tag(self) -> str:
        return f"{self.type.partition('_')[0].upper()}{self.channel}/{self.number}"


DEFAULTS: dict[Control, str] = {
    **{Control("note", 1, 59 + seat): f"buzz {seat}" for seat in (1, 2, 3)},
    Control("note", 1, 63): SPARE_PRESS,
    **{Control("note", 2, number): f"card {card}" for number, card in enumerate(DECK)},
}


def learnt_command(settings: MidiSettings, control: Control, device: str) -> str | None:
    """A binding to this very device comes before one to any."""
    for named in (device, None):
        for binding in settings.bindings:
            if (binding.type, binding.channel, binding.number, binding.device) == (*control, named):
                return binding.command
    return None
