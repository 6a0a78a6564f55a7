"""Tells the bank what has been asked, and counts what is left, without the show waiting for it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from catch21_control.engine.publisher import News, Publisher
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.workers import Workers
from catch21_control.taping.entries import Entry
from catch21_questions.errors import BankError

BANK_LANE = "bank"
"""The one thread that may use the bank, once the show has threads."""


class BankWorker:
    def __init__(
        self,
        questions: QuestionSource,
        workers: Workers,
        publisher: Publisher,
        raise_alarm: Callable[[str, str], None],
    ) -> None:
        self._questions, self._workers, self._publisher = questions, workers, publisher
        self._raise_alarm = raise_alarm
        self._left: int | None = None
        self._counting = False
        self._want_a_count: list[Callable[[], object]] = []

    @property
    def questions_left(self) -> int | None:
        return self._left if self._workers.threaded else self._remaining()

    def spend(self, entries: Sequence[Entry]) -> None:
        """For entries that are on disk."""
        taping, asked = self._publisher.taping, [entry for entry in entries if entry.question]
        if taping and asked:
            job = partial(self._questions.spend, asked, taping.game)
            self._workers.run(BANK_LANE, job, self._spent)
        if self._workers.threaded and any(entry.data.keep is not None for entry in entries):
            self.count()

    def count(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called after a count that begins later than this call."""
        self._want_a_count.append(then)
        if not self._counting:
            self._begin_counting()

    def _begin_counting(self) -> None:
        waiting, self._want_a_count, self._counting = self._want_a_count, [], True
        self._workers.run(BANK_LANE, self._remaining, partial(self._counted, waiting))

    def _remaining(self) -> int | None:
        taping = self._publisher.taping
        return self._questions.remaining(taping) if taping else None

    def _counted(self, waiting: list[Callable[[], object]], left: Future[int | None]) -> None:
        self._counting = False
        if self._want_a_count:
            self._begin_counting()
        was, self._left = self._left, left.result()
        if was != self._left:
            self._publisher.tell(News())
        for then in waiting:
            then()

    def _spent(self, result: Future[None]) -> None:
        try:
            result.result()
        except BankError as error:
            self._raise_alarm("bank", f"{error} The log still knows which questions are spent.")
