"""The one-shot cues of an entry, each with the moment at which it lands."""

from catch21_control.onair import BEAT_MS, FLIGHT_MS, FLIP_MS, ROLL_MS, Cue, CueKind
from catch21_control.rules import events as e
from catch21_control.rules.apply import apply, present
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import BLACK_JACKS, total
from catch21_control.rules.round import first_21_award
from catch21_control.rules.solitaire import TIME_UP
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry


def cues_for(entry: Entry, before: Game | None) -> list[Cue]:
    """Only play has cues: nothing is celebrated on an undo, a redo or a correction."""
    sheet = _CueSheet(entry.id)
    events: tuple[e.Event, ...] = ()
    if entry.data.details.get("paper"):
        return []
    if entry.kind in ("start", "play") or (entry.kind, entry.command[:6]) == _FLOOR:
        events = entry.data.plays[0].events
    elif entry.kind == "time":
        events = (TIME_UP,)
    elif entry.kind == "refusal" and "nudge" in entry.data.details:
        sheet.add("nudge", column=entry.data.details["nudge"])
    states = [before]
    for event in events:
        states.append(apply(states[-1], event))
    for event, was, now in zip(events, states, states[1:], strict=False):
        sheet.follow(event, was or present(now), present(now), present(states[-1]))
    return sheet.cues


_FLOOR = ("correction", "floor ")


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
        self._what_if = now.what_if is not None and now.stage == "bonus"
        if seat := getattr(event, "seat", None):
            self._follow_seat(event, seat, was, now, end)
        elif now.tableau:
            self._follow_solitaire(event, was, now)
        elif now.board:
            self._follow_board(event, was, now, end)
        match event:
            case e.GameStarted() | e.StageStarted():
                self.add("stage")
            case e.QuestionAsked():
                self.add("question")
            case e.QuestionDied():
                self.add("dead")
            case e.Levelled():
                self.add("level", self._beat())
            case e.CardTurned(card=card):
                self.add("turn", FLIP_MS, card=card)
                if now.tableau and card in BLACK_JACKS:
                    self.add("wild", card=card)

    def _follow_seat(self, event: e.Event, seat: int, was: Game, now: Game, end: Game) -> None:
        old, new, last = was.player(seat), now.player(seat), end.player(seat)
        match event:
            case e.FloorGiven():
                self.add("buzz", seat=seat)
            case e.Answered():
                self.add("right", seat=seat, change=(old.points, last.points))
            case e.Missed():
                self.add("wrong", seat=seat)
            case e.CardTaken(card=card):
                self.add("card", FLIGHT_MS, seat=seat, card=card, change=(old.total, new.total))
            case e.HighCardTaken(card=card):
                self.add("card", FLIGHT_MS, seat=seat, card=card)
            case e.Froze():
                self.add("freeze", seat=seat, change=(new.total, new.total))
            case e.Busted() | e.Made21():
                kind: CueKind = "21" if new.total == 21 else "bust"
                change = (total(new.cards[:-1]), new.total)
                self.add(kind, ROLL_MS, seat=seat, card=new.cards[-1], change=change)
                award = first_21_award(now)
                if now.first_21 != was.first_21 and (award.prize or award.cash or award.chips):
                    self.add("prize", BEAT_MS, seat=seat, change=(old.cash, old.cash + award.cash))
            case e.RoundWon() if now.stage != "round3":
                self.add("winner", self._beat(), seat=seat, change=(old.points, last.points))
            case e.Crowned():
                self.add("champion", self._beat(), seat=seat, change=(old.cash, last.cash))
            case e.Eliminated():
                self.add("eliminated", self._beat(), seat=seat)

    def _follow_board(self, event: e.Event, was: Game, now: Game, end: Game) -> None:
        champion = present(now.champion)
        match event:
            case e.CardPlaced(column=column, card=card):
                change = (in_play(was).totals[column - 1], in_play(now).totals[column - 1])
                self.add("card", FLIGHT_MS, column=column, card=card, change=change)
                if change[1] >= 21:
                    kind: CueKind = "21" if change[1] == 21 else "bust"
                    self.add(kind, ROLL_MS, column=column, card=card, change=change)
            case e.ChipPlayed(card=card):
                chips = (in_play(was).chips, in_play(now).chips)
                self.add("chip", FLIGHT_MS, card=card, change=chips)
            case e.BoardDecided(dead_card=card) if card:
                self.add("bust", FLIGHT_MS + ROLL_MS, card=card)
            case e.BoardDecided(result=result) if result != "bust":
                cash = (was.player(champion).cash, end.player(champion).cash)
                self.add("jackpot" if result == "jackpot" else "stop", self._beat(), change=cash)

    def _follow_solitaire(self, event: e.Event, was: Game, now: Game) -> None:
        if not was.tableau:
            return
        old, new = was.tableau, present(now.tableau)
        match event:
            case e.CardStacked(column=column, card=card):
                change = (total(old.columns[column - 1]), total(new.columns[column - 1]))
                self.add("card", FLIGHT_MS, column=column, card=card, change=change)
            case e.ColumnCleared(column=column, awards=((award, _), *_)) if award != "time":
                cards, score = old.columns[column - 1], (old.score, new.score)
                self.add(award, ROLL_MS, column=column, card=cards[-1], cards=cards, change=score)
            case e.Discarded(card=card):
                self.add("discard", FLIGHT_MS, card=card)
            case e.SolitaireEnded():
                self.add("finish", self._beat(), change=(old.score, new.score))

    def _beat(self) -> int:
        """A big moment waits for the one before it to be seen."""
        if not self.cues:
            return 0
        return FLIGHT_MS + ROLL_MS if self.cues[-1]["kind"] in ("card", "discard") else BEAT_MS
