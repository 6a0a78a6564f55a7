"""Takes entries to the disk in order and in groups: one thread writes them, and another flushes.

A written entry would survive `kill -9`; a flushed one, a power cut. Because the flush is outside
SQLite's write lock, a press is written at once, however long the flush before it takes.
"""

import contextlib
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import Origin
from catch21_control.engine.turns import PATIENCE_US
from catch21_control.engine.workers import Workers
from catch21_control.journal.store import Journal, NotSaved, chain
from catch21_control.taping.entries import Draft, Entry, Row

LOG_LANE, _FLUSH_LANE = "log", "flush"
NOT_ANSWERING = "its disk is not answering"
WRITES_A_CHECKPOINT = 200  # about the 4 MB at which SQLite would make one

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Commit:
    """The entries of one command or one event. They are written together or not at all."""

    drafts: Sequence[Draft]
    command: str
    origin: Origin
    rows: list[Row]
    entries: list[Entry]
    serial: int = 0  # of the command, among all that the show has been sent
    arming: int | None = None  # which of its game's armings of the buzzers it is, if any
    written: bool = False
    published: bool = False
    silent: bool = False  # part of a recovery, which is published only as a whole
    watchers: list[Callable[[bool], object]] = field(default_factory=list)  # told if it was saved

    @property
    def is_a_press(self) -> bool:
        return self.entries[0].data.press is not None


class CommitOwner(Protocol):
    def commits_written(self) -> None: ...

    def commit_flushed(self, commit: Commit) -> None: ...

    def commits_failed(self, commits: list[Commit], why: str) -> None: ...

    def may_checkpoint(self) -> bool: ...


@dataclass(eq=False)
class _Operation:
    began_us: int
    # Taken by the thread that confirms a flush, or by the show when it gives up: never both.
    decided: threading.Lock = field(default_factory=threading.Lock)
    flushed_to: int = 0  # set by that thread, before it notes the entry in the side file


class CommitQueue:
    def __init__(
        self, journal: Journal, workers: Workers, clock: Clock, owner: CommitOwner
    ) -> None:
        self.pending: deque[Commit] = deque()  # not yet flushed
        self._journal, self._workers, self._clock, self._owner = journal, workers, clock, owner
        self._writing: _Operation | None = None
        self._flushing: _Operation | None = None
        self._checking = self._gathering = False
        self._writes = 0  # since the last checkpoint
        self._idle_steps: deque[Callable[[], object]] = deque()

    @property
    def idle(self) -> bool:
        return not (self.pending or self._writing or self._flushing)

    @property
    def waited_s(self) -> float:
        """How long the disk has been at its present write or flush."""
        began = [each.began_us for each in (self._writing, self._flushing) if each]
        return (self._clock.now_us() - min(began)) / 1e6 if began else 0.0

    def chained(self, rows: Sequence[Row]) -> list[Row]:
        """Numbered and hashed, to follow all that has been added."""
        last = self.pending[-1].rows[-1] if self.pending else None
        return chain(rows, (last.id, last.hash) if last else self._journal.head)

    def add(self, commit: Commit) -> None:
        self._journal.tail.extend([], [draft.secret for draft in commit.drafts if draft.secret])
        self.pending.append(commit)
        self._advance()

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        """All that is added meanwhile is one transaction."""
        self._gathering = True
        try:
            yield
        finally:
            self._gathering = False
            self._advance()

    def when_idle(self, step: Callable[[], object]) -> None:
        self._idle_steps.append(step)
        self._advance()

    def check_file(self) -> None:
        """Notices a log that has been deleted or replaced, without waiting for a commit to fail."""

        def checked(trouble: Future[str | None]) -> None:
            self._checking = False
            if why := trouble.result():
                self._owner.commits_failed([], why)

        if not self._checking:
            self._checking = True
            self._workers.run(LOG_LANE, self._journal.trouble, checked)

    def tick(self) -> None:
        """Gives up on a disk that has hung, so that those who wait for it get an answer."""
        overdue_us = self._clock.now_us() - PATIENCE_US
        for operation, fail in ((self._flushing, self._fail_all), (self._writing, self._fail_rest)):
            if operation and operation.began_us < overdue_us and operation.decided.acquire(False):
                fail(NOT_ANSWERING)
        if (flush := self._flushing) and flush.began_us < overdue_us and flush.flushed_to:
            # Only the side file has hung. Those entries are safe, and may be noted at any moment.
            last, flush.flushed_to = flush.flushed_to, 0
            self._tell_flushed(last)
            self._fail_all(NOT_ANSWERING)

    def _advance(self) -> None:
        if self._gathering:
            return
        if not self._writing:
            self._write()
        if not self._flushing and self.pending and self.pending[0].written:
            self._flush()
        while self._idle_steps and self.idle:
            self._idle_steps.popleft()()

    def _write(self) -> None:
        if group := [commit for commit in self.pending if not commit.written]:
            rows = [row for commit in group for row in commit.rows]
            secrets = [draft.secret for commit in group for draft in commit.drafts if draft.secret]
            # Without threads nothing can happen between a write and its flush: they are one step.
            save = self._journal.write if self._workers.threaded else self._journal.append
            job: Callable[[], object] = partial(save, rows, secrets)
            self._writes += 1
        elif self._checkpoint_is_due():
            job, self._writes = partial(self._journal.checkpoint), 0
        else:
            return
        self._writing = _Operation(self._clock.now_us())
        self._workers.run(LOG_LANE, job, partial(self._written, group))

    def _checkpoint_is_due(self) -> bool:
        """The write after one waits for a flush too, so that must not be a press's."""
        due = self._workers.threaded and self._writes >= WRITES_A_CHECKPOINT
        return due and not self._idle_steps and self._owner.may_checkpoint()

    def _written(self, group: list[Commit], result: Future[Any]) -> None:
        self._writing = None
        if why := _failure(result):
            self._fail_rest(why)
        else:
            for commit in group:
                commit.written = True
            self._owner.commits_written()
        self._advance()

    def _flush(self) -> None:
        last = [commit for commit in self.pending if commit.written][-1].rows[-1]
        operation = self._flushing = _Operation(self._clock.now_us())

        def flush() -> None:
            if not self._workers.threaded:
                return
            self._journal.flush()
            if not operation.decided.acquire(blocking=False):
                raise NotSaved(NOT_ANSWERING)
            operation.flushed_to = last.id
            self._journal.confirm((last.id, last.hash))

        self._workers.run(_FLUSH_LANE, flush, partial(self._flushed, last.id))

    def _flushed(self, last: int, result: Future[None]) -> None:
        self._flushing = None
        if why := _failure(result):
            self._fail_all(why)
        else:
            self._tell_flushed(last)
        self._advance()

    def _tell_flushed(self, last: int) -> None:
        while self.pending and self.pending[0].rows[-1].id <= last:
            self._owner.commit_flushed(self.pending.popleft())

    def _fail_rest(self, why: str) -> None:
        """Those that are written already stand or fall by their own flush."""
        failed = [commit for commit in self.pending if not commit.written]
        self.pending = deque(commit for commit in self.pending if commit.written)
        self._owner.commits_failed(failed, why)

    def _fail_all(self, why: str) -> None:
        failed, self.pending = list(self.pending), deque()
        self._owner.commits_failed(failed, why)


def _failure(result: Future[Any]) -> str | None:
    error = result.exception()
    if error and not isinstance(error, NotSaved):
        _log.error("The log could not be written, for a reason not foreseen", exc_info=error)
    return (str(error) or type(error).__name__) if error else None
