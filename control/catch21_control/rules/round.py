"""Rounds 1 to 3: the deal, keeping, passing, freezing, and who wins."""

from catch21_control.rules import elimination, prizes, tossup
from catch21_control.rules import events as e
from catch21_control.rules.cards import Card, pretty
from catch21_control.rules.money import Sum
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruleset import First21
from catch21_control.rules.ruling import Ruling
from catch21_control.rules.state import Game, Player


def undealt(game: Game) -> Player | None:
    """Whoever gets the next card of the deal."""
    return next((player for player in game.having("live") if not player.cards), None)


def ask(ruling: Ruling) -> None:
    game = ruling.game
    if waiting := undealt(game):
        raise Refusal(f"The deal is not complete: {waiting.name} has no card.")
    if game.alone:
        raise Refusal(f"{game.name(game.alone)} is drawing alone: there are no more questions.")
    tossup.ask(ruling)


def turn(ruling: Ruling, card: Card) -> None:
    game = ruling.game
    if waiting := undealt(game):
        ruling.add(e.CardTurned(card), e.CardTaken(waiting.seat, card))
    elif game.alone:
        ruling.add(e.CardTurned(card))
        _take(ruling, game.alone, card, by=None)
    elif game.control:
        ruling.add(e.CardTurned(card), e.CardOffered(card))
    else:
        raise tossup.no_card_due(game)


def give(ruling: Ruling, card: Card, giver: int, seat: int) -> None:
    """The contestant in control keeps the card on offer, or passes it."""
    player = ruling.game.player(seat)
    if player.status != "live":
        raise Refusal(f"{player.name} is {player.status} and cannot take a card.")
    _take(ruling, seat, card, by=giver)


def freeze(ruling: Ruling) -> None:
    game = ruling.game
    if game.offered:
        raise Refusal(f"The {pretty(game.offered)} is on offer: it must be kept or passed first.")
    if game.alone:
        raise Refusal(f"{game.name(game.alone)} is drawing alone and cannot freeze.")
    if not game.may_freeze:
        raise Refusal("A freeze must come straight after a right answer or a kept card.")
    player, limits = game.player(game.may_freeze), game.ruleset.freeze
    if not limits.lowest <= player.total <= limits.highest:
        raise Refusal(
            f"{player.name} has {player.total}, and a freeze takes "
            f"{limits.lowest} to {limits.highest}."
        )
    if (best := best_frozen(game)) and best.total >= player.total:
        raise Refusal(f"{player.name} must beat {best.name}’s frozen {best.total} to freeze.")
    ruling.add(e.Froze(player.seat))
    _settle(ruling)


def best_frozen(game: Game) -> Player | None:
    return max(game.having("frozen"), key=lambda player: player.total, default=None)


def first_21_award(game: Game) -> First21:
    """The edition's award, with this episode's own prize if it names one."""
    award, options = game.ruleset.first_21, game.options
    prize = award.prize if options.prize is None else options.prize
    usual_value = award.value if prize == award.prize else 0
    value = usual_value if options.prize_value is None else options.prize_value
    return First21(prize, value, award.cash, award.chips)


def _take(ruling: Ruling, seat: int, card: Card, by: int | None) -> None:
    ruling.add(e.CardTaken(seat, card, by))
    total = ruling.game.player(seat).total
    if total == 21:
        _make_21(ruling, seat)
        _win(ruling, seat)
        return
    if total > 21:
        ruling.add(e.Busted(seat))
        elimination.after_bust(ruling, seat)
    _settle(ruling)


def _make_21(ruling: Ruling, seat: int) -> None:
    first = ruling.game.first_21 is None
    ruling.add(e.Made21(seat, first))
    if first:
        award = first_21_award(ruling.game)
        if award.prize:
            options = ruling.game.options
            cents = options.prize_value_cents or 100 * award.value
            worth = Sum(cents, options.prize_currency or options.currency)
            prizes.give_prize(ruling, seat, award.prize, worth, "first 21")
        ruling.pay(seat, award.cash, "first 21")
        ruling.give_chips(seat, award.chips, "first 21")


def _settle(ruling: Ruling) -> None:
    game = ruling.game
    live, best = game.having("live"), best_frozen(game)
    if len(live) > 1:
        return
    if live and (best is None or live[0].total > best.total):
        _win(ruling, live[0].seat)
    elif best and not live:
        _win(ruling, best.seat)
    elif not game.alone:
        ruling.add(e.DrawsAlone(live[0].seat))


def _win(ruling: Ruling, seat: int) -> None:
    game = ruling.game
    rules = game.ruleset
    ruling.add(e.RoundWon(seat), e.StageDecided())
    if game.stage == "round3":
        ruling.add(e.Crowned(seat))
        ruling.pay(seat, rules.ladder[0], "champion")
        chips = game.options.final_chips
        ruling.give_chips(seat, rules.chips.final if chips is None else chips, "champion")
        prizes.console_the_others(ruling, seat)
        return
    ruling.give_chips(seat, rules.chips.round, "round")
    if rules.points:
        ruling.add(e.Scored(seat, rules.points.round, "round"))
    elimination.work_out(ruling)
