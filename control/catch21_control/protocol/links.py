"""What the booth is told of the links, under `parts["links"]`. It never holds a secret."""

from typing import Literal, TypedDict, get_args

LinkRole = Literal[
    "seat1", "seat2", "seat3", "host", "judge", "remote",
    "programme", "overlay", "podium1", "podium2", "podium3",
]  # fmt: skip
LINK_ROLES: tuple[LinkRole, ...] = get_args(LinkRole)
SEAT_ROLES: dict[int, LinkRole] = {1: "seat1", 2: "seat2", 3: "seat3"}


class NetworkView(TypedDict):
    name: str  # of the interface, as `devices` takes it
    address: str
    kind: Literal["Wi-Fi", "wired", "virtual"]  # a guess, from its name


class LinkView(TypedDict):
    role: LinkRole
    connected: int  # pages that are open now
    waiting: str | None  # a second phone, until `phone SEAT allow` or `refuse`


class LinksView(TypedDict):
    networks: list[NetworkView]  # the likeliest first
    network: str | None  # the one that devices are let in from
    address: str  # in the links
    edition: str  # changes whenever a link does
    links: list[LinkView]
    help: list[str]  # while no phone is connected: what to try, the likeliest first


SeatState = Literal[
    "waiting", "hold", "armed", "first", "late", "locked", "control", "frozen", "bust", "out", "won"
]


class SeatView(TypedDict):
    """What a phone shows. All of it follows from the public view."""

    seat: int
    name: str  # empty between games
    title: str
    state: SeatState
    rival: str  # who has the floor, if another seat has
    cards: list[str]
    total: int
    points: int | None  # none in an edition without them
    chips: int
