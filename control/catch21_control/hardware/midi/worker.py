"""The MIDI process: `worker SYSTEM [INPUT ...]`, with a socket to the engine as its input.

It uses RtMidi directly, because mido's ports drop the driver's stamps.
"""

import logging
import queue
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

import rtmidi

from catch21_control.hardware.midi.systems import ENGINE_CLIENT, PortKey, name_ports
from catch21_control.hardware.midi.worker_messages import (
    Bytes,
    Failed,
    Ports,
    Report,
    from_line,
    to_line,
)
from catch21_control.hardware.routing.engine_line import EngineLine, engine_socket
from catch21_control.hardware.routing.stamps import DriverClock
from catch21_control.machine_clock import SYSTEM_CLOCK

_log = logging.getLogger(__name__)

_SCAN_S = 0.1
_SIGN_OF_LIFE_S = 1.0
_LONGEST_MESSAGE = 256


class Side:
    """The inputs, or the outputs."""

    def __init__(self, kind: Any, api: int) -> None:
        self.names: dict[PortKey, str] = {}
        self.open: dict[str, Any] = {}
        self._unopened: set[str] = set()
        self._make = partial(kind, api, ENGINE_CLIENT)
        self._scanner = self._make()

    def scan(self) -> None:
        before, self.names = self.names, name_ports(self._scanner.get_ports(), self.names)
        for key, name in before.items():
            if key not in self.names:
                self._disconnect(name)

    def close(self) -> None:
        for name in list(self.open):
            self._disconnect(name)
        self._scanner.delete()

    def connect(self, name: str) -> Any | None:
        key = next((key for key, known in self.names.items() if known == name), None)
        if key and name not in self.open:
            port = self._make()
            try:
                places = [at for at, listed in enumerate(port.get_ports()) if listed == key[0]]
                port.open_port(places[key[1]])
                self.open[name] = port
            except (rtmidi.RtMidiError, IndexError):
                if name not in self._unopened:  # it is tried again ten times a second
                    self._unopened.add(name)
                    _log.warning("The MIDI port %s cannot be opened", name, exc_info=True)
                port.delete()
        return self.open.get(name)

    def _disconnect(self, name: str) -> None:
        if port := self.open.pop(name, None):
            port.close_port()
            port.delete()


class Worker:
    def __init__(self, engine: socket.socket, wanted: Sequence[str]) -> None:
        self._engine, self._wanted = EngineLine(engine), wanted
        self._to_send: queue.SimpleQueue[Bytes] = queue.SimpleQueue()

    def run(self, system: str) -> None:
        self._engine.listen(self._obey)
        try:
            api = getattr(rtmidi, f"API_{system}")
            with (
                closing(Side(rtmidi.MidiIn, api)) as ins,
                closing(Side(rtmidi.MidiOut, api)) as outs,
            ):
                self._serve(ins, outs)
        except rtmidi.RtMidiError as error:
            self._tell(Failed(str(error)))

    def _serve(self, inputs: Side, outputs: Side) -> None:
        told, told_at = None, 0.0
        while not self._engine.dismissed.is_set():
            inputs.scan()
            outputs.scan()
            busy = [name for name in inputs.names.values() if not self._listen(inputs, name)]
            ports = Ports(tuple(inputs.open), tuple(outputs.names.values()), tuple(busy))
            if ports != told or time.monotonic() - told_at > _SIGN_OF_LIFE_S:
                self._tell(ports)
                told, told_at = ports, time.monotonic()
            self._send_until(time.monotonic() + _SCAN_S, outputs)

    def _listen(self, inputs: Side, name: str) -> bool:
        if name in inputs.open or (self._wanted and name not in self._wanted):
            return True
        if port := inputs.connect(name):
            # Times come as gaps between messages, so a filtered message would lose its gap.
            port.ignore_types(sysex=False, timing=False, active_sense=False)
            port.set_callback(self._hear, (name, DriverClock()))
        return port is not None

    def _hear(self, event: tuple[list[int], float], source: tuple[str, DriverClock]) -> None:
        (message, delta_s), (name, clock) = event, source
        at_ns = clock.at_ns(delta_s, SYSTEM_CLOCK.monotonic_ns())
        if len(message) <= _LONGEST_MESSAGE:
            self._tell(Bytes(name, bytes(message), at_ns))

    def _send_until(self, until: float, outputs: Side) -> None:
        with suppress(queue.Empty):
            while (left_s := until - time.monotonic()) > 0:
                order = self._to_send.get(timeout=left_s)
                if (port := outputs.connect(order.port)) and order.message:
                    try:
                        port.send_message(order.message)
                    except rtmidi.RtMidiError:
                        _log.warning("A MIDI cue could not be sent", exc_info=True)

    def _tell(self, report: Report) -> None:
        self._engine.tell(to_line(report))

    def _obey(self, line: bytes) -> None:
        if isinstance(order := from_line(line), Bytes):
            self._to_send.put(order)


if __name__ == "__main__":
    Worker(engine_socket(), sys.argv[2:]).run(sys.argv[1])
