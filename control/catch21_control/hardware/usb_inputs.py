"""The buzzers that anyone can buy or build: keyboards, game controllers and our own box."""

from functools import partial

from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import Show
from catch21_control.hardware.box.finder import AUTO, BoxFinder
from catch21_control.hardware.box.input import BOX_KIND, BoxInput
from catch21_control.hardware.controllers.input import CONTROLLER_KIND, ControllerInput
from catch21_control.hardware.keyboard.input import KeyboardInput
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import BUZZERS
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.lamps import BuzzerLamps
from catch21_control.hardware.routing.learning import Learner
from catch21_control.periodic import run_each
from catch21_control.protocol.hardware import DeviceView
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings
from catch21_control.settings.hardware import PORT_LIMIT


class UsbInputs:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        arbiter: Arbiter,
        router: InputRouter,
        health: DeviceHealth,
        learner: Learner,
    ) -> None:
        self._health, self._learner = health, learner
        self.lamps = lamps = BuzzerLamps(show, router)
        self.keyboard = KeyboardInput(settings.keyboard, arbiter, router, health, learner)
        self.controllers = ControllerInput(show, settings, arbiter, router, health, learner, lamps)
        listen_on = partial(BoxInput, arbiter=arbiter, router=router, health=health, lamps=lamps)
        self.finder = BoxFinder(show, settings.buzzers, arbiter, listen_on)
        lamps.listeners.append(self.finder.show_lamps)

    @property
    def has_lamps(self) -> bool:
        return self.controllers.has_lamps or self.finder.box is not None

    def watch(self) -> None:
        run_each(self.finder.watch, self.controllers.watch)

    def close(self) -> None:
        self.finder.close()
        self.controllers.ports.close()

    def prepare_box(self, port: str) -> PreparedCommand:
        self._learner.check_not_live()
        if not 0 < len(port) <= PORT_LIMIT:
            raise Refusal("Say box auto, box off, or box and the name of a serial port.")
        chosen = {"off": "", AUTO: AUTO}.get(port.lower(), port)
        where = {"": "not used", AUTO: "looked for"}.get(chosen, f"on {chosen}")
        effect = f"The buzzer box is {where}"
        return PreparedCommand(effect, partial(self._choose_box, effect, chosen))

    def is_unplugged(self, station: str) -> bool:
        device = self._health.stations[station].device
        if device and device.kind == CONTROLLER_KIND:
            return device.address in self.controllers.missing
        return bool(self.finder.lost) and station in BUZZERS and not device

    def complete(self, devices: dict[str, DeviceView]) -> None:
        """Say which of the devices that have been heard are still plugged in."""
        self.controllers.complete(devices)
        in_use = self.finder.box.device.name if self.finder.box else ""
        for name, device in devices.items():
            if device["kind"] == BOX_KIND:
                device["connected"] = name == in_use

    def _choose_box(self, effect: str, chosen: str) -> None:
        self._learner.save(effect, buzzers={"box": chosen})
        self.finder.look_again()
