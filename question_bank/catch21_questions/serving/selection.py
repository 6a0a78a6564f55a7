"""Which of a bank's questions each mode of game may draw, and in what order."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, Pool, QuestionUse
from catch21_questions.serving.set_reader import SetReader
from catch21_questions.storage.bank import QUESTION_COLUMNS, Bank, from_row, suits_sql
from catch21_questions.storage.stacks import Stack, load_stack, stack_locks

_READING_WAIT_MS = 200


class QuestionSelector:
    """The queries behind `QuestionSupply`. Each question comes with every key it has had."""

    def __init__(self, path: Path) -> None:
        self._bank = Bank(path, create=True)
        self._bank.wait_at_most(_READING_WAIT_MS)
        self.sets = SetReader(self._bank)

    def close(self) -> None:
        self._bank.close()

    def stacks(self) -> list[Stack]:
        return [load_stack(self._bank, name) for name in stack_locks(self._bank)]

    def ready_stack(self, name: str, mode: str, choices: int) -> Stack:
        stack = load_stack(self._bank, name)
        if mode == "rehearsal" and stack.pool != "rehearsal":
            raise BankError(f"The stack {stack.name} holds show questions: no rehearsal sees them.")
        if mode == "show":
            if stack.pool == "rehearsal":
                raise BankError(f"The stack {stack.name} is for rehearsals, not for a show.")
            if not stack.locked:
                raise BankError(f"The stack {stack.name} must be locked before a show can use it.")
            if stack.hash != stack.locked_hash:
                raise BankError(f"The stack {stack.name} has changed since it was locked.")
            stack.require_fit(choices, approved=True)
        return stack

    def from_stack(
        self, name: str, mode: str, choices: int, spare: bool
    ) -> Iterator[tuple[BankQuestion, list[str]]]:
        """The stack's unused questions in order; none if it was deleted, or unlocked in a show."""
        if not self._bank.value("SELECT 1 FROM stacks WHERE name = ?", name):
            return
        stack = load_stack(self._bank, name)
        if mode == "show" and stack.hash != stack.locked_hash:
            return
        statuses = ("approved",) if mode == "show" else ("approved", "draft")
        for slot in sorted(stack.slots, key=lambda slot: slot.spare != spare):
            question = slot.question
            fresh = question.pool == "rehearsal" if mode == "rehearsal" else not slot.spent
            if fresh and question.status in statuses and question.suits(choices):
                yield question, self._bank.keys_of(slot.number)

    def label(self, name: str, question: BankQuestion) -> str:
        """Its place in that stack; empty if it has just been taken out."""
        stack = load_stack(self._bank, name)
        return next((stack.label(slot) for slot in stack.slots if slot.question == question), "")

    def at_random(
        self, mode: str, choices: int, rng: random.Random
    ) -> Iterator[tuple[BankQuestion, list[str]]]:
        """Scans each pool from a random id, so that a draw takes no longer in a big bank."""
        for pool in _pools(mode):
            offer = f"FROM questions WHERE {_available_sql(pool, mode, choices)}"
            first = self._bank.value(f"SELECT id {offer} ORDER BY id LIMIT 1")
            if first is None:
                continue
            last = self._bank.value(f"SELECT id {offer} ORDER BY id DESC LIMIT 1")
            start = rng.randint(first, last)
            for low, high in ((start, last), (first, start - 1)):
                # One row a query: a cursor left open would hide what the editor commits.
                while found := list(
                    self._bank.rows(
                        f"SELECT id, {QUESTION_COLUMNS} {offer} AND id BETWEEN ? AND ?"
                        " ORDER BY id LIMIT 1",
                        low,
                        high,
                    )
                ):
                    yield from_row(found[0][1:]), self._bank.keys_of(found[0][0])
                    low = found[0][0] + 1

    def count(self, mode: str, choices: int, most: int) -> int:
        offers = " UNION ALL ".join(
            f"SELECT 1 FROM questions WHERE {_available_sql(pool, mode, choices)}"
            for pool in _pools(mode)
        )
        return int(self._bank.value(f"SELECT count(*) FROM ({offers} LIMIT ?)", most))

    def count_own(self, choices: int, most: int) -> int | None:
        """What a casual game can draw before the rehearsal pool; None if there is no other pool."""
        if not self._bank.value("SELECT 1 FROM questions WHERE pool = 'main' LIMIT 1"):
            return None
        offers = f"SELECT 1 FROM questions WHERE {_available_sql('main', 'casual', choices)}"
        return int(self._bank.value(f"SELECT count(*) FROM ({offers} LIMIT ?)", most))

    def has_rehearsal_pool(self) -> bool:
        return bool(
            self._bank.value(
                "SELECT 1 FROM questions WHERE pool = 'rehearsal' AND status != 'retired' LIMIT 1"
            )
        )

    def holds(self, key: str) -> bool:
        return self._bank.number_of(key) is not None

    def record(self, uses: Iterable[tuple[str, QuestionUse]], wait_ms: int) -> None:
        self._bank.wait_at_most(wait_ms)
        try:
            with self._bank.writing():
                for key, use in uses:
                    self._bank.record_use(key, use)
        finally:
            self._bank.wait_at_most(_READING_WAIT_MS)


def _pools(mode: str) -> tuple[Pool, ...]:
    return ("rehearsal",) if mode == "rehearsal" else ("main", "rehearsal")


def _available_sql(pool: Pool, mode: str, choices: int) -> str:
    usable = f"pool = '{pool}' AND status != 'retired' AND {suits_sql(choices)}"
    if mode == "rehearsal":
        # A near-duplicate of a show question would give that question away.
        similar_pool = "SELECT pool FROM questions AS twin WHERE twin.id = questions.resembles"
        return f"{usable} AND ({similar_pool}) IS NOT 'main'"
    return f"{usable} AND NOT spent AND id NOT IN (SELECT question FROM slots)"
