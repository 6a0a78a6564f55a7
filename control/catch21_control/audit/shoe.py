"""Checks the built-in shoe of one game: each deck against its commitment and the cards drawn."""

from collections import defaultdict

from catch21_control.audit.chain import BadEntry
from catch21_control.journal.store import LogReader
from catch21_control.rules.cards import DECK, Card
from catch21_control.rules.command_table import ProcedureCommand
from catch21_control.rules.commands import parse
from catch21_control.rules.state import Game
from catch21_control.taping.decks import deck_name, seeded_order, top_card
from catch21_control.taping.entries import Entry, Shuffle, commitment_to
from catch21_control.taping.state import Taping


class ShoeCheck:
    """Call `follow` with each entry before the taping absorbs it. No error names a card."""

    def __init__(self, taping: Taping, log: LogReader) -> None:
        self.checked = 0
        self._taping, self._log = taping, log
        self._committed: dict[str, tuple[int, str]] = {}  # the entry and deck of each commitment
        self._orders: dict[str, tuple[Card, ...]] = {}
        self._draws: dict[str, list[tuple[int, Card, Game]]] = defaultdict(list)

    def follow(self, entry: Entry) -> None:
        shuffle = entry.data.shuffle
        if shuffle and entry.kind == "shuffle":
            self._committed[shuffle.commitment] = (entry.id, shuffle.deck)
        elif shuffle:
            self._check_order(entry.id, shuffle)
        elif entry.kind in ("play", "held") and entry.carried_out is ProcedureCommand.DRAW:
            self._draw(entry)

    def finish(self) -> int:
        """Check unrevealed decks against their stored orders. Returns how many have no order."""
        for commitment, (number, _) in self._committed.items():
            secret = None if commitment in self._orders else self._log.secret(commitment)
            if secret:
                self._check_order(number, secret)
        return len(self._committed.keys() - self._orders.keys())

    def _check_order(self, number: int, shuffle: Shuffle) -> None:
        order, seed = shuffle.order, self._taping.game.options.seed
        committed = self._committed.get(shuffle.commitment)
        if not committed or commitment_to(shuffle.salt, order) != shuffle.commitment:
            raise BadEntry(number, "has a shoe order that is not the one committed to")
        if sorted(order) != sorted(DECK):
            raise BadEntry(number, "has a shoe order that is not a full deck")
        if seed is not None and order != seeded_order(seed, committed[1]):
            raise BadEntry(number, "has a shoe order that is not the one that its seed gives")
        self.checked += shuffle.commitment not in self._orders
        self._orders[shuffle.commitment] = order
        self._check_draws(shuffle.commitment)

    def _draw(self, entry: Entry) -> None:
        game, commitment = self._taping.game, entry.data.drawn_from or ""
        if self._committed.get(commitment, (0, ""))[1] != deck_name(game):
            raise BadEntry(entry.id, "draws from a deck that was never committed to")
        card = entry.data.card or parse(entry.data.plays[0].command).args[0]
        self._draws[commitment].append((entry.id, card, game))
        if commitment in self._orders:
            self._check_draws(commitment)

    def _check_draws(self, commitment: str) -> None:
        for number, card, game in self._draws.pop(commitment, ()):
            if card != top_card(self._orders[commitment], game):
                raise BadEntry(number, "draws a card that was not next in the built-in shoe")
