"""Changes to questions. They are retired, never deleted, so that no import brings one back."""

from collections.abc import Sequence
from dataclasses import replace

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, Status
from catch21_questions.storage.approvals import record_approval
from catch21_questions.storage.bank import STORED_COLUMNS, Bank, to_row
from catch21_questions.storage.deduplication import add_questions
from catch21_questions.storage.queries import QuestionFilter, entry, filter_sql


def add_question(bank: Bank, question: BankQuestion) -> int:
    """Add a question that the bank does not have, and return its number."""
    with bank.writing():
        _require_new(bank, question, None)
        return add_questions(bank, [question]).numbers[0]


def save_question(bank: Bank, number: int, question: BankQuestion) -> None:
    """A reworded question stays spent if it was, and must be approved again."""
    with bank.writing() as connection:
        old = entry(bank, number)
        _require_unlocked(bank, number)
        _require_new(bank, question, number)
        if old.stack and question.pool != old.question.pool:
            raise BankError(f"Take question {number} out of the stack {old.stack} first.")
        if _wording(question) != _wording(old.question) and question.status == "approved":
            question = replace(question, status="draft")
        if question.key != old.question.key:
            connection.execute("DELETE FROM former_keys WHERE key = ?", (question.key,))
            connection.execute("INSERT INTO former_keys VALUES (?, ?)", (old.question.key, number))
        row = to_row(question)
        connection.execute(
            f"UPDATE questions SET ({STORED_COLUMNS}) = ({', '.join('?' * len(row))}) WHERE id = ?",
            (*row, number),
        )
        connection.execute(
            "UPDATE questions SET spent = 1 WHERE id = ? AND key IN (SELECT key FROM uses)",
            (number,),
        )


def set_status(bank: Bank, numbers: Sequence[int], status: Status, by: str | None = None) -> int:
    """Choosing a question's status by hand also settles its near-duplicate flag.

    `by` is who signs an approval.
    """
    changed = []
    with bank.writing() as connection:
        for number in numbers:
            if entry(bank, number).question.status != status:
                _require_unlocked(bank, number)
                changed.append(number)
            connection.execute(
                "UPDATE questions SET status = ?1,"
                " resembles = CASE ?1 WHEN 'draft' THEN resembles END WHERE id = ?2",
                (status, number),
            )
        if status == "approved":
            record_approval(bank, by, numbers)
    return len(changed)


def approve_all(bank: Bank, wanted: QuestionFilter, by: str | None = None) -> int:
    """Approve every draft that matches, such as a whole import. Flags stay for review."""
    with bank.writing() as connection:
        numbers = drafts_among(bank, wanted)
        connection.executemany(
            "UPDATE questions SET status = 'approved' WHERE id = ?", zip(numbers)
        )
        record_approval(bank, by, numbers)
    return len(numbers)


def drafts_among(bank: Bank, wanted: QuestionFilter) -> list[int]:
    clause, _, values = filter_sql(replace(wanted, status="draft"))
    return [number for (number,) in bank.rows(f"SELECT id {clause}", *values)]


def clear_media_flag(bank: Bank, number: int) -> None:
    """For a question that can be asked without its picture or sound after all."""
    with bank.writing() as connection:
        entry(bank, number)
        connection.execute("UPDATE questions SET needs_media = 0 WHERE id = ?", (number,))


def clear_flag(bank: Bank, number: int) -> None:
    """Remove the near-duplicate flag, once an editor has found it to be a different question."""
    with bank.writing() as connection:
        connection.execute("UPDATE questions SET resembles = NULL WHERE id = ?", (number,))


def _wording(question: BankQuestion) -> tuple[object, ...]:
    return question.text, question.answer, question.wrong, question.accepted


def _require_new(bank: Bank, question: BankQuestion, own_number: int | None) -> None:
    existing = bank.number_of(question.key)
    if existing not in (None, own_number):
        raise BankError(f"The bank already has this question and answer, as number {existing}.")


def _require_unlocked(bank: Bank, number: int) -> None:
    stack = bank.value(
        "SELECT name FROM slots JOIN stacks ON id = stack WHERE question = ? AND hash IS NOT NULL",
        number,
    )
    if stack is not None:
        raise BankError(f"Question {number} is in the locked stack {stack}; unlock it first.")
