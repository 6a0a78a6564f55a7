"""The events of one command, gathered as the rules work through it."""

from collections.abc import Sequence

import msgspec

from catch21_control.rules import events as e
from catch21_control.rules.apply import apply
from catch21_control.rules.cards import Card
from catch21_control.rules.state import Game, Question


class Given(msgspec.Struct, frozen=True):
    """What a command needs from outside the rules."""

    question: Question = Question()  # for `ask`
    left_us: int = 0  # on solitaire's clock
    burn: Card | None = None  # a card that is off the table; otherwise the one on offer burns
    burn_aired: bool = False
    deck: int | None = None  # the number of the next, should this command change the deck


def given_by(events: Sequence[e.Event]) -> Given:
    """What was given when these events were decided, so that they can be decided again."""
    deck = next((event.number for event in events if isinstance(event, e.DeckChanged)), None)
    for event in events:
        match event:
            case e.QuestionAsked():
                return Given(question=event.question)
            case e.CardBurnt():
                ended = (later.left_us for later in events if isinstance(later, e.SolitaireEnded))
                return Given(
                    left_us=next(ended, 0), burn=event.card, burn_aired=event.aired, deck=deck
                )
            case e.SolitaireEnded():
                return Given(left_us=event.left_us)
    return Given(deck=deck)


class Ruling:
    """`game` follows each event as it is added, so that the next rule sees its effect."""

    def __init__(self, game: Game, given: Given) -> None:
        self.game = game
        self.given = given
        self.events: list[e.Event] = []

    def add(self, *events: e.Event) -> None:
        for event in events:
            self.game = apply(self.game, event)
            self.events.append(event)

    def give_chips(self, seat: int, chips: int, why: e.Why) -> None:
        room = self.game.ruleset.chips.most - self.game.player(seat).chips
        if (given := min(chips, room)) > 0:
            self.add(e.ChipsGiven(seat, given, why))

    def pay(self, seat: int, cash: int, why: e.Why) -> None:
        if cash:
            self.add(e.Paid(seat, cash, why))
