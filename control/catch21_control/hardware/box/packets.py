"""What passes on a box's serial line: OSC in SLIP frames, with a check against noise."""

import binascii
from collections.abc import Collection

from pythonosc import slip

from catch21_control.hardware.messages.osc_packets import Malformed, Message, decode, encode
from catch21_control.hardware.routing.devices import BUZZERS

# Our firmware sends bundles whose time tag is this, and then the CRC of all that follows.
_CHECKED = b"#bundle\0\0\0\0\0\x0c\x21"
_CONTENT_AT = len(_CHECKED) + 2
_LONGEST_FRAME = 1024
_DOWN, _LAMPS = "/catch21/box/down", "/catch21/box/lamps"


class SerialFrames:
    """Cuts a line into packets. A bad one is dropped, and the next is read as if it had not been.

    Once one has come with a check, all must: noise could turn one seat's number into another's.
    """

    def __init__(self) -> None:
        self.damaged = 0
        self._pending = b""
        self._is_checked = False

    def feed(self, received: bytes) -> list[Message]:
        *frames, rest = (self._pending + received).split(slip.END)
        self._pending = rest[: _LONGEST_FRAME + 1]
        messages = []
        for frame in filter(None, frames):
            try:
                messages += self._open(frame)
            except (Malformed, slip.ProtocolError):
                self.damaged += 1
        return messages

    def _open(self, frame: bytes) -> list[Message]:
        if len(frame) > _LONGEST_FRAME:
            raise Malformed("it is too long")
        packet = slip.decode(frame)
        if self._is_checked or packet.startswith(_CHECKED):
            crc = binascii.crc_hqx(packet[_CONTENT_AT:], 0xFFFF)
            if packet[:_CONTENT_AT] != _CHECKED + crc.to_bytes(2):
                raise Malformed("its check is wrong")
            self._is_checked = True
        return decode(packet)


def framed(message: Message) -> bytes:
    return slip.encode(encode(message))


def lamps(lit: Collection[str]) -> Message:
    return Message(_LAMPS, [sum(1 << bit for bit, name in enumerate(BUZZERS) if name in lit)])


def buttons_down(message: Message) -> set[str] | None:
    """None for any other message."""
    if message.address != _DOWN or not message.args or not isinstance(message.args[0], int):
        return None
    return {name for bit, name in enumerate(BUZZERS) if message.args[0] >> bit & 1}
