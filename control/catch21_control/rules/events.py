"""What can happen in a game. Events record outcomes, so applying them needs no rules.

They are stored in the log under their class names: add to them, but never rename one or a field.
"""

from typing import Literal

import msgspec

from catch21_control.rules.cards import Card
from catch21_control.rules.money import Sum
from catch21_control.rules.options import Options
from catch21_control.rules.ruleset import Ruleset
from catch21_control.rules.state import Award, Call, Question, Result, Stage, TiebreakKind

Why = Literal["answer", "round", "first 21", "champion", "bonus", "adjust", "consolation"]


class _Event(msgspec.Struct, frozen=True, tag=True, tag_field="event"):
    pass


class GameStarted(_Event, frozen=True):
    ruleset: Ruleset
    options: Options
    names: tuple[str, ...]
    stage: Stage


class StageStarted(_Event, frozen=True):
    stage: Stage


class StageDecided(_Event, frozen=True):
    pass


class Abandoned(_Event, frozen=True):
    pass


class Renamed(_Event, frozen=True):
    seat: int
    name: str


class SpokenNameSet(_Event, frozen=True):
    seat: int
    spoken: str


class LegalNameSet(_Event, frozen=True):
    seat: int
    legal: str


class DeckChanged(_Event, frozen=True):
    number: int


class CardTurned(_Event, frozen=True):
    card: Card


class CardOffered(_Event, frozen=True):
    card: Card


class CardBurnt(_Event, frozen=True):
    card: Card
    aired: bool


class CardTaken(_Event, frozen=True):
    seat: int
    card: Card
    by: int | None = None  # who kept or passed it


class QuestionAsked(_Event, frozen=True):
    question: Question


class Armed(_Event, frozen=True):
    pass


class FloorGiven(_Event, frozen=True):
    seat: int


class Answered(_Event, frozen=True):
    seat: int


class Missed(_Event, frozen=True):
    seat: int
    timeout: bool


class QuestionDied(_Event, frozen=True):
    pass


class QuestionVoided(_Event, frozen=True):
    pass


class Scored(_Event, frozen=True):
    seat: int
    points: int
    why: Why


class ChipsGiven(_Event, frozen=True):
    seat: int
    chips: int
    why: Why


class Paid(_Event, frozen=True):
    seat: int
    cash: int  # the change in the seat's whole figure
    why: Why
    cents: int | None = None  # the exact sum, where it is not a whole number

    @property
    def in_cents(self) -> int:
        return 100 * self.cash if self.cents is None else self.cents


class PrizeWon(_Event, frozen=True):
    seat: int
    prize: str
    value: int  # rounded down
    cents: int | None = None  # the exact value, where it is not a whole number
    currency: str = ""  # where it is not the game's
    why: Why = "first 21"

    def worth(self, usual: str) -> Sum:
        return Sum(100 * self.value if self.cents is None else self.cents, self.currency or usual)


class PrizeWithdrawn(_Event, frozen=True):
    seat: int
    prize: str
    cents: int
    currency: str


class Froze(_Event, frozen=True):
    seat: int


class Busted(_Event, frozen=True):
    seat: int


class Made21(_Event, frozen=True):
    seat: int
    first: bool


class DrawsAlone(_Event, frozen=True):
    seat: int


class RoundWon(_Event, frozen=True):
    seat: int


class Eliminated(_Event, frozen=True):
    seat: int | None  # none when a correction lifts an elimination


class Crowned(_Event, frozen=True):
    seat: int


class TiebreakStarted(_Event, frozen=True):
    kind: TiebreakKind
    seats: tuple[int, ...]


class Called(_Event, frozen=True):
    seat: int
    call: Call


class HighCardTaken(_Event, frozen=True):
    seat: int
    card: Card


class Levelled(_Event, frozen=True):
    seats: tuple[int, ...]  # who draws again


class WhatIfStarted(_Event, frozen=True):
    pass


class CardPlaced(_Event, frozen=True):
    column: int
    card: Card
    dealt: bool = False  # one of the three that start the columns


class ChipPlayed(_Event, frozen=True):
    card: Card


class BoardDecided(_Event, frozen=True):
    result: Result
    dead_card: Card | None = None


class CardStacked(_Event, frozen=True):
    column: int
    card: Card


class ColumnCleared(_Event, frozen=True):
    column: int
    awards: tuple[tuple[Award, int], ...]  # the best first


class Discarded(_Event, frozen=True):
    card: Card


class SolitaireEnded(_Event, frozen=True):
    left_us: int
    bonus: int


Event = (
    GameStarted
    | StageStarted
    | StageDecided
    | Abandoned
    | Renamed
    | SpokenNameSet
    | LegalNameSet
    | DeckChanged
    | CardTurned
    | CardOffered
    | CardBurnt
    | CardTaken
    | QuestionAsked
    | Armed
    | FloorGiven
    | Answered
    | Missed
    | QuestionDied
    | QuestionVoided
    | Scored
    | ChipsGiven
    | Paid
    | PrizeWon
    | PrizeWithdrawn
    | Froze
    | Busted
    | Made21
    | DrawsAlone
    | RoundWon
    | Eliminated
    | Crowned
    | TiebreakStarted
    | Called
    | HighCardTaken
    | Levelled
    | WhatIfStarted
    | CardPlaced
    | ChipPlayed
    | BoardDecided
    | CardStacked
    | ColumnCleared
    | Discarded
    | SolitaireEnded
)
