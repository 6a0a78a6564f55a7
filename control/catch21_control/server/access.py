"""Who may reach the HTTP server: no web page, no unlisted name, and no more than 64 at once."""

import asyncio
import os
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from catch21_control.errors import Problem
from catch21_control.protocol.limits import CONNECTION_LIMIT
from catch21_control.server.subscribers import encoded
from catch21_control.settings.engine import EngineSettings

SILENCE_S = 10.0
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class HttpAccess:
    def __init__(self, settings: EngineSettings) -> None:
        self._settings = settings
        named = {*_LOOPBACK, settings.listen, *settings.hosts} - {"0.0.0.0", "::"}
        self._hosts = {host.lower() for host in named}
        self._silent: set[web.RequestHandler] = set()  # connected, and yet to ask anything
        self._listener: asyncio.Server | None = None

    async def open(self, runner: web.AppRunner) -> int:
        """Start listening, and give the port."""
        loop, address, port = asyncio.get_running_loop(), self._settings.listen, self._settings.port
        server = runner.server
        assert server

        def admit() -> asyncio.Protocol:
            return _ConnectionLimiter(server, self._silent)

        try:
            self._listener = await loop.create_server(admit, address, port)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "no such address"
            raise Problem(f"The engine cannot listen on {address} port {port}: {cause}.") from None
        return int(self._listener.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._silent.discard(request.protocol)
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if _hostname(host) not in self._hosts:
            raise _forbidden("That host name is not listed in the engine’s settings.")
        listed = origin in self._settings.origins
        if origin is not None and not listed and origin.lower() != f"http://{host}".lower():
            raise _forbidden("A web page from that origin may not use the engine.")
        response = await handler(request)
        if origin and listed and not response.prepared:
            response.headers["Access-Control-Allow-Origin"] = origin
        return response


class _ConnectionLimiter(asyncio.Protocol):
    """Counts a new connection, then hands it to aiohttp, which has no limit of its own."""

    def __init__(self, server: web.Server, silent: set[web.RequestHandler]) -> None:
        self._server, self._silent = server, silent

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        loop = asyncio.get_running_loop()
        if len(self._server.connections) >= CONNECTION_LIMIT:
            why = f"The engine is at its limit of {CONNECTION_LIMIT} connections."
            body = encoded({"ok": False, "error": why})
            head = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
            transport.write(
                f"HTTP/1.1 503 Busy\r\nConnection: close\r\n{head}\r\n\r\n{body}".encode()
            )
            # Closing before the request is read would reset the connection, and lose the reply.
            transport.write_eof()
            loop.call_later(0.5, transport.close)
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._silent.add(handler)
        loop.call_later(SILENCE_S, self._drop_if_silent, handler)

    def _drop_if_silent(self, handler: web.RequestHandler) -> None:
        if handler in self._silent:
            self._silent.remove(handler)
            handler.force_close()


def _hostname(host: str) -> str | None:
    try:
        return None if "@" in host or "/" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _forbidden(why: str) -> web.HTTPForbidden:
    body = encoded({"ok": False, "error": why})
    return web.HTTPForbidden(text=body, content_type="application/json")
