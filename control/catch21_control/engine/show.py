"""The one way through: command, ruling, commit, and only then the views.

A `Show` has no sockets. Scripts, the server and the solitaire window all drive it. Its disk work is
done as it is called, until a running engine gives it threads with `use_threads`.
"""

import asyncio
import random
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TypeVar

from catch21_control import __version__
from catch21_control.engine import studio_state
from catch21_control.engine.bank_worker import BankWorker
from catch21_control.engine.clock import Clock
from catch21_control.engine.committer import Committer
from catch21_control.engine.dispatcher import Dispatcher
from catch21_control.engine.origin import ENGINE, SCRIPT, Origin, Outcome
from catch21_control.engine.parts import Attachment, Part, PreparedCommand
from catch21_control.engine.permissions import is_a_show
from catch21_control.engine.planner import Planner
from catch21_control.engine.publisher import News
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.refusals import (
    alarm_entry,
)
from catch21_control.engine.requests import Request
from catch21_control.engine.rows import printable
from catch21_control.engine.turns import PATIENCE_US
from catch21_control.journal.store import Journal
from catch21_control.onair import PublicView, Update
from catch21_control.rules.command_table import Lane
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Question
from catch21_control.taping.entries import Data, Draft
from catch21_control.taping.kinds import Details, EntryKind
from catch21_control.taping.state import Taping

__all__ = ["ENGINE", "News", "Show"]

T = TypeVar("T")


class Show:
    def __init__(
        self,
        journal: Journal | None = None,
        questions: QuestionSource | None = None,
        clock: Clock | None = None,
        rng: random.Random | None = None,
        timecode_rate: str = "29.97df",
        *,
        restarted: bool = True,
    ) -> None:
        """Resumes the journal's last game. The defaults store nothing, and ask the starter set."""
        self.journal = journal or Journal()
        self.questions = questions or QuestionSource()
        self.clock = clock or Clock()
        self.attachments: list[Part | Attachment] = []
        self.before_command: Callable[[], None] = lambda: None
        self._is_comparing_presses: Callable[[], bool] = lambda: False
        self._has_a_press: Callable[[], bool] = lambda: False
        self.sent = 0  # commands, however they ended
        if last := self.journal.latest():
            self.clock.catch_up(last.clock_us)
        self.desk = studio_state.StudioState(self.clock, timecode_rate)
        self.desk.restore(self.journal)
        rng = rng or random.SystemRandom()
        self._planner = Planner(
            self.journal,
            self.questions,
            self.clock,
            rng,
            self.desk,
            self.attachments,
        )
        self._committer = Committer(self.journal, self.clock, self.desk, self._planner)
        self._dispatcher = Dispatcher(self._planner, self._committer, self.clock, self.desk)
        self._publisher, self._turns = self._committer.publisher, self._committer.turns
        self._workers = self._committer.workers
        self.listeners, self.recent = self._publisher.listeners, self._publisher.recent
        self._bank = BankWorker(
            self.questions,
            self._workers,
            self._publisher,
            self.raise_alarm,
            self.journal,
            rng,
        )
        entries = self._committer.load_game()
        self._committer.on_flushed = self._bank.spend
        with self._committer.queue.together():
            unconfirmed = self._committer.find_unconfirmed()
            if restarted and self.taping and not self.taping.game.finished:
                self.interrupt("restart", details={"version": __version__})
            self._committer.announce(unconfirmed)
        # A crash may have come between a question's commit and the bank hearing of it.
        self._bank.spend(entries)

    @property
    def taping(self) -> Taping | None:
        """The latest game, as it is on air."""
        return self._publisher.taping

    @property
    def ahead(self) -> Taping | None:
        """That game with the commands that are still on their way to disk. Rulings read this."""
        return self._dispatcher.ahead

    @property
    def fault(self) -> str | None:
        """Why the log cannot be written."""
        return self._publisher.fault

    @fault.setter
    def fault(self, why: str | None) -> None:
        self._publisher.fault = why

    @property
    def in_show(self) -> bool:
        """A game for money is under way."""
        return is_a_show(self.ahead)

    @property
    def revision(self) -> int:
        return self.taping.revision if self.taping else 0

    @property
    def entry(self) -> int:
        """The last entry that the views show."""
        return self._publisher.entry

    @property
    def is_waiting(self) -> bool:
        """A command needs a disk before it can be ruled on, and later ones are queued behind it."""
        return self._turns.paused

    @property
    def disk_wait_s(self) -> float:
        return self._committer.queue.waited_s

    @property
    def questions_left(self) -> int | None:
        return self._bank.questions_left

    @property
    def next_question(self) -> Question | None:
        return self._bank.next_question

    def use_threads(self, call_soon: Callable[[Callable[[], None]], object]) -> None:
        """From now on only `submit`, `recover` and `close` wait for a disk.

        `call_soon` must be safe on any thread, and call its argument on the show's own.
        """
        self.journal.leave_checkpoints_to_the_caller()
        if not self.fault:
            self.journal.confirm(self.journal.confirmed, flush=True)
        self._bank.count()
        self._workers.use_threads(partial(call_soon, self._workers.deliver))

    def attach(self, part: Part | Attachment) -> None:
        self.attachments.append(part)

    def listen(self, listener: Callable[[News], None]) -> None:
        """It hears of each commit. If it raises, that is logged, and the others still hear."""
        self.listeners.append(listener)

    def call_before_commands(
        self,
        catch_up: Callable[[], None],
        is_comparing: Callable[[], bool] = lambda: False,
        has_a_press: Callable[[], bool] = lambda: False,
    ) -> None:
        """For the arbiter, which must first rule on the presses that came before a command.

        It says by `is_comparing` that it cannot yet, since a timed device may have been first.
        """
        self._is_comparing_presses, self._has_a_press = is_comparing, has_a_press
        self.before_command = catch_up

    def is_giving_floor(self) -> bool:
        """A press is on its way to the floor, so work that can wait a few milliseconds should."""
        return self._has_a_press() or self._committer.is_writing_a_press

    def view(self) -> PublicView:
        return self._publisher.view()

    def update(self) -> Update:
        """What the programme feed shows now, without cues."""
        return self._publisher.update()

    def submit(self, given: str | Command, origin: Origin = SCRIPT) -> Outcome:
        """Carry out one command. An accepted one is on disk when this returns."""
        outcomes: list[Outcome] = []
        self.send(given, origin, outcomes.append)
        self._wait_until(lambda: bool(outcomes))
        return outcomes[0]

    def send(
        self, given: str | Command, origin: Origin, done: Callable[[Outcome], object] | None = None
    ) -> None:
        """As `submit`, but it does not wait. Commands are ruled on in the order sent."""
        self.before_command()
        if not origin.stamp and self._is_comparing_presses():
            origin = replace(origin, before_the_floor=True)
        self.sent += 1
        request = Request(given, origin, self.sent, [done] if done else [])
        self._dispatcher.take(request)

    async def request(self, given: str | Command, origin: Origin) -> Outcome:
        """As `submit`, for an event loop. The command goes ahead even if this is cancelled."""
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.send(given, origin, answer.set_result)
        return await asyncio.shield(answer)

    def plan(self, command: Command, origin: Origin, *, preview: bool = False) -> list[Draft]:
        """The entries that `command` would commit. It changes nothing; raises `Refusal`.

        A preview goes by the game on air, and chooses no question.
        """
        taping = self.taping if preview else self.ahead
        return self._planner.plan(command, origin, taping, with_bank=not preview)

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand:
        """Check a command that one of the attached parts handles. Raises `Refusal`."""
        return self._planner.prepare(command, origin, self.ahead)

    def refuse(self, given: str | Command, origin: Origin, refusal: Refusal) -> Outcome:
        """Log a refusal, unless its sender is over the limit."""
        request = Request(given, origin, self.sent)
        self._turns.take(partial(self._dispatcher.refuse, request, refusal))
        return request.outcome or Outcome("refused", printable(str(refusal)))

    def tick(self) -> None:
        """Do what time alone brings about. Call it a few times a second."""
        self._committer.tick()
        self._dispatcher.keep_time()

    def seconds_to_deadline(self) -> float | None:
        """How long until solitaire's time is up, while its clock runs."""
        return self._dispatcher.seconds_to_deadline()

    def record(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log something that happened in the studio. False if that must wait for a recovery."""
        return self._dispatcher.record(
            lambda: [Draft(kind, Data(text=text, details=details or {}))]
        )

    def interrupt(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log a break in service. It disarms the buzzers, and holds a rehearsal or a show."""
        if self.fault:
            return False  # the recovery will do as much
        return self._dispatcher.record(
            partial(self._committer.interruption, kind, text, details or {})
        )

    def raise_alarm(self, key: str, text: str) -> None:
        """It is logged once, and stays on the console until it is cleared or dismissed."""
        if self.desk.alarms.get(key) != text:
            self.desk.alarms[key] = text
            self._dispatcher.record(lambda: [alarm_entry(key, text)])

    def clear_alarm(self, key: str) -> None:
        if self.desk.alarms.pop(key, None) is not None:
            self.record("dismiss", f"The alarm “{key}” has cleared", {"alarms": [key]})

    def booth_changed(self) -> None:
        """For a part whose view has changed."""
        self._publisher.tell(News())

    def use_disk(self, job: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """Do `job` on a thread while later commands wait, and then `then` on the show's own."""
        self._dispatcher.use_disk(job, then)

    def in_background(
        self, lane: str, job: Callable[[], T], then: Callable[[Future[T]], object]
    ) -> None:
        """As `use_disk`, but nothing waits for it except later jobs of the same lane."""
        self._workers.run(lane, job, then)

    async def read_files(self, lane: Lane, job: Callable[[], T]) -> T:
        """For a job that uses the bank or the log, and changes nothing. Raises `TimeoutError`."""
        result: asyncio.Future[Future[T]] = asyncio.get_running_loop().create_future()
        self._workers.run(lane, job, result.set_result)
        return (await asyncio.wait_for(asyncio.shield(result), PATIENCE_US / 1e6)).result()

    def count_questions(self, then: Callable[[], object] = lambda: None) -> None:
        """Bring `questions_left` up to date, as another program may have changed the bank."""
        self._bank.count(then)

    def check_log(self) -> None:
        if not self.fault:
            self._committer.queue.check_file()

    def stall(self, why: str) -> None:
        """The log cannot be written: hold the show until it can, or has been moved."""
        self._committer.stall(why)

    def recover(self) -> bool:
        """Try the log again after a failed commit. The show stays held until this works."""
        tried: list[bool] = []
        self._turns.take(partial(self._committer.recover, lambda: tried.append(True)))
        self._wait_until(lambda: bool(tried))
        return not self.fault

    def switch_log(
        self,
        switch: Callable[[], T],
        text: str,
        details: Details,
        then: Callable[[Future[T]], None],
    ) -> None:
        """Between two commits, have `switch` put the journal on a new file."""
        self._turns.take(partial(self._committer.switch_log, switch, text, details, then))

    def close(self) -> None:
        self._dispatcher.log_counts(None)
        until_us = self.clock.now_us() + PATIENCE_US
        self._wait_until(lambda: self._is_at_rest() or self.clock.now_us() > until_us)
        self._workers.close()
        self.questions.close()
        self.journal.close()

    def _is_at_rest(self) -> bool:
        return not self._workers.busy and not self._turns.paused

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        while self._workers.threaded and not condition():
            self._workers.deliver(wait_s=0.05)
            self._committer.queue.tick()
            self._turns.tick()
