"""Takes each command from its arrival to its answer: its turn, its ruling and its commit."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from catch21_control.engine import shoe, studio_state
from catch21_control.engine.buzzing import judge_press
from catch21_control.engine.clock import Clock
from catch21_control.engine.committer import Committer
from catch21_control.engine.origin import ENGINE, Origin, Outcome
from catch21_control.engine.permissions import is_a_show
from catch21_control.engine.planner import Planner
from catch21_control.engine.publisher import News
from catch21_control.engine.refusal_limit import RefusalLimit
from catch21_control.engine.refusals import (
    LostPress,
    alarm_entry,
    is_first_since_arming,
    refusal_entries,
)
from catch21_control.engine.requests import Request
from catch21_control.engine.rows import printable
from catch21_control.engine.turns import once
from catch21_control.engine.unconfirmed import ALARM, Unlogged, unlogged_press
from catch21_control.feed.public_view import clock_view
from catch21_control.journal.store import DamagedLog
from catch21_control.rules.apply import apply
from catch21_control.rules.command_table import (
    GameCommand,
    HardwareCommand,
    Lane,
    PartCommand,
    ProcedureCommand,
    ScriptCommand,
    StorageCommand,
    StudioCommand,
)
from catch21_control.rules.commands import Command, parse
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.solitaire import TIME_UP
from catch21_control.taping.entries import Data, Draft, Press, Standing
from catch21_control.taping.kinds import Details
from catch21_control.taping.state import Taping

T = TypeVar("T")

_FILES_LANE: Lane = "files"
# What follows any other studio command is ruled on by the state that it leaves, so waits for it.
_HOLD_UP_NOTHING = (
    StudioCommand.NOTE,
    StudioCommand.CHECKED,
    StudioCommand.DISMISS,
    StudioCommand.AIR,
    StudioCommand.TELL,
)


class Dispatcher:
    def __init__(
        self, planner: Planner, committer: Committer, clock: Clock, desk: studio_state.StudioState
    ) -> None:
        self._planner, self._committer, self._clock, self._desk = planner, committer, clock, desk
        self._publisher, self._turns = committer.publisher, committer.turns
        self._workers = committer.workers
        self._refusal_limit = RefusalLimit()
        self._part_request: Request | None = None  # whose command a part is carrying out

    @property
    def ahead(self) -> Taping | None:
        """While the log cannot be written, what was not confirmed counts for nothing."""
        return self._publisher.taping if self._publisher.fault else self._committer.ahead

    def take(self, request: Request) -> None:
        self._turns.take(partial(self._attempt, request, self._begin))

    def use_disk(self, job: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        def begin() -> None:
            resume = self._turns.pause()
            self._workers.run(_FILES_LANE, job, lambda result: resume(partial(then, result)))

        self._turns.take(begin)

    def seconds_to_deadline(self) -> float | None:
        clock = clock_view(self.ahead, self._clock.now_us())
        return clock["left_s"] if clock and clock["running"] else None

    def _attempt(self, request: Request, step: Callable[[Request], None]) -> None:
        """Whatever becomes of a step of a command, its sender gets an answer."""
        try:
            step(request)
        except Refusal as refusal:
            self.refuse(request, refusal)
        except DamagedLog as damage:
            self._committer.stall(str(damage))
            request.answer(self._not_saved())
        except Exception:
            request.answer(Outcome("not saved", "The engine failed on that: check the game."))
            raise

    def _begin(self, request: Request, *, recovered: bool = False) -> None:
        self.keep_time()
        given, origin = request.given, request.origin
        if isinstance(given, str) and self._planner.offer_to_attachments(given, origin):
            self._publisher.tell(News())
            self._turns.take(partial(self._accept_when_saved, request, even_if_not=True))
            return
        command = parse(given, script=origin.script) if isinstance(given, str) else given
        request.given, kind, keys = command, command.type, self._committer.keys
        if keys.answers_a_repeat(request, command):
            return
        if isinstance(kind, PartCommand):
            keys.begin(request, command)
            self._begin_on_part(request, command)
        elif self._publisher.fault and kind is GameCommand.BUZZ:
            self._keep_press(command, origin)
            request.answer(self._not_saved())
        elif self._publisher.fault and recovered:
            request.answer(self._not_saved())
        elif self._publisher.fault:
            again = partial(self._attempt, request, partial(self._begin, recovered=True))
            self._committer.recover(once(again))
        elif recovered and kind is ProcedureCommand.RESUME and ALARM in self._desk.alarms:
            raise Refusal("The log has only just recovered: read the alarm, then resume.")
        elif kind.spec.reads:
            keys.begin(request, command)
            self._plan_on_a_thread(request, command, kind.spec.reads)
        else:
            keys.begin(request, command)
            self._carry_out(
                request, command, self._planner.plan(command, origin, self.ahead, with_bank=True)
            )

    def _plan_on_a_thread(self, request: Request, command: Command, lane: Lane) -> None:
        def plan() -> list[Draft]:
            drafts = self._planner.plan(command, request.origin, self.ahead, with_bank=True)
            self._desk.read_ahead(command, self._planner.journal)
            return drafts

        def without_the_bank() -> list[Draft]:
            if command.type is not GameCommand.ASK:
                raise Refusal("The disk is not answering: nothing was done.")
            why = "The question bank is not answering. The host must read from cards."
            return [
                *self._planner.plan(command, request.origin, self.ahead, with_bank=False),
                alarm_entry("bank", why),
            ]

        @once
        def planned(drafts: Callable[[], list[Draft]]) -> None:
            self._attempt(request, lambda _: self._carry_out(request, command, drafts()))

        def begin() -> None:
            resume = self._turns.pause(give_up=partial(planned, without_the_bank))
            self._workers.run(lane, plan, lambda done: resume(partial(planned, done.result)))

        if command.type is GameCommand.ASK:
            begin()
        else:  # it reads earlier entries from the file, or what they left on air
            self._committer.pause_until_flushed(begin)

    def _begin_on_part(self, request: Request, command: Command) -> None:
        prepared = self._planner.prepare(command, request.origin, self.ahead)

        def run(first: Future[None] | None) -> None:
            if first:
                first.result()
            self._part_request = request
            try:
                prepared.run()
            finally:
                self._part_request = None
            self._publisher.tell(News())
            if command.type is HardwareCommand.KEYS and self._logs_only_lost_presses(request):
                # A window sends its next press only after this answer, and that press may win.
                request.answer(self._accepted(request))
                return
            # Storage commands are the way out of a log that cannot be written.
            lenient = isinstance(command.type, StorageCommand) or self._publisher.fault is not None
            self._turns.take(partial(self._accept_when_saved, request, even_if_not=lenient))

        if prepared.first:
            self.use_disk(
                prepared.first, lambda first: self._attempt(request, lambda _: run(first))
            )
        else:
            run(None)

    def _logs_only_lost_presses(self, request: Request) -> bool:
        own = (each for each in self._committer.queue.pending if each.serial == request.serial)
        return all(commit.entries[0].kind == "press" for commit in own)

    def _carry_out(self, request: Request, command: Command, drafts: list[Draft]) -> None:
        if self._publisher.fault:
            request.answer(self._not_saved())
            return
        if command.type is ScriptCommand.WAIT and not request.origin.paper:
            self._clock.advance(float(command.args[0]))
        else:
            self._commit(drafts, str(command), request.origin, request)
        self._accept_when_saved(request)
        if isinstance(command.type, StudioCommand) and command.type not in _HOLD_UP_NOTHING:
            self._committer.pause_until_flushed()
        self.keep_time()  # a wait, or an undo that reopens solitaire, may find its time already up

    def _accept_when_saved(self, request: Request, *, even_if_not: bool = False) -> None:
        def answer(saved: bool) -> None:
            request.answer(self._accepted(request) if saved or even_if_not else self._not_saved())

        self._committer.after_flush(answer)

    def _accepted(self, request: Request) -> Outcome:
        entry = self._publisher.entry if request.entry is None else request.entry
        on_air = self._publisher.taping
        return Outcome("accepted", entry=entry, revision=on_air.revision if on_air else 0)

    def refuse(self, request: Request, refusal: Refusal) -> None:
        refused, origin = Outcome("refused", printable(str(refusal))), request.origin
        press = refusal.press if isinstance(refusal, LostPress) else None
        if self._publisher.fault or not self._admits(origin, press):
            if press and self.ahead:
                self.ahead.penalise(press)  # hammering past the limit must not escape it
            request.answer(refused)
            return
        self._commit(refusal_entries(refusal), printable(str(request.given)[:400]), origin)
        self._committer.after_flush(lambda ok: request.answer(refused if ok else self._not_saved()))

    def _admits(self, origin: Origin, press: Press | None) -> bool:
        if origin.script or (
            not self._publisher.fault and is_first_since_arming(press, self.ahead)
        ):
            return True
        return self._refusal_limit.admits(origin.sender or origin.source, self._clock.now_us())

    def _keep_press(self, command: Command, origin: Origin) -> None:
        """It cannot win now, but the log will have it once it can be written."""
        if self.ahead and not (origin.simulated and is_a_show(self.ahead)):
            press, _ = judge_press(self.ahead, command.number(), origin, self._clock)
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
                self._desk.alarms[draft.data.details["alarm"]] = draft.data.text
        self._committer.commit(drafts, command, origin, self._part_request or request)

    def record(self, drafts: Callable[[], list[Draft]]) -> bool:
        def log() -> None:
            if self._publisher.fault:
                self._committer.log_later(Unlogged(drafts(), "", ENGINE))
            else:
                self._commit(drafts())

        self._turns.take(log)
        return not self._publisher.fault

    def keep_time(self) -> None:
        if self._turns.paused:
            return
        self.log_counts(self._clock.now_us())
        if (taping := self.ahead) and not self._publisher.fault and self.seconds_to_deadline() == 0:
            ended = Draft("time", Data(standing=Standing.of(apply(taping.game, TIME_UP))))
            self._commit([ended, *shoe.show_orders(taping, self._planner.journal, finished=True)])

    def log_counts(self, now_us: int | None) -> None:
        for sender, count in self._refusal_limit.close_seconds(now_us).items():
            text = f"{count:,} more refusals from {sender} in one second"
            details: Details = {"sender": sender, "count": count}
            self.record(partial(list, [Draft("flood", Data(text=text, details=details))]))

    def _not_saved(self) -> Outcome:
        why = f"Not confirmed: the log cannot be written ({self._publisher.fault})"
        return Outcome("not saved", f"{why}, so the show is held.")
