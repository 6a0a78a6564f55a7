"""A question, from `ask` to the judge's ruling. Rounds and the High Card Playoff share it."""

from catch21_control.rules import events as e
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruling import Ruling
from catch21_control.rules.state import Game, TossUp


def why_barred(game: Game, seat: int) -> str | None:
    """Why this seat may not try the open question."""
    player, name = game.player(seat), game.name(seat)
    if game.tiebreak and seat not in game.tiebreak.seats:
        return f"{name} is not in the playoff."
    if player.status != "live":
        return f"{name} is {player.status} and cannot buzz."
    if game.toss_up and seat in game.toss_up.missed:
        return f"{name} has missed this question and is locked out."
    return None


def ask(ruling: Ruling) -> None:
    game = ruling.game
    if game.open_question:
        raise Refusal("A question is already open.")
    if game.control:
        raise Refusal(f"{game.name(game.control)} has control, and must play first.")
    ruling.add(e.QuestionAsked(ruling.given.question))
    _arm_if_auto(ruling)


def arm(ruling: Ruling) -> None:
    toss_up = _open(ruling.game)
    if toss_up.floor:
        raise Refusal(f"{ruling.game.name(toss_up.floor)} has the floor.")
    ruling.add(e.Armed())


def buzz(ruling: Ruling, seat: int) -> None:
    game = ruling.game
    toss_up = _open_to(game, seat)
    if toss_up.floor:
        raise Refusal(f"{game.name(seat)} is too late: {game.name(toss_up.floor)} has the floor.")
    if not toss_up.armed:
        raise Refusal(f"{game.name(seat)} is too early: the buzzers are not armed.")
    ruling.add(e.FloorGiven(seat))


def give_floor(ruling: Ruling, seat: int) -> None:
    _open_to(ruling.game, seat)
    ruling.add(e.FloorGiven(seat))


def correct(ruling: Ruling) -> None:
    game = ruling.game
    seat = _floor(game)
    ruling.add(e.Answered(seat))
    if game.ruleset.points and game.stage in ("round1", "round2"):
        ruling.add(e.Scored(seat, game.ruleset.points.answer, "answer"))


def miss(ruling: Ruling, *, timeout: bool) -> None:
    ruling.add(e.Missed(_floor(ruling.game), timeout))
    game = ruling.game
    choices = game.ruleset.questions.choices
    given_away = choices and choices - _open(game).wrong_answers < 2
    if given_away or all(why_barred(game, player.seat) for player in game.players):
        ruling.add(e.QuestionDied())
    else:
        _arm_if_auto(ruling)


def skip(ruling: Ruling) -> None:
    _open(ruling.game)
    ruling.add(e.QuestionDied())


def _arm_if_auto(ruling: Ruling) -> None:
    if ruling.game.options.arm == "auto":
        ruling.add(e.Armed())


def _open(game: Game) -> TossUp:
    if not game.open_question:
        raise Refusal("No question is open.")
    return game.open_question


def _open_to(game: Game, seat: int) -> TossUp:
    name = game.name(seat)
    toss_up = _open(game)
    if why := why_barred(game, seat):
        raise Refusal(why)
    if toss_up.floor == seat:
        raise Refusal(f"{name} already has the floor.")
    return toss_up


def _floor(game: Game) -> int:
    seat = _open(game).floor
    if not seat:
        raise Refusal("Nobody has buzzed.")
    return seat


def no_card_due(game: Game) -> Refusal:
    """The refusal for a card that comes before anyone has control."""
    if game.open_question:
        return Refusal("No card is due while a question is open.")
    return Refusal("No card is due: ask a question first.")
