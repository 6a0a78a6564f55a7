"""The engine's end of the MIDI process: starts it, hears it, and starts it again."""

import asyncio
import contextlib
import logging
import socket
import subprocess
import sys
from collections.abc import Callable
from functools import partial

from catch21_control.diagnostics import NO_SECRETS, recorded_command
from catch21_control.hardware.midi.systems import NoMidi, find_system, jack_started_ns
from catch21_control.hardware.midi.worker_messages import Bytes, Failed, Ports, from_line, to_line
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.machine_clock import seconds
from catch21_control.settings.hardware import MidiSettings

_log = logging.getLogger(__name__)

_RETRY_S = 2.0
_LONGEST_RETRY_S = 15.0
_HUNG_S = 10.0
_QUEUE = 1024
_UNSENT_LIMIT_BYTES = 65536


class MidiPorts:
    def __init__(
        self, settings: MidiSettings, arbiter: Arbiter, hear: Callable[[Bytes], None]
    ) -> None:
        self.ports = Ports()
        self.trouble = "MIDI is starting." if settings.enabled else "MIDI is switched off."
        self._settings, self._arbiter, self._hear = settings, arbiter, hear
        self._worker: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._unread = self._unsent = b""
        self._heard_at = self._retry_at = 0.0
        self._retry_s = _RETRY_S
        self._jack_ns: int | None = None
        arbiter.inputs.append(self._collect)

    def watch(self) -> None:
        now = seconds(self._arbiter.clock)
        if self._worker and now - self._heard_at > _HUNG_S:
            self._lose("The MIDI system has stopped answering.")
        elif self._worker and self._jack_ns and self._jack_ns != jack_started_ns():
            self._lose("The JACK server has stopped.")
        elif self._worker:
            self._flush()
        elif self._settings.enabled and now >= self._retry_at:
            try:
                self._start(find_system(self._settings.system))
            except NoMidi as why:
                self.trouble, self._retry_at = str(why), now + _RETRY_S
            except OSError as error:
                self._lose(f"MIDI could not be started: {error.strerror}.")

    def send(self, port: str, message: bytes) -> bool:
        """Never waits. An empty message only opens the port. False if it cannot be sent."""
        if port not in self.ports.outputs or len(self._unsent) > _UNSENT_LIMIT_BYTES:
            return False
        self._unsent += to_line(Bytes(port, message))
        self._flush()
        return True

    def close(self, patience_s: float = 0.5) -> None:
        if self._worker:
            (process, line), self._worker = self._worker, None
            asyncio.get_running_loop().remove_reader(line)
            line.close()
            try:
                process.wait(patience_s)
            except subprocess.TimeoutExpired:
                process.kill()
        self.ports, self._unread, self._unsent = Ports(), b"", b""

    def _start(self, system: str) -> None:
        self._jack_ns = jack_started_ns() if system == "UNIX_JACK" else None
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                recorded_command("midi", f"{__package__}.worker", system, *self._settings.inputs),
                stdin=subprocess.PIPE if sys.platform == "win32" else theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            if sys.platform == "win32" and process.stdin:
                with process.stdin:
                    process.stdin.write(theirs.share(process.pid))
        ours.setblocking(False)
        asyncio.get_running_loop().add_reader(ours, self._arbiter.wake)
        self._worker, self._heard_at = (process, ours), seconds(self._arbiter.clock)

    def _collect(self) -> None:
        while self._worker and self._arbiter.queued(self) < _QUEUE:
            try:
                received = self._worker[1].recv(16384)
            except BlockingIOError:
                return
            except OSError:
                received = b""
            if not received:
                self._lose("The MIDI system has stopped.")
                return
            *lines, self._unread = (self._unread + received).split(b"\n")
            self._heard_at = seconds(self._arbiter.clock)
            for report in map(from_line, lines):
                match report:
                    case Bytes():
                        self._arbiter.arrive(self, report.at_ns, partial(self._hear, report))
                    case Ports():
                        self.ports, self.trouble, self._retry_s = report, "", _RETRY_S
                    case Failed(why):
                        self._lose(f"The MIDI system cannot be opened ({why.rstrip('.')}).")

    def _flush(self) -> None:
        if self._worker and self._unsent:
            with contextlib.suppress(OSError):
                self._unsent = self._unsent[self._worker[1].send(self._unsent) :]

    def _lose(self, why: str) -> None:
        _log.info("MIDI is lost: %s", why, extra=NO_SECRETS)
        self.close(patience_s=0)
        self.trouble, self._retry_at = why, seconds(self._arbiter.clock) + self._retry_s
        self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S)
