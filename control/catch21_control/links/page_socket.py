"""One page's WebSocket, with the limits on the size and the rate of what it says."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from catch21_control.links.rate_limit import RateLimit
from catch21_control.server.subscribers import Subscriber, encoded

MESSAGE_LIMIT_BYTES = 4096
SILENCE_S = 30.0  # a page that is awake speaks each second

Said = TypeVar("Said")


class PageSocket:
    def __init__(self, ws: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._ws, self._transport = ws, transport
        self._subscriber = Subscriber(ws, transport)
        self._closing: asyncio.Task[bool] | None = None

    @classmethod
    @contextlib.asynccontextmanager
    async def opened(cls, request: web.Request) -> AsyncIterator["PageSocket"]:
        ws = web.WebSocketResponse(max_msg_size=MESSAGE_LIMIT_BYTES, compress=False, timeout=1)
        await ws.prepare(request)
        if not request.transport:
            raise web.HTTPRequestTimeout
        page = cls(ws, request.transport)
        writer = asyncio.create_task(page._subscriber.write())
        try:
            yield page
        finally:
            writer.cancel()
            if page._closing:
                await page._closing

    @property
    def response(self) -> web.WebSocketResponse:
        return self._ws

    def send(self, kind: str, **fields: object) -> None:
        """A page that is backed up gets only the newest message of each kind."""
        self._subscriber.queue(encoded({"type": kind, **fields}), kind)

    def close(self, code: int, why: str) -> None:
        """Nothing more is heard from it, from this moment."""
        if not self._closing:
            self._closing = asyncio.create_task(self._ws.close(code=code, message=why.encode()))

    async def messages(self, decode: Callable[[str], Said], rate: RateLimit) -> AsyncIterator[Said]:
        """Ends when the page goes, breaks a limit, or has its link revoked."""
        while True:
            try:
                heard = await self._ws.receive(SILENCE_S)
            except TimeoutError:
                self._transport.abort()
                return
            # What was read before a link was revoked must not act after it.
            if heard.type is not WSMsgType.TEXT or self._closing or self._transport.is_closing():
                return
            if not rate.admits():
                why = f"Over the limit of {rate.per_second} messages a second."
                self.close(WSCloseCode.POLICY_VIOLATION, why)
                return
            try:
                said = decode(heard.data)
            except (msgspec.DecodeError, RecursionError):
                self.close(WSCloseCode.UNSUPPORTED_DATA, "This link does not take that message.")
                return
            yield said
