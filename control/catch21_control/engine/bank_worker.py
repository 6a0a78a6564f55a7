"""Tells the bank what has been asked, and counts what is left, without the show waiting for it."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from catch21_control.engine.publisher import News, Publisher
from catch21_control.engine.questions import QuestionSource, Turn, turn_of
from catch21_control.engine.workers import Workers
from catch21_control.journal.store import DamagedLog, LogReader
from catch21_control.rules.command_table import Lane
from catch21_control.rules.state import Question
from catch21_control.taping.entries import Entry
from catch21_questions.errors import BankError

BANK_LANE: Lane = "bank"
"""The one thread that may use the bank, once the show has threads."""


class _Stock(NamedTuple):
    left: int | None = None
    upcoming: Question | None = None
    turn: Turn | None = None  # that `upcoming` is for
    game: int = 0
    asked: int = 0  # in that game, when `left` was counted


class BankWorker:
    def __init__(
        self,
        questions: QuestionSource,
        workers: Workers,
        publisher: Publisher,
        raise_alarm: Callable[[str, str], None],
        log: LogReader,
        rng: random.Random,
    ) -> None:
        self._questions, self._workers, self._publisher = questions, workers, publisher
        self._raise_alarm, self._log, self._rng = raise_alarm, log, rng
        self._stock = _Stock()
        self._counting = False
        self._want_a_count: list[Callable[[], object]] = []

    @property
    def questions_left(self) -> int | None:
        """A question that has been asked since the last count is gone already."""
        if not self._workers.threaded:
            return self._remaining()
        stock, taping = self._stock, self._publisher.taping
        if not (stock.left and taping and taping.number == stock.game):
            return stock.left
        return max(0, stock.left - (len(taping.asked_keys) - stock.asked))

    @property
    def next_question(self) -> Question | None:
        stock, taping = self._stock, self._publisher.taping
        if not self._workers.threaded:
            return self._questions.look_ahead(taping, self._log, self._rng) if taping else None
        return stock.upcoming if taping and stock.turn == turn_of(taping) else None

    def spend(self, entries: Sequence[Entry]) -> None:
        """For entries that are on disk."""
        taping, asked = self._publisher.taping, [entry for entry in entries if entry.question]
        if taping and asked:
            job = partial(self._questions.spend, asked, taping.game)
            self._workers.run(BANK_LANE, job, self._spent)
        moved = any(entry.data.keep is not None or entry.kind == "passed" for entry in entries)
        if self._workers.threaded and moved:
            self.count()

    def count(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called after a count that begins later than this call."""
        self._want_a_count.append(then)
        if not self._counting:
            self._begin_counting()

    def _begin_counting(self) -> None:
        waiting, self._want_a_count, self._counting = self._want_a_count, [], True
        self._workers.run(BANK_LANE, self._take_stock, partial(self._counted, waiting))

    def _remaining(self) -> int | None:
        taping = self._publisher.taping
        return self._questions.remaining(taping) if taping else None

    def _take_stock(self) -> _Stock:
        if not (taping := self._publisher.taping):
            return _Stock()
        turn, asked = turn_of(taping), len(taping.asked_keys)
        try:
            upcoming = self._questions.look_ahead(taping, self._log, self._rng)
        except DamagedLog:  # the next commit, or the check of the log, raises the alarm
            upcoming = None
        return _Stock(self._remaining(), upcoming, turn, taping.number, asked)

    def _counted(self, waiting: list[Callable[[], object]], stock: Future[_Stock]) -> None:
        self._counting = False
        if self._want_a_count:
            self._begin_counting()
        was, self._stock = self._stock, stock.result()
        if was != self._stock:
            self._publisher.tell(News())
        for then in waiting:
            then()

    def _spent(self, result: Future[None]) -> None:
        try:
            result.result()
        except BankError as error:
            self._raise_alarm("bank", f"{error} The log still knows which questions are spent.")
