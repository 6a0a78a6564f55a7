"""The one way through: command, ruling, commit, and only then the views.

A `Show` has no sockets. Scripts, the server and the solitaire window all drive it. Its disk work is
done as it is called, until a running engine gives it threads with `use_threads`.
"""

import asyncio
import logging
import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar, assert_never

from catch21_control import __version__
from catch21_control.engine import shoe, studio_state
from catch21_control.engine.bank_worker import BANK_LANE, BankWorker
from catch21_control.engine.buzzing import judge_press
from catch21_control.engine.clock import Clock
from catch21_control.engine.committer import Committer
from catch21_control.engine.origin import ENGINE, SCRIPT, Origin, Outcome
from catch21_control.engine.parts import Attachment, Part, PreparedCommand
from catch21_control.engine.permissions import ONLY_OVER_OSC, check_permission
from catch21_control.engine.procedure import Procedure, start_game
from catch21_control.engine.publisher import News
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.refusal_limit import RefusalLimit
from catch21_control.engine.refusals import (
    LostPress,
    alarm_entry,
    is_first_since_arming,
    refusal_entries,
)
from catch21_control.engine.requests import Request
from catch21_control.engine.rows import printable
from catch21_control.engine.turns import PATIENCE_US, once
from catch21_control.engine.unconfirmed import Unlogged, unlogged_press
from catch21_control.feed.public_view import clock_view
from catch21_control.journal.store import DamagedLog, Journal
from catch21_control.onair import PublicView, Update
from catch21_control.rules.apply import apply
from catch21_control.rules.command_table import (
    DeviceSignal,
    GameCommand,
    HardwareCommand,
    PartCommand,
    ProcedureCommand,
    RetractionCommand,
    ScriptCommand,
    StartCommand,
    StorageCommand,
    StudioCommand,
)
from catch21_control.rules.commands import COMMAND_LIMIT_BYTES, Command, parse, split
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.solitaire import TIME_UP
from catch21_control.taping.entries import Data, Draft, Press, Standing
from catch21_control.taping.kinds import Details, EntryKind
from catch21_control.taping.state import Taping

__all__ = ["ENGINE", "News", "Show"]

T = TypeVar("T")

_FILES_LANE = "files"
# What follows any other studio command is ruled on by the state that it leaves, so waits for it.
_HOLD_UP_NOTHING = (
    StudioCommand.NOTE,
    StudioCommand.CHECKED,
    StudioCommand.DISMISS,
    StudioCommand.AIR,
)
_log = logging.getLogger(__name__)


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
        self.sent = 0  # commands, however they ended
        self._rng = rng or random.SystemRandom()
        self._refusal_limit = RefusalLimit()
        self._part_request: Request | None = None  # whose command a part is carrying out
        if last := self.journal.latest():
            self.clock.catch_up(last.clock_us)
        self.desk = studio_state.StudioState(self.clock, timecode_rate)
        self.desk.restore(self.journal)
        self._committer = Committer(self.journal, self.clock, self.desk, self._plan_for_recovery)
        self._publisher, self._turns = self._committer.publisher, self._committer.turns
        self._workers = self._committer.workers
        self.listeners, self.recent = self._publisher.listeners, self._publisher.recent
        self._bank = BankWorker(self.questions, self._workers, self._publisher, self.raise_alarm)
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
        return self.taping if self.fault else self._committer.ahead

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
        return _is_a_show(self.ahead)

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

    def call_before_commands(self, catch_up: Callable[[], None]) -> None:
        """For the arbiter, which must first rule on the presses that came before a command."""
        self.before_command = catch_up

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
        self.sent += 1
        request = Request(given, origin, self.sent, [done] if done else [])
        self._turns.take(partial(self._attempt, request, self._begin))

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
        return self._plan(command, origin, taping, None if preview else self.questions)

    def _plan(
        self, command: Command, origin: Origin, taping: Taping | None, bank: QuestionSource | None
    ) -> list[Draft]:
        kind, revision = command.type, taping.revision if taping else 0
        check_permission(kind, origin, in_show=_is_a_show(taping), revision=revision)
        match kind:
            case StartCommand():
                return start_game(taping, command, origin, self.questions, self.desk)
            case GameCommand() | RetractionCommand() | ProcedureCommand():
                if not taping:
                    raise Refusal("No game has been started.")
                return Procedure(taping, origin, self.clock, self.journal, self._rng, bank).plan(
                    command
                )
            case StudioCommand():
                return [self.desk.draft(kind, command, self.journal)]
            case HardwareCommand() | StorageCommand():
                self.prepare(command, origin)
                return []  # a part logs what it has done itself
            case ScriptCommand():
                return []
            case DeviceSignal():
                raise Refusal(ONLY_OVER_OSC)
        assert_never(kind)

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand:
        """Check a command that one of the attached parts handles. Raises `Refusal`."""
        check_permission(command.type, origin, in_show=self.in_show, revision=self.revision)
        for part in self.attachments:
            if isinstance(part, Part) and (prepared := part.prepare(command, origin)):
                return prepared
        raise Refusal(f"“{command.word}” needs a running engine: send it from the console.")

    def refuse(self, given: str | Command, origin: Origin, refusal: Refusal) -> Outcome:
        """Log a refusal, unless its sender is over the limit."""
        request = Request(given, origin, self.sent)
        self._turns.take(partial(self._refuse, request, refusal))
        return request.outcome or Outcome("refused", printable(str(refusal)))

    def tick(self) -> None:
        """Do what time alone brings about. Call it a few times a second."""
        self._committer.tick()
        self._keep_time()

    def seconds_to_deadline(self) -> float | None:
        """How long until solitaire's time is up, while its clock runs."""
        clock = clock_view(self.ahead, self.clock.now_us())
        return clock["left_s"] if clock and clock["running"] else None

    def record(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log something that happened in the studio. False if that must wait for a recovery."""
        return self._record(lambda: [Draft(kind, Data(text=text, details=details or {}))])

    def interrupt(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log a break in service. It disarms the buzzers, and holds a rehearsal or a show."""
        if self.fault:
            return False  # the recovery will do as much
        return self._record(partial(self._committer.interruption, kind, text, details or {}))

    def raise_alarm(self, key: str, text: str) -> None:
        """It is logged once, and stays on the console until it is cleared or dismissed."""
        if self.desk.alarms.get(key) != text:
            self.desk.alarms[key] = text
            self._record(lambda: [alarm_entry(key, text)])

    def clear_alarm(self, key: str) -> None:
        if self.desk.alarms.pop(key, None) is not None:
            self.record("dismiss", f"The alarm “{key}” has cleared", {"alarms": [key]})

    def booth_changed(self) -> None:
        """For a part whose view has changed."""
        self._publisher.tell(News())

    def use_disk(self, job: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """Do `job` on a thread while later commands wait, and then `then` on the show's own."""

        def begin() -> None:
            resume = self._turns.pause()
            self._workers.run(_FILES_LANE, job, lambda result: resume(partial(then, result)))

        self._turns.take(begin)

    def in_background(
        self, lane: str, job: Callable[[], T], then: Callable[[Future[T]], object]
    ) -> None:
        """As `use_disk`, but nothing waits for it except later jobs of the same lane."""
        self._workers.run(lane, job, then)

    async def read_files(self, job: Callable[[], T]) -> T:
        """For a job that uses the bank or the log, and changes nothing. Raises `TimeoutError`."""
        result: asyncio.Future[Future[T]] = asyncio.get_running_loop().create_future()
        self._workers.run(BANK_LANE, job, result.set_result)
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
        self._log_counts(None)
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

    def _attempt(self, request: Request, step: Callable[[Request], None]) -> None:
        """Whatever becomes of a step of a command, its sender gets an answer."""
        try:
            step(request)
        except Refusal as refusal:
            self._refuse(request, refusal)
        except DamagedLog as damage:
            self.stall(str(damage))
            request.answer(self._not_saved())
        except Exception:
            request.answer(Outcome("not saved", "The engine failed on that: check the game."))
            raise

    def _begin(self, request: Request, *, recovered: bool = False) -> None:
        self._keep_time()
        given, origin = request.given, request.origin
        if isinstance(given, str) and self._offer_to_attachments(given, origin):
            self._turns.take(partial(self._accept_when_saved, request, even_if_not=True))
            return
        command = parse(given, script=origin.script) if isinstance(given, str) else given
        request.given, kind, keys = command, command.type, self._committer.keys
        if keys.answers_a_repeat(request, command):
            return
        if isinstance(kind, PartCommand):
            keys.begin(request, command)
            self._begin_on_part(request, command)
        elif self.fault and kind is GameCommand.BUZZ:
            self._keep_press(command, origin)
            request.answer(self._not_saved())
        elif self.fault and recovered:
            request.answer(self._not_saved())
        elif self.fault:
            again = partial(self._attempt, request, partial(self._begin, recovered=True))
            self._committer.recover(once(again))
        elif kind.spec.reads_files:
            keys.begin(request, command)
            self._plan_on_a_thread(request, command)
        else:
            keys.begin(request, command)
            self._carry_out(request, command, self.plan(command, origin))

    def _plan_on_a_thread(self, request: Request, command: Command) -> None:
        def plan() -> list[Draft]:
            drafts = self.plan(command, request.origin)
            self.desk.read_ahead(command, self.journal)
            return drafts

        def without_the_bank() -> list[Draft]:
            if command.type is not GameCommand.ASK:
                raise Refusal("The disk is not answering: nothing was done.")
            why = "The question bank is not answering. The host must read from cards."
            return [
                *self._plan(command, request.origin, self.ahead, None),
                alarm_entry("bank", why),
            ]

        @once
        def planned(drafts: Callable[[], list[Draft]]) -> None:
            self._attempt(request, lambda _: self._carry_out(request, command, drafts()))

        def begin() -> None:
            resume = self._turns.pause(give_up=partial(planned, without_the_bank))
            self._workers.run(BANK_LANE, plan, lambda done: resume(partial(planned, done.result)))

        if command.type is GameCommand.ASK:
            begin()
        else:  # it reads earlier entries from the file, or what they left on air
            self._committer.pause_until_flushed(begin)

    def _begin_on_part(self, request: Request, command: Command) -> None:
        prepared = self.prepare(command, request.origin)

        def run(first: Future[None] | None) -> None:
            if first:
                first.result()
            self._part_request = request
            try:
                prepared.run()
            finally:
                self._part_request = None
            self.booth_changed()
            # Storage commands are the way out of a log that cannot be written.
            lenient = isinstance(command.type, StorageCommand) or self.fault is not None
            self._turns.take(partial(self._accept_when_saved, request, even_if_not=lenient))

        if prepared.first:
            self.use_disk(
                prepared.first, lambda first: self._attempt(request, lambda _: run(first))
            )
        else:
            run(None)

    def _carry_out(self, request: Request, command: Command, drafts: list[Draft]) -> None:
        if self.fault:
            request.answer(self._not_saved())
            return
        if command.type is ScriptCommand.WAIT:
            self.clock.advance(float(command.args[0]))
        else:
            self._commit(drafts, str(command), request.origin, request)
        self._accept_when_saved(request)
        if isinstance(command.type, StudioCommand) and command.type not in _HOLD_UP_NOTHING:
            self._committer.pause_until_flushed()
        self._keep_time()  # a wait, or an undo that reopens solitaire, may find its time already up

    def _accept_when_saved(self, request: Request, *, even_if_not: bool = False) -> None:
        def answer(saved: bool) -> None:
            entry = self.entry if request.entry is None else request.entry
            accepted = Outcome("accepted", entry=entry, revision=self.revision)
            request.answer(accepted if saved or even_if_not else self._not_saved())

        self._committer.after_flush(answer)

    def _refuse(self, request: Request, refusal: Refusal) -> None:
        refused, origin = Outcome("refused", printable(str(refusal))), request.origin
        press = refusal.press if isinstance(refusal, LostPress) else None
        if self.fault or not self._admits(origin, press):
            if press and self.ahead:
                self.ahead.penalise(press)  # hammering past the limit must not escape it
            request.answer(refused)
            return
        self._commit(refusal_entries(refusal), printable(str(request.given)[:400]), origin)
        self._committer.after_flush(lambda ok: request.answer(refused if ok else self._not_saved()))

    def _admits(self, origin: Origin, press: Press | None) -> bool:
        if origin.script or (not self.fault and is_first_since_arming(press, self.ahead)):
            return True
        return self._refusal_limit.admits(origin.sender or origin.source, self.clock.now_us())

    def _keep_press(self, command: Command, origin: Origin) -> None:
        """It cannot win now, but the log will have it once it can be written."""
        if self.taping and not (origin.simulated and self.in_show):
            press, _ = judge_press(self.taping, command.number(), origin, self.clock)
            if self._admits(origin, press):
                self._committer.log_later(unlogged_press(press, str(command), origin))

    def _commit(
        self,
        drafts: Sequence[Draft],
        command: str = "",
        origin: Origin = ENGINE,
        request: Request | None = None,
    ) -> None:
        for draft in drafts:
            if draft.kind == "alarm" and command:
                self.desk.alarms[draft.data.details["alarm"]] = draft.data.text
        self._committer.commit(drafts, command, origin, self._part_request or request)

    def _record(self, drafts: Callable[[], list[Draft]]) -> bool:
        def log() -> None:
            if self.fault:
                self._committer.log_later(Unlogged(drafts(), "", ENGINE))
            else:
                self._commit(drafts())

        self._turns.take(log)
        return not self.fault

    def _keep_time(self) -> None:
        if self._turns.paused:
            return
        self._log_counts(self.clock.now_us())
        if (taping := self.ahead) and not self.fault and self.seconds_to_deadline() == 0:
            ended = Draft("time", Data(standing=Standing.of(apply(taping.game, TIME_UP))))
            self._commit([ended, *shoe.show_orders(taping, self.journal, finished=True)])

    def _plan_for_recovery(self, taping: Taping, command: Command) -> list[Draft]:
        return self._plan(command, ENGINE, taping, None)

    def _offer_to_attachments(self, line: str, origin: Origin) -> bool:
        """True if the line is a command that another program has attached, and has been run."""
        foreign = [part for part in self.attachments if not isinstance(part, Part)]
        if not foreign or len(line) > COMMAND_LIMIT_BYTES:
            return False
        word = "".join(line.split()[:1]).lower()
        for attachment in foreign:
            if word in attachment.words:
                attachment.command(word, split(line)[1:], origin)
                self.booth_changed()
                return True
        return False

    def _log_counts(self, now_us: int | None) -> None:
        for sender, count in self._refusal_limit.close_seconds(now_us).items():
            text = f"{count:,} more refusals from {sender} in one second"
            self.record("flood", text, {"sender": sender, "count": count})

    def _not_saved(self) -> Outcome:
        why = f"Not confirmed: the log cannot be written ({self.fault}), so the show is held."
        return Outcome("not saved", why)


def _is_a_show(taping: Taping | None) -> bool:
    return taping is not None and taping.game.options.mode == "show" and not taping.game.finished
