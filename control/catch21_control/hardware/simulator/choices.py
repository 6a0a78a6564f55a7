"""A simulated contestant's strategy, which uses only the public view."""

import random

from catch21_control.onair import BoardView, PlayerView, PublicView
from catch21_control.rules.cards import Card, height, total

_FREEZE_CHANCE = {17: 0.3, 18: 0.7, 19: 0.95, 20: 1.0}
# What a total is worth to its owner: 11 makes 21 with any ten, and 12 to 16 often bust.
_WORTH = {21: 100, 20: 16, 19: 13, 18: 10, 11: 12, 10: 8, 17: 5, 16: 0, 15: 1, 14: 1, 13: 2, 12: 2}
_BUST = -60


def freezes(view: PublicView, player: PlayerView, rng: random.Random) -> bool:
    frozen = [other["total"] for other in view["players"] if other["status"] == "frozen"]
    beats = player["status"] == "live" and player["total"] > max(frozen, default=0)
    return beats and rng.random() < _FREEZE_CHANCE.get(player["total"], 0)


def keep_or_pass(view: PublicView, seat: int, card: Card, rng: random.Random) -> str:
    if tiebreak := view["tiebreak"]:
        rival = next(other for other in tiebreak["seats"] if other != seat)
        return "keep" if height(card) >= 8 else f"pass {rival}"

    def gain(player: PlayerView) -> float:
        change = _worth(total([*player["cards"], card])) - _worth(player["total"])
        return (change if player["seat"] == seat else -0.6 * change) + rng.random()

    taker = max((player for player in view["players"] if player["status"] == "live"), key=gain)
    return "keep" if taker["seat"] == seat else f"pass {taker['seat']}"


def place_or_chip(board: BoardView, card: Card) -> str:
    gains = {
        number: _column_worth(total([*cards, card])) - _column_worth(total(cards))
        for number, cards in enumerate(board["columns"], start=1)
        if total(cards) < 21
    }
    column = max(gains, key=lambda number: gains[number])
    may_chip = board["chips"] and not board["must_play"]
    return "chip" if may_chip and gains[column] < _BUST / 2 else f"place {column}"


def stops(board: BoardView, rng: random.Random) -> bool:
    totals = [total(cards) for cards in board["columns"]]
    if 21 not in totals or board["must_play"] or min(totals) <= 11:
        return False
    return rng.random() < (0.15 * totals.count(21) if board["chips"] else 0.85)


def _worth(hand: int) -> int:
    return _BUST if hand > 21 else _WORTH.get(hand, 4)


def _column_worth(column: int) -> int:
    """A column wins only on 21, so the nearer it is past 11, the worse."""
    if column in (11, 21) or column > 21:
        return _worth(column)
    return 6 if column < 11 else 13 - column
