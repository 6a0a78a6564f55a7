"""The controllers' process: `worker LIBRARY`, with a socket to the engine as its input."""

import importlib
import itertools
import queue
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from catch21_control.hardware.controllers import handsets
from catch21_control.hardware.controllers.reports import layout_of
from catch21_control.hardware.controllers.worker_messages import (
    Buttons,
    Lamps,
    Line,
    Plugged,
    from_line,
    to_line,
)
from catch21_control.hardware.routing.engine_line import EngineLine, engine_socket
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock, seconds

_GAME_USAGES = ((0x01, 0x04), (0x01, 0x05), (0x01, 0x08))  # joystick, gamepad, multi-axis
_SCAN_S = 0.5
_READ_MS = 200
_REPORT_BYTES = 1024
_SETTLING_NS = 250_000_000
_KEEP_AWAKE_S = 2.0  # wireless handsets switch off unless their receiver is written to


class Controller:
    """One open device. Its thread stamps each report as it comes."""

    def __init__(
        self, name: str, device: Any, tell: Callable[[Line], None], clock: MachineClock
    ) -> None:
        self.name, self.is_gone = name, False
        self._device, self._tell, self._clock = device, tell, clock
        self._is_buzz = name.startswith(handsets.NAME)
        self._layout = (
            handsets.LAYOUT if self._is_buzz else layout_of(bytes(device.get_report_descriptor()))
        )
        self._down: frozenset[int] = frozenset()
        self._opened_ns = clock.monotonic_ns()
        self._lit: tuple[int, ...] = ()
        self._lit_at: float | None = None
        self._reader = threading.Thread(target=self._read, daemon=True)

    def start(self) -> None:
        self._reader.start()

    def hear(self, report: bytes, at_ns: int) -> None:
        before, self._down = self._down, self._layout.read(report, self._down)
        down, up = tuple(sorted(self._down - before)), tuple(sorted(before - self._down))
        if down and at_ns - self._opened_ns < _SETTLING_NS:
            self._tell(Buttons(self.name, at_ns, released=up, held=down))
        elif down or up:
            self._tell(Buttons(self.name, at_ns, down, up))

    def light(self, lit: tuple[int, ...]) -> None:
        self._lit, self._lit_at = lit, seconds(self._clock)
        if self._is_buzz:
            with suppress(OSError, ValueError):  # a device that has gone is noticed by its reader
                self._device.write(handsets.lamps_report(lit))

    def keep_awake(self) -> None:
        if self._lit_at is None or seconds(self._clock) - self._lit_at >= _KEEP_AWAKE_S:
            self.light(self._lit)

    def close(self) -> None:
        self.is_gone = True
        self._reader.join()
        self._device.close()

    def _read(self) -> None:
        with suppress(OSError, ValueError):
            while not self.is_gone:
                if report := self._device.read(_REPORT_BYTES, _READ_MS):
                    at_ns = self._clock.monotonic_ns()
                    self.hear(bytes(report), at_ns)
        self.is_gone = True


class Worker:
    def __init__(self, engine: EngineLine, library: Any, clock: MachineClock) -> None:
        self._engine, self._library, self._clock = engine, library, clock
        self._open: dict[bytes, Controller] = {}  # by the system's path
        self._lamps: queue.SimpleQueue[Lamps] = queue.SimpleQueue()

    def run(self) -> None:
        self._engine.listen(self._obey)
        while not self._engine.dismissed.is_set():
            self._scan()
            self._light_until(seconds(self._clock) + _SCAN_S)
        for controller in self._open.values():
            controller.light(())

    def _scan(self) -> None:
        listed = {each["path"]: each for each in self._library.enumerate() if _is_wanted(each)}
        gone = [path for path, each in self._open.items() if each.is_gone or path not in listed]
        for path in gone:
            self._open.pop(path).close()
        shut: list[str] = []
        # One that has just failed waits a scan, so that even a quick replug is seen as one.
        for path in sorted(listed.keys() - self._open.keys() - set(gone)):
            name = self._free_name(_plain_name(listed[path]), shut)
            if not self._connect(path, name):
                shut.append(name)
        self._tell(Plugged(tuple(each.name for each in self._open.values()), tuple(shut)))
        for controller in self._open.values():
            controller.keep_awake()

    def _connect(self, path: bytes, name: str) -> bool:
        device = self._library.device()
        try:
            device.open_path(path)
            self._open[path] = Controller(name, device, self._tell, self._clock)
        except (OSError, ValueError):
            device.close()
            return False
        self._open[path].start()
        return True

    def _free_name(self, plain: str, shut: list[str]) -> str:
        """A twin is `NAME #2`. Each keeps its name while it stays plugged in."""
        taken = {*shut, *(each.name for each in self._open.values())}
        names = (plain if n == 1 else f"{plain} #{n}" for n in itertools.count(1))
        return next(name for name in names if name not in taken)

    def _light_until(self, until: float) -> None:
        with suppress(queue.Empty):
            while (left_s := until - seconds(self._clock)) > 0:
                order = self._lamps.get(timeout=left_s)
                for controller in self._open.values():
                    if controller.name == order.device:
                        controller.light(order.handsets)

    def _obey(self, line: bytes) -> None:
        if isinstance(order := from_line(line), Lamps):
            self._lamps.put(order)

    def _tell(self, message: Line) -> None:
        self._engine.tell(to_line(message))


def _usb_id(listed: Mapping[str, Any]) -> tuple[int, int]:
    return listed["vendor_id"], listed["product_id"]


def _is_wanted(listed: Mapping[str, Any]) -> bool:
    """Keyboards, mice and all else are never opened."""
    usage = listed["usage_page"], listed["usage"]
    return usage in _GAME_USAGES or _usb_id(listed) in handsets.USB_IDS


def _plain_name(listed: Mapping[str, Any]) -> str:
    if _usb_id(listed) in handsets.USB_IDS:
        return handsets.NAME
    printable = "".join(filter(str.isprintable, listed["product_string"] or ""))
    name = " ".join(printable.split())[:60]
    is_usable = name and not name.startswith(handsets.NAME)
    return name if is_usable else "Controller {:04x}:{:04x}".format(*_usb_id(listed))


if __name__ == "__main__":
    Worker(EngineLine(engine_socket()), importlib.import_module(sys.argv[1]), SYSTEM_CLOCK).run()
