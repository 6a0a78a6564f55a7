"""Commits what the show has ruled, publishes it once it is safe, and recovers when it is not."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from catch21_control.engine import unconfirmed
from catch21_control.engine.clock import Clock
from catch21_control.engine.commits import LOG_LANE, NOT_ANSWERING, Commit, CommitQueue
from catch21_control.engine.origin import ENGINE, Origin
from catch21_control.engine.planner import Planner
from catch21_control.engine.publisher import Publisher, publishable_unflushed
from catch21_control.engine.refusals import alarm_entry
from catch21_control.engine.requests import IdempotencyKeys, Request
from catch21_control.engine.rows import asked_for, rows_for
from catch21_control.engine.studio_state import StudioState
from catch21_control.engine.turns import Turns
from catch21_control.engine.unconfirmed import Unlogged
from catch21_control.engine.workers import Workers
from catch21_control.journal.store import DamagedLog, Journal, NotSaved
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import Data, Draft, Entry, Row
from catch21_control.taping.kinds import Details, EntryKind
from catch21_control.taping.state import NOT_YET_US, Taping, advance

T = TypeVar("T")

_RETRY_US = 1_000_000
_MOST_UNLOGGED = 10_000
_log = logging.getLogger(__name__)


class _Reloaded(NamedTuple):
    taping: Taping | None
    unconfirmed: list[Row]


class Committer:
    def __init__(
        self,
        journal: Journal,
        clock: Clock,
        desk: StudioState,
        planner: Planner,
    ) -> None:
        self.workers, self.turns = Workers(), Turns(clock)
        self.queue = CommitQueue(journal, self.workers, clock, self)
        self.publisher = Publisher(journal, clock, desk, journal.head[0])
        self.keys = IdempotencyKeys(journal, journal.head[0])
        self.ahead: Taping | None = None  # with every entry, flushed or not
        self.on_flushed: Callable[[Sequence[Entry]], None] = lambda entries: None
        self._journal, self._clock, self._desk = journal, clock, desk
        self._planner = planner
        self._failed: list[Commit] = []
        self._unlogged: deque[Unlogged] = deque()
        self._tried_at_us = 0
        self._log_in_use = False  # by a recovery or a move

    @property
    def is_writing_a_press(self) -> bool:
        return any(not each.written and each.is_a_press for each in self.queue.pending)

    def load_game(self) -> list[Entry]:
        journal = self._journal
        number = journal.last_game()
        entries = journal.entries(number) if number else []
        try:
            for entry in entries:
                self.publisher.follow_game(entry)
                self.ahead = advance(self.ahead, entry)
        except (ValueError, LookupError, Refusal):
            where = f"Entry {entry.id} of the log {journal.path}"
            raise DamagedLog(f"{where} does not follow from those before it.") from None
        self.publisher.publish()
        return entries

    def commit(
        self,
        drafts: Sequence[Draft],
        command: str = "",
        origin: Origin = ENGINE,
        request: Request | None = None,
        *,
        silent: bool = False,
    ) -> Commit:
        """Only with the turn, and while the log can be written."""
        own = drafts.index(asked_for(drafts))
        is_its_entry = request is not None and request.entry is None
        if request and is_its_entry and request.key_details:
            drafts = _with_details(drafts, own, request.key_details)
        unchained = rows_for(drafts, command, origin, self.ahead, self._clock, self._desk)
        rows = self.queue.chained(unchained)
        commit = Commit(drafts, command, origin, rows, [row.entry() for row in rows], silent=silent)
        if request:
            commit.serial = request.serial
            request.entry = rows[own].id if is_its_entry else request.entry
        armings = self.ahead.armings if self.ahead else 0
        for entry in commit.entries:
            self.ahead = advance(self.ahead, entry)
        if self.ahead and self.ahead.armings > armings:
            commit.arming = self.ahead.armings
            self.ahead.opens_at_us, self.ahead.armed_by = NOT_YET_US, origin.sender_id
        self.queue.add(commit)
        return commit

    def log_later(self, unlogged: Unlogged) -> None:
        if len(self._unlogged) < _MOST_UNLOGGED:
            self._unlogged.append(unlogged)

    def after_flush(self, then: Callable[[bool], object]) -> None:
        """`then` is told whether all that has been committed so far was saved."""
        if self.queue.pending and not self.publisher.fault:
            self.queue.pending[-1].watchers.append(then)
        elif self.queue.pending:
            self.queue.pending[-1].watchers.append(lambda saved: then(saved and not self._failed))
        else:
            then(not self.publisher.fault)

    def pause_until_flushed(self, rest: Callable[[], object] = lambda: None) -> None:
        if self.queue.pending:
            resume = self.turns.pause()
            self.after_flush(lambda _: resume(rest))
        else:
            rest()

    def stall(self, why: str) -> None:
        self.publisher.fault, self._tried_at_us = why, self._clock.now_us()
        self.publisher.publish()

    def tick(self) -> None:
        self.queue.tick()
        self.turns.tick()
        retry_is_due = self._clock.now_us() - self._tried_at_us >= _RETRY_US
        if self.publisher.fault and retry_is_due and not self.turns.paused:
            self.recover(lambda: None)

    def find_unconfirmed(self) -> list[Entry]:
        return [row.entry() for row in self._journal.rows(after=self._journal.confirmed[0])]

    def announce(self, entries: list[Entry]) -> None:
        """At a start, nothing says which commands were answered, so none may be cancelled."""
        journal = self._journal
        alarms = {unconfirmed.ALARM: unconfirmed.alarm_text(entries)}
        if journal.lost:
            first, last = journal.lost
            alarms["lost"] = (
                f"The log has lost its last entries, {first} to {last}, so the game on screen has"
                " gone back. Check it against the studio floor, and enter what is missing."
            )
        self._raise(alarms, hold=bool(journal.lost or unconfirmed.to_announce(entries)))

    def recover(self, then: Callable[[], object]) -> None:
        """With the turn: try the log again. `then` is called whether or not that works."""
        self._tried_at_us = self._clock.now_us()
        if self._log_in_use or not self.queue.idle:
            then()
            return

        def reconnect() -> _Reloaded:
            self._journal.reconnect()
            return self._reload()

        def reconnected(result: Future[_Reloaded]) -> None:
            try:
                text = f"The log is writable again, after: {self.publisher.fault}"
                self._carry_on(result.result(), text, {})
            except (NotSaved, DamagedLog):
                _log.debug("The log still cannot be written", exc_info=True)
            finally:
                self.pause_until_flushed(then)

        self._with_the_log_alone(reconnect, reconnected, give_up=then)

    def switch_log(
        self,
        switch: Callable[[], T],
        text: str,
        details: Details,
        then: Callable[[Future[T]], None],
    ) -> None:
        """With the turn. `switch` puts the journal on a new file, which ends any fault."""
        reloaded: list[_Reloaded] = []

        def job() -> T:
            result = switch()
            if self.publisher.fault:
                reloaded.append(self._reload())
            return result

        def switched(result: Future[T]) -> None:
            if reloaded:
                self._carry_on(reloaded[0], f"{text}, after: {self.publisher.fault}", details)
            elif not result.exception():
                moved = Unlogged([Draft("moved", Data(text=text, details=details))], "", ENGINE)
                self.log_later(moved) if self.publisher.fault else self.commit(*moved)
            self.pause_until_flushed(partial(then, result))

        self._with_the_log_alone(job, switched, give_up=partial(self.stall, NOT_ANSWERING))

    def interruption(self, kind: EntryKind, text: str, details: Details) -> list[Draft]:
        """A break in service disarms the buzzers, and holds a rehearsal or a show."""
        drafts, taping = [Draft(kind, Data(text=text, details=details))], self.ahead
        playing = taping and not taping.hold and not taping.game.finished
        if taping and playing and taping.game.options.mode != "casual":
            after = "a fault of the log" if kind == "recovered" else f"a {kind}"
            drafts.append(Draft("hold", Data(text=f"after {after}")))
        return drafts

    # What the queue tells its owner.

    def commits_written(self) -> None:
        if self.workers.threaded:
            for commit in publishable_unflushed(self.queue.pending):
                if commit.is_a_press:
                    self._publish(commit)
                else:  # it changes nothing on air, so it is told with the press that follows it
                    commit.published = True
                    self.publisher.absorb(commit.rows, commit.entries)

    def commit_flushed(self, commit: Commit) -> None:
        try:
            if not commit.published:
                self._publish(commit)
            for entry in commit.entries:
                self.keys.follow(entry)
            self.on_flushed(commit.entries)
        finally:
            for watcher in commit.watchers:
                watcher(True)

    def commits_failed(self, commits: list[Commit], why: str) -> None:
        self._failed += commits
        if commits or not self.publisher.fault:
            self.stall(why)
        for commit in commits:
            for watcher in commit.watchers:
                watcher(False)

    def may_checkpoint(self) -> bool:
        in_question = self.ahead is not None and self.ahead.game.open_question is not None
        return not (in_question or self.publisher.fault or self._log_in_use)

    def _publish(self, commit: Commit) -> None:
        commit.published = True
        if commit.silent:
            return
        cues = self.publisher.absorb(commit.rows, commit.entries)
        if self.ahead and commit.arming == self.ahead.armings:
            self.ahead.opens_at_us = self._clock.now_us()
        self.publisher.publish(cues, commit.serial)

    def _with_the_log_alone(
        self, job: Callable[[], T], then: Callable[[Future[T]], None], give_up: Callable[[], object]
    ) -> None:
        def finished(result: Future[T]) -> None:
            self._log_in_use = False
            then(result)

        self._log_in_use, resume = True, self.turns.pause(give_up)
        self.queue.when_idle(
            lambda: self.workers.run(LOG_LANE, job, lambda done: resume(partial(finished, done)))
        )

    def _reload(self) -> _Reloaded:
        """On the log's thread. The flush proves the disk before anything more is written."""
        journal = self._journal
        journal.flush()
        entries = [row.entry() for row in journal.tail.rows if row.game]
        has_a_game = bool(entries) and entries[0].kind == "start"
        taping = Taping.of(entries) if has_a_game else None
        return _Reloaded(taping, list(journal.rows(after=journal.confirmed[0])))

    def _carry_on(self, found: _Reloaded, text: str, details: Details) -> None:
        """Cancel or announce what was not confirmed, and log what was missed, in one transaction.

        The show stays stalled until that is flushed, so a cancelled command never reaches the air.
        """
        self.ahead, rows = found.taping, list(found.unconfirmed)
        entries = [row.entry() for row in rows]
        in_log = {row.hash for row in rows}
        missed = [*unconfirmed.still_to_log(self._failed, in_log), *self._unlogged]
        self._failed, self._unlogged = [], deque()
        with self.queue.together():
            never_aired = [entry for entry in entries if entry.id > self.publisher.entry]
            for entry, command in unconfirmed.cancellations(never_aired):
                drafts = self._planner.plan(command, ENGINE, self.ahead, with_bank=False)
                self.commit(
                    _with_details(drafts, 0, {"cancels": entry.id}), str(command), silent=True
                )
            again = [self.commit(*each, silent=True) for each in missed]
            self.commit(self.interruption("recovered", text, details), silent=True)
            entries += [entry for commit in self.queue.pending for entry in commit.entries]
            alarms = {unconfirmed.ALARM: unconfirmed.alarm_text(entries)}
            self._raise(alarms, hold=bool(unconfirmed.to_announce(entries)), silent=True)
            added = list(self.queue.pending)
            rows += [row for commit in added for row in commit.rows]

            def finish(saved: bool) -> None:
                if saved:
                    self._recovered(rows)
                for commit in again:
                    commit.silent = False  # so that the next try logs it, if this one did not

            added[-1].watchers.insert(0, finish)

    def _recovered(self, rows: list[Row]) -> None:
        entries = [row.entry() for row in rows]
        told = sum(row.id <= self.publisher.entry for row in rows)
        self.publisher.absorb(rows[told:], entries[told:])  # their cues are stale, and are dropped
        if self.ahead:
            self.ahead.opens_at_us = self._clock.now_us()
        for entry in entries:
            self.keys.follow(entry)
        self.publisher.fault = None
        self.publisher.publish()
        self.on_flushed(entries)
        # What happened while this was being flushed.
        while self._unlogged and not self.publisher.fault:
            self.commit(*self._unlogged.popleft())

    def _raise(self, alarms: dict[str, str], *, hold: bool, silent: bool = False) -> None:
        alarms = {key: text for key, text in alarms.items() if text}
        self._desk.alarms |= alarms
        drafts = [alarm_entry(key, text) for key, text in alarms.items()]
        if drafts and (silent or not self.publisher.fault):
            self.commit(drafts, silent=silent)
        taping = self.ahead
        can_hold = taping and not taping.hold and not taping.certified_by
        if hold and can_hold and (silent or not self.publisher.fault):
            self.commit(
                [Draft("hold", Data(text="until the game has been checked"))], silent=silent
            )


def _with_details(drafts: Sequence[Draft], index: int, more: Details) -> list[Draft]:
    draft = drafts[index]
    changed = replace(draft, data=replace(draft.data, details={**draft.data.details, **more}))
    return [*drafts[:index], changed, *drafts[index + 1 :]]
