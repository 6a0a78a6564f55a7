"""What a game owes. The console, the reports and the season's figures all start from this list."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from catch21_control.rules import events as e
from catch21_control.rules.money import Sum
from catch21_control.taping.state import Taping

PAID_FOR: dict[e.Why, str] = {
    "first 21": "The first 21",
    "champion": "Winning the game",
    "bonus": "The bonus round",
    "consolation": "Consolation",
    "adjust": "Correction",
}


class PayoutLine(NamedTuple):
    entry: int
    seat: int
    why: e.Why
    amount: Sum  # below zero, where a correction takes something back
    whole: int  # the figure of the first release, which had no cents
    prize: str = ""  # if it is in kind
    withdrawn: bool = False


@dataclass
class Owed:
    """Cents by currency."""

    cash: Counter[str] = field(default_factory=Counter)
    prizes: Counter[str] = field(default_factory=Counter)

    def add(self, lines: Iterable[PayoutLine]) -> "Owed":
        for line in lines:
            (self.prizes if line.prize else self.cash)[line.amount.currency] += line.amount.cents
        return self


def payouts_of(taping: Taping) -> list[PayoutLine]:
    """Those that stand, in order. Abandoning a game takes none back: only a correction does."""
    usual, lines = taping.game.options.currency, []
    for play in taping.line:
        for event in play.events:
            match event:
                case e.Paid(seat=seat, why=why, cash=whole):
                    paid = Sum(event.in_cents, usual)
                    lines.append(PayoutLine(play.entry, seat, why, paid, whole))
                case e.PrizeWon(seat=seat, why=why, value=whole, prize=prize):
                    worth = event.worth(usual)
                    lines.append(PayoutLine(play.entry, seat, why, worth, whole, prize))
                case e.PrizeWithdrawn(seat=seat, prize=prize, cents=cents):
                    less, whole = Sum(-cents, event.currency), -(cents // 100)
                    lines.append(PayoutLine(play.entry, seat, "adjust", less, whole, prize, True))
    return lines
