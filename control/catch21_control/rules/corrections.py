"""The corrections that add to a game. Those that take something back are the journal's."""

from catch21_control.rules import elimination, solitaire
from catch21_control.rules import events as e
from catch21_control.rules.cards import pretty
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruling import Ruling


def adjust(ruling: Ruling, seat: int, what: str, delta: int) -> None:
    game = ruling.game
    player = game.player(seat)
    if game.tableau or (what == "points" and not game.ruleset.points):
        raise Refusal(f"There are no {what} in {game.ruleset.title}.")
    has = player.points if what == "points" else player.chips
    if has + delta < 0:
        raise Refusal(f"{player.name}’s {what} are at {has} and cannot go below 0.")
    if what == "points":
        ruling.add(e.Scored(seat, delta, "adjust"))
        elimination.work_out(ruling)
    elif has + delta > game.ruleset.chips.most:
        raise Refusal(f"Nobody holds more than {game.ruleset.chips.most} Power Chips.")
    else:
        ruling.add(e.ChipsGiven(seat, delta, "adjust"))


def rename(ruling: Ruling, seat: int, name: str) -> None:
    ruling.add(e.Renamed(ruling.game.player(seat).seat, name))


def set_spoken_name(ruling: Ruling, seat: int, spoken: str) -> None:
    ruling.add(e.SpokenNameSet(ruling.game.player(seat).seat, spoken))


def set_legal_name(ruling: Ruling, seat: int, legal: str) -> None:
    ruling.add(e.LegalNameSet(ruling.game.player(seat).seat, legal))


def burn(ruling: Ruling) -> None:
    game, given = ruling.game, ruling.given
    card = given.burn or game.offered
    if not card or game.finished:
        raise Refusal("No card is held or on offer.")
    aired = given.burn_aired or not given.burn
    if aired and card != game.offered and card in game.seen:
        raise Refusal(f"The {pretty(card)} is not on offer.")
    ruling.add(e.CardBurnt(card, aired))
    if game.tableau:
        solitaire.end_if_through(ruling)


def change_deck(ruling: Ruling) -> None:
    game = ruling.game
    if game.stage == "over":
        raise Refusal("The game is over.")
    if game.tableau:
        raise Refusal("Solitaire is one pass through one deck.")
    ruling.add(e.DeckChanged(ruling.given.deck or game.deck + 1))
