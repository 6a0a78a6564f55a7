"""What the engine and its controllers' process say to each other: one JSON object a line."""

import msgspec


class Plugged(msgspec.Struct, tag=True):
    """Sent at each scan, and so a sign of life too."""

    names: tuple[str, ...] = ()
    shut: tuple[str, ...] = ()  # those that could not be opened


class Buttons(msgspec.Struct, tag=True):
    """What one report changed."""

    device: str
    at_ns: int
    pressed: tuple[int, ...] = ()
    released: tuple[int, ...] = ()
    held: tuple[int, ...] = ()  # found down as it was plugged in, which is no press


class Lamps(msgspec.Struct, tag=True):
    device: str
    handsets: tuple[int, ...]


Line = Plugged | Buttons | Lamps
_DECODER: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)


def to_line(message: Line) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def from_line(line: bytes) -> Line:
    return _DECODER.decode(line)
