"""The one-shot cues of an entry, each with the moment at which it lands."""

from typing import assert_never

from catch21_control.feed import rolls
from catch21_control.onair import BEAT_MS, FLIGHT_MS, FLIP_MS, ROLL_MS, Cue, CueKind
from catch21_control.rules import events as e
from catch21_control.rules.apply import apply, present
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import BLACK_JACKS, total
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.round import first_21_award
from catch21_control.rules.solitaire import TIME_UP
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry


def cues_for(entry: Entry, before: Game | None) -> list[Cue]:
    """Only play and rolls have cues: nothing is celebrated on an undo, a redo or a correction."""
    sheet = _CueSheet(entry.id)
    events: tuple[e.Event, ...] = ()
    if entry.data.details.get("paper"):
        return []
    if entry.kind in ("start", "play") or entry.carried_out is GameCommand.FLOOR:
        events = entry.data.plays[0].events
    elif entry.kind == "time":
        events = (TIME_UP,)
    elif entry.kind == "refusal" and "nudge" in entry.data.details:
        sheet.add("nudge", column=entry.data.details["nudge"])
    elif entry.kind == "roll":
        for kind, after_ms in rolls.cues_of(entry):
            sheet.add(kind, after_ms, seat=rolls.seat_of(entry))
    states = [before]
    for event in events:
        states.append(apply(states[-1], event))
    for event, was, now in zip(events, states, states[1:], strict=False):
        sheet.follow(event, was or present(now), present(now), present(states[-1]))
    return sheet.cues


class _CueSheet:
    def __init__(self, entry: int) -> None:
        self.cues: list[Cue] = []
        self._entry = entry
        self._at_ms = 0
        self._what_if = False

    def add(
        self,
        kind: CueKind,
        after_ms: int = 0,
        *,
        seat: int | None = None,
        column: int | None = None,
        card: str | None = None,
        cards: tuple[str, ...] = (),
        change: tuple[int, int] | None = None,
    ) -> None:
        self._at_ms += after_ms
        before, after = change or (None, None)
        self.cues.append(
            Cue(
                id=f"{self._entry}.{len(self.cues)}",
                kind=kind,
                impact_ms=self._at_ms,
                seat=seat,
                column=column,
                card=card,
                cards=list(cards),
                before=before,
                after=after,
                what_if=self._what_if,
            )
        )

    def follow(self, event: e.Event, was: Game, now: Game, end: Game) -> None:
        """`was` and `now` are on either side of the event; `end` is after its whole command."""
        self._what_if = now.what_if is not None and now.stage == "bonus"
        match event:
            case e.GameStarted() | e.StageStarted():
                self.add("stage")
            case e.QuestionAsked():
                self.add("question")
            case e.FloorGiven(seat=seat):
                self.add("buzz", seat=seat)
            case e.Answered(seat=seat):
                points = (was.player(seat).points, end.player(seat).points)
                self.add("right", seat=seat, change=points)
            case e.Missed(seat=seat):
                self.add("wrong", seat=seat)
            case e.QuestionDied():
                self.add("dead")
            case e.CardTurned(card=card):
                self.add("turn", FLIP_MS, card=card)
                if now.tableau and card in BLACK_JACKS:
                    self.add("wild", card=card)
            case e.CardTaken(seat=seat, card=card):
                totals = (was.player(seat).total, now.player(seat).total)
                self.add("card", FLIGHT_MS, seat=seat, card=card, change=totals)
            case e.HighCardTaken(seat=seat, card=card):
                self.add("card", FLIGHT_MS, seat=seat, card=card)
            case e.Levelled():
                self.add("level", self._beat())
            case e.Froze(seat=seat):
                self.add("freeze", seat=seat, change=(now.player(seat).total,) * 2)
            case e.Busted(seat=seat) | e.Made21(seat=seat):
                self._bust_or_21(seat, was, now)
            case e.RoundWon(seat=seat):
                if now.stage != "round3":
                    points = (was.player(seat).points, end.player(seat).points)
                    self.add("winner", self._beat(), seat=seat, change=points)
            case e.Crowned(seat=seat):
                cash = (was.player(seat).cash, end.player(seat).cash)
                self.add("champion", self._beat(), seat=seat, change=cash)
            case e.Eliminated(seat=out):
                if out:
                    self.add("eliminated", self._beat(), seat=out)
            case e.CardPlaced():
                self._card_placed(event, was, now)
            case e.ChipPlayed(card=card):
                chips = (in_play(was).chips, in_play(now).chips)
                self.add("chip", FLIGHT_MS, card=card, change=chips)
            case e.BoardDecided():
                self._board_decided(event, was, end)
            case e.CardStacked(column=column, card=card):
                old, new = (present(game.tableau).columns[column - 1] for game in (was, now))
                self.add(
                    "card", FLIGHT_MS, column=column, card=card, change=(total(old), total(new))
                )
            case e.ColumnCleared():
                self._column_cleared(event, was, now)
            case e.Discarded(card=card):
                self.add("discard", FLIGHT_MS, card=card)
            case e.SolitaireEnded():
                self.add("finish", self._beat(), change=_scores(was, now))
            case e.Scored() | e.ChipsGiven() | e.Paid() | e.PrizeWon() | e.CardOffered():
                pass  # told by the cue of the event that brought it about
            case e.Abandoned() | e.Renamed() | e.DeckChanged() | e.CardBurnt() | e.QuestionVoided():
                pass  # corrections are not celebrated
            case (
                e.Armed()
                | e.SpokenNameSet()
                | e.LegalNameSet()
                | e.PrizeWithdrawn()
                | e.StageDecided()
                | e.DrawsAlone()
                | e.WhatIfStarted()
                | e.TiebreakStarted()
                | e.Called()
            ):
                pass  # the view shows it
            case _:
                assert_never(event)

    def _bust_or_21(self, seat: int, was: Game, now: Game) -> None:
        hand, cash = now.player(seat), was.player(seat).cash
        kind: CueKind = "21" if hand.total == 21 else "bust"
        totals = (total(hand.cards[:-1]), hand.total)
        self.add(kind, ROLL_MS, seat=seat, card=hand.cards[-1], change=totals)
        award = first_21_award(now)
        if now.first_21 != was.first_21 and (award.prize or award.cash or award.chips):
            self.add("prize", BEAT_MS, seat=seat, change=(cash, cash + award.cash))

    def _card_placed(self, event: e.CardPlaced, was: Game, now: Game) -> None:
        column, card = event.column, event.card
        totals = (in_play(was).totals[column - 1], in_play(now).totals[column - 1])
        self.add("card", FLIGHT_MS, column=column, card=card, change=totals)
        if totals[1] >= 21:
            kind: CueKind = "21" if totals[1] == 21 else "bust"
            self.add(kind, ROLL_MS, column=column, card=card, change=totals)

    def _board_decided(self, event: e.BoardDecided, was: Game, end: Game) -> None:
        if event.dead_card:
            self.add("bust", FLIGHT_MS + ROLL_MS, card=event.dead_card)
        elif event.result != "bust":
            champion = present(was.champion)
            cash = (was.player(champion).cash, end.player(champion).cash)
            self.add("jackpot" if event.result == "jackpot" else "stop", self._beat(), change=cash)

    def _column_cleared(self, event: e.ColumnCleared, was: Game, now: Game) -> None:
        column, (award, _) = event.column, event.awards[0]
        cards = present(was.tableau).columns[column - 1]
        if award != "time":
            score = _scores(was, now)
            self.add(award, ROLL_MS, column=column, card=cards[-1], cards=cards, change=score)

    def _beat(self) -> int:
        """A big moment waits for the one before it to be seen."""
        if not self.cues:
            return 0
        return FLIGHT_MS + ROLL_MS if self.cues[-1]["kind"] in ("card", "discard") else BEAT_MS


def _scores(was: Game, now: Game) -> tuple[int, int]:
    return present(was.tableau).score, present(now.tableau).score
