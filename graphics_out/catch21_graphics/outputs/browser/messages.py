"""What a picture's page is sent. `links/web/picture.js` reads it.

Bytes go as binary messages, and belong to the next JSON message.
"""

from collections.abc import Callable, Sequence

import msgspec

PIECE_BYTES = 32 * 1024
"""No binary message is larger, so that the engine is never long in passing one on."""

Send = Callable[[Sequence[str | bytes]], None]
"""Sends messages to one page, with no other between them. Any thread may call it."""

Layer = (
    tuple[int, float, float, float] | tuple[int, float, float, float, float, float, float, float]
)
"""Sprite, x, y, alpha; then, unless it is a plain copy, scale across and down, angle and turn."""
KeptLayers = tuple[int, int]
"""A run of the last frame's layers: the first, and how many."""


class Message(msgspec.Struct, tag=str.lower):
    def with_bytes(self, data: bytes = b"") -> list[str | bytes]:
        pieces = [data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES)]
        return [*pieces, msgspec.json.encode(self).decode()]


class Start(Message):
    """Forget every sprite and layer, but keep showing the last frame until the next."""

    now: float  # seconds on the renderer's clock
    width: int
    height: int
    lens: float
    opaque: bool


class Clock(Message):
    now: float


class Sprite(Message):
    """With a PNG."""

    id: int
    left: int
    top: int


class Frame(Message):
    at: float
    layers: list[Layer | KeptLayers]
    forget: list[int]  # sprites


class Mark(Message):
    """The page sends it back once it has dealt with everything before it."""

    sent: int


class Sound(Message):
    """With 16-bit little-endian stereo. Its last sample is the next stretch's first."""

    sample: int  # of its start, on the renderer's clock


class Cut(Message):
    """Drop the sound that was sent for this sample and later."""

    sample: int
