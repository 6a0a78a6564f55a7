"""The only judge: turns a command into events, or refuses it in the show's words."""

from collections.abc import Callable
from typing import assert_never, cast

from catch21_control.rules import bonus, corrections, prizes, round, solitaire, tiebreak, tossup
from catch21_control.rules import events as e
from catch21_control.rules.cards import DECK, Card, pretty
from catch21_control.rules.command_table import (
    CommandType,
    GameCommand,
    RetractionCommand,
    StartCommand,
)
from catch21_control.rules.commands import Command, blame_curly_quotes
from catch21_control.rules.options import is_setting, parse_options
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruleset import Ruleset
from catch21_control.rules.ruling import Given, Ruling
from catch21_control.rules.state import Call, Game, Stage

Rule = Callable[[Ruling, Command], None]
NOTHING_GIVEN = Given()


def start(command: Command, ruleset: Ruleset) -> e.GameStarted:
    """The first event of `game` or `solitaire`."""
    alone = command.type is StartCommand.SOLITAIRE
    first, last = (0, 1) if alone else (1, 4)
    names = command.args[first:last]
    if any(is_setting(name) for name in names):
        raise Refusal(f"Give {'a name' if alone else 'three names'} before the settings.")
    try:
        options = parse_options(command.args[last:])
    except Refusal:
        blame_curly_quotes(command.args)
        raise
    return e.GameStarted(ruleset, options, names, "solitaire" if alone else "round1")


def decide(game: Game, command: Command, given: Given = NOTHING_GIVEN) -> Ruling:
    """The events of `command`, and the game after them."""
    ruling = Ruling(game, given)
    match command.type:
        case GameCommand() as kind:
            if kind.spec.stages:
                _check_stage(game, kind)
            _rule(ruling, kind, command)
        # These two close a retraction, which has already taken the game back.
        case RetractionCommand.VOID:
            ruling.add(e.QuestionVoided())
        case RetractionCommand.REPLAY:
            ruling.add(e.DeckChanged(given.deck or game.deck + 1))
        case other:
            _check_stage(game, other)  # refuses it: no stage has it
    after = ruling.game
    if len(after.seen) == len(DECK) and not after.tableau:
        ruling.add(e.DeckChanged(given.deck or after.deck + 1))
    return ruling


def allows(game: Game, command: Command) -> bool:
    try:
        decide(game, command)
    except Refusal:
        return False
    return True


def card_is_due(game: Game) -> bool:
    unseen = next((card for card in DECK if card not in game.seen), DECK[0])
    return allows(game, Command("card", (unseen,)))


def check_unseen(game: Game, card: Card) -> None:
    if card in game.seen:
        raise Refusal(
            f"The {pretty(card)} has already been seen in this stage: a misread, or a bad deck."
        )


def _rule(ruling: Ruling, kind: GameCommand, command: Command) -> None:
    game = ruling.game
    match kind:
        case GameCommand.CARD:
            _turn(ruling, command.args[0])
        case GameCommand.ASK:
            ask = tiebreak.ask if game.stage == "tiebreak" else round.ask
            ask(ruling)
        case GameCommand.ARM:
            tossup.arm(ruling)
        case GameCommand.BUZZ:
            tossup.buzz(ruling, command.number())
        case GameCommand.CORRECT:
            tossup.correct(ruling)
        case GameCommand.WRONG | GameCommand.TIMEOUT:
            tossup.miss(ruling, timeout=kind is GameCommand.TIMEOUT)
        case GameCommand.SKIP:
            tossup.skip(ruling)
        case GameCommand.KEEP:
            _keep_or_pass(ruling, None)
        case GameCommand.PASS:
            _keep_or_pass(ruling, command.number())
        case GameCommand.FREEZE:
            round.freeze(ruling)
        case GameCommand.CHOOSE:
            tiebreak.choose(ruling, command.number(), cast(Call, command.args[1]))
        case GameCommand.PLACE:
            place = solitaire.place if game.tableau else bonus.place
            place(ruling, command.number())
        case GameCommand.CHIP:
            bonus.chip(ruling)
        case GameCommand.STOP:
            bonus.stop(ruling)
        case GameCommand.DISCARD:
            solitaire.discard(ruling)
        case GameCommand.NEXT:
            _next(ruling)
        case GameCommand.ABANDON:
            _abandon(ruling)
        case GameCommand.ADJUST:
            corrections.adjust(ruling, command.number(), command.args[1], command.number(2))
        case GameCommand.FLOOR:
            tossup.give_floor(ruling, command.number())
        case GameCommand.BURN:
            corrections.burn(ruling)
        case GameCommand.DECK:
            corrections.change_deck(ruling)
        case GameCommand.RENAME:
            corrections.rename(ruling, command.number(), command.args[1])
        case GameCommand.ADJUST_CASH:
            prizes.adjust_cash(ruling, command.number(), command.args[1])
        case GameCommand.ADJUST_PRIZE:
            prizes.adjust_prize(ruling, command.number(), *command.args[1:3])
        case GameCommand.LEGAL_NAME:
            corrections.set_legal_name(ruling, command.number(), command.args[1])
        case GameCommand.SAY:
            corrections.set_spoken_name(ruling, command.number(), command.args[1])
        case _:
            assert_never(kind)


def _check_stage(game: Game, kind: CommandType) -> None:
    if game.finished:
        raise Refusal("The game is over.")
    if game.done and game.stage != "bonus":
        raise Refusal(f"{_the_stage(game)} is decided: go on with “next”.")
    if game.stage not in (kind.spec.stages or ()):
        raise Refusal(f"{_the_stage(game)} has no “{kind.word}”.")


def _the_stage(game: Game) -> str:
    title = game.stage_title
    return title if title[-1].isdigit() or game.tableau else f"The {title}"


def _next(ruling: Ruling) -> None:
    game = ruling.game
    if game.finished:
        raise Refusal("The game is over.")
    if not game.done:
        raise Refusal(f"{_the_stage(game)} is not decided yet.")
    if game.stage == "round2" and not game.eliminated:
        tiebreak.start(ruling)
    else:
        ruling.add(e.StageStarted(_FOLLOWS[game.stage]))


def _abandon(ruling: Ruling) -> None:
    if ruling.game.finished:
        raise Refusal("The game is already over.")
    ruling.add(e.Abandoned())


def _turn(ruling: Ruling, card: Card) -> None:
    game = ruling.game
    if game.offered:
        raise Refusal(f"The {pretty(game.offered)} is still on offer.")
    _TURNS.get(game.stage, round.turn)(ruling, card)
    check_unseen(game, card)


def _keep_or_pass(ruling: Ruling, passed_to: int | None) -> None:
    game = ruling.game
    if not game.offered or not game.control:
        raise Refusal("No card is on offer.")
    if passed_to == game.control:
        raise Refusal(
            f"That is {game.name(game.control)}’s own seat: keep the card, or pass it on."
        )
    give = tiebreak.give if game.stage == "tiebreak" else round.give
    give(ruling, game.offered, game.control, game.control if passed_to is None else passed_to)


_TURNS = {"tiebreak": tiebreak.turn, "bonus": bonus.turn, "solitaire": solitaire.turn}

_FOLLOWS: dict[Stage, Stage] = {
    "round1": "round2",
    "round2": "round3",
    "tiebreak": "round3",
    "round3": "bonus",
    "bonus": "over",
}
