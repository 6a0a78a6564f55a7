"""One episode of the running order, and the command that starts it."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec

from catch21_control.engine.editions import editions
from catch21_control.protocol.booth import BoothView
from catch21_control.rules.commands import Command
from catch21_control.rules.options import Mode
from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.serving.supply import StackSummary

SEATS = (1, 2, 3)
FIRST_EDITION = "season1"
BLANK = "blank"
"""In place of a stack: the host reads from cards."""

# Thousands come first, so that `1.000` is a thousand: no price has three decimal places.
_DOLLARS = re.compile(
    r"(\d{1,3}(?P<mark>[,.'’ ])\d{3}(?:(?P=mark)\d{3})*|\d+)(?:[.,](?:0+|-))?", re.ASCII
)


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
        settings = {
            **self.house,
            "mode": mode,
            "episode": self.number,
            "questions": self.questions(mode, stacks),
            "prize": self.prize,
            "prize_value": dollars(self.prize_value),
            "charity": self.charity,
            **{f"say{seat}": said for seat, said in enumerate(self.spoken, 1)},
        }
        given = [f"{name}={value}" for name, value in settings.items() if value]
        return str(Command("game", (self.edition, *self.cast_list(), *given)))

    def following(self, taken: set[str]) -> "Episode":
        """A new episode in the same edition, mode and house settings, with the next free number."""
        number = _next_number(self.number)
        while number in taken:
            number = _next_number(number)
        return Episode(number, self.edition, self.mode, house=dict(self.house))


def dollars(text: str) -> str:
    """The digits of a sum such as `$1,200` or `1.200,00`. Raises `Refusal`."""
    bare = " ".join(re.sub(r"(?i)usd|us\$|\$|dollars?", "", text).split())
    if not bare:
        return ""
    found = _DOLLARS.fullmatch(bare)
    if not found:
        raise Refusal(f"The prize value “{text[:40]}” is not a whole number of dollars.")
    return re.sub(r"\D", "", found[1])


def _next_number(number: str) -> str:
    found = re.fullmatch(r"(.*?)([0-9]+)(\D*)", number)
    if not found:
        return f"{number} 2" if number else "1"
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}{found[3]}"
