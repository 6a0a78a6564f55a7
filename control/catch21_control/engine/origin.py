"""Where a command came from, and what its sender hears back."""

from dataclasses import dataclass, field
from typing import Literal

from catch21_control.rules.command_table import SenderKind
from catch21_control.taping.entries import DeviceTime


@dataclass(frozen=True)
class Stamp:
    """When a press arrived, or was made if it is `timed`, and what the arbiter made of it."""

    at_ns: int  # on the machine's monotonic clock
    clock: str  # what stamped it: "kernel", "driver", "program"
    resolution_ns: int
    bounce: bool = False
    tie: tuple[int, ...] = ()  # the tied seats, in the order that the draw gave
    in_turn: bool = False  # it counts even if it is from before the buzzers were shown as armed
    timed: DeviceTime | None = None  # its arrival, too, is on the monotonic clock


@dataclass(frozen=True)
class Origin:
    source: str  # the person or device, as the log names it
    sender: str = ""  # what the limit on refusals counts by, if not `source`
    script: bool = False  # may `wait`, has # comments, and all its refusals are logged
    console: bool = False
    paper: bool = False  # a game entered after the fact: it fires no cues
    shoe: bool = False
    simulated: bool = False
    stamp: Stamp | None = None
    revision: int | None = None  # of the screen that the command was made from
    role: SenderKind = "booth"
    port: int | None = None  # where that tells this sender from others at its address
    idempotency_key: str | None = None
    before_the_floor: bool = False  # sent while a first press waited for the timed seats

    @property
    def sender_id(self) -> str:
        """An OSC sender is its address, since a tool such as `oscsend` has a new port each time."""
        return f"{self.sender or self.source} {self.port or ''}"

    @property
    def sender_kind(self) -> SenderKind:
        return "script" if self.script else self.role


SCRIPT = Origin("script", script=True)
ENGINE = Origin("engine")


@dataclass(frozen=True)
class Outcome:
    status: Literal["accepted", "refused", "not saved", "key reused"]
    error: str | None = None
    entry: int | None = field(default=None, compare=False)  # that records it, if it was accepted
    revision: int | None = field(default=None, compare=False)  # of the game, as it left it

    @property
    def ok(self) -> bool:
        return self.status == "accepted"
