"""Sign-off: who approved which questions, and when. Records are only ever added."""

import getpass
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.storage.bank import Bank
from catch21_questions.validation import clean_text

LARGE_BATCH = 25
"""Approving more than this at once is confirmed first."""
_LONGEST_NAME = 120


class Approval(NamedTuple):
    id: int
    by: str
    at: str
    questions: int


def login_name() -> str:
    """Who signs when no name is given."""
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return "unknown"


def record_approval(bank: Bank, by: str | None, numbers: Sequence[int]) -> None:
    """Each question's key is kept too, which tells the wording that was approved."""
    name = " ".join(clean_text(by or "").split()) or login_name()
    if len(name) > _LONGEST_NAME:
        raise BankError(f"The approver's name is over the limit of {_LONGEST_NAME} characters.")
    if not numbers:
        return
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with bank.writing() as connection:
        added = connection.execute("INSERT INTO approvals (name, at) VALUES (?, ?)", (name, now))
        connection.executemany(
            "INSERT OR IGNORE INTO approved SELECT id, ?, key FROM questions WHERE id = ?",
            ((added.lastrowid, number) for number in numbers),
        )


def approvals(bank: Bank, number: int | None = None) -> list[Approval]:
    """Oldest first: all of them, or those of one question."""
    only = "?1 IS NULL OR id IN (SELECT approval FROM approved WHERE question = ?1)"
    size = "SELECT count(*) FROM approved WHERE approval = approvals.id"
    found = bank.rows(
        f"SELECT id, name, at, ({size}) FROM approvals WHERE {only} ORDER BY id", number
    )
    return [Approval(*row) for row in found]
