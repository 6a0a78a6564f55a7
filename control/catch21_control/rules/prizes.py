"""Prizes in kind, consolation prizes, and corrections to what a contestant has won."""

from catch21_control.rules import events as e
from catch21_control.rules.money import MOST_CENTS, Sum, read_sum, written
from catch21_control.rules.refusal import Refusal, listed
from catch21_control.rules.ruling import Ruling
from catch21_control.rules.state import Game

WITHDRAWN = "none"
"""In place of a prize's value."""


def give_prize(ruling: Ruling, seat: int, prize: str, worth: Sum, why: e.Why) -> None:
    whole, odd = divmod(worth.cents, 100)
    foreign = "" if worth.currency == ruling.game.options.currency else worth.currency
    ruling.add(e.PrizeWon(seat, prize, whole, worth.cents if odd else None, foreign, why))


def console_the_others(ruling: Ruling, champion: int) -> None:
    options = ruling.game.options
    worth = Sum(options.consolation_cents, options.consolation_currency or options.currency)
    for player in ruling.game.players:
        if player.seat != champion:
            if options.consolation:
                give_prize(ruling, player.seat, options.consolation, worth, "consolation")
            _pay(ruling, player.seat, options.consolation_cash_cents, "consolation")


def adjust_cash(ruling: Ruling, seat: int, amount: str) -> None:
    game = _with_prizes(ruling.game)
    change = read_sum(amount, game.options.currency, signed=True)
    if change.currency != game.options.currency:
        raise Refusal(f"This game’s cash is in {game.options.currency}, not {change.currency}.")
    if not change.cents:
        raise Refusal("That would change nothing.")
    if not 0 <= game.player(seat).cash_cents + change.cents <= MOST_CENTS:
        bound = "below 0" if change.cents < 0 else f"over {written(MOST_CENTS, change.currency)}"
        raise Refusal(f"{game.name(seat)} has {game.cash_of(seat)}, and cannot go {bound}.")
    _pay(ruling, seat, change.cents, "adjust")


def adjust_prize(ruling: Ruling, seat: int, prize: str, value: str) -> None:
    """Gives the prize, changes the value of one that the seat has, or withdraws it."""
    game = _with_prizes(ruling.game)
    held = game.player(seat).prizes
    same = next((each for each in held if each.name.casefold() == prize.casefold()), None)
    worth = None if value.lower() == WITHDRAWN else read_sum(value, game.options.currency)
    if same and worth == same.worth:
        raise Refusal("That would change nothing.")
    if same:
        ruling.add(e.PrizeWithdrawn(seat, same.name, *same.worth))
    elif worth is None:
        has = listed([f"“{each.name}”" for each in held], "and") or "no prize"
        raise Refusal(f"{game.name(seat)} has not won “{prize[:40]}”, and has {has}.")
    if worth is not None:
        give_prize(ruling, seat, same.name if same else prize, worth, "adjust")


def _pay(ruling: Ruling, seat: int, cents: int, why: e.Why) -> None:
    """`cash` is the change in the whole figure, so that a seat's payments add up to that too."""
    if cents:
        whole = (ruling.game.player(seat).odd_cents + cents) // 100
        ruling.add(e.Paid(seat, whole, why, cents if cents % 100 else None))


def _with_prizes(game: Game) -> Game:
    if game.tableau:
        raise Refusal("There is no cash or prize in solitaire.")
    return game
