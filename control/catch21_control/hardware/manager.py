"""The studio's hardware, attached to a show."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import assert_never, cast

from catch21_control.engine.origin import Origin
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import Show
from catch21_control.hardware.cue_list import CueList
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
from catch21_control.hardware.routing.refused_inputs import RefusedInputs
from catch21_control.hardware.routing.shoe import Shoe
from catch21_control.hardware.usb_inputs import UsbInputs
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock
from catch21_control.periodic import Periodic
from catch21_control.protocol.booth import BoothParts
from catch21_control.protocol.hardware import (
    BuzzerView,
    DeviceView,
    HardwareLamp,
    HardwareView,
    OscView,
)
from catch21_control.rules.command_table import HardwareCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings
from catch21_control.settings.hardware import Role

_WATCH_S = 0.1


class HardwareManager:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        settings_path: Path | None,
        clock: MachineClock = SYSTEM_CLOCK,
    ) -> None:
        self.osc_port = settings.osc.port
        self._show, self._settings = show, settings
        self.arbiter = Arbiter(show, clock=clock)
        self.health = DeviceHealth(show, settings.buzzers, clock)
        self.timed = self.arbiter.timed
        self.health.link_quality = self.timed.quality
        self._shoe = Shoe(show, settings.shoe)
        self.router = InputRouter(show, self.arbiter, self.health, self._shoe)
        self._learner = Learner(show, settings, settings_path, self.health, clock)
        self.osc = OscInput(show, settings.osc, self.router, self.health, self._learner)
        self.osc.timed = self.timed
        self.midi = MidiInput(show, settings, self.router, self.health, self._learner)
        self.usb = UsbInputs(show, settings, self.arbiter, self.router, self.health, self._learner)
        self._midi_ports = MidiPorts(settings.midi, self.arbiter, self.midi.hear)
        self._presence = MidiPresence(show, settings, self._midi_ports, self.midi.in_use)
        self._cues = CuesOut(show, settings.cues, self._midi_ports.send)
        self._cue_list = CueList(settings.cues, self._cues, self._learner)
        self._ports: OscPorts | None = None
        self._second_ports: OscPorts | None = None  # on the network that devices are let in from
        self._flood_filter = FloodFilter(lambda: show.revision)
        self._dropped = self._shed = self._turned_away = 0
        self.refused = RefusedInputs(show, self.health, self.router)
        self._checks = Periodic(
            _WATCH_S,
            self.arbiter.wake,  # first: a heartbeat that is waiting to be read is not a lost one
            self.usb.watch,
            self.health.watch,
            self._learner.watch,
            self._midi_ports.watch,
            self._presence.watch,
            lambda: self._cues.plug_in(self._midi_ports.ports.outputs),
            self._watch_for_loss,
            self.refused.watch,
            self._tell_the_booth,
        )

    async def start(self) -> None:
        osc = self._settings.osc
        self._ports = OscPorts(
            osc.listen, osc.port, self.arbiter, self.osc, self._flood_filter, self.osc.is_listed
        )
        self.osc_port = self._ports.port
        arbiter = self.arbiter
        self._show.call_before_commands(arbiter.catch_up, arbiter.is_comparing, arbiter.has_a_press)
        self.timed.start()
        self._cues.start()
        self.usb.lamps.start()
        self._checks.start()

    async def stop(self) -> None:
        self._checks.stop()
        self.arbiter.close()
        self._cues.close()
        self._midi_ports.close()
        self.usb.close()
        self.osc.surfaces.close()
        self.listen_also_at(None)
        if self._ports:
            self._ports.close()

    def listen_also_at(self, address: str | None) -> None:
        """In place of the last such address. Senders there still need roles. Raises `Problem`."""
        if self._second_ports:
            self._second_ports.close()
            self._second_ports = None
        if address and self._settings.osc.listen not in (address, "0.0.0.0"):
            self._second_ports = OscPorts(
                address,
                self.osc_port,
                self.arbiter,
                self.osc,
                self._flood_filter,
                self.osc.is_listed,
            )

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand | None:
        kind, args = command.type, command.args
        if not isinstance(kind, HardwareCommand):
            return None
        match kind:
            case HardwareCommand.LEARN:
                return self._learner.prepare_learn(args)
            case HardwareCommand.FORGET:
                return self._learner.prepare_forget(args)
            case HardwareCommand.ALLOW:
                return self.osc.senders.prepare_allow(args[0], cast(Role, args[1]))
            case HardwareCommand.DISALLOW:
                return self.osc.senders.prepare_disallow(args[0])
            case HardwareCommand.ADD_CUE:
                return self._cue_list.prepare_add(args[0])
            case HardwareCommand.REMOVE_CUE:
                return self._cue_list.prepare_remove(args[0])
            case HardwareCommand.SPARE:
                return self.router.prepare_spare(args[0], origin.source)
            case HardwareCommand.TEST_LAMP:
                own = self.usb.lamps.test if self.usb.has_lamps else None
                return self._cues.prepare_lamp_test(args, own)
            case HardwareCommand.BOX:
                return self.usb.prepare_box(args[0])
            case HardwareCommand.KEYS:
                return self.usb.keyboard.prepare(args, origin)
            case HardwareCommand.TEST_CUE:
                return self._cues.prepare_cue_test(args)
            case HardwareCommand.TAG:
                # The preview does not look the tag up: what it said would give the card away.
                return PreparedCommand("The tag is read", partial(self._scan, args, origin))
        assert_never(kind)

    def booth_parts(self) -> BoothParts:
        return {"hardware": self.view()}

    def view(self) -> HardwareView:
        health, spare_seat = self.health, self.router.spare_seat
        seats = [self._buzzer("spare" if int(n) == spare_seat else n, int(n)) for n in SEATS]
        shoe = health.stations["shoe"].device
        return HardwareView(
            buzzers=buzzers_lamp(seats),
            shoe=self._lamp("shoe"),
            midi=self._presence.lamp(),
            seats=seats,
            spare=self._buzzer("spare", None),
            spare_seat=spare_seat,
            shoe_reads=health.stations["shoe"].signals,
            shoe_last_s=age(health.stations["shoe"].heard_at, self.arbiter.clock),
            shoe_last_card=self._shoe.test_card,
            shoe_tags=len(self._settings.shoe.tags),
            shoe_simulated=bool(shoe and shoe.simulated),
            unlisted=self.osc.senders.view(),
            doubled=self.router.doubled,
            osc=self._osc_view(),
            devices=self._devices(),
            bindings=self._learner.bindings(),
            learning=self._learner.view(),
            learnt=self._learner.result,
            cues=self._cues.triggers,
            cues_sent=self._cues.sent,
            cue_fault=self._cues.fault,
            box=self.usb.finder.view(),
            controllers=self.usb.controllers.lamp(),
            keys=[binding.key for binding in self._settings.keyboard.bindings],
            senders=self.osc.senders.listed(),
            cue_routes=self._cues.routes(),
        )

    def _scan(self, args: Sequence[str], origin: Origin) -> None:
        """What a barcode scanner typed into the console. Between games it is a test read."""
        if self._learner.hear_tag("".join(args)):
            return
        self.health.count("shoe", SCANNER)
        card = self._shoe.read(["tag", *args], alarm=False)
        if not self._shoe.is_between_games:
            self._show.plan(card, origin)  # a refusal is raised here, and so logged once
            if self._show.fault:
                raise Refusal("The log cannot be written.")
            self._show.send(card, replace(origin, idempotency_key=None))  # the key is the tag's

    def _lamp(self, station: str) -> HardwareLamp:
        device = self.health.stations[station].device
        lost_midi = device and device.kind == "MIDI" and device.address in self._presence.missing
        if lost_midi or self.usb.is_unplugged(station):
            return HardwareLamp(state="alarm", text=f"{self.health.title(station)} is unplugged.")
        return self.health.lamp(station)

    def _buzzer(self, station: str, seat: int | None) -> BuzzerView:
        return {**self.health.buzzer(station, seat), "lamp": self._lamp(station)}

    def _devices(self) -> list[DeviceView]:
        devices, ports = self.health.devices(), self._midi_ports.ports
        inputs = {f"midi {name}" for name in ports.inputs}
        for name in sorted(inputs | {f"midi {name}" for name in self._presence.needed}):
            quiet = DeviceView(name=name, kind="MIDI", connected=True, signal="", last_s=None)
            devices.setdefault(name, quiet)
        for name, device in devices.items():
            device["connected"] = device["kind"] != "MIDI" or name in inputs
        self.usb.complete(devices)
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
            shed=self._flood_filter.shed,
            dropped=self._dropped,
            last_fault=self.osc.last_fault,
        )

    def _tell_the_booth(self) -> None:
        if self.health.changed:
            self.health.changed = False
            self._show.booth_changed()

    def _watch_for_loss(self) -> None:
        if self._flood_filter.shed != self._shed:
            self._shed = self._flood_filter.shed
            why = "An OSC sender is flooding the engine: all but its presses may go unread."
            self._show.raise_alarm("flood", why)
        if self._ports and self._ports.turned_away != self._turned_away:
            self._turned_away = self._ports.turned_away
            why = "OSC has no TCP connections to spare: an unlisted device may be shut out."
            self._show.raise_alarm("osc-connections", why)
        if self._ports and self._ports.dropped != self._dropped:
            self._dropped = self._ports.dropped
            why = "OSC came faster than it could be read, and some was lost: a press may have been."
            self._show.raise_alarm("osc", why)
