"""The engine's end of the controllers' process."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from catch21_control.diagnostics import recorded_command
from catch21_control.hardware.controllers.worker_messages import (
    Buttons,
    Lamps,
    Plugged,
    from_line,
    to_line,
)
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.worker_process import WorkerProcess
from catch21_control.settings.hardware import ControllerSettings


def find_library() -> str | None:
    """HIDAPI's module for this system. None while there can be nothing for it to find."""
    if sys.platform != "linux":
        return "hid"
    # Its other module would take a device away from the kernel's driver.
    return "hidraw" if any(Path("/sys/class/hidraw").glob("*")) else None


class ControllerPorts:
    def __init__(
        self, settings: ControllerSettings, arbiter: Arbiter, hear: Callable[[Buttons], None]
    ) -> None:
        self.plugged = Plugged()
        self.trouble = ""
        self._settings, self._hear = settings, hear
        self._worker = WorkerProcess("The controllers’ driver", arbiter, self._read, self._lost)

    def watch(self) -> None:
        self._worker.watch()
        if not self._settings.enabled or not self._worker.may_start:
            return
        if not (library := find_library()):
            self._worker.postpone()
            return
        try:
            self._worker.start(recorded_command("controllers", f"{__package__}.worker", library))
        except OSError as error:
            self._worker.lose(f"The controllers’ driver could not be started: {error.strerror}.")

    def light(self, device: str, handsets: tuple[int, ...]) -> None:
        self._worker.send(to_line(Lamps(device, handsets)))

    def close(self) -> None:
        self._worker.close(patience_s=1)

    def _read(self, line: bytes) -> None:
        match message := from_line(line):
            case Buttons():
                self._worker.arrive(message.at_ns, partial(self._hear, message))
            case Plugged():
                self.plugged, self.trouble = message, ""
                self._worker.has_worked()

    def _lost(self, why: str) -> None:
        self.plugged, self.trouble = Plugged(), why
