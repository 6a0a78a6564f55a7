"""What each event does to the state. No rule is consulted, so an old log always resumes."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from catch21_control.rules import events as e
from catch21_control.rules.cards import Card
from catch21_control.rules.money import Sum
from catch21_control.rules.names import same_name
from catch21_control.rules.state import (
    Board,
    Columns,
    Game,
    Player,
    Prize,
    Tableau,
    Tiebreak,
    TossUp,
)

E = TypeVar("E", bound=e.Event)
T = TypeVar("T")
_EFFECTS: dict[type, Callable[[Game, Any], Game]] = {}


def apply(game: Game | None, event: e.Event) -> Game:
    if isinstance(event, e.GameStarted):
        said = (event.options.say1, event.options.say2, event.options.say3)
        legal = (event.options.legal1, event.options.legal2, event.options.legal3)
        players = tuple(
            Player(seat, name, spoken=said[seat - 1], legal=legal[seat - 1])
            for seat, name in enumerate(event.names, start=1)
        )
        tableau = Tableau() if event.stage == "solitaire" else None
        return Game(event.ruleset, event.options, players, event.stage, tableau=tableau)
    return _EFFECTS[type(event)](present(game), event)


def apply_all(game: Game | None, events: Iterable[e.Event]) -> Game:
    for event in events:
        game = apply(game, event)
    return present(game)


def present(part: T | None) -> T:
    """A part of the state that the events so far must have set up."""
    if part is None:
        raise ValueError("an event is out of its place")
    return part


def _on(kind: type[E]) -> Callable[[Callable[[Game, E], Game]], Callable[[Game, E], Game]]:
    def register(effect: Callable[[Game, E], Game]) -> Callable[[Game, E], Game]:
        _EFFECTS[kind] = effect
        return effect

    return register


def _player(game: Game, seat: int, **changes: Any) -> Game:
    players = list(game.players)
    players[seat - 1] = replace(players[seat - 1], **changes)
    return replace(game, players=tuple(players))


def _toss_up(game: Game, **changes: Any) -> Game:
    return replace(game, toss_up=replace(present(game.toss_up), **changes))


def _tiebreak(game: Game, **changes: Any) -> Game:
    return replace(game, tiebreak=replace(present(game.tiebreak), **changes))


def _board(game: Game, **changes: Any) -> Game:
    if game.what_if:
        return replace(game, what_if=replace(game.what_if, **changes))
    return replace(game, board=replace(present(game.board), **changes))


def _tableau(game: Game, **changes: Any) -> Game:
    return replace(game, offered=None, tableau=replace(present(game.tableau), **changes))


def _column(columns: Columns, number: int, cards: tuple[Card, ...]) -> Columns:
    return (*columns[: number - 1], cards, *columns[number:])


def _table_cleared(game: Game) -> Game:
    return replace(game, offered=None, toss_up=None, control=None, may_freeze=None, alone=None)


@_on(e.StageStarted)
def _stage_started(game: Game, event: e.StageStarted) -> Game:
    players = tuple(
        replace(player, cards=(), status="out" if player.seat == game.eliminated else "live")
        for player in game.players
    )
    board = game.board
    if event.stage == "bonus":
        board = Board(chips=game.player(present(game.champion)).chips)
    return replace(
        _table_cleared(game),
        stage=event.stage,
        done=event.stage == "over",
        players=players,
        deck=1,
        seen=frozenset(),
        unaired=frozenset(),
        winner=None,
        tiebreak=None,
        board=board,
    )


@_on(e.StageDecided)
def _stage_decided(game: Game, event: e.StageDecided) -> Game:
    return replace(_table_cleared(game), done=True)


@_on(e.Abandoned)
def _abandoned(game: Game, event: e.Abandoned) -> Game:
    return replace(
        _table_cleared(game), stage="over", done=True, abandoned=True, winner=None, tiebreak=None
    )


@_on(e.Renamed)
def _renamed(game: Game, event: e.Renamed) -> Game:
    was = game.player(event.seat)
    spoken, legal = (was.spoken, was.legal) if same_name(was.name, event.name) else ("", "")
    return _player(game, event.seat, name=event.name, spoken=spoken, legal=legal)


@_on(e.LegalNameSet)
def _legal_name_set(game: Game, event: e.LegalNameSet) -> Game:
    return _player(game, event.seat, legal=event.legal)


@_on(e.SpokenNameSet)
def _spoken_name_set(game: Game, event: e.SpokenNameSet) -> Game:
    return _player(game, event.seat, spoken=event.spoken)


@_on(e.DeckChanged)
def _deck_changed(game: Game, event: e.DeckChanged) -> Game:
    return replace(game, deck=event.number, seen=frozenset(), unaired=frozenset())


@_on(e.CardTurned)
def _card_turned(game: Game, event: e.CardTurned) -> Game:
    if game.stage == "bonus":
        game = _board(game, just_placed=False)
    return replace(game, seen=game.seen | {event.card}, toss_up=None, may_freeze=None)


@_on(e.CardOffered)
def _card_offered(game: Game, event: e.CardOffered) -> Game:
    return replace(game, offered=event.card)


@_on(e.CardBurnt)
def _card_burnt(game: Game, event: e.CardBurnt) -> Game:
    if event.aired and event.card == game.offered:
        # It was counted when it was turned, perhaps from a deck that has been changed since.
        return replace(game, offered=None)
    unaired = game.unaired if event.aired else game.unaired | {event.card}
    return replace(game, seen=game.seen | {event.card}, unaired=unaired)


@_on(e.CardTaken)
def _card_taken(game: Game, event: e.CardTaken) -> Game:
    game = _player(game, event.seat, cards=(*game.player(event.seat).cards, event.card))
    kept = event.seat if event.by == event.seat else None
    return replace(game, offered=None, control=None, may_freeze=kept)


@_on(e.QuestionAsked)
def _question_asked(game: Game, event: e.QuestionAsked) -> Game:
    if game.tiebreak:
        game = _tiebreak(game, level=())
    toss_up = TossUp(event.question)
    return replace(game, toss_up=toss_up, asked=game.asked + 1, may_freeze=None, spare_due=False)


@_on(e.Armed)
def _armed(game: Game, event: e.Armed) -> Game:
    return _toss_up(game, armed=True)


@_on(e.FloorGiven)
def _floor_given(game: Game, event: e.FloorGiven) -> Game:
    return _toss_up(game, armed=False, floor=event.seat)


@_on(e.Answered)
def _answered(game: Game, event: e.Answered) -> Game:
    game = _toss_up(game, status="answered", floor=None)
    return replace(game, control=event.seat, may_freeze=None if game.tiebreak else event.seat)


@_on(e.Missed)
def _missed(game: Game, event: e.Missed) -> Game:
    toss_up = present(game.toss_up)
    wrong_answers = toss_up.wrong_answers + (not event.timeout)
    missed = (*toss_up.missed, event.seat)
    return _toss_up(game, floor=None, missed=missed, wrong_answers=wrong_answers)


@_on(e.QuestionDied)
def _question_died(game: Game, event: e.QuestionDied) -> Game:
    return _toss_up(game, status="dead", armed=False, floor=None)


@_on(e.QuestionVoided)
def _question_voided(game: Game, event: e.QuestionVoided) -> Game:
    return replace(game, toss_up=None, may_freeze=None, spare_due=True)


@_on(e.Scored)
def _scored(game: Game, event: e.Scored) -> Game:
    return _player(game, event.seat, points=game.player(event.seat).points + event.points)


@_on(e.ChipsGiven)
def _chips_given(game: Game, event: e.ChipsGiven) -> Game:
    chips = game.player(event.seat).chips + event.chips
    if game.board and event.seat == game.champion:
        game = replace(game, board=replace(game.board, chips=chips))
    return _player(game, event.seat, chips=chips)


@_on(e.Paid)
def _paid(game: Game, event: e.Paid) -> Game:
    cash, odd_cents = divmod(game.player(event.seat).cash_cents + event.in_cents, 100)
    return _player(game, event.seat, cash=cash, odd_cents=odd_cents)


@_on(e.PrizeWon)
def _prize_won(game: Game, event: e.PrizeWon) -> Game:
    prize = Prize(event.prize, event.worth(game.options.currency))
    return _player(game, event.seat, prizes=(*game.player(event.seat).prizes, prize))


@_on(e.PrizeWithdrawn)
def _prize_withdrawn(game: Game, event: e.PrizeWithdrawn) -> Game:
    prizes = list(game.player(event.seat).prizes)
    prizes.remove(Prize(event.prize, Sum(event.cents, event.currency)))
    return _player(game, event.seat, prizes=tuple(prizes))


@_on(e.Froze)
def _froze(game: Game, event: e.Froze) -> Game:
    return _player(_table_cleared(game), event.seat, status="frozen")


@_on(e.Busted)
def _busted(game: Game, event: e.Busted) -> Game:
    return _player(replace(game, may_freeze=None), event.seat, status="bust")


@_on(e.Made21)
def _made_21(game: Game, event: e.Made21) -> Game:
    return replace(game, first_21=event.seat, first_21_stage=game.stage) if event.first else game


@_on(e.DrawsAlone)
def _draws_alone(game: Game, event: e.DrawsAlone) -> Game:
    return replace(_table_cleared(game), alone=event.seat)


@_on(e.RoundWon)
def _round_won(game: Game, event: e.RoundWon) -> Game:
    return replace(game, winner=event.seat, round_winners=(*game.round_winners, event.seat))


@_on(e.Eliminated)
def _eliminated(game: Game, event: e.Eliminated) -> Game:
    return replace(game, eliminated=event.seat)


@_on(e.Crowned)
def _crowned(game: Game, event: e.Crowned) -> Game:
    return replace(game, champion=event.seat)


@_on(e.TiebreakStarted)
def _tiebreak_started(game: Game, event: e.TiebreakStarted) -> Game:
    return replace(game, tiebreak=Tiebreak(event.kind, event.seats))


@_on(e.Called)
def _called(game: Game, event: e.Called) -> Game:
    return _tiebreak(game, caller=event.seat, call=event.call, level=())


@_on(e.HighCardTaken)
def _high_card_taken(game: Game, event: e.HighCardTaken) -> Game:
    cards = (*present(game.tiebreak).cards, (event.seat, event.card))
    return _tiebreak(_table_cleared(game), cards=cards, level=())


@_on(e.Levelled)
def _levelled(game: Game, event: e.Levelled) -> Game:
    tiebreak = present(game.tiebreak)
    return replace(game, tiebreak=Tiebreak(tiebreak.kind, event.seats, level=tiebreak.cards))


@_on(e.WhatIfStarted)
def _what_if_started(game: Game, event: e.WhatIfStarted) -> Game:
    return replace(game, what_if=replace(present(game.board), result=None))


@_on(e.CardPlaced)
def _card_placed(game: Game, event: e.CardPlaced) -> Game:
    columns = present(game.what_if or game.board).columns
    columns = _column(columns, event.column, (*columns[event.column - 1], event.card))
    game = _board(game, columns=columns, must_play=False, just_placed=not event.dealt)
    return replace(game, offered=None)


@_on(e.ChipPlayed)
def _chip_played(game: Game, event: e.ChipPlayed) -> Game:
    chips = present(game.what_if or game.board).chips - 1
    if not game.what_if:
        game = _player(game, present(game.champion), chips=chips)
    must_play = not game.options.chip_twice
    return replace(_board(game, chips=chips, must_play=must_play), offered=None)


@_on(e.BoardDecided)
def _board_decided(game: Game, event: e.BoardDecided) -> Game:
    return _board(game, result=event.result, dead_card=event.dead_card, just_placed=False)


@_on(e.CardStacked)
def _card_stacked(game: Game, event: e.CardStacked) -> Game:
    columns = present(game.tableau).columns
    cards = (*columns[event.column - 1], event.card)
    return _tableau(game, columns=_column(columns, event.column, cards))


@_on(e.ColumnCleared)
def _column_cleared(game: Game, event: e.ColumnCleared) -> Game:
    tableau = present(game.tableau)
    columns = _column(tableau.columns, event.column, ())
    return _tableau(game, columns=columns, awards=tableau.awards + event.awards)


@_on(e.Discarded)
def _discarded(game: Game, event: e.Discarded) -> Game:
    return _tableau(game, last_discard=event.card)


@_on(e.SolitaireEnded)
def _solitaire_ended(game: Game, event: e.SolitaireEnded) -> Game:
    awards = present(game.tableau).awards
    if event.left_us:
        awards = (*awards, ("time", event.bonus))
    return replace(_tableau(game, awards=awards, left_us=event.left_us), done=True)
