"""Who may reach the HTTP server: no web page, no unlisted name, and no more than fit."""

import asyncio
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from catch21_control.errors import Problem, why_not_listening
from catch21_control.protocol.limits import CONNECTION_LIMIT
from catch21_control.server.connection_rooms import SILENCE_S, ConnectionRooms
from catch21_control.server.second_address import SecondAddress
from catch21_control.server.subscribers import encoded
from catch21_control.settings.engine import EngineSettings

__all__ = ["CONNECTION_LIMIT", "SILENCE_S", "HttpAccess"]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class HttpAccess:
    def __init__(
        self, settings: EngineSettings, crowded: Callable[[str | None], None] = lambda _: None
    ) -> None:
        """`crowded` is given a warning when a room fills up, and None once that has passed."""
        self._settings = settings
        named = {*_LOOPBACK, settings.listen, *settings.hosts} - {"0.0.0.0", "::"}
        self._hosts = {host.lower() for host in named}
        self._rooms = ConnectionRooms(crowded)
        self._listener: asyncio.Server | None = None
        self._second: SecondAddress | None = None
        self._second_host: str | None = None

    def keep_room(self, name: str, proves: Callable[[web.Request], bool]) -> None:
        """Give connections whose request `proves` a secret a limit of their own."""
        self._rooms.add(name, proves)

    async def open(self, runner: web.AppRunner) -> int:
        """Start listening, and give the port."""
        loop, address, port = asyncio.get_running_loop(), self._settings.listen, self._settings.port
        server = runner.server
        assert server

        def admit() -> asyncio.Protocol:
            return _CountedConnection(server, self._rooms)

        try:
            self._listener = await loop.create_server(admit, address, port)
        except (OSError, UnicodeError) as error:
            cause = why_not_listening(error)
            raise Problem(f"The engine cannot listen on {address} port {port}: {cause}.") from None
        return int(self._listener.sockets[0].getsockname()[1])

    def open_also(self, runner: web.AppRunner, address: str | None, port: int) -> None:
        """Listen at that address, and allow it as a host, instead of the last. Raises `Problem`."""
        if self._second:
            self._second.close()
        self._second, self._second_host = None, address
        if address and self._settings.listen not in (address, "0.0.0.0") and runner.server:
            admit = partial(_CountedConnection, runner.server, self._rooms)
            self._second = SecondAddress(address, port, runner.server, admit)

    def close(self) -> None:
        if self._second:
            self._second.close()
        self._rooms.close()
        if self._listener:
            self._listener.close()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if not self._rooms.admit(request):
                why = f"The engine is at its limit of {CONNECTION_LIMIT} connections."
                body = encoded({"ok": False, "error": why})
                raise web.HTTPServiceUnavailable(text=body, content_type="application/json")
            return await self._answer(request, handler)
        except web.HTTPError as refusal:
            if not self._rooms.is_proven(request.protocol):
                refusal.force_close()
            raise
        finally:
            self._rooms.answered(request.protocol)

    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if (_hostname(host) or "") not in {*self._hosts, self._second_host}:
            raise _forbidden("That host name is not listed in the engine’s settings.")
        listed = origin in self._settings.origins
        if origin is not None and not listed and origin.lower() != f"http://{host}".lower():
            raise _forbidden("A web page from that origin may not use the engine.")
        response = await handler(request)
        if origin and listed and not response.prepared:
            response.headers["Access-Control-Allow-Origin"] = origin
        return response


class _CountedConnection(asyncio.Protocol):
    """Counts a new connection, then hands it to aiohttp, which has no limit of its own."""

    def __init__(self, server: web.Server, rooms: ConnectionRooms) -> None:
        self._server, self._rooms = server, rooms

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._rooms.connected(handler)


def _hostname(host: str) -> str | None:
    try:
        return None if "@" in host or "/" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _forbidden(why: str) -> web.HTTPForbidden:
    body = encoded({"ok": False, "error": why})
    return web.HTTPForbidden(text=body, content_type="application/json")
