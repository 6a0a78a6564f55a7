"""What has been on air, and so cannot be unseen, although its play has been taken back."""

from collections.abc import Iterator

import msgspec

from catch21_control.rules import events as e
from catch21_control.rules.cards import Card
from catch21_control.rules.state import Game
from catch21_control.taping.decks import deck_name
from catch21_control.taping.play_history import PlayHistory, StandingPlay, events_in, last_in_stage


class Aired(msgspec.Struct, frozen=True):
    cards: dict[str, tuple[Card, ...]] = {}  # by deck, in the order that they would come again
    answers: frozenset[int] = frozenset()  # the entries that asked their questions

    def exposed(self, game: Game) -> list[Card]:
        """The cards of the deck in play that the game counts as unseen."""
        cards = () if game.finished else self.cards.get(deck_name(game), ())
        return [card for card in cards if card not in game.seen]

    def gives_away(self, line: PlayHistory) -> bool:
        """Whether a question is open whose answer is known."""
        is_open = self.answers and line[-1].game.open_question
        return bool(is_open) and _asked_at(line) in self.answers

    def after(self, before: PlayHistory, line: PlayHistory, keep: int) -> "Aired":
        """Once the plays of `before` from `keep` on have given way to those of `line`."""
        if keep == len(before) and not self.cards:
            return self
        cards, answers = dict(self.cards), set(self.answers)
        for index in range(keep, len(line)):
            deck, play = deck_name(line[index - 1].game), line[index]
            waiting, shown = cards.pop(deck, ()), list(_shown(play))
            # Another card in its place says that it was mistyped, and never left the shoe.
            replaced = play.has(e.CardTurned) and keep == len(before) and shown[0] not in waiting
            if (left := tuple(card for card in waiting if card not in shown)) and not replaced:
                cards[deck] = left
        restated = {play.entry for play in line[keep:]}  # as by `fix`: misread, not taken back
        for index in reversed(range(keep, len(before))):
            deck, play = deck_name(before[index - 1].game), before[index]
            if play.entry in restated:
                continue
            if shown := list(_shown(play)):
                cards[deck] = tuple(dict.fromkeys((*shown, *cards.get(deck, ()))))
            if play.has(e.Answered, e.QuestionDied):
                answers.add(_asked_at(before[: index + 1]))
        return Aired(cards, frozenset(answers))


def _shown(play: StandingPlay) -> Iterator[Card]:
    yield from (turned.card for turned in events_in([play], e.CardTurned))
    yield from (burnt.card for burnt in events_in([play], e.CardBurnt) if burnt.aired)


def _asked_at(line: PlayHistory) -> int:
    return line[last_in_stage(line, e.QuestionAsked) or 0].entry
