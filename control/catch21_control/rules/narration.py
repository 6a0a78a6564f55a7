"""Events told in the show's words, for previews, log lines and reports."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from catch21_control.rules import events as e
from catch21_control.rules.apply import apply, present
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import pretty, total
from catch21_control.rules.money import written
from catch21_control.rules.refusal import listed
from catch21_control.rules.state import Game

AWARD_NAMES = {
    "21": "21",
    "attack": "Blackjack Attack",
    "charlie": "Five Card Charlie",
    "time": "time bonus",
}


def narrate(game: Game | None, events: Iterable[e.Event]) -> list[str]:
    """A phrase for each event worth one. A card burnt unseen is never named."""
    phrases = []
    for event in events:
        game = apply(game, event)
        if phrase := _phrase(game, event):
            phrases.append(phrase)
    return phrases


def narrate_play(game: Game | None, events: Sequence[e.Event]) -> str:
    """One play as a line of text. Arming is worth a mention only when it is all that happened."""
    if all(isinstance(event, e.Armed) for event in events):
        return "Buzzers armed"
    return ". ".join(narrate(game, events))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def _phrase(game: Game, event: e.Event) -> str | None:
    """`game` is as the event left it."""
    name, supposing = game.name, "What if: " if game.what_if else ""
    match event:
        case e.CardTaken(seat=seat, card=card, by=by):
            now = game.player(seat).total
            if by is None:
                return f"{name(seat)} is dealt the {pretty(card)}: {now}"
            if by != seat:
                return f"{name(by)} passes the {pretty(card)} to {name(seat)}: {now}"
            return f"{name(seat)} keeps the {pretty(card)}: {now}"
        case e.HighCardTaken(seat=seat, card=card):
            return f"{name(seat)} has the {pretty(card)}"
        case e.FloorGiven(seat=seat):
            return f"{name(seat)} has the floor"
        case e.Answered(seat=seat):
            return f"{name(seat)} is right"
        case e.Missed(seat=seat, timeout=timeout):
            return f"{name(seat)} {'gives no answer' if timeout else 'is wrong'}"
        case e.Scored(seat=seat, points=points):
            return f"{name(seat)} {points:+,} points, now {game.player(seat).points:,}"
        case e.ChipsGiven(seat=seat, chips=chips):
            change = ("+" if chips > 0 else "") + counted(chips, "Power Chip")
            return f"{name(seat)} {change}, now {game.player(seat).chips}"
        case e.Paid(seat=seat, why=why):
            cash = written(abs(event.in_cents), game.options.currency)
            verb = "wins" if why != "adjust" else "loses" if event.in_cents < 0 else "gains"
            return f"{name(seat)} {verb} {cash}, now {game.cash_of(seat)}"
        case e.PrizeWon(seat=seat, prize=prize, why="adjust"):
            return f"{name(seat)} is given {prize}, worth {event.worth(game.options.currency)}"
        case e.PrizeWithdrawn(seat=seat, prize=prize, cents=cents, currency=currency):
            return f"{name(seat)} loses {prize}, worth {written(cents, currency)}"
        case e.LegalNameSet(seat=seat):
            return f"{name(seat)}’s legal name is recorded"
        case e.PrizeWon(seat=seat, prize=prize):
            return f"{name(seat)} wins {prize}"
        case e.Froze(seat=seat):
            return f"{name(seat)} freezes on {game.player(seat).total}"
        case e.Busted(seat=seat):
            return f"{name(seat)} busts"
        case e.Made21(seat=seat, first=first):
            return f"{name(seat)} has {'the first 21' if first else '21'}"
        case e.DrawsAlone(seat=seat):
            return f"{name(seat)} draws alone"
        case e.RoundWon(seat=seat):
            return f"{name(seat)} wins the round"
        case e.Eliminated(seat=out):
            return f"{name(out) if out else 'Nobody'} is eliminated"
        case e.Crowned(seat=seat):
            return f"{name(seat)} is the champion"
        case e.Called(seat=seat, call=call):
            return f"{name(seat)} calls {call}"
        case e.Renamed(seat=seat):
            new = game.player(seat).name
            shared = ", a name that another contestant has" if name(seat) != new else ""
            return f"Seat {seat} is now {new}{shared}"
        case e.SpokenNameSet(seat=seat, spoken=spoken):
            return f"{name(seat)} is said as “{spoken}”"
        case e.GameStarted(names=names):
            return f"{game.ruleset.title}, {game.options.mode}: {listed(names, 'and')}"
        case e.StageStarted(stage=stage):
            return "The game is over" if stage == "over" else f"{game.stage_title} begins"
        case e.Abandoned():
            return "The game is abandoned"
        case e.DeckChanged():
            return "A fresh deck"
        case e.CardOffered(card=card):
            return f"{supposing}The {pretty(card)} is turned"
        case e.CardBurnt(card=card, aired=aired):
            return f"The {pretty(card) if aired else 'held card'} is burnt"
        case e.QuestionAsked(question=question):
            counted_as, title = f"Question {game.asked}", question.title(game.asked)
            return title if title == counted_as else f"{counted_as} (the stack’s {title.lower()})"
        case e.QuestionDied():
            return "The question is dead"
        case e.QuestionVoided():
            return "The question is thrown out"
        case e.Levelled(seats=seats):
            return f"{listed([game.name(seat) for seat in seats], 'and')} are level, and go again"
        case e.CardPlaced(column=column, card=card):
            now = in_play(game).totals[column - 1]
            return f"{supposing}The {pretty(card)} goes on column {column}: {now}"
        case e.ChipPlayed(card=card):
            return f"{supposing}A Power Chip throws out the {pretty(card)}"
        case e.BoardDecided(result=result, dead_card=dead):
            if dead:
                return f"{supposing}The {pretty(dead)} fits nowhere: bust"
            return f"{supposing}{result.capitalize()}"
        case e.CardStacked(column=column, card=card):
            now = total(present(game.tableau).columns[column - 1])
            return f"The {pretty(card)} goes on column {column}: {now}"
        case e.ColumnCleared(awards=awards):
            return ", ".join(f"{AWARD_NAMES[award]} +{points}" for award, points in awards)
        case e.Discarded(card=card):
            return f"The {pretty(card)} is discarded"
        case e.SolitaireEnded(left_us=left_us, bonus=bonus):
            return f"The deck is through: time bonus +{bonus}" if left_us else "Time is up"
        case (
            e.Armed() | e.CardTurned() | e.StageDecided() | e.TiebreakStarted() | e.WhatIfStarted()
        ):
            return None  # the event that comes with each says it better
    assert_never(event)
