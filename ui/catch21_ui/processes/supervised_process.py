"""One process of the booth, as its launcher sees it: started here, or found still running."""

import contextlib
import os
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import IO

import psutil

from catch21_control.child_python import python_command
from catch21_ui.processes.launched import LAUNCHED

SETTLED_S = 10.0
"""A process that has run this long started properly."""
_LEAST_GAP_S = 0.5
_LONGEST_GAP_S = 4.0
_KILLED = (-9, -15, 128 + 15)  # by SIGKILL or SIGTERM: not counted as a failed start


class SupervisedProcess:
    def __init__(self, name: str, heard: Callable[[str], None]) -> None:
        """`heard` gets each line of its standard output, on another thread."""
        self.name = name
        self.adopted = False
        self.has_settled = False
        self.failures = 0  # in a row, each soon after starting
        self.stderr_tail: deque[str] = deque(maxlen=50)  # the end of its standard error
        self.due_at: float | None = None  # when to start it again
        self._on_line = heard
        self._process: psutil.Process | None = None
        self._readers: list[threading.Thread] = []
        self._started_at = 0.0

    @property
    def age_s(self) -> float:
        return time.monotonic() - self._started_at

    @property
    def identity(self) -> tuple[int, float] | None:
        """Enough to find it again, even once process numbers have been reused."""
        with contextlib.suppress(psutil.Error):
            return (self._process.pid, _start_time(self._process)) if self._process else None
        return None

    @property
    def running(self) -> bool:
        process = self._process
        if isinstance(process, psutil.Popen):
            return process.poll() is None
        try:
            return bool(process and process.is_running() and process.status() != "zombie")
        except psutil.Error:
            return False

    def start(
        self, arguments: Sequence[str], token: str, environment: Mapping[str, str] | None = None
    ) -> None:
        self.stderr_tail.clear()
        self.adopted, self.due_at, self._started_at = False, None, time.monotonic()
        process = self._process = psutil.Popen(
            python_command("catch21_ui", self.name, *arguments),
            env={**os.environ, **(environment or {}), "CATCH21_TOKEN": token, LAUNCHED: "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self._readers = [
            threading.Thread(target=_relay, args=pair, daemon=True)
            for pair in ((process.stdout, self._on_line), (process.stderr, self.stderr_tail.append))
        ]
        for reader in self._readers:
            reader.start()

    def adopt(self, pid: int, birth: float) -> None:
        """Take on a process that an earlier launcher started, if it is still there."""
        with contextlib.suppress(psutil.Error, OSError):  # Windows, of a process that is ending
            process = psutil.Process(pid)
            if abs(_start_time(process) - birth) < 0.5 and "catch21_ui" in process.cmdline():
                self._process = process
                self.adopted = self.has_settled = True

    def reap(self) -> int | None:
        """Call once it has ended. Schedules its restart, and gives its exit status if known."""
        process, lived_s = self._process, self.age_s
        status = process.poll() if isinstance(process, psutil.Popen) else None
        for reader in self._readers:
            reader.join(0.5)
        self._process = None
        self.has_settled |= lived_s >= SETTLED_S or status == 0
        failed = lived_s < SETTLED_S and status not in _KILLED
        self.failures = self.failures + 1 if failed else 0
        pause_s = min(_LONGEST_GAP_S, 0.25 * (2 ** min(self.failures, 8) - 2))
        self.due_at = time.monotonic() + max(pause_s, _LEAST_GAP_S - lived_s, 0)
        return status

    def terminate(self) -> None:
        with contextlib.suppress(psutil.Error):
            if self._process and self.running:
                self._process.terminate()

    def kill(self, grace_s: float = 0) -> None:
        """Give it `grace_s` to end by itself first."""
        self._await_end(grace_s)
        with contextlib.suppress(psutil.Error):
            if self._process and self.running:
                self._process.kill()
        self._await_end(2)

    def _await_end(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.running and time.monotonic() < deadline:
            time.sleep(0.01)


def _start_time(process: psutil.Process) -> float:
    # Linux counts it from the boot time, which moves when the clock is stepped.
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def _relay(pipe: IO[str], tell: Callable[[str], None]) -> None:
    with pipe:
        for line in pipe:
            if line.strip():
                tell(line.rstrip())
