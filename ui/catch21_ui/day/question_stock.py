"""What the question bank has to offer an episode."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from catch21_control.engine.editions import find_ruleset
from catch21_control.rules.narration import counted
from catch21_control.rules.refusal import Refusal
from catch21_questions.errors import BankError
from catch21_questions.serving.supply import (
    COUNTED_UP_TO,
    QuestionNeed,
    QuestionSupply,
    StackSummary,
)
from catch21_ui.day.episode import BLANK, Episode

ENOUGH = 25
"""Fewer than this could run out in an ordinary episode."""


class QuestionStock(NamedTuple):
    enough: bool
    text: str


def stacks_in(bank: Path | None) -> list[StackSummary]:
    """Raises `BankError`."""
    with closing(_supply(bank)) as supply:
        return supply.stacks()


def stock_for(episode: Episode, bank: Path | None) -> QuestionStock:
    try:
        choices = find_ruleset(episode.edition, files_allowed=True).questions.choices
        with closing(_supply(bank)) as supply:
            stack = episode.questions(episode.mode, supply.stacks())
            need = QuestionNeed(episode.mode, choices, stack or None)
            receipt = None if need.stack == BLANK else supply.check(need)
            left = None if need.stack == BLANK else supply.remaining(need)
    except (BankError, Refusal) as error:
        return QuestionStock(False, str(error))
    if left is None:
        return QuestionStock(True, "Blank questions: the host reads from cards.")
    where = f"the stack {receipt.name}" if receipt else "the bank"
    count = counted(left, "question")
    if left >= COUNTED_UP_TO:
        count += " or more"
    if left < ENOUGH:
        return QuestionStock(False, f"Only {count} left in {where}: an episode may need {ENOUGH}.")
    return QuestionStock(True, f"{count} left in {where}.")


def _supply(bank: Path | None) -> QuestionSupply:
    """Reads no file where there is none yet, since opening one would create it."""
    return QuestionSupply(bank if bank and bank.exists() else None)
