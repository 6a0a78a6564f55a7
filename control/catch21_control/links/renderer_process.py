"""Runs the browser source's renderer, and starts it again whenever it ends or hangs.

It talks over a loopback socket, since the engine's event loop cannot watch a pipe on Windows.
"""

import asyncio
import contextlib
import hmac
import logging
import secrets
import subprocess
from collections.abc import Callable
from pathlib import Path

import msgspec

from catch21_control.diagnostics import recorded_command
from catch21_control.protocol.renderer import (
    HEADER,
    PacketKind,
    RendererHealth,
    RendererStart,
    packet,
)

_log = logging.getLogger(__name__)

MODULE = "catch21_ui.screens.browser_renderer"
START_S = 60.0
HUNG_S = 15.0
RESTART_S = (0.2, 1.0, 5.0)
STOPPED = "The browser’s renderer has stopped, and is restarting"
_LATE_AFTER_CHECKS = 4

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class RendererProcess:
    def __init__(
        self,
        settings: Path | None,
        started: Callable[[], None],
        heard: Callable[[PacketKind, int, bytes], None],
    ) -> None:
        """`started` is called for each new renderer, which knows nothing yet."""
        self.health = RendererHealth()
        self._settings, self._started, self._heard = settings, started, heard
        self._task: asyncio.Task[None] | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._failures = self._silent_checks = 0

    def start(self) -> None:
        """Unless it is running."""
        self._task = self._task or asyncio.create_task(self._keep_running())

    def stop(self) -> asyncio.Task[None] | None:
        """Gives the task that is ending, for a caller that must wait for it."""
        task, self._task, self._writer = self._task, None, None
        self.health, self._failures = RendererHealth(), 0
        if task:
            task.cancel()
        return task

    def send(self, kind: PacketKind, page: int = 0, body: bytes = b"") -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(packet(kind, page, body))

    def check(self) -> None:
        """Each second. Counted in checks, so that the engine's own pause is not blamed on it."""
        self._silent_checks = self._silent_checks + 1 if self._writer else 0
        if self._silent_checks > _LATE_AFTER_CHECKS:
            self.health = RendererHealth("The browser’s renderer is not keeping up")
        if self._writer and self._silent_checks > HUNG_S:
            self._writer.transport.abort()

    async def _keep_running(self) -> None:
        while True:
            try:
                await self._run_once()
            except (OSError, EOFError, ValueError):
                _log.warning("The browser’s renderer was lost", exc_info=True)
            self._writer, self.health = None, RendererHealth(STOPPED)
            await asyncio.sleep(RESTART_S[min(self._failures, len(RESTART_S) - 1)])
            self._failures += 1

    async def _run_once(self) -> None:
        secret = secrets.token_hex(16)
        connected: asyncio.Future[_Streams] = asyncio.get_running_loop().create_future()

        async def admit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with contextlib.suppress(OSError, EOFError):
                given = await asyncio.wait_for(reader.readexactly(len(secret)), HUNG_S)
                if hmac.compare_digest(given, secret.encode()) and not connected.done():
                    connected.set_result((reader, writer))
                    return
            writer.close()

        with contextlib.closing(await asyncio.start_server(admit, "127.0.0.1")) as door:
            settings = str(self._settings) if self._settings else None
            start = RendererStart(door.sockets[0].getsockname()[1], secret, settings)
            child = await asyncio.to_thread(_spawn, start)
            try:
                async with asyncio.timeout(START_S):
                    while not connected.done():
                        if child.poll() is not None:
                            raise ChildProcessError(f"It ended with status {child.returncode}")
                        await asyncio.wait([connected], timeout=0.2)
                door.close()
                await self._listen(*connected.result())
            finally:
                child.kill()
                await asyncio.to_thread(child.wait)

    async def _listen(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer):
            self._writer, self.health, self._silent_checks = writer, RendererHealth(), 0
            self._started()
            while True:
                kind, page, length = HEADER.unpack(await reader.readexactly(HEADER.size))
                body = await reader.readexactly(length)
                if kind == PacketKind.HEALTH:
                    self.health = msgspec.json.decode(body, type=RendererHealth)
                    self._failures = self._silent_checks = 0
                else:
                    self._heard(PacketKind(kind), page, body)
                if kind == PacketKind.BINARY:
                    await asyncio.sleep(0)  # a press must not wait for a whole sprite to pass


def _spawn(start: RendererStart) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL  # it has a diagnostic log of its own
    command = recorded_command("renderer", MODULE)
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert child.stdin
    with contextlib.suppress(OSError), child.stdin:
        child.stdin.write(msgspec.json.encode(start) + b"\n")
    return child
