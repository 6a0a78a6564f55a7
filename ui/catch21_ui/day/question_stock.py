"""What the question bank has to offer an episode."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from catch21_control.engine.editions import find_ruleset
from catch21_control.rules.narration import counted
from catch21_control.rules.refusal import Refusal
from catch21_questions.errors import BankError
from catch21_questions.serving.sets import SetSummary
from catch21_questions.serving.supply import (
    COUNTED_UP_TO,
    QuestionNeed,
    QuestionSupply,
    StackSummary,
)
from catch21_ui.day.episode import BLANK, Episode

ENOUGH = 25
"""Fewer than this could run out in an ordinary episode."""
_CHOOSE_A_SET = "To play used ones again, choose an import or a category under Questions."


class QuestionStock(NamedTuple):
    enough: bool
    text: str


def stacks_in(bank: Path | None) -> list[StackSummary]:
    """Raises `BankError`."""
    with closing(_supply(bank)) as supply:
        return supply.stacks()


def sets_in(bank: Path | None) -> list[SetSummary]:
    """Raises `BankError`."""
    with closing(_supply(bank)) as supply:
        return supply.sets()


def shortage(episode: Episode, bank: Path | None) -> list[str]:
    """A warning, if it may run out of questions."""
    try:
        stock = _count(episode, bank)
    except (BankError, Refusal):  # the engine will refuse it, and say why
        return []
    return [] if stock.enough else [stock.text]


def stock_for(episode: Episode, bank: Path | None) -> QuestionStock:
    try:
        return _count(episode, bank)
    except (BankError, Refusal) as error:
        return QuestionStock(False, str(error))


def _count(episode: Episode, bank: Path | None) -> QuestionStock:
    choices = find_ruleset(episode.edition, files_allowed=True).questions.choices
    with closing(_supply(bank)) as supply:
        stacks = supply.stacks()
        stack = episode.questions(episode.mode, stacks)
        need = QuestionNeed(episode.mode, choices, stack or None)
        receipt = None if need.stack == BLANK else supply.check(need)
        left = None if need.stack == BLANK else supply.remaining(need)
        drawn = need.mode == "casual" and need.stack is None
        own = supply.own_remaining(choices) if drawn else None
    if left is None:
        return QuestionStock(True, "Blank questions: the host reads from cards.")
    if own is not None and own < min(ENOUGH, left):
        warning = f"General trivia will follow your {counted(own, 'unused question')}."
        return QuestionStock(False, f"{warning} {_CHOOSE_A_SET}")
    where = f"the stack {receipt.name}" if receipt else need.set.title if need.set else "the bank"
    count = counted(left, "question")
    if left >= COUNTED_UP_TO:
        count += " or more"
    if left < ENOUGH:
        warning = f"Only {count} left in {where}: an episode may need {ENOUGH}."
        advice = "" if own is None else f" {_CHOOSE_A_SET}"
        return QuestionStock(False, warning + advice)
    printed = next(
        (each.choices for each in stacks if receipt and each.name == receipt.name), choices
    )
    differ = f" Its printed cards have {printed} choices, but this edition shows {choices}."
    return QuestionStock(True, f"{count} left in {where}.{differ if printed != choices else ''}")


def _supply(bank: Path | None) -> QuestionSupply:
    """Reads no file where there is none yet, since opening one would create it."""
    return QuestionSupply(bank if bank and bank.exists() else None)
