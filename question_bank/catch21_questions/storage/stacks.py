"""Episode stacks: an ordered run of questions with spares, which can be locked under a hash."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, Pool, QuestionUse, edition_words
from catch21_questions.storage.bank import QUESTION_COLUMNS, Bank, from_row

MOST_SLOTS = 1000
_NEEDS_MEDIA = "is flagged as needing a picture or a sound"


class StackSlot(NamedTuple):
    number: int  # the question's number in the bank
    question: BankQuestion
    spare: bool
    spent: bool


@dataclass(frozen=True)
class Stack:
    id: int
    name: str
    pool: Pool
    choices: int
    locked_hash: str | None
    slots: tuple[StackSlot, ...]  # in running order, then the spares

    @property
    def locked(self) -> bool:
        return self.locked_hash is not None

    @property
    def spares(self) -> int:
        return sum(slot.spare for slot in self.slots)

    @property
    def questions(self) -> int:
        return len(self.slots) - self.spares

    @property
    def hash(self) -> str:
        """Of the order and all that is said on air. Logs store it, so it must never change."""
        content = [
            [spare, question.text, question.answer, question.accepted, question.wrong]
            for _, question, spare, _ in self.slots
        ]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def label(self, slot: StackSlot) -> str:
        """What the host and the booth call a slot: 7, or S2 for the second spare."""
        position = [each.number for each in self.slots].index(slot.number) + 1
        return f"S{position - self.questions}" if slot.spare else str(position)

    def require_fit(self, choices: int, *, approved: bool) -> None:
        for slot in self.slots:
            if approved and slot.question.status != "approved":
                fault = "is not approved"
            elif slot.question.needs_media:
                fault = _NEEDS_MEDIA
            elif not slot.question.suits(choices):
                fault = f"does not suit an edition with {edition_words(choices)}"
            else:
                continue
            raise BankError(f"Question {self.label(slot)} of the stack {self.name} {fault}.")


def load_stack(bank: Bank, name: str) -> Stack:
    heads = list(bank.rows("SELECT id, name, pool, choices, hash FROM stacks WHERE name = ?", name))
    if not heads:
        raise BankError(f"The bank has no stack named {name}.")
    stack_id, name, pool, choices, locked_hash = heads[0]
    rows = bank.rows(
        f"SELECT id, spare, spent, {QUESTION_COLUMNS} FROM slots JOIN questions ON id = question"
        " WHERE stack = ? ORDER BY spare, position",
        stack_id,
    )
    slots = tuple(StackSlot(row[0], from_row(row[3:]), bool(row[1]), bool(row[2])) for row in rows)
    return Stack(stack_id, name, pool, choices, locked_hash, slots)


def stack_locks(bank: Bank) -> dict[str, bool]:
    """Each stack's name, oldest first, and whether it is locked."""
    found = bank.rows("SELECT name, hash IS NOT NULL FROM stacks ORDER BY id")
    return {name: bool(locked) for name, locked in found}


def arrange_stack(bank: Bank, name: str, running: Sequence[int], spares: Sequence[int]) -> None:
    """Make an unlocked stack hold just these questions, by their numbers, in this order."""
    with bank.writing() as connection:
        stack = _load_unlocked(bank, name)
        numbers = [*running, *spares]
        if len(numbers) > MOST_SLOTS:
            raise BankError(f"A stack holds at most {MOST_SLOTS} questions.")
        held = {slot.number for slot in stack.slots}
        connection.execute("DELETE FROM slots WHERE stack = ?", (stack.id,))
        for position, number in enumerate(numbers):
            _require_free(bank, number)
            if number not in held:
                _require_stackable(bank, stack, number)
            connection.execute(
                "INSERT INTO slots VALUES (?, ?, ?, ?)",
                (number, stack.id, position, position >= len(running)),
            )


def add_to_stack(bank: Bank, name: str, numbers: Sequence[int], *, spare: bool = False) -> None:
    with bank.writing():
        running, spares = _numbers(load_stack(bank, name))
        (spares if spare else running).extend(numbers)
        arrange_stack(bank, name, running, spares)


def remove_from_stack(bank: Bank, name: str, label: str) -> None:
    with bank.writing():
        running, spares = _numbers(load_stack(bank, name))
        part, index = _locate(label, running, spares)
        del part[index]
        arrange_stack(bank, name, running, spares)


def move_in_stack(bank: Bank, name: str, label: str, new_label: str) -> None:
    """Move a slot so that it has another label: 7 to 1, or S2 to 7."""
    with bank.writing():
        running, spares = _numbers(load_stack(bank, name))
        part, index = _locate(label, running, spares)
        number = part.pop(index)
        part, index = _locate(new_label, running, spares, past_end=True)
        part.insert(index, number)
        arrange_stack(bank, name, running, spares)


def spend_through(bank: Bank, name: str, label: str) -> None:
    """Mark the questions up to `label` as used, after a host has read them from cards."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with bank.writing():
        stack = load_stack(bank, name)
        part, index = _locate(label, *_numbers(stack))
        for slot in stack.slots:
            if slot.number in part[: index + 1] and not slot.spent:
                where = f"stack {stack.name}, card {stack.label(slot)}"
                bank.record_use(slot.question.key, QuestionUse(where, now))


def lock_stack(bank: Bank, name: str) -> str:
    """Fix a stack's order and wording. Returns its hash."""
    with bank.writing() as connection:
        stack = load_stack(bank, name)
        if stack.locked_hash not in (None, stack.hash):
            raise BankError(f"The stack {stack.name} has changed since it was locked; unlock it.")
        if not stack.questions:
            raise BankError(f"The stack {stack.name} has no questions to lock.")
        stack.require_fit(stack.choices, approved=stack.pool == "main")
        connection.execute("UPDATE stacks SET hash = ? WHERE id = ?", (stack.hash, stack.id))
    return stack.hash


def unlock_stack(bank: Bank, name: str) -> None:
    with bank.writing() as connection:
        stack = load_stack(bank, name)
        connection.execute("UPDATE stacks SET hash = NULL WHERE id = ?", (stack.id,))


def delete_stack(bank: Bank, name: str) -> None:
    """Its questions stay in the bank, and the unspent ones are free again."""
    with bank.writing() as connection:
        stack = _load_unlocked(bank, name)
        connection.execute("DELETE FROM slots WHERE stack = ?", (stack.id,))
        connection.execute("DELETE FROM stacks WHERE id = ?", (stack.id,))


def _load_unlocked(bank: Bank, name: str) -> Stack:
    stack = load_stack(bank, name)
    if stack.locked:
        raise BankError(f"The stack {stack.name} is locked; unlock it first.")
    return stack


def _numbers(stack: Stack) -> tuple[list[int], list[int]]:
    numbers = [slot.number for slot in stack.slots]
    return numbers[: stack.questions], numbers[stack.questions :]


def _locate(
    label: str, running: list[int], spares: list[int], *, past_end: bool = False
) -> tuple[list[int], int]:
    part = spares if label.upper().startswith("S") else running
    digits = label.upper().removeprefix("S")
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(part) + past_end):
        raise BankError(f"The stack has no place {label}; places are written 7, or S2 for a spare.")
    return part, int(digits) - 1


def _require_free(bank: Bank, number: int) -> None:
    holder = bank.value(
        "SELECT name FROM slots JOIN stacks ON id = stack WHERE question = ?", number
    )
    if holder is not None:
        raise BankError(f"Question {number} is already in the stack {holder}.")


def _require_stackable(bank: Bank, stack: Stack, number: int) -> None:
    rows = list(bank.rows(f"SELECT spent, {QUESTION_COLUMNS} FROM questions WHERE id = ?", number))
    if not rows:
        raise BankError(f"The bank has no question {number}.")
    question = from_row(rows[0][1:])
    if question.pool != stack.pool:
        fault = f"is in the {question.pool} pool, and this stack draws on the {stack.pool} pool"
    elif question.status == "retired":
        fault = "is retired"
    elif rows[0][0] and stack.pool == "main":
        fault = "has already been used"
    elif question.needs_media:
        fault = _NEEDS_MEDIA
    elif not question.suits(stack.choices):
        fault = f"does not suit an edition with {edition_words(stack.choices)}"
    else:
        return
    raise BankError(f"Question {number} {fault}.")
