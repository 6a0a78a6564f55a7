"""Hands each command to its handler, as the table says, to learn what it would commit."""

import random
from dataclasses import dataclass
from typing import assert_never

from catch21_control.engine import studio_state
from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import Origin
from catch21_control.engine.paper import paper_wait
from catch21_control.engine.parts import Attachment, Part, PreparedCommand
from catch21_control.engine.permissions import ONLY_OVER_OSC, check_permission, is_a_show
from catch21_control.engine.procedure import Procedure, start_game
from catch21_control.engine.questions import QuestionSource
from catch21_control.journal.store import Journal
from catch21_control.rules.command_table import (
    CommandType,
    DeviceSignal,
    GameCommand,
    HardwareCommand,
    LinkCommand,
    ProcedureCommand,
    RetractionCommand,
    ScriptCommand,
    StartCommand,
    StorageCommand,
    StudioCommand,
)
from catch21_control.rules.commands import COMMAND_LIMIT_BYTES, Command, split
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Draft
from catch21_control.taping.state import Taping


@dataclass
class Planner:
    journal: Journal
    questions: QuestionSource
    clock: Clock
    rng: random.Random
    desk: studio_state.StudioState
    attachments: list[Part | Attachment]

    def plan(
        self, command: Command, origin: Origin, taping: Taping | None, *, with_bank: bool
    ) -> list[Draft]:
        """Without the bank, `ask` opens a blank question. Raises `Refusal`."""
        kind = command.type
        _check(kind, origin, taping)
        match kind:
            case StartCommand():
                return start_game(taping, command, origin, self.questions, self.desk)
            case GameCommand() | RetractionCommand() | ProcedureCommand():
                if not taping:
                    raise Refusal("No game has been started.")
                bank = self.questions if with_bank else None
                return Procedure(taping, origin, self.clock, self.journal, self.rng, bank).plan(
                    command
                )
            case StudioCommand():
                game = taping.game if taping else None
                return [self.desk.draft(kind, command, self.journal, game)]
            case HardwareCommand() | StorageCommand() | LinkCommand():
                self.prepare(command, origin, taping)
                return []  # a part logs what it has done itself
            case ScriptCommand():
                return [paper_wait(taping, command)] if origin.paper else []
            case DeviceSignal():
                raise Refusal(ONLY_OVER_OSC)
        assert_never(kind)

    def prepare(self, command: Command, origin: Origin, taping: Taping | None) -> PreparedCommand:
        _check(command.type, origin, taping)
        for part in self.attachments:
            if isinstance(part, Part) and (prepared := part.prepare(command, origin)):
                return prepared
        raise Refusal(f"“{command.word}” needs a running engine: send it from the console.")

    def offer_to_attachments(self, line: str, origin: Origin) -> bool:
        """True if the line is a command that another program has attached, and has been run."""
        foreign = [part for part in self.attachments if not isinstance(part, Part)]
        if not foreign or len(line) > COMMAND_LIMIT_BYTES:
            return False
        word = "".join(line.split()[:1]).lower()
        for attachment in foreign:
            if word in attachment.words:
                attachment.command(word, split(line)[1:], origin)
                return True
        return False


def _check(command: CommandType, origin: Origin, taping: Taping | None) -> None:
    revision = taping.revision if taping else 0
    check_permission(command, origin, in_show=is_a_show(taping), revision=revision)
