"""Where a command came from, and what its sender hears back."""

from dataclasses import dataclass
from typing import Literal

from catch21_control.rules.command_table import SenderKind


@dataclass(frozen=True)
class Stamp:
    """When a press arrived, and what the arbiter made of it."""

    at_ns: int  # on the machine's monotonic clock
    clock: str  # what stamped it: "kernel", "driver", "program"
    resolution_ns: int
    bounce: bool = False
    tie: tuple[int, ...] = ()  # the tied seats, in the order that the draw gave
    in_turn: bool = False  # it arrived after the last command did, if before that was committed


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

    @property
    def sender_kind(self) -> SenderKind:
        return "script" if self.script else self.role


SCRIPT = Origin("script", script=True)


@dataclass(frozen=True)
class Outcome:
    status: Literal["accepted", "refused", "not saved"]
    error: str | None = None

    @property
    def ok(self) -> bool:
        return self.status == "accepted"
