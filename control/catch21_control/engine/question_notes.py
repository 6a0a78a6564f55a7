"""The judge's entries about a question: passing over it, and the answer that was given."""

import random

from catch21_control.engine.questions import QuestionSource, asks_from_the_bank
from catch21_control.journal.store import LogReader
from catch21_control.rules import events as e
from catch21_control.rules.choices import spelt_out
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Data, Draft
from catch21_control.taping.kinds import Details
from catch21_control.taping.play_history import events_in, last_in_stage
from catch21_control.taping.state import Taping
from catch21_questions.errors import BankError


def pass_over(
    taping: Taping, bank: QuestionSource | None, log: LogReader, rng: random.Random, reason: str
) -> Draft:
    """A preview has no `bank`."""
    if not asks_from_the_bank(taping.game):
        raise Refusal("No question is to come from the bank.")
    if not bank:
        return Draft("passed", Data(text=reason))
    try:
        question = bank.next(taping, log, rng)
    except BankError as error:
        raise Refusal(str(error)) from None
    if not question.key:
        raise Refusal("There is no question left to pass over.")
    details: Details = {"key": question.key, "title": question.title(taping.game.asked + 1)}
    return Draft("passed", Data(text=reason, details=details))


def answer_given(taping: Taping, seat: int, said: str) -> Draft:
    name, index = taping.game.name(seat), last_in_stage(taping.line, e.QuestionAsked)
    if index is None:
        raise Refusal("No question has been asked in this stage.")
    since = taping.line[index:]
    if e.FloorGiven(seat) not in events_in(since, e.FloorGiven):
        raise Refusal(f"{name} has not had the floor on the latest question.")
    choices = next(events_in(since, e.QuestionAsked)).question.choices
    details: Details = {"seat": seat, "asked": since[0].entry}
    return Draft("answer", Data(text=spelt_out(said, choices), details=details))
