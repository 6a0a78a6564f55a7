"""A game at one moment. Every part is immutable, so an old state is safe to go back to."""

from typing import Literal

import msgspec

from catch21_control.rules.cards import Card, total
from catch21_control.rules.money import Sum, written
from catch21_control.rules.names import same_name
from catch21_control.rules.options import Options
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruleset import Ruleset

Stage = Literal["round1", "round2", "tiebreak", "round3", "bonus", "over", "solitaire"]
Status = Literal["live", "frozen", "bust", "out"]
Result = Literal["stopped", "bust", "jackpot"]
Call = Literal["first", "second"]
TiebreakKind = Literal["call", "draw", "playoff"]
Award = Literal["21", "attack", "charlie", "time"]
Columns = tuple[tuple[Card, ...], ...]

ROUNDS = ("round1", "round2", "round3")


class Prize(msgspec.Struct, frozen=True):
    name: str
    worth: Sum


class Player(msgspec.Struct, frozen=True):
    seat: int
    name: str
    cards: tuple[Card, ...] = ()
    status: Status = "live"
    points: int = 0
    chips: int = 0
    cash: int = 0
    spoken: str = ""  # how the host says the name, if not as it is written
    legal: str = ""  # for the paperwork alone
    odd_cents: int = 0  # beyond `cash`, which is the whole figure that goes on air
    prizes: tuple[Prize, ...] = ()

    @property
    def cash_cents(self) -> int:
        return 100 * self.cash + self.odd_cents

    @property
    def total(self) -> int:
        return total(self.cards)


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    """A question as it was asked. It is blank when the host reads from cards."""

    key: str = ""
    text: str = ""
    answer: str = ""
    accepted: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    category: str = ""
    note: str = ""
    source: str = ""
    label: str = ""  # its place in a stack, as on the host's printed card: 7, or S2 for a spare

    def title(self, number: int) -> str:
        """As its printed card is headed. One from no stack goes by its `number` in the game."""
        spare = self.label.startswith("S")
        return f"Spare {self.label[1:]}" if spare else f"Question {self.label or number}"


class TossUp(msgspec.Struct, frozen=True):
    question: Question
    status: Literal["open", "answered", "dead"] = "open"
    armed: bool = False
    floor: int | None = None
    missed: tuple[int, ...] = ()
    wrong_answers: int = 0


class Tiebreak(msgspec.Struct, frozen=True):
    kind: TiebreakKind
    seats: tuple[int, ...]
    cards: tuple[tuple[int, Card], ...] = ()
    level: tuple[tuple[int, Card], ...] = ()  # the last draw, shown until the next begins
    caller: int | None = None
    call: Call | None = None


class Board(msgspec.Struct, frozen=True):
    """The bonus round's three columns, or the what-if copy of them."""

    chips: int
    columns: Columns = ((), (), ())
    must_play: bool = False
    just_placed: bool = False
    result: Result | None = None
    dead_card: Card | None = None

    @property
    def totals(self) -> list[int]:
        return [total(column) for column in self.columns]


class Tableau(msgspec.Struct, frozen=True):
    """Solitaire's four columns and what they have scored."""

    columns: Columns = ((), (), (), ())
    awards: tuple[tuple[Award, int], ...] = ()
    last_discard: Card | None = None
    left_us: int | None = None  # on the clock when the game ended

    @property
    def score(self) -> int:
        return sum(points for _, points in self.awards)


class Game(msgspec.Struct, frozen=True):
    ruleset: Ruleset
    options: Options
    players: tuple[Player, ...]
    stage: Stage
    done: bool = False
    abandoned: bool = False
    deck: int = 1  # counts the decks of this stage
    seen: frozenset[Card] = frozenset()
    unaired: frozenset[Card] = frozenset()  # seen, but burnt before anyone saw its face
    offered: Card | None = None
    asked: int = 0
    toss_up: TossUp | None = None
    spare_due: bool = False
    control: int | None = None
    may_freeze: int | None = None  # the seat whose moment for it has not passed
    alone: int | None = None
    winner: int | None = None
    round_winners: tuple[int, ...] = ()
    eliminated: int | None = None
    first_21: int | None = None
    champion: int | None = None
    tiebreak: Tiebreak | None = None
    board: Board | None = None
    what_if: Board | None = None
    tableau: Tableau | None = None
    first_21_stage: Stage | None = None

    @property
    def finished(self) -> bool:
        return self.stage == "over" or (self.stage == "solitaire" and self.done)

    @property
    def open_question(self) -> TossUp | None:
        return self.toss_up if self.toss_up and self.toss_up.status == "open" else None

    @property
    def stage_title(self) -> str:
        if self.stage == "round3":
            return self.ruleset.round3_title
        if self.tiebreak and self.tiebreak.kind == "playoff":
            return "High Card Playoff"
        return _STAGE_TITLES[self.stage]

    def player(self, seat: int) -> Player:
        if not 1 <= seat <= len(self.players):
            raise Refusal(f"There is no seat {seat}.")
        return self.players[seat - 1]

    def name(self, seat: int) -> str:
        """With the seat, where two contestants share it."""
        name = self.player(seat).name
        shared = any(each.seat != seat and same_name(each.name, name) for each in self.players)
        return f"{name} (seat {seat})" if shared else name

    def cash_of(self, seat: int, plus: int = 0) -> str:
        """To the cent, and with `plus` whole units more."""
        return written(self.player(seat).cash_cents + 100 * plus, self.options.currency)

    def money(self, whole: int) -> str:
        return written(100 * whole, self.options.currency)

    def having(self, *statuses: Status) -> list[Player]:
        return [player for player in self.players if player.status in statuses]


_STAGE_TITLES = {
    "round1": "Round 1",
    "round2": "Round 2",
    "tiebreak": "Tiebreak",
    "bonus": "Bonus Round",
    "over": "Final Winnings",
    "solitaire": "Solitaire",
}
