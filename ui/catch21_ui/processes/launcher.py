"""Runs engine, console and graphics as three processes, and brings back whichever dies.

They outlive the launcher, so killing it stops nothing. It keeps their process numbers in a file,
from which the next launcher adopts them.
"""

import contextlib
import http.client
import json
import logging
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from catch21_control.diagnostics import NO_SECRETS
from catch21_control.errors import Problem
from catch21_control.journal.forwarding import follow, name_for
from catch21_ui.processes.full_screen_note import FULL_SCREEN_NOTE
from catch21_ui.processes.startup_watch import StartupWatch
from catch21_ui.processes.supervised_process import SETTLED_S, SupervisedProcess

_log = logging.getLogger(__name__)

HUNG_AFTER_PROBES = 3
_PROBE_TIMEOUT_S = 2.0
_PROBE_INTERVAL_S = 1.0
_FROZEN_AFTER_PROBES = 4  # on top of the pings that the engine has waited for
_STARTING_S = 120.0  # with nothing written: long enough to read a season's damaged log
_START_ATTEMPTS = 3
_READY = re.compile(r"Engine ready: HTTP port (\d+), OSC port (\d+)")


@dataclass(frozen=True)
class LaunchPlan:
    log: Path
    token: str
    host: str  # where this machine reaches the engine, as in a URL
    folder: Path  # where the process numbers are kept
    engine: Sequence[str]  # its arguments, apart from the log
    windows: Mapping[str, Sequence[str]]  # each one's command and arguments, apart from the engine


class _ProcessRecord(msgspec.Struct):
    ports: tuple[int, int] | None = None
    children: dict[str, tuple[int, float]] = {}


class Launcher:
    """Entering starts the booth, `watch` keeps it running, and leaving ends it."""

    def __init__(self, plan: LaunchPlan, say: Callable[[str], None]) -> None:
        self.stop = threading.Event()
        self.log, self.token = follow(plan.log), plan.token
        self.ports: tuple[int, int] | None = None  # HTTP and OSC, kept across restarts
        self._plan, self._say = plan, say
        self._record_path = plan.folder / f"booth-{name_for(plan.log)}.json"
        self._full_screen_note = self._record_path.with_suffix(".full-screen")
        self._engine = SupervisedProcess("engine", self._on_engine_line)
        self._windows = [SupervisedProcess(name, say) for name in plan.windows]
        self._ready = threading.Event()
        self._unanswered = 0
        self._startup = StartupWatch(self.log)
        self._graphics_seen = False  # by the engine, since it was started
        self._graphics_missed = 0
        self._last_trouble = ""
        self._cleanup = contextlib.ExitStack()

    @property
    def url(self) -> str:
        assert self.ports
        return f"http://{self._plan.host}:{self.ports[0]}"

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as cleanup:
            cleanup.enter_context(self._launcher_lock())
            cleanup.enter_context(_stopped_by_signals(self.stop))
            cleanup.push(self._end)
            self._begin()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.__exit__(*error)  # type: ignore[arg-type]

    def watch(self) -> None:
        """Returns once the console is closed or `stop` is set."""
        threading.Thread(target=self._probe_repeatedly, daemon=True).start()
        while not self.stop.wait(0.02):
            self._kill_if_hung()
            self._kill_frozen_graphics()
            for child in (self._engine, *self._windows):
                if child.due_at is None and not child.running:
                    self._on_exit(child)
                if child.due_at is not None and child.due_at <= time.monotonic():
                    self._start(child)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """`watch` on another thread, for as long as the caller has work of its own."""
        with ThreadPoolExecutor() as thread:
            watch = thread.submit(self.watch)
            watch.add_done_callback(lambda _: self.stop.set())
            try:
                yield
            finally:
                self.stop.set()
                watch.result()

    def ask(
        self, route: str, command: str | None = None, patience_s: float = _PROBE_TIMEOUT_S
    ) -> tuple[int, bytes] | None:
        """The engine's status and reply, or None if it gives none in time."""
        link = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=patience_s)
        headers = {"Authorization": f"Bearer {self.token}".encode()}
        try:
            link.request("POST" if command else "GET", route, command and command.encode(), headers)
            reply = link.getresponse()
            return reply.status, reply.read()
        except (OSError, http.client.HTTPException):
            return None
        finally:
            link.close()

    def _begin(self) -> None:
        self._adopt_running()
        if not any(window.adopted for window in self._windows):
            with contextlib.suppress(OSError):  # a new booth opens on its console
                self._full_screen_note.unlink()
        if not self._engine.adopted:
            self._start(self._engine)
        while not (self._ready.wait(0.02) or self.stop.is_set()):
            if self._engine.due_at is None and not self._engine.running:
                self._on_exit(self._engine)
            elif self._engine.due_at is not None and self._engine.due_at <= time.monotonic():
                self._start(self._engine)
            elif self._startup.stuck_s() > _STARTING_S:
                raise Problem(f"The engine did not start within {_STARTING_S:.0f} seconds.")
        for window in self._windows:
            if not window.adopted:
                self._start(window)

    def _adopt_running(self) -> None:
        try:
            record = msgspec.json.decode(self._record_path.read_bytes(), type=_ProcessRecord)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return
        for child in (self._engine, *self._windows):
            if child.name in record.children:
                child.adopt(*record.children[child.name])
        if not any(child.adopted for child in (self._engine, *self._windows)):
            return
        self.ports = record.ports
        if self._engine.adopted and self.ports:
            if self._probe() == http.HTTPStatus.UNAUTHORIZED:
                raise Problem("The show that is already running has another token: give --token.")
            self._ready.set()
        self._say("Picked up the show that was already running.")
        for child in (self._engine, *self._windows):
            # Only a parent learns how a process ended, and the console's status ends the booth.
            if child.adopted and (child.name == "console" or not self.ports):
                child.kill()
                child.adopted = False

    def _start(self, child: SupervisedProcess) -> None:
        plan = self._plan
        if self.stop.is_set():
            return
        if child.name == "graphics":
            self._graphics_seen, self._graphics_missed = False, 0
        if child is not self._engine:
            note = {FULL_SCREEN_NOTE: str(self._full_screen_note)}
            child.start(["--engine", self.url, *plan.windows[child.name]], plan.token, note)
        elif child.has_settled and _is_gone(self.log):
            # An engine would begin an empty log there, and put a blank game on air.
            self._say_once(f"The log {self.log} is gone: put it back, or use catch21 takeover.")
            child.due_at = time.monotonic() + _PROBE_INTERVAL_S
            return
        else:
            ports = zip(("--port", "--osc-port"), self.ports or (), strict=False)
            kept = [f"{option}={port}" for option, port in ports]
            self._ready.clear()
            self._unanswered, self._startup = 0, StartupWatch(self.log)
            child.start([f"--db={self.log}", *plan.engine, *kept], plan.token)
        self._write_record()

    def _on_exit(self, child: SupervisedProcess) -> None:
        status = child.reap()
        if self.stop.is_set() or (child.name == "console" and status == 0):
            self.stop.set()
            return
        sentence = child.stderr_tail[-1] if child.stderr_tail else ""
        crashed = any(line.startswith("Traceback") for line in child.stderr_tail)
        _log_the_end(child, status)
        if not child.has_settled:
            if status in (1, 2) and sentence and not crashed:
                raise Problem(sentence)
            if child.failures >= _START_ATTEMPTS:
                cause = child.stderr_tail[0] if sentence and not crashed else sentence
                raise Problem(f"The {child.name} cannot start: {cause or _describe_exit(status)}")
        if crashed:
            details = list(child.stderr_tail)
        elif status == 1:
            details = [sentence]
        else:
            details = []
        news = "\n".join(
            [*details, f"The {child.name} {_describe_exit(status)} Starting it again."]
        )
        if child.failures:
            self._say_once(news)
        else:
            self._say(news)

    def _say_once(self, trouble: str) -> None:
        if trouble != self._last_trouble:
            self._last_trouble = trouble
            self._say(trouble)

    def _kill_if_hung(self) -> None:
        engine = self._engine
        if self._ready.is_set():
            hung = self._unanswered >= HUNG_AFTER_PROBES
        else:
            hung = self._startup.stuck_s() > _STARTING_S
        if hung and engine.running:
            self._say("The engine has stopped answering.")
            _log.error("The engine stopped answering, and was restarted")
            engine.kill()

    def _kill_frozen_graphics(self) -> None:
        patience = _FROZEN_AFTER_PROBES if self._graphics_seen else _STARTING_S / _PROBE_INTERVAL_S
        for window in self._windows:
            if window.name == "graphics" and self._graphics_missed >= patience and window.running:
                self._say("The graphics output has stopped answering.")
                _log.error("The graphics output stopped answering, and was restarted")
                window.kill()

    def _on_engine_line(self, line: str) -> None:
        if ready := _READY.match(line):
            self.ports = (int(ready[1]), int(ready[2]))
            self._engine.has_settled, self._last_trouble = True, ""
            self._write_record()
            self._ready.set()
        else:
            self._say(line)

    def _probe_repeatedly(self) -> None:
        """Counts missed probes, not seconds, so that waking from sleep is not taken for a hang."""
        while not self.stop.is_set():
            began = time.monotonic()
            if self._ready.is_set():
                self._unanswered = 0 if self._probe() else self._unanswered + 1
            self.stop.wait(began + _PROBE_INTERVAL_S - time.monotonic())

    def _probe(self) -> int | None:
        """The status of any answer. It also learns where the log is, and how the output is."""
        status, body = self.ask("/booth") or (None, b"")
        with contextlib.suppress(ValueError, KeyError):
            view = json.loads(body)
            self.log = Path(view["log_path"])
            answering = view["parts"]["outputs"]["launched_answering"]
            self._graphics_seen |= answering
            self._graphics_missed = 0 if answering else self._graphics_missed + 1
        return status

    def _write_record(self) -> None:
        children = {child.name: child.identity for child in (self._engine, *self._windows)}
        record = _ProcessRecord(
            self.ports, {name: found for name, found in children.items() if found}
        )
        draft = self._record_path.with_suffix(f".{threading.get_ident()}")
        try:
            draft.write_bytes(msgspec.json.encode(record))
            draft.replace(self._record_path)
        except OSError:  # a full disk must not stop a restart
            _log.warning("The list of running processes could not be saved", exc_info=True)

    def _end(self, failure: type[BaseException] | None, *_: object) -> None:
        """Stop the children, unless this launcher is failing and had adopted a running show."""
        self.stop.set()
        leave_running = failure is not None and any(
            c.adopted for c in (self._engine, *self._windows)
        )
        for group in (self._windows, [self._engine]):
            ending = [child for child in group if not (leave_running and child.has_settled)]
            for child in ending:
                if not (child is self._engine and self._ask_engine_to_quit()):
                    child.terminate()
            for child in ending:
                child.kill(grace_s=SETTLED_S / 2)
        if not leave_running:
            with contextlib.suppress(OSError):
                self._record_path.unlink()

    def _ask_engine_to_quit(self) -> bool:
        """On Windows, `terminate` is a hard kill, which leaves entries in the -wal file."""
        is_ours = self.ports and self._ready.is_set() and self._engine.running
        reply = self.ask("/quit", "quit") if is_ours else None
        return reply is not None and reply[0] == http.HTTPStatus.OK

    @contextlib.contextmanager
    def _launcher_lock(self) -> Iterator[None]:
        try:
            held = FileLock(self._record_path.with_suffix(".lock")).acquire(timeout=0.5)
        except Timeout:
            raise Problem(f"The booth is already running on the log {self._plan.log}.") from None
        with held:
            yield


@contextlib.contextmanager
def _stopped_by_signals(stop: threading.Event) -> Iterator[None]:
    def ask_to_stop(*_: object) -> None:
        # The signal may have come while this thread held the event's own lock.
        threading.Thread(target=stop.set).start()

    before = {sign: signal.signal(sign, ask_to_stop) for sign in (signal.SIGINT, signal.SIGTERM)}
    if hangup := getattr(signal, "SIGHUP", None):
        # Closing the terminal must not take the show off air. The children inherit this.
        before[hangup] = signal.signal(hangup, signal.SIG_IGN)
    try:
        yield
    finally:
        for sign, handler in before.items():
            signal.signal(sign, handler)


def _is_gone(log: Path) -> bool:
    with contextlib.suppress(Problem, OSError):
        return not follow(log).exists()
    return True


def _log_the_end(child: SupervisedProcess, status: int | None) -> None:
    """A process logs its own exception or crash; nothing but its parent knows of a kill."""
    level = logging.ERROR if status == -9 else logging.WARNING
    _log.log(level, "The %s %s", child.name, _describe_exit(status), extra=NO_SECRETS)
    if child.stderr_tail:
        _log.info("Its last output: %s", "\n".join(child.stderr_tail)[-3000:])


def _describe_exit(status: int | None) -> str:
    if status is None or status == 0:
        return "ended."
    return f"ended on signal {-status}." if status < 0 else f"ended with status {status}."
