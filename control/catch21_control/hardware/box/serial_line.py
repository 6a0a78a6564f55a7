"""One serial port, read and written on threads: no system lets an event loop wait on them all."""

import errno
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from catch21_control.machine_clock import MachineClock
from catch21_control.protocol.hardware import SerialPortView

if TYPE_CHECKING:
    from serial import Serial

BAUD = 115200
# Arduino's two, and those of the USB chips on Nanos and on copies: WCH, FTDI and Silicon Labs.
_MAKERS = (0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4)
_POLL_S = 0.1
_UNREAD_LIMIT, _UNSENT_LIMIT = 1024, 16
_READ_BYTES = 1024


def likely_ports() -> list[SerialPortView]:
    """Those that may be an Arduino's. None is opened."""
    try:
        from serial.tools.list_ports import comports  # the engine must restart fast
    except AttributeError:  # Wine lacks a call that it needs; a port can still be named
        return []

    ports = sorted(port for port in comports() if port.vid in _MAKERS)
    return [SerialPortView(port=port.device, description=port.description) for port in ports]


class SerialLine:
    def __init__(self, port: str, clock: MachineClock, wake: Callable[[], object]) -> None:
        """`wake` is called on another thread, when there is something to `read`."""
        self.port = port
        self.fault: str | None = None  # why it has ended, as the end of a sentence
        self._clock, self._wake = clock, wake
        self._unread: queue.Queue[tuple[int, bytes]] = queue.Queue(_UNREAD_LIMIT)
        self._unsent: queue.Queue[bytes] = queue.Queue(_UNSENT_LIMIT)
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="serial in", daemon=True).start()

    def read(self) -> tuple[int, bytes] | None:
        """The next bytes that came, and when."""
        return None if self._unread.empty() else self._unread.get_nowait()

    def write(self, sent: bytes) -> None:
        """Never waits. What a jammed port has no room for is dropped."""
        with suppress(queue.Full):
            self._unsent.put_nowait(sent)

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        from serial import Serial

        try:
            port = Serial(self.port, BAUD, timeout=_POLL_S, write_timeout=1, exclusive=True)
        except Exception as error:  # pyserial lets each system's own kinds through
            self.fault = _why_not_opened(error)
            return
        writer = threading.Thread(target=self._write, args=(port,), name="serial out", daemon=True)
        writer.start()
        try:
            self._read(port)
        except OSError:
            self.fault = "has been unplugged."
        finally:
            self._closing.set()
            writer.join()
            with suppress(OSError):
                port.close()

    def _read(self, port: "Serial") -> None:
        while not self._closing.is_set():
            if received := port.read(min(port.in_waiting, _READ_BYTES) or 1):
                with suppress(queue.Full):
                    self._unread.put((self._clock.monotonic_ns(), received), timeout=_POLL_S)
                with suppress(RuntimeError):  # the engine's loop has just closed
                    self._wake()

    def _write(self, port: "Serial") -> None:
        while not self._closing.is_set():
            # A port that has gone is noticed by its reader.
            with suppress(queue.Empty, OSError):
                port.write(self._unsent.get(timeout=_POLL_S))


def _why_not_opened(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EACCES and sys.platform == "linux":
        return "may not be opened: add yourself to the group dialout, and log in again."
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return "is not plugged in."
    return "cannot be opened: it is in use, or is no serial port."
