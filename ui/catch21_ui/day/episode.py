"""One episode of the running order, and the command that starts it."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from catch21_control.engine.editions import editions
from catch21_control.protocol.booth import BoothView
from catch21_control.rules.commands import Command
from catch21_control.rules.money import DOLLARS, currency_named, read_currency, read_sum
from catch21_control.rules.options import Mode
from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.serving.supply import StackSummary

SEATS = (1, 2, 3)
FIRST_EDITION = "season1"
BLANK = "blank"
"""In place of a stack: the host reads from cards."""

MOST_STAND_BYS = 3
ABOUT_LIMIT = 120

BySeat = tuple[str, str, str]


class Contestant(msgspec.Struct, frozen=True):
    """Part of a stored format, like `Episode`."""

    name: str = ""  # on air
    spoken: str = ""
    legal: str = ""
    town: str = ""
    about: str = ""
    photo: str = ""


_BY_SEAT = ("names", "spoken", "legal", "towns", "about", "photos")  # in `Contestant`'s order


class Episode(msgspec.Struct, frozen=True):
    """As it was typed, finished or not. This is a stored format: add fields, never drop one."""

    number: str = "1"
    edition: str = FIRST_EDITION  # a built-in name, or the path of a ruleset file
    mode: Mode = "casual"
    names: tuple[str, str, str] = ("", "", "")
    spoken: tuple[str, str, str] = ("", "", "")
    simulated: tuple[int, ...] = ()  # seats that a stand-in plays in a rehearsal, even if named
    stack: str = ""
    prize: str = ""
    prize_value: str = ""
    charity: str = ""
    house: dict[str, str] = msgspec.field(default_factory=dict)  # other settings of `game`
    legal: BySeat = ("", "", "")
    towns: BySeat = ("", "", "")
    about: BySeat = ("", "", "")
    photos: BySeat = ("", "", "")
    standbys: tuple[Contestant, ...] = ()
    tape_time: str = ""
    air_date: str = ""
    notes: str = ""
    currency: str = ""
    consolation: str = ""
    consolation_value: str = ""
    consolation_cash: str = ""
    sponsor: str = ""
    prize_picture: str = ""
    credits: str = ""
    acts: str = ""  # their planned lengths

    @classmethod
    def of(cls, view: BoothView) -> "Episode":
        """As much of a game's set-up as the booth view tells."""
        first, second, third = (player["name"] for player in view["players"])
        edition = view["edition"]["name"] if view["edition"] else ""
        return cls(
            view["episode"],
            edition if edition in editions() else FIRST_EDITION,
            view["mode"] or "casual",
            (first, second, third),
            charity=view["charity"],
            currency="" if view["currency"] == DOLLARS else view["currency"],
        )

    @property
    def title(self) -> str:
        return f"Episode {self.number}" if self.number else "Unnumbered episode"

    @property
    def edition_title(self) -> str:
        built_in = editions().get(self.edition)
        return built_in.title if built_in else Path(self.edition).name

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, name in zip(SEATS, self.names, strict=True) if not name]

    @property
    def stand_ins(self) -> list[int]:
        return sorted({*self.empty_seats, *self.simulated})

    def contestant(self, place: int) -> Contestant:
        """Whoever is in that seat; the stand-bys' places are −1, −2 and −3."""
        if place > 0:
            return Contestant(*(getattr(self, field)[place - 1] for field in _BY_SEAT))
        return self.standbys[-place - 1] if -place <= len(self.standbys) else Contestant()

    def with_contestant(self, place: int, person: Contestant) -> "Episode":
        places = SEATS if place > 0 else range(-1, -max(-place, len(self.standbys)) - 1, -1)
        people = [person if each == place else self.contestant(each) for each in places]
        if place > 0:
            columns = zip(*map(astuple, people), strict=True)
            return replace(self, **dict(zip(_BY_SEAT, columns, strict=True)))
        while people and people[-1] == Contestant():
            people.pop()
        return replace(self, standbys=tuple(people))

    def swapped(self, one: int, other: int) -> "Episode":
        """Two people change places, each with all that is known of them."""
        moved = self.with_contestant(one, self.contestant(other))
        return moved.with_contestant(other, self.contestant(one))

    def cast_list(self) -> tuple[str, ...]:
        """The names that a game of it begins with."""
        return tuple(name or f"Stand-in {seat}" for seat, name in enumerate(self.names, 1))

    def questions(self, mode: Mode, stacks: Iterable[StackSummary] = ()) -> str:
        """Its stack, unless that holds show questions and this is only a rehearsal."""
        harmless = {BLANK, *(stack.name.casefold() for stack in stacks if stack.rehearsal)}
        return self.stack if mode != "rehearsal" or self.stack.casefold() in harmless else ""

    def command(self, mode: Mode, stacks: Iterable[StackSummary] = ()) -> str:
        """The line that starts it in `mode`, its own or a rehearsal. Raises `Refusal`."""
        if mode != "rehearsal" and (empty := [str(seat) for seat in self.empty_seats]):
            wanted = "a name for seat" if len(empty) == 1 else "names for seats"
            raise Refusal(f"Type {wanted} {listed(empty, 'and')}.")
        currency = read_currency(self.currency or DOLLARS)
        settings = {
            **self.house,
            "mode": mode,
            "episode": self.number,
            "questions": self.questions(mode, stacks),
            "prize": self.prize,
            "prize_value": dollars(self.prize_value, currency),
            "charity": self.charity,
            "currency": "" if currency == DOLLARS else currency,
            "consolation": self.consolation,
            "consolation_value": dollars(self.consolation_value, currency),
            "consolation_cash": dollars(self.consolation_cash, currency),
            "air_date": self.air_date,
            "sponsor": self.sponsor,
            "prize_picture": self.prize_picture,
            "credits": self.credits,
            "acts": self.acts,
        }
        people = {"say": self.spoken, "legal": self.legal, "town": self.towns}
        for name, values in (people | {"about": self.about, "photo": self.photos}).items():
            settings |= {f"{name}{seat}": value for seat, value in enumerate(values, 1)}
        given = [f"{name}={value}" for name, value in settings.items() if value]
        return str(Command("game", (self.edition, *self.cast_list(), *given)))

    def following(self, taken: set[str]) -> "Episode":
        """A new episode with the next free number, and what usually stays the same all day."""
        number = _next_number(self.number)
        while number in taken:
            number = _next_number(number)
        same = ("currency", "consolation", "consolation_value", "consolation_cash", "credits")
        kept = {field: getattr(self, field) for field in same}
        return Episode(number, self.edition, self.mode, house=dict(self.house), **kept)


def dollars(text: str, currency: str = DOLLARS) -> str:
    """A sum such as `$1,200.50` as `game` takes it. Raises `Refusal`."""
    if not text.strip() or currency_named(text):
        return ""
    return read_sum(text, currency).typed(currency)


def _next_number(number: str) -> str:
    found = re.fullmatch(r"(.*?)([0-9]+)(\D*)", number)
    if not found:
        return f"{number} 2" if number else "1"
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}{found[3]}"
