"""What the booth is told of the hardware, under `parts["hardware"]`. It names no card of a game."""

from typing import Any, Literal, NotRequired, TypedDict

State = Literal["ok", "unmonitored", "warning", "alarm"]


class HardwareLamp(TypedDict):
    state: State
    text: str


class LinkQuality(TypedDict):
    """Of a timed device's link, over its latest pings."""

    round_trip_ms: float | None  # the median
    resolution_ms: float | None  # what they prove of its clock; none until it is synchronised
    late_percent: int  # not answered within the longest wait


class BuzzerView(TypedDict):
    seat: int | None  # none for the spare
    lamp: HardwareLamp
    kinds: list[str]  # "OSC/UDP", "OSC/TCP", "MIDI" or "phone": of its last press; none before one
    device: str
    presses: int  # seen since the engine started, whatever became of them
    last_s: float | None  # since the last one
    link: NotRequired[LinkQuality | None]  # none for an untimed device
    simulated: bool  # its last press was


class DeviceView(TypedDict):
    name: str
    kind: str
    connected: bool
    signal: str  # its last, in words
    last_s: float | None


class BindingView(TypedDict):
    command: str
    control: str


class Learning(TypedDict):
    what: str  # a command, or "deck"
    prompt: str


class OscView(TypedDict):
    listen: str
    port: int
    clock: str
    connections: int
    malformed: int
    wildcards: int
    unknown: int  # addresses that mean nothing here
    forbidden: int
    shed: int  # from a flooding sender, left unread
    dropped: int  # by the kernel, from anybody
    last_fault: str


class UnlistedSender(TypedDict):
    """An OSC sender that has been refused for want of a role, or that a show would refuse."""

    address: str
    role: str  # to offer, as `allow ADDRESS ROLE`; empty if its packet was not read
    station: str  # "1", "2", "3", "spare" or "shoe"; empty for anything else
    why: str
    refused: bool  # already, and not only once a show starts
    signals: int  # it rises with each one


class ListedSender(TypedDict):
    address: str
    role: str
    port: int | None
    name: str


class SerialPortView(TypedDict):
    port: str
    description: str


class BoxView(TypedDict):
    lamp: HardwareLamp
    chosen: str  # a serial port, or "auto"; empty for none
    likely: list[SerialPortView]  # plugged in, and perhaps an Arduino's


class HardwareView(TypedDict):
    buzzers: HardwareLamp
    shoe: HardwareLamp
    midi: HardwareLamp
    seats: list[BuzzerView]
    spare: BuzzerView
    spare_seat: int | None
    shoe_reads: int  # since the engine started
    shoe_last_s: float | None
    shoe_last_card: str | None  # only one that was read between games
    shoe_tags: int
    shoe_simulated: bool  # its last read was
    unlisted: list[UnlistedSender]  # the newest last
    doubled: int  # commands and shoe reads that came twice, and acted once
    osc: OscView
    devices: list[DeviceView]
    bindings: list[BindingView]
    learning: Learning | None
    learnt: str  # how the last learning ended
    cues: list[str]  # the triggers that have something to send
    cues_sent: int
    cue_fault: str
    box: BoxView
    controllers: HardwareLamp
    keys: list[str]  # that have been learnt: a window sends them with `keys`
    senders: list[ListedSender]
    cue_routes: list[dict[str, Any]]  # each as in the settings file, less its defaults
