"""Finds the box on the serial ports that the user allows, and finds it again when it is lost."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from catch21_control.engine.show import Show
from catch21_control.hardware.box.input import BoxInput
from catch21_control.hardware.box.serial_line import SerialLine, likely_ports
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.machine_clock import seconds
from catch21_control.protocol.hardware import BoxView, HardwareLamp, SerialPortView
from catch21_control.settings.hardware import BuzzerSettings

AUTO = "auto"
_ALARM = "box"
_LIST_S, _RETRY_S = 1.0, 0.5
_FIRST_HELLO_S = 6.0  # opening the port restarts an Arduino, and its bootloader waits a while
_LEAST_SILENCE_S = 2.0
_SILENT = "does not say hello: has it been flashed?"


class BoxFinder:
    def __init__(
        self,
        show: Show,
        settings: BuzzerSettings,
        arbiter: Arbiter,
        listen_on: Callable[[SerialLine], BoxInput],
    ) -> None:
        self.box: BoxInput | None = None
        self.lost = ""  # what became of it, until it is back or the alarm is dismissed
        self._show, self._settings, self._arbiter = show, settings, arbiter
        self._listen_on = listen_on
        self._chosen = settings.box
        self._open: dict[str, BoxInput] = {}
        self._faults: dict[str, tuple[str, float]] = {}  # each port's last, and when
        self._likely: list[SerialPortView] = []
        self._was_a_box: set[str] = set()
        self._list_at: float | None = 0.0  # none while the ports are being listed
        arbiter.inputs.append(self._collect)

    def look_again(self) -> None:
        """At whichever ports the settings now allow, even those that have been silent."""
        if self._chosen != self._settings.box:
            self._chosen = self._settings.box
            self.close()
            self._show.clear_alarm(_ALARM)
        self._faults.clear()

    def watch(self) -> None:
        for port, listening in list(self._open.items()):
            if fault := listening.line.fault or self._silence(listening):
                self._drop(port, fault)
        if _ALARM not in self._show.desk.alarms:
            self.lost = ""
        if not self.box:
            self._search()

    def show_lamps(self) -> None:
        for listening in self._open.values():
            listening.show_lamps()

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()
        self.box = None

    def view(self) -> BoxView:
        return BoxView(lamp=self._lamp(), chosen=self._settings.box, likely=self._likely)

    def _lamp(self) -> HardwareLamp:
        if self.box:
            damaged = self.box.frames.damaged
            noise = f" Damaged packets: {damaged:,}." if damaged > 1 else ""  # one may be cut short
            return HardwareLamp(state="ok", text=f"Connected on {self.box.line.port}.{noise}")
        if self.lost:
            return HardwareLamp(state="alarm", text=self.lost)
        if not self._chosen:
            hint = f"There may be one on {self._likely[0]['port']}." if self._likely else ""
            return HardwareLamp(state="unmonitored", text=hint or "None is in use.")
        for port, (fault, _) in self._faults.items():
            return HardwareLamp(state="warning", text=f"The box on {port} {fault}")
        waiting = f"Listening for the box on {' and '.join(self._open)}."
        return HardwareLamp(
            state="warning", text=waiting if self._open else "No box is plugged in."
        )

    def _collect(self) -> None:
        for listening in self._open.values():
            listening.collect()

    def _silence(self, listening: BoxInput) -> str:
        silent_s = seconds(self._arbiter.clock) - listening.heard_ns / 1e9
        if not listening.has_said_hello:
            return _SILENT if silent_s > _FIRST_HELLO_S else ""
        patience_s = max(self._settings.heartbeat_s, _LEAST_SILENCE_S)
        return "has stopped answering." if silent_s > patience_s else ""

    def _drop(self, port: str, fault: str) -> None:
        dropped = self._open.pop(port)
        dropped.collect()  # a press may have come just before the end
        self._arbiter.wake()
        dropped.close()
        self._faults[port] = fault, seconds(self._arbiter.clock)
        if dropped is self.box:
            self.box, self.lost = None, f"The buzzer box {fault}"
            self._show.raise_alarm(_ALARM, self.lost)

    def _search(self) -> None:
        if box := next((each for each in self._open.values() if each.has_said_hello), None):
            self._adopt(box)
            return
        now = seconds(self._arbiter.clock)
        # Unless it is being looked for, the list is only a hint, and not worth a game's time.
        is_playing = self._show.taping and not self._show.taping.game.finished
        is_wanted = self._chosen == AUTO or not (self._chosen or is_playing)
        if is_wanted and self._list_at is not None and now >= self._list_at:
            self._list_at = None
            self._show.in_background("serial ports", likely_ports, self._listed)
        for port in self._allowed():
            fault, at = self._faults.get(port, ("", -_RETRY_S))
            # Each opening may restart what is there, so somebody else's device is opened once.
            is_foreign = fault == _SILENT and self._chosen == AUTO and port not in self._was_a_box
            if port not in self._open and not is_foreign and now - at >= _RETRY_S:
                wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self._arbiter.wake)
                self._open[port] = self._listen_on(SerialLine(port, self._arbiter.clock, wake))

    def _allowed(self) -> list[str]:
        if self._chosen == AUTO:
            return [each["port"] for each in self._likely]
        return [self._chosen] if self._chosen else []

    def _listed(self, result: Future[list[SerialPortView]]) -> None:
        self._list_at = seconds(self._arbiter.clock) + _LIST_S
        self._likely = result.result()
        self._faults = {port: why for port, why in self._faults.items() if port in self._allowed()}

    def _adopt(self, box: BoxInput) -> None:
        port = box.line.port
        for other in self._open.keys() - {port}:
            self._open.pop(other).close()
        self.box, self.lost = box, ""
        self._was_a_box.add(port)
        self._faults.pop(port, None)
        self._show.clear_alarm(_ALARM)
        self._show.booth_changed()
