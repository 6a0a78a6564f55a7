"""The procedure of a taping, around the rules: holds, held cards, presses and corrections.

A `Procedure` only plans. It gives the entries that a command would commit, or refuses it, so a
preview and the real thing share one check.
"""

import random
from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from catch21_control import __version__
from catch21_control.engine import buzzing, shoe
from catch21_control.engine.clock import Clock
from catch21_control.engine.editions import find_ruleset
from catch21_control.engine.game_alarms import (
    CARD_ALARM,
    END_WITH_THEIR_GAME,
    SECOND_CARD,
    alarm_changes,
)
from catch21_control.engine.origin import ENGINE, Origin
from catch21_control.engine.permissions import NO_SIMULATORS
from catch21_control.engine.question_notes import answer_given, pass_over
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.refusals import Alarming, LostPress, alarm_entry
from catch21_control.engine.signing import amend, certify, certify_game
from catch21_control.engine.studio_state import StudioState
from catch21_control.journal.store import LogReader
from catch21_control.rules import referee
from catch21_control.rules.apply import apply
from catch21_control.rules.cards import Card
from catch21_control.rules.command_table import (
    GameCommand,
    ProcedureCommand,
    RetractionCommand,
    StartCommand,
    When,
)
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruleset import SOLITAIRE
from catch21_control.rules.ruling import Given
from catch21_control.rules.state import Game, Question
from catch21_control.taping.card_source import check_card_source
from catch21_control.taping.decks import fresh_deck
from catch21_control.taping.entries import Data, Draft, Play, Standing
from catch21_control.taping.kinds import Details, EntryKind
from catch21_control.taping.play_history import extend
from catch21_control.taping.retractions import retract
from catch21_control.taping.state import Taping
from catch21_questions.errors import BankError


def start_game(
    taping: Taping | None,
    command: Command,
    origin: Origin,
    questions: QuestionSource,
    desk: StudioState,
) -> list[Draft]:
    if taping and not taping.game.finished:
        raise Refusal("Another game is unfinished: finish it, or abandon it.")
    ruleset = SOLITAIRE
    if command.type is StartCommand.GAME:
        ruleset = find_ruleset(command.args[0], files_allowed=origin.script or origin.console)
    started = referee.start(command, ruleset)
    game = apply(None, started)
    if (game.options.pictures or game.options.credits) and not (origin.script or origin.console):
        raise Refusal("A picture or a credits file can be named only from a script or the console.")
    if origin.simulated and game.options.mode == "show":
        raise Refusal(NO_SIMULATORS)
    details: Details = {
        "version": __version__,
        "stack": questions.receipt(game),
        "air": desk.air,
        "rate": desk.timecode.rate,
    }
    if ended := [key for key in END_WITH_THEIR_GAME if key in desk.alarms]:
        details["clears"] = ended
    play = Play(str(command), (started,))
    return [Draft("start", Data(0, (play,), Standing.of(game), details=details))]


@dataclass
class Procedure:
    taping: Taping
    origin: Origin
    clock: Clock
    log: LogReader
    rng: random.Random
    questions: QuestionSource | None  # none for a preview, which must not choose a question

    @property
    def game(self) -> Game:
        return self.taping.game

    def plan(self, command: Command) -> list[Draft]:
        names_its_game = command.type in (ProcedureCommand.CERTIFY_GAME, ProcedureCommand.AMEND)
        if self.taping.certified_by and not names_its_game:
            raise Refusal("The game has been certified: only a note can be added to it.")
        if self.origin.simulated and self.game.options.mode == "show":
            raise Refusal(NO_SIMULATORS)  # nor may one reopen a show that has finished
        self._check_card_source(command)
        match kind := command.type:
            case GameCommand.BUZZ:  # a press is logged even on hold
                return self._buzz(command)
            case GameCommand.CARD:  # a shoe's card is kept even on hold
                return self._card(command.args[0])
        self._check_hold(command)
        if isinstance(kind, ProcedureCommand):
            return self._own_command(kind, command)
        if isinstance(kind, RetractionCommand):
            return self._change(command, *retract(self.taping, kind, command))
        match kind:
            case GameCommand.ASK:
                return self._ask(command)
            case GameCommand.ARM if self.taping.armed:
                raise Refusal("The buzzers are already armed.")
            case GameCommand.BURN:
                return self._burn(command)
        return self._play(command)

    def _own_command(self, kind: ProcedureCommand, command: Command) -> list[Draft]:
        match kind:
            case ProcedureCommand.DRAW:
                card, commitment, shuffled = shoe.draw(self.taping, self.log, self.rng)
                return shuffled + self._card(card, commitment)
            case ProcedureCommand.REVEAL:
                return self._turn(self._held(), self.taping.held_from)
            case ProcedureCommand.PEEK:
                return [Draft("peek", Data(card=self._held(), text=command.reason))]
            case ProcedureCommand.HOLD:
                if self.taping.hold:
                    raise Refusal("The show is already on hold.")
                return [Draft("hold", Data(text=command.reason))]
            case ProcedureCommand.RESUME:
                if not self.taping.hold:
                    raise Refusal("The show is not on hold.")
                return [Draft("resume")]
            case ProcedureCommand.CERTIFY:
                return certify(self.taping, command.args[0])
            case ProcedureCommand.CERTIFY_GAME:
                return certify_game(self.taping, self.log, command.number(), command.args[1])
            case ProcedureCommand.AMEND:
                return amend(self.taping, self.log, command)
            case ProcedureCommand.PUT_BACK:
                return self._put_back()
            case ProcedureCommand.PASS_OVER:
                return [pass_over(self.taping, self.questions, self.log, self.rng, command.reason)]
            case ProcedureCommand.ANSWER_GIVEN:
                return [answer_given(self.taping, command.number(), command.reason)]
        assert_never(kind)

    def _check_hold(self, command: Command) -> None:
        if self.taping.hold and command.type.spec.when is When.PLAY:
            raise Refusal("The show is on hold.")

    def _check_card_source(self, command: Command) -> None:
        try:
            if not self.game.finished:
                check_card_source(self.taping, command)
        except Refusal:
            if self.origin.shoe:
                why = "A real shoe read a card, but this game is dealt by the built-in one."
                raise Alarming(why, CARD_ALARM) from None
            raise

    def _buzz(self, command: Command) -> list[Draft]:
        press, why = buzzing.judge_press(self.taping, command.number(), self.origin, self.clock)
        if press.outcome != "won":
            raise LostPress(why, press)
        (won,) = self._play(command)
        return [replace(won, data=replace(won.data, press=press))]

    def _ask(self, command: Command) -> list[Draft]:
        referee.decide(self.game, command)
        question, alarms = Question(), []
        try:
            if self.questions:
                question = self.questions.next(self.taping, self.log, self.rng)
        except BankError as error:
            alarms = [alarm_entry("bank", f"{error} The host must read from cards.")]
        (asked,) = self._play(command, Given(question=question))
        spent = question.key if question.key and self.game.options.mode != "rehearsal" else None
        return [replace(asked, question=spent), *alarms]

    def _card(self, card: Card, drawn_from: str | None = None) -> list[Draft]:
        taping, game = self.taping, self.game
        if game.finished:
            raise Refusal("The game is over.")
        if taping.held:
            raise Alarming(SECOND_CARD, CARD_ALARM)
        due = not taping.hold and referee.card_is_due(game)
        if due or self.origin.shoe:
            try:
                referee.check_unseen(game, card)
            except Refusal as refusal:
                raise Alarming(str(refusal), CARD_ALARM) from None
        if self._is_held_back() if due else self.origin.shoe:
            details: Details = {} if drawn_from or self.origin.shoe else {"typed": True}
            return [Draft("held", Data(card=card, drawn_from=drawn_from, details=details))]
        self._check_hold(Command("card", (card,)))
        return self._turn(card, drawn_from)

    def _is_held_back(self) -> bool:
        reveal = self.game.options.reveal
        if reveal == "guarded":
            return any(referee.allows(self.game, Command(word)) for word in ("freeze", "stop"))
        return reveal == "manual"

    def _turn(self, card: Card, drawn_from: str | None) -> list[Draft]:
        turned, *rest = self._play(Command("card", (card,)))
        return [replace(turned, data=replace(turned.data, drawn_from=drawn_from)), *rest]

    def _held(self) -> Card:
        if not self.taping.held:
            raise Refusal("No card is being held.")
        return self.taping.held

    def _put_back(self) -> list[Draft]:
        card, taping = self._held(), self.taping
        if taping.held_at_step is None:
            raise Refusal("That card has left a real shoe: reveal it, or burn it.")
        alarmed = taping.alarms.get(CARD_ALARM) == SECOND_CARD
        details: Details = {"clears": [CARD_ALARM]} if alarmed else {}
        return [Draft("returned", Data(card=card, details=details))]

    def _burn(self, command: Command) -> list[Draft]:
        taping = self.taping
        if taping.held:
            return self._play(command, Given(burn=taping.held))
        if taping.exposed and not self.game.offered:
            return self._play(command, Given(burn=taping.exposed[0], burn_aired=True))
        return self._play(command)

    def _play(self, command: Command, given: Given = referee.NOTHING_GIVEN) -> list[Draft]:
        given = replace(given, deck=fresh_deck(self.game, self.taping.shuffles.values()))
        if self.game.tableau:
            given = replace(given, left_us=self.taping.solitaire_left_us(self.clock.now_us()))
        ruling = referee.decide(self.game, command, given)
        play = Play(str(command), tuple(ruling.events))
        return self._change(command, len(self.taping.line), (play,))

    def _change(self, command: Command, keep: int, plays: tuple[Play, ...]) -> list[Draft]:
        """The entry that changes the game, then those that must follow from it."""
        taping, before, word = self.taping, self.game, command.word
        line = extend(taping.line[:keep], plays, 0)
        after, kind = taping.on_the_clock(line[-1].game), _entry_kind(command)
        stranded = bool(taping.held) and self._strands_held_card(command, after)
        # The engine itself takes back only what the disk did not confirm, which never aired.
        aired = (
            taping.aired if self.origin is ENGINE else taping.aired.after(taping.line, line, keep)
        )
        goes = stranded or taping.held in after.seen
        alarms = alarm_changes(
            taping, line, keep, aired, held_card_goes=goes, typed=not self.origin.shoe
        )
        data = Data(keep, plays, Standing.of(after), text=command.reason, details=alarms)
        drafts = [Draft(kind, data)]
        if stranded:
            drafts.append(Draft("burnt", Data(card=taping.held)))
        moved_on = after.stage != before.stage and kind in ("play", "redo")
        if moved_on or after.finished:
            drafts += shoe.show_orders(taping, self.log, finished=after.finished)
        if kind != "play" and before.options.mode != "casual" and not taping.hold:
            drafts.append(Draft("hold", Data(text=f"after {word}")))
        return drafts

    def _strands_held_card(self, command: Command, after: Game) -> bool:
        """Whether the held card's stage or deck has ended, or it is on the table already."""
        if after.stage != self.game.stage or command.type is GameCommand.DECK:
            return True
        if command.type is RetractionCommand.FIX and command.args[1] == self.taping.held:
            return True
        return isinstance(command.type, RetractionCommand) and after.deck != self.game.deck


def _entry_kind(command: Command) -> EntryKind:
    match command.type:
        case RetractionCommand.UNDO:
            return "undo"
        case RetractionCommand.REDO:
            return "redo"
    return "correction" if command.type.spec.correction else "play"
