"""What the engine asks of the bank during a game."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from catch21_questions.errors import BankBusy, BankError
from catch21_questions.question import BankQuestion, QuestionUse
from catch21_questions.serving.sets import QuestionSet, SetSummary, parse_set
from catch21_questions.storage.starter import starters_for

_log = logging.getLogger(__name__)

COUNTED_UP_TO = 999
"""`QuestionSupply.remaining` stops counting here."""
_PLAYING_WAIT_MS = 10
_CLOSING_WAIT_MS = 1000


@dataclass(frozen=True)
class QuestionNeed:
    """What kind of question a game needs."""

    mode: str  # casual, rehearsal or show
    choices: int  # 0 for open answers
    stack: str | None = None  # a stack's name, or a set such as `import:2`

    @property
    def set(self) -> QuestionSet | None:
        """If it names one, the same questions may have been asked in other casual games."""
        return parse_set(self.stack)


@dataclass(frozen=True)
class PickedQuestion:
    key: str
    text: str
    answer: str
    accepted: tuple[str, ...]
    wrong: tuple[str, ...]  # one fewer than the choices needed
    category: str
    note: str
    source: str
    label: str = ""  # its place in the stack: 7, or S2 for the second spare


def card_order(choices: Iterable[str]) -> list[str]:
    """As a stack's choices are printed and shown: alphabetical, which gives nothing away."""
    return sorted(choices, key=str.casefold)


@dataclass(frozen=True)
class StackReceipt:
    name: str
    hash: str
    questions: int
    spares: int


@dataclass(frozen=True)
class StackSummary:
    name: str
    locked: bool
    questions: int
    spares: int
    unspent: int
    choices: int
    rehearsal: bool


class QuestionSupply:
    """Questions for games, from a bank file or, with none, from the starter set."""

    def __init__(self, bank: Path | None) -> None:
        self._selector = None
        self._unwritten: dict[tuple[str, str], str] = {}  # uses not yet written to the bank
        if bank is not None:
            # Imported here so that a game with no bank never waits for sqlite-utils to load.
            from catch21_questions.serving.selection import QuestionSelector

            self._selector = QuestionSelector(bank)

    def check(self, need: QuestionNeed) -> StackReceipt | None:
        """Refuse a game that its stack is not ready for."""
        if need.stack is None:
            return None
        if need.set and need.mode != "casual":
            raise BankError(f"Only a casual game can play {need.set.title} as a set.")
        if need.set and self._selector:
            self._selector.sets.require_playable(need.set, need.choices)
            return None
        if self._selector is None:
            raise BankError(f"There is no stack named {need.stack}, as no bank is open.")
        stack = self._selector.ready_stack(need.stack, need.mode, need.choices)
        return StackReceipt(stack.name, stack.hash, stack.questions, stack.spares)

    def pick(
        self,
        need: QuestionNeed,
        spent: Callable[[str], bool],
        rng: random.Random,
        spare: bool = False,
    ) -> PickedQuestion | None:
        """The next question, or None when there is none left. It is not spent until `spend`."""
        unwritten = self._unwritten_keys(need)
        for question, keys in self._candidates(need, rng, spare):
            if not any(key in unwritten or spent(key) for key in keys):
                return PickedQuestion(
                    key=question.key,
                    text=question.text,
                    answer=question.answer,
                    accepted=question.accepted,
                    wrong=question.decoys[: max(need.choices - 1, 0)],
                    category=question.category,
                    note=question.note,
                    source=question.source,
                    label=self._label(need, question),
                )
        return None

    def spend(self, key: str, where: str, at: str) -> None:
        """Record that a question was shown. If the bank is busy, it is written later."""
        self._unwritten.setdefault((key, where), at)
        with suppress(BankBusy):
            self._write_uses(wait_ms=_PLAYING_WAIT_MS)

    def remaining(self, need: QuestionNeed) -> int | None:
        """How many the bank could still give, spares included; None for a host with cards.

        A rehearsal spends nothing and a set is not used up, so their counts do not fall.
        """
        if need.mode == "show" and need.stack is None:
            return None
        if self._selector is not None:
            with suppress(BankError):
                self._write_uses(wait_ms=0)
            if need.set:
                return self._selector.sets.count(need.set, need.choices, COUNTED_UP_TO)
            if need.stack is None and not self._uses_starter_set(need):
                count = self._selector.count(need.mode, need.choices, COUNTED_UP_TO)
                return max(count - len(self._unwritten_keys(need)), 0)
        unwritten = self._unwritten_keys(need)
        offers = self._candidates(need, random.Random(0), spare=False)
        return sum(unwritten.isdisjoint(keys) for _, keys in offers)

    def own_remaining(self, choices: int) -> int | None:
        """How many a casual game can draw before general trivia; None if the bank has only that."""
        return self._selector.count_own(choices, COUNTED_UP_TO) if self._selector else None

    def sets(self) -> list[SetSummary]:
        return self._selector.sets.summaries() if self._selector else []

    def stacks(self) -> list[StackSummary]:
        return [
            StackSummary(
                name=stack.name,
                locked=stack.locked,
                questions=stack.questions,
                spares=stack.spares,
                unspent=sum(not slot.spent for slot in stack.slots),
                choices=stack.choices,
                rehearsal=stack.pool == "rehearsal",
            )
            for stack in (self._selector.stacks() if self._selector else ())
        ]

    def close(self) -> None:
        if self._selector is not None:
            try:
                self._write_uses(wait_ms=_CLOSING_WAIT_MS)
            except BankError:
                _log.warning("Some spent questions were not marked in the bank", exc_info=True)
            self._selector.close()

    def _label(self, need: QuestionNeed, question: BankQuestion) -> str:
        stack = need.stack
        if need.set:  # only a stack that is played in order agrees with its printed cards
            stack = need.set.name if need.set.kind == "stack" and not need.set.shuffled else None
        return self._selector.label(stack, question) if self._selector and stack else ""

    def _unwritten_keys(self, need: QuestionNeed) -> set[str]:
        if need.set:
            return {key for key, where in self._unwritten if "(casual)" not in where}
        return set() if need.mode == "rehearsal" else {key for key, _ in self._unwritten}

    def _uses_starter_set(self, need: QuestionNeed) -> bool:
        return self._selector is None or (
            need.mode == "rehearsal" and not self._selector.has_rehearsal_pool()
        )

    def _candidates(
        self, need: QuestionNeed, rng: random.Random, spare: bool
    ) -> Iterable[tuple[BankQuestion, list[str]]]:
        """Questions in the order to try them, each with every key it has had."""
        if need.stack is not None:
            if self._selector is None:
                return ()
            if need.set:
                return self._selector.sets.questions(need.set, need.choices, rng)
            return self._selector.from_stack(need.stack, need.mode, need.choices, spare)
        if need.mode == "show":
            return ()
        if self._selector is None or self._uses_starter_set(need):
            return self._from_starter_set(need.choices, rng)
        return self._selector.at_random(need.mode, need.choices, rng)

    def _from_starter_set(
        self, choices: int, rng: random.Random
    ) -> Iterator[tuple[BankQuestion, list[str]]]:
        suitable = starters_for(choices)
        for question, key in rng.sample(suitable, len(suitable)):
            # Skip one that is also in the bank: a show may be about to ask it.
            if not (self._selector and self._selector.holds(key)):
                yield question, [key]

    def _write_uses(self, *, wait_ms: int) -> None:
        if self._selector is not None and self._unwritten:
            uses = [(key, QuestionUse(where, at)) for (key, where), at in self._unwritten.items()]
            self._selector.record(uses, wait_ms)
            self._unwritten.clear()
