"""OSC as bytes. Framing is checked here, because python-osc hangs or guesses on a bad packet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pythonosc import osc_bundle_builder, osc_message, slip
from pythonosc.osc_message_builder import OscMessageBuilder

PACKET_LIMIT_BYTES = 8192
DEPTH_LIMIT = 8

_BUNDLE = b"#bundle\0"
_SIZES = dict.fromkeys(b"ifcrm", 4) | dict.fromkeys(b"hdt", 8) | dict.fromkeys(b"TFNI[]", 0)
# Standard types that python-osc does not read, as the nearest that it does.
_KNOWN_TYPES = bytes.maketrans(b"ScIt", b"siTh")
_WILDCARD = re.compile(r"[*?\[\]{}]|//")


class Malformed(Exception):
    pass


class OverLimit(Malformed):
    pass


class Message(NamedTuple):
    address: str
    args: Sequence[object] = ()

    @property
    def has_wildcard(self) -> bool:
        return _WILDCARD.search(self.address) is not None

    def built(self) -> osc_message.OscMessage:
        builder = OscMessageBuilder(self.address)
        for argument in self.args:
            builder.add_arg(argument)  # type: ignore[arg-type]
        return builder.build()


def encode(*messages: Message) -> bytes:
    """One message as it is; several as a bundle."""
    if len(messages) == 1:
        return messages[0].built().dgram
    bundle = osc_bundle_builder.OscBundleBuilder(osc_bundle_builder.IMMEDIATELY)
    for message in messages:
        bundle.add_content(message.built())
    return bundle.build().dgram


def decode(packet: bytes) -> list[Message]:
    """Every message, in order. One fault anywhere makes the whole packet `Malformed`."""
    _check_size(len(packet))
    return list(_messages(packet, depth=0))


class Frames:
    """Cuts one TCP stream into packets. Its first byte says which framing it uses."""

    def __init__(self) -> None:
        self._pending = b""
        self._counted: bool | None = None

    @property
    def is_mid_frame(self) -> bool:
        return bool(self._pending)

    def wrap(self, packet: bytes) -> bytes:
        """For a reply, in the framing that the stream uses."""
        return len(packet).to_bytes(4) + packet if self._counted else slip.encode(packet)

    def feed(self, received: bytes) -> Iterator[bytes]:
        """The packets that are now whole; then `Malformed`, if what follows cannot be one."""
        self._pending += received
        if self._counted is None:
            self._counted = received[0] == 0
        return self._by_length() if self._counted else self._by_slip()

    def _by_length(self) -> Iterator[bytes]:
        while len(self._pending) >= 4:
            size = int.from_bytes(self._pending[:4])
            _check_size(size)
            packet = self._pending[4 : 4 + size]
            _check_opening(packet)
            if size % 4:
                raise Malformed("a frame’s length is not a multiple of 4")
            if len(packet) < size:
                return
            self._pending = self._pending[4 + size :]
            yield packet

    def _by_slip(self) -> Iterator[bytes]:
        *frames, self._pending = self._pending.split(slip.END)
        for frame in filter(None, frames):
            try:
                yield slip.decode(frame)
            except slip.ProtocolError:
                raise Malformed("a SLIP escape is wrong") from None
        _check_opening(self._pending)
        _check_size(len(self._pending) - self._pending.count(slip.ESC))
        if slip.ESC * 2 in self._pending:
            raise Malformed("a SLIP escape is wrong")


def _check_size(size: int) -> None:
    if size > PACKET_LIMIT_BYTES:
        raise OverLimit("An OSC packet is over the limit of 8 KB.")


def _check_opening(start: bytes) -> None:
    if not (start.startswith(b"/") or _BUNDLE.startswith(start[:8])):
        raise Malformed("it is not OSC")


def _messages(packet: bytes, depth: int) -> Iterator[Message]:
    _check_opening(packet)
    if not packet or len(packet) % 4:
        raise Malformed("its length is not a multiple of 4")
    if packet.startswith(b"/"):
        yield _message(packet)
        return
    if depth == DEPTH_LIMIT:
        raise OverLimit(f"OSC bundles are nested past the limit of {DEPTH_LIMIT} deep.")
    at = len(_BUNDLE) + 8  # the time tag is ignored
    while at < len(packet):
        end = at + 4 + int.from_bytes(packet[at : at + 4])
        if end > len(packet):
            break
        yield from _messages(packet[at + 4 : end], depth + 1)
        at = end
    if at != len(packet):
        raise Malformed("a bundle’s sizes do not add up")


def _message(packet: bytes) -> Message:
    at = tags_at = _past_string(packet, 0)
    if at < len(packet):  # the oldest senders leave out the type tags when there are none
        at = _past_string(packet, tags_at)
        tags = packet[tags_at:at]
        packet = packet[:tags_at] + tags.translate(_KNOWN_TYPES) + packet[at:]
        for tag in tags.rstrip(b"\0")[1:]:
            at = _past_argument(packet, at, tag)
    if at != len(packet):
        raise Malformed("its arguments do not match their type tags")
    try:
        parsed = osc_message.OscMessage(packet)
    except (osc_message.ParseError, ValueError):
        raise Malformed("its text or type tags cannot be read") from None
    return Message(parsed.address, parsed.params)


def _past_argument(packet: bytes, at: int, tag: int) -> int:
    if tag in _SIZES:
        return at + _SIZES[tag]
    if tag in b"sS":
        return _past_string(packet, at)
    if tag == ord("b"):
        return at + 4 + (int.from_bytes(packet[at : at + 4]) + 3) // 4 * 4
    raise Malformed("a type tag is unknown")


def _past_string(packet: bytes, at: int) -> int:
    end = packet.find(b"\0", at)
    padded = end // 4 * 4 + 4
    if end < 0 or any(packet[end:padded]):
        raise Malformed("a string is not ended properly")
    return padded
