"""What the show is waiting for, and what the host might say next."""

from typing import NamedTuple

from catch21_control.feed.public_view import first_21_in_words
from catch21_control.rules import bonus, referee, round, tiebreak, tossup
from catch21_control.rules.apply import present
from catch21_control.rules.cards import pretty
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import listed
from catch21_control.rules.state import Game
from catch21_control.taping.state import Taping


class Prompt(NamedTuple):
    waiting: str
    host_line: str = ""


def prompt(taping: Taping | None) -> Prompt:
    if not taping:
        return Prompt("No game yet: set one up")
    game = taping.game
    if game.finished:
        return _ending(game)
    if taping.hold:
        return Prompt("On hold: resume when the floor is ready", "Stand by.")
    if taping.answer_aired:
        return _given_away(game)
    line = _in_play(game, armed=taping.armed, clock_started=taping.clock_started)
    if taping.held and referee.card_is_due(game):
        blind = [word for word in ("freeze", "stop") if referee.allows(game, Command(word))]
        otherwise = f", unless they {blind[0]}" if blind and not game.what_if else ""
        return Prompt(f"A card is ready: reveal it{otherwise}", line.host_line)
    return line


def line_to_repeat(game: Game) -> str:
    """What the host said at this point of a game, for a pick-up."""
    if game.finished:
        return _ending(game).host_line
    return _in_play(game, armed=True, clock_started=bool(game.seen)).host_line


def spoken(game: Game, seat: int) -> str:
    """The name as the host says it."""
    return game.player(seat).spoken or game.name(seat)


def _in_play(game: Game, *, armed: bool, clock_started: bool) -> Prompt:
    if game.tableau:
        return _solitaire(game, clock_started)
    if game.stage == "bonus":
        return _bonus(game)
    if game.done:
        return _decided(game)
    if game.open_question:
        return _question(game, armed)
    if game.offered:
        return _offer(game)
    return _tiebreak(game) if game.tiebreak else _round(game)


def _solitaire(game: Game, clock_started: bool) -> Prompt:
    if game.offered:
        card = pretty(game.offered)
        return Prompt(
            f"{game.name(1)} has the {card}: place it or discard",
            f"It’s the {card}. Which column, or discard?",
        )
    if clock_started:
        return Prompt("Turn the next card", "Next card, please.")
    return Prompt("Turn the first card", f"{spoken(game, 1)}, the clock starts with this card.")


def _ending(game: Game) -> Prompt:
    if game.abandoned:
        return Prompt("The game was abandoned")
    if game.tableau:
        score = f"{game.tableau.score:,}"
        return Prompt(f"{game.name(1)} scored {score}", f"{spoken(game, 1)}, you scored {score}!")
    champion = game.player(present(game.champion))
    cash = game.cash_of(champion.seat)
    winnings = listed([cash, *(prize.name for prize in champion.prizes)], "and")
    return Prompt(
        f"The game is over: {game.name(champion.seat)} wins {cash}",
        f"{spoken(game, champion.seat)} leaves with {winnings}. Good night!",
    )


def _decided(game: Game) -> Prompt:
    facts, lines = [], []
    if game.winner:
        title = "is the champion" if game.champion else f"wins {game.stage_title}"
        facts.append(f"{game.name(game.winner)} {title}")
        lines.append(f"{spoken(game, game.winner)} {title}!")
        if game.first_21_stage == game.stage and (award := first_21_in_words(game)):
            lines.append(f"And that first 21 wins {award}!")
    if game.eliminated and game.stage != "round3":
        facts.append(f"{game.name(game.eliminated)} leaves")
        lines.append(f"{spoken(game, game.eliminated)}, we have to say goodbye.")
    elif game.stage == "round2":
        facts.append("there is a tiebreak")
        lines.append("We have a tie to break.")
    return Prompt(f"{listed(facts, 'and')}: go on when ready", " ".join(lines))


def _given_away(game: Game) -> Prompt:
    floor = present(game.toss_up).floor
    choice = f"rule on {game.name(floor)} again, or void it" if floor else "void the question"
    return Prompt(f"The answer has been on air: {choice}", "Stand by.")


def _question(game: Game, armed: bool) -> Prompt:
    toss_up = present(game.toss_up)
    if toss_up.floor:
        return Prompt(
            f"{game.name(toss_up.floor)} has the floor: right or wrong?",
            f"{spoken(game, toss_up.floor)}?",
        )
    seats = [player.seat for player in game.players if not tossup.why_barred(game, player.seat)]
    again = f"{listed([spoken(game, seat) for seat in seats])}, it’s open to you."
    line = again if toss_up.missed else "Read the question."
    if not armed:
        return Prompt("The question is open: arm the buzzers", line)
    return Prompt(f"Waiting for {listed([game.name(seat) for seat in seats])} to buzz", line)


def _offer(game: Game) -> Prompt:
    seat, card = present(game.control), pretty(present(game.offered))
    others = [
        game.name(player.seat)
        for player in game.players
        if referee.allows(game, Command("pass", (str(player.seat),)))
    ]
    return Prompt(
        f"{game.name(seat)} has the {card}: keep, or pass to {listed(others)}",
        f"It’s the {card}. {spoken(game, seat)}, keep it or pass it?",
    )


def _round(game: Game) -> Prompt:
    if waiting := round.undealt(game):
        line = f"A card for {spoken(game, waiting.seat)}."
        if not game.seen and not game.first_21 and (award := first_21_in_words(game)):
            line = f"The first 21 wins {award}. {line}"
        return Prompt(f"Deal a card to {game.name(waiting.seat)}", line)
    if game.alone:
        player, best = game.player(game.alone), present(round.best_frozen(game))
        return Prompt(
            f"{game.name(player.seat)} draws alone on {player.total} and must beat {best.total}:"
            " turn a card",
            f"{spoken(game, player.seat)}, you need to beat {best.total}.",
        )
    may_freeze = referee.allows(game, Command("freeze"))
    if game.control:
        player, say = game.player(game.control), spoken(game, game.control)
        if may_freeze:
            return Prompt(
                f"{game.name(player.seat)} has control on {player.total}: freeze, or turn a card",
                f"That’s right. {say}, freeze on {player.total}, or see a card?",
            )
        return Prompt(f"{game.name(player.seat)} has control: turn a card", f"That’s right, {say}.")
    if may_freeze:
        player = game.player(present(game.may_freeze))
        return Prompt(
            f"{game.name(player.seat)} may freeze on {player.total};"
            " otherwise ask the next question",
            f"{spoken(game, player.seat)}, you have {player.total}. Freeze, or play on?",
        )
    return _ask(game)


def _ask(game: Game) -> Prompt:
    if not game.toss_up:
        return Prompt("Ask the next question", "Hands on buzzers.")
    answer = game.toss_up.question.answer
    return Prompt(
        "The question is dead: ask the next",
        f"The answer was {answer}." if answer else "Give the answer.",
    )


def _tiebreak(game: Game) -> Prompt:
    tied = present(game.tiebreak)
    if seat := tiebreak.next_seat(tied) or game.control:
        return Prompt(f"Turn a card for {game.name(seat)}", f"A card for {spoken(game, seat)}.")
    if tied.kind == "playoff":
        return _ask(game)
    names = listed([game.name(seat) for seat in tied.seats])
    return Prompt(f"{names} calls the first card or the second", "First card, or second?")


def _bonus(game: Game) -> Prompt:
    board, seat = bonus.in_play(game), present(game.champion)
    name, say, cash = game.name(seat), spoken(game, seat), game.cash_of(seat)
    supposing = "What if: " if game.what_if else ""
    if game.what_if and board.result:
        return Prompt(
            f"What if: {board.result}. End the game",
            f"{_would_have(game)} {say}, you still have {cash}.",
        )
    if board.result == "stopped":
        return Prompt(
            f"{name} stops with {cash}: end the game, or turn cards to see what if",
            f"{say}, you have won {cash}!",
        )
    if board.result:
        news = "wins the jackpot" if board.result == "jackpot" else "busts"
        return Prompt(f"{name} {news}, and has {cash}: end the game", f"{say}, you have {cash}.")
    if game.offered:
        card = pretty(game.offered)
        chip = ", or use a Power Chip" if referee.allows(game, Command("chip")) else ""
        return Prompt(
            f"{supposing}{name} has the {card}: place it{chip}",
            f"It’s the {card}. Where {'would it have gone' if game.what_if else 'does it go'}?",
        )
    if () in board.columns:
        return Prompt(
            f"Deal a card to column {board.columns.index(()) + 1}", "Let’s set the board."
        )
    if game.what_if:
        return Prompt(
            "What if: turn the next card, or end the game", "Let’s see what would have come next."
        )
    if referee.allows(game, Command("stop")):
        return _stop_or_go(game, seat)
    return Prompt("Turn the next card", "Next card, please.")


def _would_have(game: Game) -> str:
    endings = {"bust": "You would have bust.", "jackpot": "You would have won the jackpot."}
    return endings.get(bonus.in_play(game).result or "", "That is where you would have stopped.")


def _stop_or_go(game: Game, seat: int) -> Prompt:
    """Each sum is all that the champion would leave with, so that it is the one paid."""
    ladder = game.ruleset.ladder
    columns = bonus.in_play(game).totals.count(21)
    safe, more = (game.cash_of(seat, rung - ladder[0]) for rung in ladder[columns : columns + 2])
    return Prompt(
        f"{game.name(seat)} may stop with {safe}; otherwise turn a card",
        f"{spoken(game, seat)}, take {safe}, or go on for {more}?"
        f" Bust, and you leave with {game.cash_of(seat)}.",
    )
