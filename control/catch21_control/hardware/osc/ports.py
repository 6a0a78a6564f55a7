"""The OSC sockets: UDP and TCP on one port number, read with the kernel's arrival stamps."""

import asyncio
import contextlib
import socket
import sys
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, Protocol

from catch21_control.engine.origin import Stamp
from catch21_control.errors import Problem, why_not_listening
from catch21_control.hardware.messages.osc_packets import (
    PACKET_LIMIT_BYTES,
    Frames,
    Malformed,
    Message,
    OverLimit,
    decode,
)
from catch21_control.hardware.osc.datagrams import (
    DatagramReader,
    KernelStampedReader,
    ThreadStampedReader,
    ask_for_kernel_stamps,
    receive,
)
from catch21_control.hardware.osc.flood_filter import FloodFilter
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.stamps import (
    TCP_RESOLUTION_NS,
    KernelClock,
)
from catch21_control.protocol.limits import CONNECTION_LIMIT

_RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024
_TCP_BUFFER_BYTES = 16384  # small, so that a flood waits at its sender and not ahead of a press
_TCP_READ_BYTES = 8192
_SILENCE_NS = 10_000_000_000
_UDP_QUEUE, _TCP_QUEUE = 4096, 256
KERNEL_STAMPS = sys.platform in ("linux", "darwin")


class Replier(Hashable, Protocol):
    def reply(self, peer: "Peer", packet: bytes) -> None:
        """It never waits, and what cannot be sent at once is lost."""


class Peer(NamedTuple):
    host: str
    port: int
    transport: str  # "UDP" or "TCP"
    via: Replier | None = None


class Listener(Protocol):
    def hear(self, messages: list[Message], peer: Peer, stamp: Stamp) -> None: ...

    def reject(self, fault: Malformed, peer: Peer) -> None: ...

    def admits(self, peer: Peer, packet: bytes = b"") -> bool:
        """Whether anything from there is worth reading."""


@dataclass
class _Connection:
    peer: Peer
    clock: KernelClock
    read_ns: int
    opened_ns: int
    frames: Frames = field(default_factory=Frames)
    last_ns: int = 0  # of its last whole packet; 0 while it has sent none


class OscPorts:
    def __init__(
        self,
        host: str,
        port: int,
        arbiter: Arbiter,
        listener: Listener,
        gate: FloodFilter,
        is_listed: Callable[[Peer], bool] = lambda _: False,
    ) -> None:
        """Room is kept for a device that `is_listed`."""
        self._is_listed = is_listed
        self.turned_away = 0  # connections, at the limit
        self.connections: dict[socket.socket, _Connection] = {}
        self._arbiter, self._listener, self._gate = arbiter, listener, gate
        self._loop = asyncio.get_running_loop()
        self._udp, self._tcp = _bind_both(host, port)
        self.port: int = self._udp.getsockname()[1]
        _try_option(self._udp, socket.SO_RCVBUF, _RECEIVE_BUFFER_BYTES)
        _try_option(self._tcp, socket.SO_RCVBUF, _TCP_BUFFER_BYTES)
        self._udp.setblocking(False)
        self._datagrams: DatagramReader
        if KERNEL_STAMPS:
            self._datagrams = KernelStampedReader(self._udp, arbiter.clock)
            self._loop.add_reader(self._udp, arbiter.wake)
        else:
            wake = partial(self._loop.call_soon_threadsafe, arbiter.wake)
            self._datagrams = ThreadStampedReader(self._udp, arbiter.clock, wake)
        self._watch(self._tcp)
        arbiter.inputs.append(self._collect)

    @property
    def dropped(self) -> int:
        """By the kernel, for want of room."""
        return self._datagrams.dropped

    def reply(self, peer: Peer, packet: bytes) -> None:
        with contextlib.suppress(OSError):
            if peer.transport == "UDP":
                self._udp.sendto(packet, (peer.host, peer.port))
            for sock, connection in list(self.connections.items()):
                if connection.peer == peer:
                    frame = connection.frames.wrap(packet)
                    if sock.send(frame) < len(frame):  # it has read nothing for minutes
                        self._close(sock)

    def close(self) -> None:
        with contextlib.suppress(ValueError):
            self._arbiter.inputs.remove(self._collect)
        self._datagrams.close()
        for sock in (self._udp, self._tcp, *self.connections):
            self._close(sock)

    def _watch(self, sock: socket.socket) -> None:
        sock.setblocking(False)
        if KERNEL_STAMPS:
            ask_for_kernel_stamps(sock)
        self._loop.add_reader(sock, self._arbiter.wake)

    def _close(self, sock: socket.socket) -> None:
        self._loop.remove_reader(sock)
        self.connections.pop(sock, None)
        sock.close()

    def _collect(self) -> None:
        self._accept()
        self._read_streams()
        while self._arbiter.queued(self._udp) < _UDP_QUEUE:
            if not (datagram := self._datagrams.read()):
                return
            packet, address, stamp = datagram
            peer = Peer(address[0], address[1], "UDP", self)
            # Enough of an outsize packet is kept to refuse it by.
            kept = packet[: PACKET_LIMIT_BYTES + 1]
            self._arbiter.arrive(self._udp, stamp.at_ns, partial(self._open, kept, peer, stamp))

    def _open(self, packet: bytes, peer: Peer, stamp: Stamp) -> None:
        passes = self._gate.passes(peer, packet, stamp.at_ns, self._arbiter.clock.monotonic_ns())
        if passes and self._listener.admits(peer, packet):
            try:
                self._listener.hear(decode(packet), peer, stamp)
            except Malformed as fault:
                self._listener.reject(fault, peer)

    def _accept(self) -> None:
        for _ in range(CONNECTION_LIMIT):
            try:
                sock, address = self._tcp.accept()
            except OSError:
                return
            peer = Peer(address[0], address[1], "TCP", self)
            if not self._listener.admits(peer):
                sock.close()
            elif self._is_full() and not self._make_room_for(peer):
                self._turn_away(sock, peer)
            else:
                _try_option(sock, socket.SO_KEEPALIVE)
                machine = self._arbiter.clock
                clock = KernelClock("kernel, TCP", TCP_RESOLUTION_NS, machine)
                now_ns = machine.monotonic_ns()
                self.connections[sock] = _Connection(peer, clock, now_ns, now_ns)
                self._watch(sock)

    def _is_full(self) -> bool:
        if len(self.connections) >= CONNECTION_LIMIT:
            self._read_streams()  # some may have hung up
        return len(self.connections) >= CONNECTION_LIMIT

    def _make_room_for(self, peer: Peer) -> bool:
        """Close the connection least like a real device's, unless it has the better claim."""
        crowds = Counter(each.peer.host for each in self.connections.values())

        def claim(sock: socket.socket) -> tuple[bool, bool, int]:
            held = self.connections[sock]
            return self._is_listed(held.peer), bool(held.last_ns), -crowds[held.peer.host]

        weakest = min(self.connections, key=claim)  # of equals, the oldest
        held, (listed, has_spoken, _) = self.connections[weakest], claim(weakest)
        if self._is_listed(peer):
            gives_way = not (listed and has_spoken)
        else:
            age_ns = self._arbiter.clock.monotonic_ns() - held.opened_ns
            gives_way = not (listed or has_spoken) and age_ns > _SILENCE_NS
        if gives_way:
            self._turn_away(weakest, held.peer)
        return gives_way

    def _turn_away(self, sock: socket.socket, peer: Peer) -> None:
        self._close(sock)
        self.turned_away += 1
        why = f"OSC is at its limit of {CONNECTION_LIMIT} connections."
        self._listener.reject(OverLimit(why), peer)

    def _read_streams(self) -> None:
        for sock, connection in list(self.connections.items()):
            if self._arbiter.queued(connection.peer) < _TCP_QUEUE:
                self._read_stream(sock, connection)

    def _read_stream(self, sock: socket.socket, connection: _Connection) -> None:
        since_ns, connection.read_ns = connection.read_ns, self._arbiter.clock.monotonic_ns()
        try:
            received, _, wall_ns, *_ = receive(sock, _TCP_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            received, wall_ns = b"", None
        try:
            if received:
                self._cut(received, connection, connection.clock.stamp(wall_ns), since_ns)
                return
            if connection.frames.is_mid_frame:
                raise Malformed("the connection ended inside a frame")
        except Malformed as fault:
            self._listener.reject(fault, connection.peer)
        self._close(sock)

    def _cut(self, received: bytes, connection: _Connection, stamp: Stamp, since_ns: int) -> None:
        packets = []
        try:
            for packet in connection.frames.feed(received):
                packets.append(decode(packet))
        finally:
            if len(packets) > 1:  # they share the last one's stamp
                doubt_ns = max(stamp.resolution_ns, stamp.at_ns - since_ns)
                stamp = replace(stamp, resolution_ns=doubt_ns)
            for messages in packets:
                # Their order in the stream is certain, so they are no tie.
                connection.last_ns = max(stamp.at_ns, connection.last_ns + 1)
                own = replace(stamp, at_ns=connection.last_ns)
                hear = partial(self._listener.hear, messages, connection.peer, own)
                self._arbiter.arrive(connection.peer, own.at_ns, hear)


def _bind_both(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    """Given port 0, the number that is free for TCP may be taken for UDP: try another."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for _ in range(1 if port else 20):
        with contextlib.ExitStack() as opened:
            try:
                tcp = opened.enter_context(socket.create_server((host, port), family=family))
                udp = opened.enter_context(socket.socket(family, socket.SOCK_DGRAM))
                udp.bind((host, tcp.getsockname()[1]))
            except (OSError, TypeError) as error:
                cause = why_not_listening(error)
            else:
                opened.pop_all()
                return udp, tcp
    raise Problem(f"The engine cannot listen for OSC on {host} port {port}: {cause}.")


def _try_option(sock: socket.socket, option: int, value: int = 1) -> None:
    with contextlib.suppress(OSError):
        sock.setsockopt(socket.SOL_SOCKET, option, value)
