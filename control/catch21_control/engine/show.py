"""The one way through: command, ruling, commit, and only then the views.

A `Show` has no sockets and no threads. Scripts, the server and the solitaire window all drive it.
"""

import logging
import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import assert_never

from catch21_control import __version__
from catch21_control.engine import shoe, studio_state
from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import SCRIPT, Origin, Outcome
from catch21_control.engine.parts import Attachment, Part, PreparedCommand
from catch21_control.engine.permissions import ONLY_OVER_OSC, check_permission
from catch21_control.engine.procedure import Procedure, start_game
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.refusal_limit import RefusalLimit
from catch21_control.engine.refusals import (
    LostPress,
    alarm_entry,
    is_first_since_arming,
    refusal_entries,
)
from catch21_control.engine.rows import printable, rows_for
from catch21_control.feed.cues import cues_for
from catch21_control.feed.public_view import clock_view, public_view
from catch21_control.journal.store import DamagedLog, Journal, NotSaved
from catch21_control.onair import Cue, PublicView, Update, blank_update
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
from catch21_control.taping.entries import Data, Draft, Entry, Row, Standing
from catch21_control.taping.kinds import Details, EntryKind
from catch21_control.taping.log_lines import LogLine, log_line
from catch21_control.taping.state import Taping
from catch21_questions.errors import BankError

ENGINE = Origin("engine")
_ACCEPTED = Outcome("accepted")
_RETRY_US = 1_000_000
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class News:
    """What has just become safe to tell. With neither part, only the booth view has changed."""

    rows: Sequence[Row] = ()
    update: Update | None = None
    entries: Sequence[Entry] = ()  # the same rows, decoded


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
        self.listeners: list[Callable[[News], None]] = []
        self.attachments: list[Part | Attachment] = []
        self.before_command: Callable[[], None] = lambda: None
        self.fault: str | None = None  # why the log cannot be written
        self.taping: Taping | None = None
        self.recent: deque[LogLine] = deque(maxlen=40)
        self._rng = rng or random.SystemRandom()
        self._throttle = RefusalLimit()
        self._tried_at_us = 0
        if last := self.journal.latest():
            self.clock.catch_up(last.clock_us)
        self.desk = studio_state.StudioState(self.clock, timecode_rate)
        self.desk.restore(self.journal)
        self._published = blank_update()  # loading may itself raise an alarm
        self._load_game()
        self._published = self.update()
        if restarted and self.taping and not self.taping.game.finished:
            self.interrupt("restart", details={"version": __version__})

    @property
    def in_show(self) -> bool:
        """A game for money is under way."""
        game = self.taping.game if self.taping else None
        return game is not None and game.options.mode == "show" and not game.finished

    @property
    def revision(self) -> int:
        return self.taping.revision if self.taping else 0

    def attach(self, part: Part | Attachment) -> None:
        self.attachments.append(part)

    def listen(self, listener: Callable[[News], None]) -> None:
        """It hears of each commit. If it raises, that is logged, and the others still hear."""
        self.listeners.append(listener)

    def call_before_commands(self, catch_up: Callable[[], None]) -> None:
        """For the arbiter, which must first rule on the presses that came before a command."""
        self.before_command = catch_up

    def view(self) -> PublicView:
        return public_view(self.taping, stalled=self.fault is not None)

    def update(self) -> Update:
        """What the programme feed shows now, without cues."""
        seq, air = self.journal.head[0], self.desk.air
        if pickup := self.desk.pickup:
            return {**pickup.showing, "seq": seq, "cues": [], "air": air, "pickup": True}
        clock = clock_view(self.taping, self.clock.now_us())
        return Update(seq=seq, view=self.view(), cues=[], air=air, clock=clock, pickup=False)

    def submit(self, given: str | Command, origin: Origin = SCRIPT) -> Outcome:
        """Carry out one command. An accepted one is on disk when this returns."""
        self.before_command()
        self.tick()
        command = None
        try:
            if isinstance(given, str) and self._offer_to_attachments(given, origin):
                return _ACCEPTED
            command = parse(given, script=origin.script) if isinstance(given, str) else given
            if isinstance(command.type, PartCommand):
                self.prepare(command, origin).run()
                self.booth_changed()
                return _ACCEPTED
            if self.fault and not self.recover():
                return self._not_saved()
            drafts = self.plan(command, origin)
        except Refusal as refusal:
            return self.refuse(command or given, origin, refusal)
        except DamagedLog as damage:
            self.stall(self.journal.trouble() or str(damage))
            return self._not_saved()
        if command.type is ScriptCommand.WAIT:
            self.clock.advance(float(command.args[0]))
        elif not self._commit(drafts, str(command), origin):
            return self._not_saved()
        self.tick()  # a wait, or an undo that reopens solitaire, may find its time already up
        return _ACCEPTED

    def plan(self, command: Command, origin: Origin, *, preview: bool = False) -> list[Draft]:
        """The entries that `command` would commit. It changes nothing; raises `Refusal`."""
        kind = command.type
        check_permission(kind, origin, in_show=self.in_show, revision=self.revision)
        match kind:
            case StartCommand():
                return start_game(self.taping, command, origin, self.questions, self.desk)
            case GameCommand() | RetractionCommand() | ProcedureCommand():
                if not self.taping:
                    raise Refusal("No game has been started.")
                questions = None if preview else self.questions
                taping, clock, log = self.taping, self.clock, self.journal
                return Procedure(taping, origin, clock, log, self._rng, questions).plan(command)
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

    def tick(self) -> None:
        """Do what time alone brings about. Call it a few times a second."""
        now_us, taping = self.clock.now_us(), self.taping
        if self.fault:
            if now_us - self._tried_at_us >= _RETRY_US:
                self.recover()
            return
        self._log_counts(now_us)
        if taping and self.seconds_to_deadline() == 0:
            ended = Draft("time", Data(standing=Standing.of(apply(taping.game, TIME_UP))))
            self._commit([ended, *shoe.show_orders(taping, self.journal, finished=True)])

    def seconds_to_deadline(self) -> float | None:
        """How long until solitaire's time is up, while its clock runs."""
        clock = clock_view(self.taping, self.clock.now_us())
        return clock["left_s"] if clock and clock["running"] else None

    def record(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log something that happened in the studio. False if it could not be saved."""
        return self._commit([Draft(kind, Data(text=text, details=details or {}))])

    def interrupt(self, kind: EntryKind, text: str = "", details: Details | None = None) -> bool:
        """Log a break in service. It disarms the buzzers, and holds a rehearsal or a show."""
        drafts = [Draft(kind, Data(text=text, details=details or {}))]
        taping = self.taping
        playing = taping and not taping.hold and not taping.game.finished
        if taping and playing and taping.game.options.mode != "casual":
            drafts.append(Draft("hold", Data(text=f"after a {kind}")))
        return self._commit(drafts)

    def raise_alarm(self, key: str, text: str) -> None:
        """It is logged once, and stays on the console until it is cleared or dismissed."""
        if self.desk.alarms.get(key) != text and not self._commit([alarm_entry(key, text)]):
            self.desk.alarms[key] = text

    def clear_alarm(self, key: str) -> None:
        if self.desk.alarms.pop(key, None) is not None:
            self.record("dismiss", f"The alarm “{key}” has cleared", {"alarms": [key]})

    def booth_changed(self) -> None:
        """For a part whose view has changed."""
        self._tell(News())

    def stall(self, why: str) -> None:
        """The log cannot be written: hold the show until it can, or has been moved."""
        self.fault, self._tried_at_us = why, self.clock.now_us()
        self._publish((), (), [])

    def recover(self) -> bool:
        """Try the log again after a failed commit. The show stays held until this works."""
        fault, self._tried_at_us = self.fault, self.clock.now_us()
        try:
            self.journal.reconnect()
            self._load_game()
        except (NotSaved, DamagedLog):
            return False
        self.fault = None
        return self.record("recovered", f"The log is writable again, after: {fault}")

    def log_has_moved(self, text: str, details: Details) -> None:
        """The journal has switched to a new file, which ends any trouble with the old one."""
        fault, self.fault = self.fault, None
        if fault:
            self.record("recovered", f"{text}, after: {fault}", details)
        else:
            self.record("moved", text, details)

    def close(self) -> None:
        self._log_counts(None)
        self.questions.close()
        self.journal.close()

    def _load_game(self) -> None:
        number = self.journal.last_game()
        entries = self.journal.entries(number) if number else []
        self.recent.clear()
        try:
            for entry in entries:
                self._follow_game(entry)
        except (ValueError, LookupError, Refusal):
            where = f"Entry {entry.id} of the log {self.journal.path}"
            raise DamagedLog(f"{where} does not follow from those before it.") from None
        # A crash may have come between a question's commit and the bank hearing of it.
        self._spend(entries)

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

    def refuse(self, given: str | Command, origin: Origin, refusal: Refusal) -> Outcome:
        """Log a refusal, unless its sender is over the limit."""
        why = printable(str(refusal))
        press = refusal.press if isinstance(refusal, LostPress) else None
        admitted = origin.script or is_first_since_arming(press, self.taping)
        sender = origin.sender or origin.source
        if self.fault or not (admitted or self._throttle.admits(sender, self.clock.now_us())):
            if press and self.taping:
                self.taping.penalise(press)  # hammering past the limit must not escape it
            return Outcome("refused", why)
        if not self._commit(refusal_entries(refusal), printable(str(given)[:400]), origin):
            return self._not_saved()
        return Outcome("refused", why)

    def _log_counts(self, now_us: int | None) -> None:
        for sender, count in self._throttle.close_seconds(now_us).items():
            text = f"{count:,} more refusals from {sender} in one second"
            self.record("flood", text, {"sender": sender, "count": count})

    def _not_saved(self) -> Outcome:
        return Outcome("not saved", f"The log cannot be written ({self.fault}): the show is held.")

    def _commit(self, drafts: Sequence[Draft], command: str = "", origin: Origin = ENGINE) -> bool:
        if self.fault:
            return False
        secrets = [draft.secret for draft in drafts if draft.secret]
        unchained = rows_for(drafts, command, origin, self.taping, self.clock, self.desk)
        try:
            rows = self.journal.append(unchained, secrets)
        except NotSaved as error:
            self.stall(str(error))
            return False
        entries = [row.entry() for row in rows]
        cues = []
        for entry in entries:
            cues += cues_for(entry, self.taping.game if self.taping else None)
            self._follow_game(entry)
            self.desk.absorb(entry, self.journal)
            if entry.kind == "pickup" and self.desk.pickup:
                cues += self.desk.pickup.showing["cues"]
        self._publish(rows, entries, cues)
        self._spend(entries)
        return True

    def _follow_game(self, entry: Entry) -> None:
        before = self.taping.game if self.taping else None
        if entry.kind == "start":
            self.taping = Taping(entry)
        elif entry.game and self.taping:
            self.taping.absorb(entry)
        self.recent.append(log_line(entry, before, self.taping))

    def _spend(self, entries: Sequence[Entry]) -> None:
        try:
            if self.taping:
                self.questions.spend(entries, self.taping.game)
        except BankError as error:
            self.raise_alarm("bank", f"{error} The log still knows which questions are spent.")

    def _publish(self, rows: Sequence[Row], entries: Sequence[Entry], cues: list[Cue]) -> None:
        update, last = self.update(), self._published
        update["cues"] = cues
        same = all(update[key] == last[key] for key in ("view", "air", "pickup"))
        self._published = update
        self._tell(News(rows, None if same and not cues else update, entries))

    def _tell(self, news: News) -> None:
        for listener in self.listeners:
            try:
                listener(news)
            except Exception:
                _log.exception("A listener failed on hearing of a commit")
