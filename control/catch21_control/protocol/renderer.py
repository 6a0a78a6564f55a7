"""What passes between the engine and the process that renders the browser's pictures.

The renderer is told the public feed, and which pages are open. It has no token, and no other view.
"""

import struct
from enum import IntEnum
from typing import Literal

import msgspec

HEADER = struct.Struct("!BII")
"""Before each packet: its kind, the page that it is for or from, and its length."""


class PacketKind(IntEnum):
    """To the renderer, each of which is JSON; and then from it."""

    UPDATE = 1
    SWITCHES = 2
    OPEN = 3
    CONFIRM = 4
    CLOSE = 5

    HEALTH = 6
    TEXT = 7
    BINARY = 8


class RendererStart(msgspec.Struct):
    """The one line of its standard input. It connects to `port`, and first sends `secret`."""

    port: int
    secret: str
    settings: str | None


class OpenPage(msgspec.Struct):
    height: int
    layout: Literal["full", "overlay"] | None  # none for that of the settings
    seat: int | None
    sound: bool


class RendererHealth(msgspec.Struct):
    """Sent each second. Empty where there is no fault."""

    picture_fault: str = ""
    sound_fault: str = ""


def packet(kind: PacketKind, page: int = 0, body: bytes = b"") -> bytes:
    return HEADER.pack(kind, page, len(body)) + body
