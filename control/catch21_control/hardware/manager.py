"""The studio's hardware, attached to a show."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from catch21_control.engine.origin import Origin
from catch21_control.engine.show import Show
from catch21_control.hardware.cues_out import CuesOut
from catch21_control.hardware.midi.input import MidiInput
from catch21_control.hardware.midi.ports import MidiPorts
from catch21_control.hardware.midi.presence import MidiPresence
from catch21_control.hardware.osc.flood_filter import FloodFilter
from catch21_control.hardware.osc.input import OscInput
from catch21_control.hardware.osc.ports import KERNEL_STAMPS, OscPorts
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import SCANNER, SEATS
from catch21_control.hardware.routing.health import DeviceHealth, age, buzzers_lamp
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.learning import Learner
from catch21_control.hardware.routing.shoe import Shoe
from catch21_control.protocol.hardware import (
    BuzzerView,
    DeviceView,
    HardwareLamp,
    HardwareView,
    OscView,
)
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings

_WATCH_S = 0.1


class HardwareManager:
    name = "hardware"
    words = ("learn", "forget", "spare", "tag", "test-lamp", "test-cue")

    def __init__(self, show: Show, settings: Settings, settings_path: Path | None) -> None:
        self.osc_port = settings.osc.port
        self._show, self._settings = show, settings
        self.arbiter = Arbiter(show)
        self.health = DeviceHealth(show, settings.buzzers)
        self._shoe = Shoe(show, settings.shoe)
        self._board = InputRouter(show, self.arbiter, self.health, self._shoe)
        self._learner = Learner(show, settings, settings_path, self.health)
        self.osc = OscInput(show, settings.osc, self._board, self.health, self._learner)
        self.midi = MidiInput(show, settings, self._board, self.health, self._learner)
        self._midi_ports = MidiPorts(settings.midi, self.arbiter, self.midi.hear)
        self._roll = MidiPresence(show, settings, self._midi_ports, self.midi.in_use)
        self._cues = CuesOut(show, settings.cues, self._midi_ports.send)
        self._ports: OscPorts | None = None
        self._timer: asyncio.Handle | None = None
        self._gate = FloodFilter(lambda: show.revision)
        self._dropped = self._shed = 0

    async def start(self) -> None:
        osc = self._settings.osc
        self._ports = OscPorts(osc.listen, osc.port, self.arbiter, self.osc, self._gate)
        self.osc_port = self._ports.port
        self._show.before_command = self.arbiter.catch_up
        self._cues.start()
        self._timer = asyncio.get_running_loop().call_soon(self._watch)

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.arbiter.close()
        self._cues.close()
        self._midi_ports.close()
        if self._ports:
            self._ports.close()

    def command(self, word: str, args: list[str], origin: Origin) -> None:
        match word:
            case "learn":
                self._learner.learn(args)
            case "forget":
                self._learner.forget(args)
            case "spare":
                self._board.give_spare(args, origin.source)
            case "test-lamp":
                self._cues.test_lamp(args)
            case "test-cue":
                self._cues.test_cue(args)
            case "tag":
                self._scan(args, origin)

    def view(self) -> Mapping[str, Any]:
        health, spare_seat = self.health, self._board.spare_seat
        seats = [self._buzzer("spare" if int(n) == spare_seat else n, int(n)) for n in SEATS]
        return HardwareView(
            buzzers=buzzers_lamp(seats),
            shoe=self._lamp("shoe"),
            midi=self._roll.lamp(),
            seats=seats,
            spare=self._buzzer("spare", None),
            spare_seat=spare_seat,
            shoe_reads=health.stations["shoe"].signals,
            shoe_last_s=age(health.stations["shoe"].heard_at),
            shoe_last_card=self._shoe.test_card,
            shoe_tags=len(self._settings.shoe.tags),
            doubled=self._board.doubled,
            osc=self._osc_view(),
            devices=self._devices(),
            bindings=self._learner.bindings(),
            learning=self._learner.view(),
            learnt=self._learner.result,
            cues=self._cues.triggers,
            cues_sent=self._cues.sent,
            cue_fault=self._cues.fault,
        )

    def _scan(self, args: list[str], origin: Origin) -> None:
        """What a barcode scanner typed into the console. Between games it is a test read."""
        if self._learner.hear_tag("".join(args)):
            return
        self.health.count("shoe", SCANNER)
        card = self._shoe.read(["tag", *args], alarm=False)
        if not self._shoe.is_between_games:
            self._show.plan(card, origin)  # a refusal is raised here, and so logged once
            if why_not := self._show.submit(card, origin).error:
                raise Refusal(why_not)

    def _lamp(self, station: str) -> HardwareLamp:
        device = self.health.stations[station].device
        if device and device.kind == "MIDI" and device.address in self._roll.missing:
            return HardwareLamp(state="alarm", text=f"{self.health.title(station)} is unplugged.")
        return self.health.lamp(station)

    def _buzzer(self, station: str, seat: int | None) -> BuzzerView:
        return {**self.health.buzzer(station, seat), "lamp": self._lamp(station)}

    def _devices(self) -> list[DeviceView]:
        devices, ports = self.health.devices(), self._midi_ports.ports
        inputs = {f"midi {name}" for name in ports.inputs}
        for name in sorted(inputs | {f"midi {name}" for name in self._roll.needed}):
            quiet = DeviceView(name=name, kind="MIDI", connected=True, signal="", last_s=None)
            devices.setdefault(name, quiet)
        for name, device in devices.items():
            device["connected"] = device["kind"] != "MIDI" or name in inputs
        outputs = [
            DeviceView(name=f"midi {name}", kind="MIDI out", connected=True, signal="", last_s=None)
            for name in ports.outputs
        ]
        return [*devices.values(), *outputs]

    def _osc_view(self) -> OscView:
        counts = self.osc.counts
        return OscView(
            listen=self._settings.osc.listen,
            port=self.osc_port,
            clock="kernel" if KERNEL_STAMPS else "program",
            connections=len(self._ports.connections) if self._ports else 0,
            malformed=counts["malformed"],
            wildcards=counts["wildcards"],
            unknown=counts["unknown"],
            forbidden=counts["forbidden"],
            shed=self._gate.shed,
            dropped=self._dropped,
            last_fault=self.osc.last_fault,
        )

    def _watch(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_WATCH_S, self._watch)
        self.arbiter.wake()  # a heartbeat that is waiting to be read is not a lost one
        self.health.watch()
        self._learner.watch()
        self._midi_ports.watch()
        self._roll.watch()
        self._cues.plug_in(self._midi_ports.ports.outputs)
        self._watch_for_loss()
        if self.health.changed:
            self.health.changed = False
            self._show.booth_changed()

    def _watch_for_loss(self) -> None:
        if self._gate.shed != self._shed:
            self._shed = self._gate.shed
            why = "An OSC sender is flooding the engine: all but its presses may go unread."
            self._show.raise_alarm("flood", why)
        if self._ports and self._ports.dropped != self._dropped:
            self._dropped = self._ports.dropped
            why = "OSC came faster than it could be read, and some was lost: a press may have been."
            self._show.raise_alarm("osc", why)
