"""What the engine and its MIDI process say to each other: one JSON object a line."""

import msgspec


class Ports(msgspec.Struct, tag=True):
    """Sent on each change, and each second as a sign of life."""

    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    busy: tuple[str, ...] = ()  # inputs that could not be opened


class Bytes(msgspec.Struct, tag=True):
    """One MIDI message, heard or to be sent."""

    port: str
    message: bytes
    at_ns: int = 0


class Failed(msgspec.Struct, tag=True):
    why: str


Report = Ports | Bytes | Failed
_DECODER: msgspec.json.Decoder[Report] = msgspec.json.Decoder(Report)


def to_line(report: Report) -> bytes:
    return msgspec.json.encode(report) + b"\n"


def from_line(line: bytes) -> Report:
    return _DECODER.decode(line)
