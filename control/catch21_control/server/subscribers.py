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
from catch21_control.protocol.outputs import OutputView

_log = logging.getLogger(__name__)

BLOCKED_S = 5.0
_SEND_BUFFER_BYTES = 128 * 1024

Message = str | Callable[[], str]
"""A function is called only when it is that client's turn, for the view as it is by then."""


def encoded(view: object) -> str:
    return msgspec.json.encode(view).decode()


class SubscriberGroup:
    """The clients of one WebSocket route."""

    def __init__(self) -> None:
        self.clients: set[Subscriber] = set()

    def send(self, message: Message) -> None:
        for client in self.clients:
            client.queue(message)

    async def serve(
        self,
        request: web.Request,
        greeting: Callable[[], list[Message]],
        changed: Callable[[], None] = lambda: None,
    ) -> web.WebSocketResponse:
        """`changed` is called when a client reports on itself, or leaves."""
        ws = web.WebSocketResponse(max_msg_size=4096, compress=False, timeout=1)
        await ws.prepare(request)
        if not request.transport:
            return ws
        client = Subscriber(ws, request.transport)
        for message in greeting():
            client.queue(message)
        self.clients.add(client)
        writer = asyncio.create_task(client.write())
        try:
            async for heard in ws:
                if heard.type is WSMsgType.TEXT and client.hear(heard.data):
                    changed()
        finally:
            self.clients.discard(client)
            writer.cancel()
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
        self.report: OutputView | None = None
        self.errors: list[ProgramError] = []  # on its machine
        self._ws = ws
        self._waiting: deque[Message] = deque(maxlen=256)
        self._wake = asyncio.Event()
        # Left alone, the kernel would queue megabytes of stale views for a stuck client.
        with contextlib.suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)

    def queue(self, message: Message) -> None:
        if callable(message) or self.transport.get_write_buffer_size():
            self._waiting.clear()
        self._waiting.append(message)
        self._wake.set()

    def hear(self, text: str) -> bool:
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            self.errors = msgspec.json.decode(text, type=ErrorReport).errors
        was = self.report
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            self.report = msgspec.to_builtins(msgspec.json.decode(text, type=OutputReport))
        return self.report != was

    async def write(self) -> None:
        try:
            while await self._wake.wait():
                self._wake.clear()
                while self._waiting:
                    message = self._waiting.popleft()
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
