"""What the show is waiting for, and what the host might say next."""

from typing import NamedTuple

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
    line = _in_play(taping)
    if taping.held and referee.card_is_due(game):
        blind = [word for word in ("freeze", "stop") if referee.allows(game, Command(word))]
        otherwise = f", unless they {blind[0]}" if blind else ""
        return Prompt(f"A card is ready: reveal it{otherwise}", line.host_line)
    return line


def spoken(game: Game, seat: int) -> str:
    """The name as the host says it."""
    options = game.options
    return (options.say1, options.say2, options.say3)[seat - 1] or game.name(seat)


def _in_play(taping: Taping) -> Prompt:
    game = taping.game
    if game.tableau:
        return _solitaire(taping)
    if game.stage == "bonus":
        return _bonus(game)
    if game.done:
        return _decided(game)
    if game.open_question:
        return _question(taping)
    if game.offered:
        return _offer(game)
    return _tiebreak(game) if game.tiebreak else _round(game)


def _solitaire(taping: Taping) -> Prompt:
    game = taping.game
    if game.offered:
        card = pretty(game.offered)
        return Prompt(
            f"{game.name(1)} has the {card}: place it or discard",
            f"It’s the {card}. Which column, or discard?",
        )
    if taping.clock_started:
        return Prompt("Turn the next card", "Next card, please.")
    return Prompt("Turn the first card", f"{spoken(game, 1)}, the clock starts with this card.")


def _ending(game: Game) -> Prompt:
    if game.abandoned:
        return Prompt("The game was abandoned")
    if game.tableau:
        score = f"{game.tableau.score:,}"
        return Prompt(f"{game.name(1)} scored {score}", f"{spoken(game, 1)}, you scored {score}!")
    champion = game.player(present(game.champion))
    return Prompt(
        f"The game is over: {champion.name} wins ${champion.cash:,}",
        f"{spoken(game, champion.seat)} leaves with ${champion.cash:,}. Good night!",
    )


def _decided(game: Game) -> Prompt:
    facts, lines = [], []
    if game.winner:
        title = "is the champion" if game.champion else f"wins {game.stage_title}"
        facts.append(f"{game.name(game.winner)} {title}")
        lines.append(f"{spoken(game, game.winner)} {title}!")
    if game.eliminated and game.stage != "round3":
        facts.append(f"{game.name(game.eliminated)} leaves")
        lines.append(f"{spoken(game, game.eliminated)}, we have to say goodbye.")
    elif game.stage == "round2":
        facts.append("there is a tiebreak")
        lines.append("We have a tie to break.")
    return Prompt(f"{listed(facts, 'and')}: go on when ready", " ".join(lines))


def _question(taping: Taping) -> Prompt:
    game = taping.game
    toss_up = present(game.toss_up)
    if toss_up.floor:
        return Prompt(
            f"{game.name(toss_up.floor)} has the floor: right or wrong?",
            f"{spoken(game, toss_up.floor)}?",
        )
    seats = [player.seat for player in game.players if not tossup.why_barred(game, player.seat)]
    again = f"{listed([spoken(game, seat) for seat in seats])}, it’s open to you."
    line = again if toss_up.missed else "Read the question."
    if not taping.armed:
        return Prompt("The question is open: arm the buzzers", line)
    return Prompt(f"Waiting for {listed([game.name(seat) for seat in seats])} to buzz", line)


def _offer(game: Game) -> Prompt:
    seat, card = present(game.control), pretty(present(game.offered))
    others = [
        player.name
        for player in game.players
        if referee.allows(game, Command("pass", (str(player.seat),)))
    ]
    return Prompt(
        f"{game.name(seat)} has the {card}: keep, or pass to {listed(others)}",
        f"It’s the {card}. {spoken(game, seat)}, keep it or pass it?",
    )


def _round(game: Game) -> Prompt:
    if waiting := round.undealt(game):
        return Prompt(f"Deal a card to {waiting.name}", f"A card for {spoken(game, waiting.seat)}.")
    if game.alone:
        player, best = game.player(game.alone), present(round.best_frozen(game))
        return Prompt(
            f"{player.name} draws alone on {player.total} and must beat {best.total}: turn a card",
            f"{spoken(game, player.seat)}, you need to beat {best.total}.",
        )
    may_freeze = referee.allows(game, Command("freeze"))
    if game.control:
        player, say = game.player(game.control), spoken(game, game.control)
        if may_freeze:
            return Prompt(
                f"{player.name} has control on {player.total}: freeze, or turn a card",
                f"That’s right. {say}, freeze on {player.total}, or see a card?",
            )
        return Prompt(f"{player.name} has control: turn a card", f"That’s right, {say}.")
    if may_freeze:
        player = game.player(present(game.may_freeze))
        return Prompt(
            f"{player.name} may freeze on {player.total}; otherwise ask the next question",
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
    name, say, cash = game.name(seat), spoken(game, seat), f"${game.player(seat).cash:,}"
    supposing = "What if: " if game.what_if else ""
    if game.what_if and board.result:
        return Prompt(f"What if: {board.result}. End the game", f"{say}, you still have {cash}.")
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
            f"It’s the {card}. Where does it go?",
        )
    if () in board.columns:
        return Prompt(
            f"Deal a card to column {board.columns.index(()) + 1}", "Let’s set the board."
        )
    if referee.allows(game, Command("stop")):
        safe = f"${game.ruleset.ladder[board.totals.count(21)]:,}"
        return Prompt(
            f"{supposing}{name} may stop with {safe}; otherwise turn a card",
            f"{say}, take {safe}, or go on?",
        )
    return Prompt(f"{supposing}Turn the next card", "Next card, please.")
