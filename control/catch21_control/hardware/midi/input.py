"""From a MIDI message to a command, a heartbeat or a timecode."""

from dataclasses import replace
from typing import Any

import mido

from catch21_control.engine.origin import Stamp
from catch21_control.engine.show import Show
from catch21_control.hardware.messages.midi_controls import (
    DEFAULTS,
    SYSEX_TAG,
    Control,
    learnt_command,
)
from catch21_control.hardware.midi.systems import SIMULATOR_CLIENT
from catch21_control.hardware.midi.timecode import TimecodeReader
from catch21_control.hardware.midi.worker_messages import Bytes
from catch21_control.hardware.routing.devices import Device, station_of
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.learning import Learner, all_bindings, bound_words
from catch21_control.hardware.routing.stamps import MIDI_RESOLUTION_NS
from catch21_control.settings import Settings
from catch21_control.settings.hardware import TAG_READ

_SWITCH_ON = 64
_LAST_PIECE = 7
_UNIVERSAL = (0x7E, 0x7F)


class MidiInput:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        board: InputRouter,
        health: DeviceHealth,
        learner: Learner,
    ) -> None:
        self.in_use: set[str] = set()  # devices that have given a command
        self._settings, self._router, self._health, self._learner = settings, board, health, learner
        self._timecode = TimecodeReader(show, settings.engine.timecode_rate)
        self._levels: dict[tuple[str, Control], int] = {}

    def hear(self, heard: Bytes) -> None:
        try:
            message = mido.Message.from_bytes(heard.message)
        except (ValueError, IndexError, KeyError):
            return
        simulated = heard.port.startswith(SIMULATOR_CLIENT)
        device = Device(f"midi {heard.port}", "MIDI", heard.port, simulated=simulated)
        stamp = Stamp(heard.at_ns, "driver", MIDI_RESOLUTION_NS)
        match message.type:
            case "note_on" | "note_off" | "control_change" | "program_change":
                self._operate(*self._control(message, heard.port), device, stamp)
            case "active_sensing":
                self._health.beat(self._stations(device))
            case "quarter_frame" if self._settings.midi.timecode:
                piece, nibble = message.frame_type, message.frame_value
                self._timecode.quarter_frame(piece, nibble, heard.at_ns, heard.port)
                if piece == _LAST_PIECE:
                    role = "followed" if self._timecode.followed == heard.port else "standing by"
                    self._health.hear(device, f"timecode, {role}")
            case "sysex" if message.data and message.data[0] not in _UNIVERSAL:
                self._read_tag(SYSEX_TAG + bytes(message.data).hex().upper(), device, stamp)
            case "sysex" if self._settings.midi.timecode:
                self._timecode.full_frame(message.data, heard.at_ns, heard.port)

    def _control(self, message: Any, port: str) -> tuple[Control, bool | None]:
        """The control, and whether it went down or up; None for a pedal that is part-way."""
        channel = message.channel + 1
        if message.type == "program_change":
            return Control("program_change", channel, message.program), True
        if message.type != "control_change":
            down = message.type == "note_on" and message.velocity > 0
            return Control("note", channel, message.note), down
        control = Control("control_change", channel, message.control)
        was, self._levels[port, control] = self._levels.get((port, control), 0), message.value
        if message.value < _SWITCH_ON:
            return control, False
        # Some foot switches send only their "on" value, each time they are pressed.
        return control, True if was < _SWITCH_ON or was == message.value else None

    def _operate(self, control: Control, down: bool | None, device: Device, stamp: Stamp) -> None:
        if down is None or (down and self._learner.hear_midi(control, control.tag, device)):
            return
        words = self._meaning(control, device)
        if words and down:
            self._take(words, device, stamp)
        elif words:
            self._router.release(words)
        elif down:
            self._health.hear(device, f"{control} (means nothing)")

    def _meaning(self, control: Control, device: Device) -> list[str] | None:
        midi = self._settings.midi
        if device.simulated:
            return DEFAULTS.get(control, "").split() or None
        if command := learnt_command(midi, control, device.address):
            return bound_words(command)
        if control.tag in self._settings.shoe.tags:
            return [TAG_READ, control.tag]
        default = DEFAULTS.get(control) if midi.defaults else None
        relearnt = any(each.command == default for each in all_bindings(self._settings))
        return default.split() if default and not relearnt else None

    def _read_tag(self, tag: str, device: Device, stamp: Stamp) -> None:
        if self._learner.hear_midi(None, tag, device):
            return
        # Instruments chatter in SysEx too: only what begins like a taught tag is a card.
        maker = tag[: len(SYSEX_TAG) + 2]
        if any(known.startswith(maker) for known in self._settings.shoe.tags):
            self._take([TAG_READ, tag], device, stamp)

    def _take(self, words: list[str], device: Device, stamp: Stamp) -> None:
        if not device.simulated:
            self.in_use.add(device.address)
        self._router.take(words, replace(device, shoe=station_of(words) == "shoe"), stamp)

    def _stations(self, device: Device) -> set[str]:
        """Those that it is bound to, or was the last to speak for."""
        own = (each for each in self._settings.midi.bindings if each.device == device.address)
        return {station for each in own if (station := station_of(bound_words(each.command)))} | {
            name
            for name, station in self._health.stations.items()
            if station.device and station.device.name == device.name
        }
