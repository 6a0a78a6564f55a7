"""What one entry of the log holds, and how it is chained to the one before.

This is a stored format: add fields with defaults, but never rename or drop one.
"""

import hashlib
from typing import Literal, NamedTuple, cast

import msgspec

from catch21_control.rules.cards import Card
from catch21_control.rules.command_table import CommandType
from catch21_control.rules.commands import type_of
from catch21_control.rules.events import Event
from catch21_control.rules.state import Game, Result, Stage
from catch21_control.taping.kinds import Details, EntryKind

GENESIS = "0" * 64
PressOutcome = Literal["won", "late", "early", "locked out", "bounce", "held"]
PressFlag = Literal["tie", "unresolved", "earlier stamp", "clamped"]
PHONE = "phone"
"""The clock of a phone's timed press, and the first word of any phone's name as a device."""


class _Part(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Play(_Part, frozen=True):
    """One command as the rules saw it (`draw` and `reveal` become `card`), and its events."""

    command: str
    events: tuple[Event, ...]
    entry: int = 0  # where it was first logged, when an entry restates it


class Standing(_Part, frozen=True):
    """The result so far, recorded beside the events so that a replay has something to match."""

    stage: Stage
    done: bool
    names: tuple[str, ...]
    points: tuple[int, ...]
    chips: tuple[int, ...]
    cash: tuple[int, ...]
    eliminated: int | None = None
    champion: int | None = None
    bonus: Result | None = None
    score: int | None = None
    abandoned: bool = False
    odd_cents: tuple[int, ...] = ()  # beyond each seat's `cash`, if any seat has some

    @classmethod
    def of(cls, game: Game) -> "Standing":
        odd_cents = tuple(player.odd_cents for player in game.players)
        return cls(
            game.stage,
            game.done,
            tuple(player.name for player in game.players),
            tuple(player.points for player in game.players),
            tuple(player.chips for player in game.players),
            tuple(player.cash for player in game.players),
            game.eliminated,
            game.champion,
            game.board.result if game.board else None,
            game.tableau.score if game.tableau else None,
            game.abandoned,
            odd_cents if any(odd_cents) else (),
        )


class DeviceTime(_Part, frozen=True):
    """What a timed device said of its press, and when that arrived."""

    clock_id: str  # presses with the same one are compared by `device_us`
    device_us: int
    grain_ns: int  # how coarsely the device reads its clock
    arrived_ns: int
    clamped_by_ns: int = 0  # how far the claimed time was moved, as it could not be believed


class Press(_Part, frozen=True):
    seat: int
    outcome: PressOutcome
    at_ns: int  # on the show clock
    device: str
    clock: str  # what stamped it
    resolution_ns: int | None = None  # none where presses are simply taken in order
    question: int | None = None  # the entry that asked the question then open
    margin_ns: int | None = None  # behind the press that held the floor
    penalty_ms: int = 0
    tie: tuple[int, ...] = ()  # the tied seats, in the order that the draw gave
    flag: PressFlag | None = None
    timed: DeviceTime | None = None  # then `at_ns` is when it was made, not when it arrived


class Shuffle(_Part, frozen=True):
    """One deck of the built-in shoe. Its salt and order are logged once its stage has ended."""

    deck: str
    commitment: str
    salt: str = ""
    order: tuple[Card, ...] = ()


class Data(_Part, frozen=True):
    """An entry that changes the game keeps the first `keep` plays of it, then adds `plays`."""

    keep: int | None = None
    plays: tuple[Play, ...] = ()
    standing: Standing | None = None
    press: Press | None = None
    card: Card | None = None  # held, peeked at, or burnt at the end of a stage
    shuffle: Shuffle | None = None
    drawn_from: str | None = None  # the commitment of the built-in deck that gave this card
    text: str = ""  # a reason, a remark, or why a command was refused
    details: Details = {}


class Draft(msgspec.Struct, frozen=True):
    """An entry that is not yet committed."""

    kind: EntryKind
    data: Data = msgspec.field(default_factory=Data)
    question: str | None = None  # the key of a question that this entry spends
    secret: Shuffle | None = None  # stored beside the log, outside the chain
    game: int | None = None  # an earlier one, for an entry of one of the `LATE_KINDS`


class Entry(msgspec.Struct, frozen=True):
    id: int
    game: int | None
    at: str  # UTC, by the machine's clock, which may be stepped
    clock_us: int  # the show clock, which never goes back
    timecode: str
    kind: EntryKind
    command: str
    source: str
    crew: dict[str, str]
    question: str | None
    data: Data
    hash: str

    @property
    def carried_out(self) -> CommandType | None:
        """The command that it records, unless that was refused."""
        return None if self.kind in ("refusal", "press") else type_of(self.command)


class Row(NamedTuple):
    """An entry exactly as it is stored. Hashes cover these values, which nothing rewrites."""

    id: int
    game: int | None
    at: str
    clock_us: int
    timecode: str
    kind: str
    command: str
    source: str
    crew: str
    question: str | None
    data: str
    hash: str

    def digest(self, previous_hash: str) -> str:
        """SHA-256 of the previous hash, then each other column as `length:text`, or `-`."""
        columns = ("-" if value is None else f"{len(str(value))}:{value}" for value in self[:-1])
        return hashlib.sha256((previous_hash + "".join(columns)).encode()).hexdigest()

    def entry(self) -> Entry:
        """Raises `msgspec.DecodeError` for a damaged row."""
        try:
            crew, data = _CREW.decode(self.crew), _DATA.decode(self.data)
        except RecursionError:
            raise msgspec.DecodeError("it is nested too deeply") from None
        return Entry(
            *self[:5], cast(EntryKind, self.kind), *self[6:8], crew, self.question, data, self.hash
        )


_CREW = msgspec.json.Decoder(dict[str, str])
_DATA = msgspec.json.Decoder(Data)


def seal_of(entry_hash: str) -> str:
    """The first 80 bits of an entry's hash, short enough to write on a result sheet."""
    return "-".join(entry_hash[start : start + 4] for start in range(0, 20, 4)).upper()


def commitment_to(salt: str, order: tuple[Card, ...]) -> str:
    return hashlib.sha256(f"{salt} {' '.join(order)}".encode()).hexdigest()
