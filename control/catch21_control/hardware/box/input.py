"""From a box's messages to timed presses, heartbeats and stuck buttons; and its lamps."""

from dataclasses import replace
from functools import partial

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.box import packets
from catch21_control.hardware.box.serial_line import SerialLine
from catch21_control.hardware.messages.osc_packets import Malformed, Message
from catch21_control.hardware.messages.timed_messages import (
    Hello,
    Pong,
    TimedPress,
    ping,
    read_timed,
)
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import BUZZERS, Device
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.lamps import BuzzerLamps
from catch21_control.hardware.routing.stamps import PROGRAM_RESOLUTION_NS
from catch21_control.hardware.routing.timed_devices import TimedLink, Wire

BOX_KIND = "box"
RESOLUTION_NS = 10_000
_SPARE_BUTTON = "4"
_QUEUE = 256


class BoxInput:
    """Whatever is on one serial line. Nothing is sent to it, or believed, until it says hello."""

    def __init__(
        self,
        line: SerialLine,
        arbiter: Arbiter,
        router: InputRouter,
        health: DeviceHealth,
        lamps: BuzzerLamps,
    ) -> None:
        self.line, self.frames = line, packets.SerialFrames()
        self.heard_ns = arbiter.clock.monotonic_ns()  # its last hello, or when it was opened
        self._arbiter, self._router, self._health, self._lamps = arbiter, router, health, lamps
        self.device = Device(f"box {line.port}", BOX_KIND, line.port)
        self._link: TimedLink | None = None
        self._last_ns = 0
        self._closed = False

    @property
    def has_said_hello(self) -> bool:
        return self._link is not None

    def collect(self) -> None:
        for _ in range(_QUEUE):
            if self._arbiter.queued(self) >= _QUEUE or not (read := self.line.read()):
                return
            for message in self.frames.feed(read[1]):
                self._last_ns = max(read[0], self._last_ns + 1)  # their order is certain
                arrival = Stamp(self._last_ns, "program", PROGRAM_RESOLUTION_NS)
                self._arbiter.arrive(self, arrival.at_ns, partial(self._hear, message, arrival))

    def show_lamps(self) -> None:
        if self._link:
            self._send(packets.lamps(self._lamps.lit))

    def close(self) -> None:
        self._closed = True
        self.line.close()
        self._arbiter.timed.close(self)
        for station in BUZZERS if self._link else ():
            self._health.stations[station].beat_at = None  # its loss has an alarm of its own
            self._health.stop_watching(station, BOX_KIND)

    def _hear(self, message: Message, arrival: Stamp) -> None:
        try:
            timed = read_timed(message)
        except Malformed:
            self.frames.damaged += 1
            return
        match timed:
            case Hello(boot) if not self._closed:
                self._greet(boot, arrival)
            case Pong(number, time_us, presses) if self._link:
                self._link.pong(number, time_us, presses, arrival)
            case TimedPress(button, time_us) if self._link:
                self._link.press(button, time_us, arrival)
            case None if self._link and (down := packets.buttons_down(message)) is not None:
                for station in BUZZERS:
                    (self._health.hold if station in down else self._health.release)(station)

    def _greet(self, boot: int | None, arrival: Stamp) -> None:
        if not self._link:
            self._health.hear(self.device, "hello")
        wire = Wire(self._ping, self._press, lambda: BUZZERS, BOX_KIND, RESOLUTION_NS)
        self._link = self._arbiter.timed.open(self, wire)
        self._link.hello(boot, arrival)
        self.heard_ns = arrival.at_ns
        self._health.beat(BUZZERS, self.device)
        self.show_lamps()  # it may have been reset, or have missed the last change

    def _ping(self, number: int) -> None:
        self._send(ping(number))

    def _press(self, button: str, stamp: Stamp) -> None:
        station = "spare" if button == _SPARE_BUTTON else button
        if station in BUZZERS:
            own = replace(self.device, port=BUZZERS.index(station))  # each bounces by itself
            self._router.take(["buzz", station], own, stamp)

    def _send(self, message: Message) -> None:
        self.line.write(packets.framed(message))
