"""Sends views down WebSockets, so that a slow client never holds up the show or another client."""

import asyncio
import contextlib
import logging
import socket
from collections import deque
from collections.abc import Callable

import msgspec
from aiohttp import WSMsgType, web

from catch21_control.diagnostics import ErrorReport, ProgramError
from catch21_control.protocol.outputs import OutputStatusView, OutputView
from catch21_control.text_direction import without_overrides

_log = logging.getLogger(__name__)

BLOCKED_S = 5.0
PING_S = 1.0
FROZEN_AFTER_PINGS = 3
_SEND_BUFFER_BYTES = 128 * 1024
_QUEUE_LIMIT = 256
_GIVE_WAY_MS = 8

Message = str | Callable[[], str]
"""A function is called only when it is that client's turn, for the view as it is by then."""


def encoded(view: object) -> str:
    """The log keeps text as it was typed, but no screen is sent what would reverse its line."""
    return without_overrides(msgspec.json.encode(view).decode())


async def give_way(is_urgent: Callable[[], bool]) -> None:
    """Before a view is built, which takes longer than the whole of a press's way to the floor."""
    await asyncio.sleep(0)
    for _ in range(_GIVE_WAY_MS):
        if not is_urgent():
            break
        await asyncio.sleep(0.001)
    await asyncio.sleep(0)  # what has just gone on air is sent first


class SubscriberGroup:
    """The clients of one WebSocket route."""

    def __init__(self, is_urgent: Callable[[], bool] = lambda: False) -> None:
        """No view is built while the engine `is_urgent`, unless that lasts too long."""
        self.clients: set[Subscriber] = set()
        self._is_urgent = is_urgent

    def send(self, message: Message, topic: str = "view") -> None:
        """A client that is backed up gets only the newest message of each topic."""
        for client in self.clients:
            client.queue(message, topic)

    async def serve(
        self,
        request: web.Request,
        greeting: Callable[[], list[Message]],
        changed: Callable[[], None] = lambda: None,
        *,
        trusted: bool = True,
    ) -> web.WebSocketResponse:
        """`changed` is called when a client reports on itself, freezes, or leaves.

        What a client says of itself counts only if it is `trusted`.
        """
        ws = web.WebSocketResponse(max_msg_size=4096, compress=False, timeout=1, autoping=False)
        await ws.prepare(request)
        if not request.transport:
            return ws
        client = Subscriber(ws, request.transport)
        client.trusted, client.launched = trusted, trusted and "launched" in request.query
        for message in greeting():
            client.queue(message, "greeting")
        self.clients.add(client)
        jobs = client.write(self._is_urgent), client.ping(changed)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            with contextlib.suppress(ConnectionError):
                await client.read(changed)
        finally:
            self.clients.discard(client)
            for task in tasks:
                task.cancel()
            changed()
        return ws

    def close(self) -> None:
        for client in list(self.clients):
            client.transport.close()


class OutputStatus(msgspec.Struct):
    ok: bool
    detail: str = ""


class OutputReport(msgspec.Struct):
    """What a graphics output says of itself."""

    client: str
    screen: OutputStatus
    sound: OutputStatus


class Subscriber:
    def __init__(self, ws: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.transport = transport
        self.trusted = True
        self.launched = False  # the booth's own output, which its launcher restarts if it freezes
        self.report: OutputView | None = None
        self.report_ignored = False  # for want of a token
        self.errors: list[ProgramError] = []  # on its machine
        self._ws = ws
        self._waiting: deque[tuple[str, Message]] = deque()
        self._unanswered_pings = 0
        self._report_before_freezing: OutputView | None = None
        self._wake = asyncio.Event()
        # Left alone, the kernel would queue megabytes of stale views for a stuck client.
        with contextlib.suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)

    @property
    def frozen(self) -> bool:
        """Counted in pings, not seconds, so that the engine's own pause is not blamed on it."""
        return self._unanswered_pings > FROZEN_AFTER_PINGS

    def queue(self, message: Message, topic: str = "view") -> None:
        backed_up = self.transport.get_write_buffer_size() or len(self._waiting) >= _QUEUE_LIMIT
        if topic != "greeting" and (callable(message) or backed_up):
            self._waiting = deque(each for each in self._waiting if each[0] != topic)
        self._waiting.append((topic, message))
        self._wake.set()

    def hear(self, text: str) -> bool:
        was = (self.report, self.report_ignored)
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            if self.trusted:
                self.errors = msgspec.json.decode(text, type=ErrorReport).errors
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            report = msgspec.to_builtins(msgspec.json.decode(text, type=OutputReport))
            self.report, self.report_ignored = report if self.trusted else None, not self.trusted
        return (self.report, self.report_ignored) != was

    async def read(self, changed: Callable[[], None]) -> None:
        async for heard in self._ws:
            thawed, self._unanswered_pings = self.frozen, 0
            if thawed:
                self.report = self._report_before_freezing
            if heard.type is WSMsgType.PING:
                await self._ws.pong(heard.data)
            if (heard.type is WSMsgType.TEXT and self.hear(heard.data)) or thawed:
                changed()

    async def ping(self, changed: Callable[[], None]) -> None:
        """A frozen output closes nothing, so its last report would stand for ever."""
        with contextlib.suppress(ConnectionError):
            while True:
                await asyncio.sleep(PING_S)
                if self.frozen or not (self.report or self.launched):
                    continue
                self._unanswered_pings += 1
                if self._unanswered_pings > FROZEN_AFTER_PINGS:
                    self._freeze()
                    changed()
                else:
                    await self._ws.ping()

    def _freeze(self) -> None:
        self._report_before_freezing = self.report
        if self.report:
            fault = OutputStatusView(ok=False, detail="An output has stopped answering")
            self.report = OutputView(client=self.report["client"], screen=fault, sound=fault)

    async def write(self, is_urgent: Callable[[], bool] = lambda: False) -> None:
        try:
            while await self._wake.wait():
                self._wake.clear()
                while self._waiting:
                    if callable(self._waiting[0][1]):
                        await give_way(is_urgent)
                    _, message = self._waiting.popleft()
                    try:
                        text = message() if callable(message) else message
                    except Exception:  # the next view may be sound, so the client stays
                        _log.exception("A view could not be built")
                        continue
                    async with asyncio.timeout(BLOCKED_S):
                        await self._ws.send_str(text)
                        while self.transport.get_write_buffer_size():
                            await asyncio.sleep(0.01)
        except (TimeoutError, ConnectionError):
            self.transport.abort()
