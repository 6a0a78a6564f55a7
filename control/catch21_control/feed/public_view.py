"""The public view, built field by field so that no secret leaks by being added to the state."""

from catch21_control import onair
from catch21_control.rules import solitaire
from catch21_control.rules.cards import BLACK_JACKS, total
from catch21_control.rules.money import DOLLARS, sign_of
from catch21_control.rules.narration import counted
from catch21_control.rules.refusal import listed
from catch21_control.rules.round import first_21_award
from catch21_control.rules.state import Board, Game, Tableau, Tiebreak, TossUp
from catch21_control.taping.state import Taping


def public_view(taping: Taping | None, *, stalled: bool = False) -> onair.PublicView:
    """`stalled` holds the show while the log cannot be written."""
    if not taping:
        return onair.blank_view()
    armed, hold = taping.armed and not stalled, taping.hold or stalled
    return game_view(taping.game, taping.number, armed=armed, hold=hold)


def game_view(game: Game, number: int, *, armed: bool, hold: bool = False) -> onair.PublicView:
    toss_up, tableau = game.toss_up, game.tableau
    return onair.PublicView(
        stage=game.stage,
        stage_done=game.done,
        players=[
            onair.PlayerView(
                seat=player.seat,
                name=player.name,
                cards=list(player.cards),
                total=player.total,
                status=player.status,
                points=player.points,
                chips=player.chips,
                cash=player.cash,
            )
            for player in game.players
        ],
        armed=armed,
        floor=toss_up.floor if toss_up else None,
        offered=game.offered,
        round_winners=list(game.round_winners),
        eliminated=game.eliminated,
        first_21=game.first_21,
        champion=game.champion,
        bonus=_bonus(game.board),
        what_if=_bonus(game.what_if),
        solitaire=_solitaire(game, tableau) if tableau else None,
        game=number,
        mode=game.options.mode,
        edition=None if tableau else _edition(game),
        stage_title=game.stage_title,
        abandoned=game.abandoned,
        hold=hold,
        winner=game.winner,
        control=game.control,
        drawing_alone=game.alone,
        locked_out=list(toss_up.missed) if toss_up and toss_up.status == "open" else [],
        question=_question(game, toss_up) if toss_up else None,
        tiebreak=_tiebreak(game.tiebreak) if game.tiebreak else None,
        board=_board(game.board),
        what_if_board=_board(game.what_if),
        tableau=_tableau(game, tableau) if tableau else None,
    )


def clock_view(taping: Taping | None, now_us: int) -> onair.ClockView | None:
    if not taping or not taping.game.tableau or taping.game.abandoned:
        return None
    ended_us = taping.game.tableau.left_us
    if ended_us is not None:
        return onair.ClockView(left_s=ended_us / 1e6, running=False)
    running = taping.clock_started and not taping.hold
    return onair.ClockView(left_s=taping.solitaire_left_us(now_us) / 1e6, running=running)


def first_21_in_words(game: Game) -> str:
    """What the first 21 wins; empty if nothing."""
    rules, award = game.ruleset, first_21_award(game)
    parts = [
        award.prize,
        f"{game.money(award.cash)}{' for charity' if rules.charity else ''}" if award.cash else "",
        counted(award.chips, "Power Chip") if award.chips else "",
    ]
    return listed([part for part in parts if part], "and")


def _edition(game: Game) -> onair.EditionView:
    rules = game.ruleset
    edition = onair.EditionView(
        name=rules.name,
        title=rules.title,
        points=rules.points is not None,
        ladder=list(rules.ladder),
        prize=first_21_in_words(game) or None,
        charity=rules.charity,
    )
    if game.options.currency != DOLLARS:
        edition["sign"] = sign_of(game.options.currency)
    return edition


def _question(game: Game, toss_up: TossUp) -> onair.QuestionView:
    question = toss_up.question
    return onair.QuestionView(
        number=game.asked,
        text=question.text,
        category=question.category,
        choices=list(question.choices) if game.ruleset.questions.choices_on_air else [],
        status=toss_up.status,
        answer=None if toss_up.status == "open" else question.answer or None,
    )


def _tiebreak(tiebreak: Tiebreak) -> onair.TiebreakView:
    cards = tiebreak.cards or tiebreak.level
    return onair.TiebreakView(
        kind=tiebreak.kind,
        seats=list(tiebreak.seats),
        cards=[onair.HighCard(seat=seat, card=card) for seat, card in cards],
        caller=tiebreak.caller,
        call=tiebreak.call,
    )


def _bonus(board: Board | None) -> onair.BonusView | None:
    return onair.BonusView(totals=board.totals, result=board.result) if board else None


def _board(board: Board | None) -> onair.BoardView | None:
    if not board:
        return None
    return onair.BoardView(
        columns=[list(cards) for cards in board.columns],
        chips=board.chips,
        must_play=board.must_play,
        dead_card=board.dead_card,
    )


def _solitaire(game: Game, tableau: Tableau) -> onair.SolitaireView:
    return onair.SolitaireView(
        totals=[total(cards) for cards in tableau.columns],
        score=tableau.score,
        cards_left=solitaire.cards_left(game),
    )


def _tableau(game: Game, tableau: Tableau) -> onair.TableauView:
    drawn = game.offered
    breakdown = []
    for kind in ("21", "attack", "charlie", "time"):
        scores = [points for award, points in tableau.awards if award == kind]
        breakdown.append(onair.ScoreLine(kind=kind, count=len(scores), points=sum(scores)))
    return onair.TableauView(
        columns=[list(cards) for cards in tableau.columns],
        fits=[
            number
            for number, cards in enumerate(tableau.columns, start=1)
            if drawn and solitaire.fits(cards, drawn)
        ],
        wild=drawn in BLACK_JACKS,
        last_discard=tableau.last_discard,
        breakdown=breakdown,
        out_of_time=tableau.left_us == 0,
    )
