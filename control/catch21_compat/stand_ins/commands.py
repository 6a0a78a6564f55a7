"""The command routes as they were before the one table of commands."""

from collections.abc import Sequence
from functools import partial

from catch21_control.engine.origin import Origin
from catch21_control.engine.parts import Part
from catch21_control.engine.permissions import NO_TEST_CUES
from catch21_control.engine.studio_state import StudioState
from catch21_control.hardware.cues_out import CuesOut
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.learning import Learner
from catch21_control.journal.reader import LogReader
from catch21_control.rules.command_table import (
    HardwareCommand,
    RetractionCommand,
    StorageCommand,
    StudioCommand,
    When,
)
from catch21_control.rules.commands import Command, from_words
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Draft
from catch21_control.taping.retractions import Retraction, retract
from catch21_control.taping.state import Taping

STUDIO_WORDS = frozenset(each.word for each in StudioCommand)
CORRECTIONS = frozenset(
    {"adjust", "floor", "burn", "deck", "rename", "void", "fix", "rewind", "replay"}
)
HARDWARE_NAME, HARDWARE_WORDS = "hardware", tuple(each.word for each in HardwareCommand)
STORAGE_NAME, STORAGE_WORDS = "storage", tuple(each.word for each in StorageCommand)
SERVER_NAME, SERVER_WORDS = "outputs", ()


def _retract(kind: RetractionCommand, taping: Taping, command: Command) -> Retraction:
    return retract(taping, kind, command)


RETRACTIONS = {each.word: partial(_retract, each) for each in RetractionCommand}


def plan_studio(studio: StudioState, command: Command, log: LogReader, *, in_show: bool) -> Draft:
    kind = command.type
    if not isinstance(kind, StudioCommand):
        raise Refusal(f"There is no command “{command.word}”.")
    if in_show and kind.spec.when is When.OUTSIDE_A_SHOW:
        raise Refusal(NO_TEST_CUES)
    return studio.draft(kind, command, log)


def run_on_part(part: Part, word: str, args: list[str], origin: Origin) -> None:
    if word in ("test-lamp", "test-cue"):
        _refuse_in_a_show(part)
    prepared = part.prepare(from_words([word, *args]), origin)
    if not prepared:
        raise Refusal(f"There is no command “{word}”.")
    if prepared.first:
        prepared.first()
    prepared.run()


def learn(learner: Learner, args: Sequence[str]) -> None:
    learner.prepare_learn(args).run()


def forget(learner: Learner, args: Sequence[str]) -> None:
    learner.prepare_forget(args).run()


def give_spare(router: InputRouter, args: Sequence[str], source: str) -> None:
    router.prepare_spare(" ".join(args).lower(), source).run()


def test_lamp(cues: CuesOut, args: Sequence[str]) -> None:
    _refuse_in_a_show(cues)
    cues.prepare_lamp_test(args).run()


def test_cue(cues: CuesOut, args: Sequence[str]) -> None:
    _refuse_in_a_show(cues)
    cues.prepare_cue_test(args).run()


def _refuse_in_a_show(part: object) -> None:
    if (show := getattr(part, "_show", None)) and show.in_show:
        raise Refusal(NO_TEST_CUES)
