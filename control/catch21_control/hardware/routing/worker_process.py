"""The engine's end of a process that holds a driver: starts it, hears it, and says when to retry.

A driver may crash or hang, and a busy engine would stamp its presses late. The two talk in lines.
"""

import asyncio
import contextlib
import logging
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence

from catch21_control.diagnostics import NO_SECRETS
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.machine_clock import seconds

_log = logging.getLogger(__name__)

_RETRY_S = 2.0
_LONGEST_RETRY_S = 15.0
_HUNG_S = 10.0
_STARTING_S = 20.0  # on top of that: a virus scanner can make a first start very slow
_QUEUE = 1024
_UNSENT_LIMIT_BYTES = 65536


class WorkerProcess:
    def __init__(
        self,
        title: str,
        arbiter: Arbiter,
        hear: Callable[[bytes], None],
        lost: Callable[[str], None],
    ) -> None:
        """`title` begins each sentence that is given to `lost`."""
        self._title, self._arbiter, self._hear, self._lost = title, arbiter, hear, lost
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._unread = self._unsent = b""
        self._heard_at = self._retry_at = 0.0
        self._retry_s = _RETRY_S
        arbiter.inputs.append(self._collect)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    @property
    def may_start(self) -> bool:
        return not self._running and seconds(self._arbiter.clock) >= self._retry_at

    def start(self, command: Sequence[str]) -> None:
        """Raises `OSError`."""
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE if sys.platform == "win32" else theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            if sys.platform == "win32" and process.stdin:
                with process.stdin:
                    process.stdin.write(theirs.share(process.pid))
        ours.setblocking(False)
        asyncio.get_running_loop().add_reader(ours, self._arbiter.wake)
        self._running, self._heard_at = (process, ours), seconds(self._arbiter.clock) + _STARTING_S

    def postpone(self) -> None:
        self._retry_at = seconds(self._arbiter.clock) + _RETRY_S

    def has_worked(self) -> None:
        self._retry_s = _RETRY_S

    def watch(self) -> None:
        if self._running and seconds(self._arbiter.clock) - self._heard_at > _HUNG_S:
            self.lose(f"{self._title} has stopped answering.")
        self._flush()

    def arrive(self, at_ns: int, handle: Callable[[], None]) -> None:
        self._arbiter.arrive(self, at_ns, handle)

    def send(self, line: bytes) -> bool:
        """Never waits. False if it cannot be sent."""
        if not self._running or len(self._unsent) > _UNSENT_LIMIT_BYTES:
            return False
        self._unsent += line
        self._flush()
        return True

    def lose(self, why: str) -> None:
        _log.info("A driver's process is lost: %s", why, extra=NO_SECRETS)
        self.close(patience_s=0)
        self._retry_at = seconds(self._arbiter.clock) + self._retry_s
        self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S)
        self._lost(why)

    def close(self, patience_s: float = 0.5) -> None:
        if self._running:
            (process, line), self._running = self._running, None
            asyncio.get_running_loop().remove_reader(line)
            line.close()
            try:
                process.wait(patience_s)
            except subprocess.TimeoutExpired:
                process.kill()
        self._unread = self._unsent = b""

    def _collect(self) -> None:
        while self._running and self._arbiter.queued(self) < _QUEUE:
            try:
                received = self._running[1].recv(16384)
            except BlockingIOError:
                return
            except OSError:
                received = b""
            if not received:
                self.lose(f"{self._title} has stopped.")
                return
            *lines, self._unread = (self._unread + received).split(b"\n")
            self._heard_at = seconds(self._arbiter.clock)
            for line in lines:
                self._hear(line)

    def _flush(self) -> None:
        if self._running and self._unsent:
            with contextlib.suppress(OSError):
                self._unsent = self._unsent[self._running[1].send(self._unsent) :]
