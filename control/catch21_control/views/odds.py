"""The exact chances of the next card, counting only cards that have been on air."""

from catch21_control.protocol.booth import Odds
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import DECK, Card, total
from catch21_control.rules.state import ROUNDS, Game


def odds(game: Game) -> list[Odds]:
    aired = game.seen - game.unaired
    unseen = [card for card in DECK if card not in aired]

    def chances(cards: tuple[Card, ...], seat: int | None, column: int | None) -> Odds:
        totals = [total((*cards, card)) for card in unseen]
        bust = sum(value > 21 for value in totals)
        return Odds(
            seat=seat, column=column, bust=bust, twenty_one=totals.count(21), out_of=len(unseen)
        )

    if game.stage in ROUNDS and not game.done:
        return [chances(player.cards, player.seat, None) for player in game.having("live")]
    if game.stage == "bonus" and not in_play(game).result:
        columns = enumerate(in_play(game).columns, start=1)
        return [chances(cards, None, number) for number, cards in columns if total(cards) < 21]
    return []
