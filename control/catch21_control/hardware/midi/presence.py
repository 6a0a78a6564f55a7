"""Which MIDI devices the show depends on, and the alarm when one is unplugged."""

from catch21_control.engine.show import Show
from catch21_control.hardware.midi.ports import MidiPorts
from catch21_control.hardware.routing.unplugged import UnpluggedAlarms
from catch21_control.protocol.hardware import HardwareLamp
from catch21_control.rules.narration import counted
from catch21_control.settings import Settings


class MidiPresence:
    def __init__(self, show: Show, settings: Settings, midi: MidiPorts, in_use: set[str]) -> None:
        self._settings, self._midi, self._in_use = settings, midi, in_use
        self._alarms = UnpluggedAlarms(show, "midi", "MIDI device", in_use)

    @property
    def needed(self) -> set[str]:
        midi = self._settings.midi
        return {*midi.inputs, *self._in_use, *filter(None, (b.device for b in midi.bindings))}

    @property
    def missing(self) -> set[str]:
        return self.needed - set(self._midi.ports.inputs)

    def watch(self) -> None:
        self._alarms.watch(set(self._midi.ports.inputs), self.needed)

    def lamp(self) -> HardwareLamp:
        ports, trouble = self._midi.ports, self._midi.trouble
        if lost := self._alarms.lost:
            return HardwareLamp(state="alarm", text=trouble or f"{min(lost)} has been unplugged.")
        if trouble:
            wanted = self._settings.midi.enabled and (self.needed or self._settings.cues.midi)
            return HardwareLamp(state="warning" if wanted else "unmonitored", text=trouble)
        if ports.busy:
            return HardwareLamp(
                state="warning", text=f"{ports.busy[0]} cannot be opened: is it in use?"
            )
        if self.missing:
            return HardwareLamp(state="warning", text=f"{min(self.missing)} is not plugged in.")
        if not ports.inputs:
            return HardwareLamp(state="unmonitored", text="No MIDI device is plugged in.")
        return HardwareLamp(
            state="ok", text=f"Listening to {counted(len(ports.inputs), 'MIDI input')}."
        )
