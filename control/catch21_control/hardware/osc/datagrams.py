"""Reads the UDP socket, and stamps each packet as exactly as this system allows.

Linux and macOS stamp it in the kernel. Windows does not, so there a thread does nothing else, and
each stamp claims only the time since that thread last saw the socket empty.
"""

import contextlib
import ctypes
import select
import socket
import struct
import sys
import threading
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.routing.stamps import UDP_RESOLUTION_NS, KernelClock
from catch21_control.machine_clock import MachineClock

# The kernels' own numbers, which Python does not name.
_SO_TIMESTAMPNS, _SO_RXQ_OVFL = 35, 40
_MAC_SO_TIMESTAMP_MONOTONIC, _MAC_SCM_TIMESTAMP_MONOTONIC = 0x0800, 0x04
_TIMESPEC, _MAC_TICKS = struct.Struct("@ll"), struct.Struct("@Q")

_READ_BYTES = 65536  # Windows fails a read that is shorter than the datagram
_LOOK_EVERY_S = 0.001
_MOST_UNREAD = 4096
_OLDEST_NS = 60_000_000_000


class Datagram(NamedTuple):
    packet: bytes
    address: tuple[str, int]
    stamp: Stamp


class DatagramReader(Protocol):
    dropped: int  # by the kernel, for want of room

    def read(self) -> Datagram | None:
        """None once everything that has arrived so far has been given."""

    def close(self) -> None: ...


class Received(NamedTuple):
    data: bytes
    address: tuple[str, int]
    wall_ns: int | None = None  # Linux's stamp
    monotonic_ns: int | None = None  # macOS's
    dropped: int | None = None


def ask_for_kernel_stamps(sock: socket.socket) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "darwin":
            sock.setsockopt(socket.SOL_SOCKET, _MAC_SO_TIMESTAMP_MONOTONIC, 1)
        elif sys.platform == "linux":
            sock.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)
            sock.setsockopt(socket.SOL_SOCKET, _SO_RXQ_OVFL, 1)


def receive(sock: socket.socket, size: int) -> Received:
    """With whatever the kernel has noted about it. Raises `OSError`."""
    if sys.platform == "win32":
        return Received(*sock.recvfrom(size))
    else:  # noqa: RET505 - for the type checker
        data, notes, _, address = sock.recvmsg(size, 128)
        return with_notes(Received(data, address), notes, sys.platform)


def with_notes(received: Received, notes: list[tuple[int, int, bytes]], system: str) -> Received:
    for _, kind, note in notes:
        if system == "darwin":
            if kind == _MAC_SCM_TIMESTAMP_MONOTONIC and len(note) == _MAC_TICKS.size:
                (ticks,), (numerator, denominator) = _MAC_TICKS.unpack(note), _mac_timebase()
                received = received._replace(monotonic_ns=ticks * numerator // denominator)
        elif kind == _SO_TIMESTAMPNS and len(note) == _TIMESPEC.size:
            seconds, nanoseconds = _TIMESPEC.unpack(note)
            received = received._replace(wall_ns=seconds * 1_000_000_000 + nanoseconds)
        elif kind == _SO_RXQ_OVFL:
            received = received._replace(dropped=int.from_bytes(note, sys.byteorder))
    return received


@cache
def _mac_timebase() -> tuple[int, int]:
    """A tick is a nanosecond on Intel, but not on Apple's own processors."""
    fraction = (ctypes.c_uint32 * 2)()
    ctypes.CDLL(None).mach_timebase_info(fraction)
    return fraction[0], fraction[1]


class KernelStampedReader:
    def __init__(self, sock: socket.socket, clock: MachineClock) -> None:
        self.dropped = 0
        self._socket, self._clock = sock, clock
        self._kernel = KernelClock("kernel", UDP_RESOLUTION_NS, clock)
        ask_for_kernel_stamps(sock)

    def read(self) -> Datagram | None:
        try:
            received = receive(self._socket, _READ_BYTES)
        except OSError:
            return None
        self.dropped = received.dropped or self.dropped
        at_ns = received.monotonic_ns
        if at_ns is not None and 0 <= self._clock.monotonic_ns() - at_ns < _OLDEST_NS:
            stamp = Stamp(at_ns, "kernel", UDP_RESOLUTION_NS)
        else:
            stamp = self._kernel.stamp(received.wall_ns)
        return Datagram(received.data, received.address, stamp)

    def close(self) -> None:
        """The socket is its owner's to close."""


class ThreadStampedReader:
    def __init__(
        self, sock: socket.socket, clock: MachineClock, wake: Callable[[], object]
    ) -> None:
        """`wake` is called from the thread when there is something to read."""
        self.dropped = 0
        self._socket, self._clock, self._wake = sock, clock, wake
        self._unread: deque[Datagram] = deque()
        self._reading, self._closed = threading.Lock(), threading.Event()
        self._empty_at_ns = self._last_ns = clock.monotonic_ns()
        self._thread = threading.Thread(target=self._watch, name="OSC stamps", daemon=True)
        self._thread.start()

    def read(self) -> Datagram | None:
        if not self._unread:
            self._drain()  # the thread may not have woken yet, and nothing may overtake a press
        return self._unread.popleft() if self._unread else None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closed.is_set():
            if len(self._unread) < _MOST_UNREAD:
                select.select([self._socket], [], [], _LOOK_EVERY_S)
            else:
                self._closed.wait(_LOOK_EVERY_S)
            if self._drain():
                self._wake()

    def _drain(self) -> bool:
        found = False
        with self._reading:
            while len(self._unread) < _MOST_UNREAD:
                before_ns = self._clock.monotonic_ns()
                try:
                    packet, address = self._socket.recvfrom(_READ_BYTES)
                except ConnectionResetError:
                    continue  # Windows tells here of a reply of ours that found nobody listening
                except OSError:
                    self._empty_at_ns = before_ns
                    break
                # Their order in the queue is certain, so they are no tie.
                at_ns = self._last_ns = max(self._clock.monotonic_ns(), self._last_ns + 1)
                doubt_ns = max(at_ns - self._empty_at_ns, UDP_RESOLUTION_NS)
                self._unread.append(Datagram(packet, address, Stamp(at_ns, "thread", doubt_ns)))
                found = True
        return found
