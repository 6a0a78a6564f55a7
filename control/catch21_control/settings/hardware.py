"""The tables for buzzers, card shoe and cues."""

import ipaddress
import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from catch21_control.onair import CueKind
from catch21_control.rules.cards import parse_card
from catch21_control.rules.command_table import AT_A_KEYBOARD, DeviceSignal
from catch21_control.rules.commands import parse
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.table import Port, Table

Role = Literal["seat1", "seat2", "seat3", "spare", "buzzers", "shoe", "booth"]
MidiControl = Literal["note", "control_change", "program_change"]
Trigger = CueKind | Literal["lamp on", "lamp off", "armed", "disarmed"]
Seat = Annotated[int, Meta(ge=1, le=3)]
Channel = Annotated[int, Meta(ge=1, le=16)]
SevenBits = Annotated[int, Meta(ge=0, le=127)]
Int32 = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
Float32 = Annotated[float, Meta(ge=-3e38, le=3e38)]

SPARE_PRESS = "buzz spare"
TAG_READ = "tag"
PORT_LIMIT = 400
_OSC_ADDRESS = re.compile(r"(/[^\x00-\x1f/*?\[\]{}]+)+/?")


class Sender(Table):
    """Who may send OSC, and what. List an address twice to give it two roles."""

    address: str
    role: Role
    port: Port | None = None  # that it sends from, where programs share a machine
    name: str = ""

    def __post_init__(self) -> None:
        self.address = _ip("address", self.address)


class OscBinding(Table):
    """A command for a device whose addresses cannot be changed."""

    address: str
    command: str
    sender: str | None = None  # may give this one command without a role
    argument: int | str | None = None  # where the first argument says which button it is

    def __post_init__(self) -> None:
        _check_address(self.address)
        self.command = bindable(self.command)
        self.sender = self.sender and _ip("sender", self.sender)


class OscSettings(Table):
    listen: str = "127.0.0.1"
    port: Port = 9021
    senders: tuple[Sender, ...] = ()
    bindings: tuple[OscBinding, ...] = ()


class MidiBinding(Table):
    type: MidiControl
    channel: Channel
    number: SevenBits
    command: str
    device: str | None = None  # any, if left out

    def __post_init__(self) -> None:
        self.command = _pressable(self.command, "a MIDI control")


class MidiSettings(Table):
    enabled: bool = True
    system: Literal["auto", "alsa", "jack"] = "auto"  # only Linux has a choice
    inputs: tuple[str, ...] = ()  # the devices to listen to; all, if empty
    defaults: bool = True
    timecode: bool = True
    bindings: tuple[MidiBinding, ...] = ()


class KeyboardBinding(Table):
    key: Annotated[str, Meta(min_length=1, max_length=32)]
    command: str

    def __post_init__(self) -> None:
        self.command = _pressable(self.command, "a key")


class KeyboardSettings(Table):
    bindings: tuple[KeyboardBinding, ...] = ()


class ControllerBinding(Table):
    device: str
    button: Annotated[int, Meta(ge=1, le=256)]
    command: str

    def __post_init__(self) -> None:
        self.command = _pressable(self.command, "a button")


class ControllerSettings(Table):
    enabled: bool = True
    defaults: bool = True
    bindings: tuple[ControllerBinding, ...] = ()


class BuzzerSettings(Table):
    heartbeat_s: Annotated[float, Meta(ge=0.1, le=3600)] = 3.0
    stuck_s: Annotated[float, Meta(ge=0.1, le=3600)] = 5.0
    box: Annotated[str, Meta(max_length=PORT_LIMIT)] = ""  # its serial port, or "auto"


class ShoeSettings(Table):
    double_read_ms: Annotated[int, Meta(ge=0, le=60_000)] = 1500
    tags: dict[str, str] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        cards = {}
        for tag, card in self.tags.items():
            try:
                cards[plain_tag(tag)] = parse_card(card)
            except Refusal as refusal:
                raise ValueError(f"in `tags.{tag}`, {refusal}") from None
        self.tags = cards


class OscCue(Table):
    on: Trigger
    host: str
    port: Annotated[int, Meta(ge=1, le=65535)]
    address: str
    args: tuple[bool | Int32 | Float32 | str, ...] = ()
    seat: Seat | None = None
    what_if: bool = False  # for the what-if board, and never for the real one

    def __post_init__(self) -> None:
        self.host = _ip("host", self.host)
        _check_address(re.sub(r"\{(seat|column|card|value)\}", "1", self.address))


class MidiCue(Table):
    on: Trigger
    device: str
    type: MidiControl | Literal["note_on", "note_off"]
    number: SevenBits
    channel: Channel = 1
    value: SevenBits = 127
    seat: Seat | None = None
    what_if: bool = False


class CueSettings(Table):
    osc: tuple[OscCue, ...] = ()
    midi: tuple[MidiCue, ...] = ()


def bindable(command: str) -> str:
    """The command in its usual spelling. Raises `ValueError` if no button could give it."""
    if (plain := " ".join(command.lower().split())) in (SPARE_PRESS, TAG_READ):
        return plain
    try:
        parsed = parse(command)
        if isinstance(parsed.type, DeviceSignal) or parsed.type.spec.senders == AT_A_KEYBOARD:
            raise Refusal(f"No button can give “{parsed.word}”.")
    except Refusal as refusal:
        raise ValueError(f"its `command` is not understood: {refusal}") from None
    return str(parsed)


def _pressable(command: str, control: str) -> str:
    if (command := bindable(command)) == TAG_READ:
        raise ValueError(f"{control} carries no tag: teach the deck instead")
    return command


def plain_tag(tag: str) -> str:
    """A tag in upper case with no separators, since card readers differ in both."""
    return re.sub(r"[\s:-]", "", tag).upper()


def _ip(key: str, text: str) -> str:
    """Host names are refused, because a DNS lookup could block the engine."""
    try:
        return str(ipaddress.ip_address("127.0.0.1" if text == "localhost" else text))
    except ValueError:
        raise ValueError(f"its `{key}` must be an IP address, not “{text[:40]}”") from None


def _check_address(address: str) -> None:
    if not _OSC_ADDRESS.fullmatch(address):
        raise ValueError(f"its `address` must be like /cue/1/start, not “{address[:40]}”")
