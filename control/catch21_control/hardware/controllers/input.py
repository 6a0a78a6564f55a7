"""From a controller's buttons to commands; its lamps; and the alarm when it is unplugged."""

import sys
from functools import partial

from catch21_control.engine.origin import Stamp
from catch21_control.engine.show import Show
from catch21_control.hardware.controllers import handsets
from catch21_control.hardware.controllers.ports import ControllerPorts
from catch21_control.hardware.controllers.worker_messages import Buttons
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import Device, station_of
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.lamps import BuzzerLamps
from catch21_control.hardware.routing.learning import Learner, all_bindings, bound_words
from catch21_control.hardware.routing.stamps import USB_POLL_NS
from catch21_control.hardware.routing.unplugged import UnpluggedAlarms
from catch21_control.protocol.hardware import DeviceView, HardwareLamp
from catch21_control.rules.narration import counted
from catch21_control.settings import Settings
from catch21_control.settings.hardware import ControllerBinding

CONTROLLER_KIND = "controller"
_WHY_SHUT = "Linux needs a udev rule for it." if sys.platform == "linux" else "is it in use?"


class ControllerInput:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        arbiter: Arbiter,
        router: InputRouter,
        health: DeviceHealth,
        learner: Learner,
        lamps: BuzzerLamps,
    ) -> None:
        self.ports = ControllerPorts(settings.controllers, arbiter, self.hear)
        self._settings, self._router, self._health = settings, router, health
        self._learner, self._lamps = learner, lamps
        self._in_use: set[str] = set()  # those that have given a command
        self._alarms = UnpluggedAlarms(show, "controller", "controller", self._in_use)
        self._lit: dict[str, tuple[int, ...]] = {}  # what each set of handsets was last told
        lamps.listeners.append(self._show_lamps)

    @property
    def missing(self) -> set[str]:
        return self._needed - set(self.ports.plugged.names)

    @property
    def has_lamps(self) -> bool:
        return bool(self._lit)

    @property
    def _needed(self) -> set[str]:
        return {*self._in_use, *(each.device for each in self._settings.controllers.bindings)}

    def watch(self) -> None:
        self.ports.watch()
        self._alarms.watch(set(self.ports.plugged.names), self._needed)
        self._show_lamps()

    def hear(self, heard: Buttons) -> None:
        """All that one report pressed share its stamp, so the arbiter draws between them."""
        name, stamp = heard.device, Stamp(heard.at_ns, "report", USB_POLL_NS)
        for button in heard.released:
            self._router.release(self._meaning(name, button))
        for button in heard.held:
            if station := station_of(self._meaning(name, button)):
                self._health.hold(station)
        for button in heard.pressed:
            device = Device(f"controller {name}", CONTROLLER_KIND, name, port=button)
            if self._learner.hear_control(device, partial(ControllerBinding, name, button)):
                continue
            if words := self._meaning(name, button):
                self._in_use.add(name)
                self._router.take(words, device, stamp)
            else:
                self._health.hear(device, f"{_button_name(name, button)} (means nothing)")

    def lamp(self) -> HardwareLamp:
        plugged, trouble = self.ports.plugged, self.ports.trouble
        if lost := self._alarms.lost:
            return HardwareLamp(state="alarm", text=trouble or f"{min(lost)} has been unplugged.")
        if plugged.shut:
            trouble = f"{plugged.shut[0]} cannot be opened: {_WHY_SHUT}"
        elif self.missing and not trouble:
            trouble = f"{min(self.missing)} is not plugged in."
        if not self._settings.controllers.enabled:
            return HardwareLamp(state="unmonitored", text="Controllers are switched off.")
        if trouble:
            return HardwareLamp(state="warning", text=trouble)
        if not plugged.names:
            return HardwareLamp(state="unmonitored", text="No game controller is plugged in.")
        listening = counted(len(plugged.names), "game controller")
        return HardwareLamp(state="ok", text=f"Listening to {listening}.")

    def complete(self, devices: dict[str, DeviceView]) -> None:
        """Add the quiet controllers to those that have been heard, and mark the unplugged."""
        present = {f"controller {name}" for name in self.ports.plugged.names}
        for name in sorted(present | {f"controller {name}" for name in self._needed}):
            quiet = DeviceView(
                name=name, kind=CONTROLLER_KIND, connected=True, signal="", last_s=None
            )
            devices.setdefault(name, quiet)
        for name, device in devices.items():
            if device["kind"] == CONTROLLER_KIND:
                device["connected"] = name in present

    def _meaning(self, name: str, button: int) -> list[str]:
        own = self._settings.controllers
        for binding in own.bindings:
            if (binding.device, binding.button) == (name, button):
                return bound_words(binding.command)
        # Only the first set, or a seat would have two buzzers.
        default = handsets.DEFAULTS.get(button) if own.defaults and name == handsets.NAME else None
        relearnt = any(each.command == default for each in all_bindings(self._settings))
        return default.split() if default and not relearnt else []

    def _show_lamps(self) -> None:
        sets = [name for name in self.ports.plugged.names if name.startswith(handsets.NAME)]
        told, self._lit = self._lit, {name: self._lit_handsets(name) for name in sets}
        for name, lit in self._lit.items():
            if told.get(name) != lit:
                self.ports.light(name, lit)

    def _lit_handsets(self, name: str) -> tuple[int, ...]:
        buttons = range(1, len(handsets.LAYOUT.buttons) + 1) if self._lamps.lit else ()
        lit = (each for each in buttons if station_of(self._meaning(name, each)) in self._lamps.lit)
        return tuple(sorted({handsets.handset_of(button) for button in lit}))


def _button_name(device: str, button: int) -> str:
    return handsets.button_name(button) if device.startswith(handsets.NAME) else f"button {button}"
