"""How the built-in shoe deals. The engine draws by it, and the audit checks against it."""

import hashlib
from collections.abc import Iterable

from catch21_control.rules.cards import DECK, Card
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Shuffle


def deck_name(game: Game, number: int | None = None) -> str:
    return f"{game.stage} deck {game.deck if number is None else number}"


def fresh_deck(game: Game, shuffles: Iterable[Shuffle]) -> int:
    """The next number that this stage has not dealt from, even in plays that were taken back."""
    dealt, number = {shuffle.deck for shuffle in shuffles}, game.deck + 1
    while deck_name(game, number) in dealt:
        number += 1
    return number


def top_card(order: tuple[Card, ...], game: Game) -> Card | None:
    """The first card not yet seen, so that an undo gives the same card again."""
    return next((card for card in order if card not in game.seen), None)


def seeded_order(seed: int, deck: str) -> tuple[Card, ...]:
    """Sorting by a hash deals the same deck on every machine and in every release."""
    return tuple(
        sorted(DECK, key=lambda card: hashlib.sha256(f"{seed} {deck} {card}".encode()).digest())
    )
