"""Limits HTTP connections so that those without a secret can never shut out those with one.

Each kind of secret has a room of its own, and everyone else shares the public one. While that is
full, a new connection waits in the lobby for its first request to say where it belongs.
"""

import asyncio
import time
from collections.abc import Callable

from aiohttp import web

from catch21_control.protocol.limits import CONNECTION_LIMIT

SILENCE_S = 10.0
_PUBLIC, _LOBBY = "clients with no token", "lobby"


class ConnectionRooms:
    def __init__(self, crowded: Callable[[str | None], None]) -> None:
        self._crowded = crowded
        self._proofs: dict[str, Callable[[web.Request], bool]] = {}
        self._room_of: dict[web.RequestHandler, str] = {}  # oldest first
        self._silent: set[web.RequestHandler] = set()  # connected, and yet to ask anything
        self._idle_since: dict[web.RequestHandler, float] = {}  # between requests
        self._full: str | None = None
        self._recheck: asyncio.Handle | None = None

    def add(self, name: str, proves: Callable[[web.Request], bool]) -> None:
        self._proofs[name] = proves

    def connected(self, connection: web.RequestHandler) -> None:
        if not self._enter(connection, _PUBLIC):
            if len(waiting := self._occupants(_LOBBY)) >= CONNECTION_LIMIT:
                waiting[0].force_close()
            self._room_of[connection] = _LOBBY
        self._silent.add(connection)
        asyncio.get_running_loop().call_later(SILENCE_S, self._drop_if_silent, connection)

    def admit(self, request: web.Request) -> bool:
        """Whether there is room for this request's connection."""
        connection = request.protocol
        self._silent.discard(connection)
        self._idle_since.pop(connection, None)
        if self.is_proven(connection):
            return True
        room = next((name for name, proves in self._proofs.items() if proves(request)), _PUBLIC)
        if self._room_of.get(connection) == room:
            return True
        return self._enter(connection, room)

    def answered(self, connection: web.RequestHandler) -> None:
        if connection in self._room_of:
            self._idle_since[connection] = time.monotonic()

    def is_proven(self, connection: web.RequestHandler) -> bool:
        return self._room_of.get(connection) in self._proofs

    def close(self) -> None:
        if self._recheck:
            self._recheck.cancel()

    def _enter(self, connection: web.RequestHandler, room: str) -> bool:
        if self._is_full(room):
            self._warn(room)
            return False
        self._room_of[connection] = room
        return True

    def _is_full(self, room: str) -> bool:
        """A connection that has long been idle gives up its place, once that is needed."""
        occupants, now = self._occupants(room), time.monotonic()
        if len(occupants) < CONNECTION_LIMIT:
            return False
        idlest = min(occupants, key=lambda each: self._idle_since.get(each, now))
        if now - self._idle_since.get(idlest, now) < SILENCE_S:
            return True
        idlest.force_close()
        return False

    def _occupants(self, room: str) -> list[web.RequestHandler]:
        for closed in [each for each in self._room_of if not each.transport]:
            del self._room_of[closed]
            self._idle_since.pop(closed, None)
            self._silent.discard(closed)
        return [each for each, where in self._room_of.items() if where == room]

    def _warn(self, room: str) -> None:
        if not self._full:
            self._full = room
            self._recheck = asyncio.get_running_loop().call_later(SILENCE_S, self._clear_if_past)
            hosts = [_host(each) for each in self._occupants(room)]
            self._crowded(
                f"All {CONNECTION_LIMIT} connections for {room} are taken, most of them by"
                f" {max(hosts, key=hosts.count)}: more of them are turned away."
            )

    def _clear_if_past(self) -> None:
        if self._full and self._is_full(self._full):
            self._recheck = asyncio.get_running_loop().call_later(SILENCE_S, self._clear_if_past)
        else:
            self._full = None
            self._crowded(None)

    def _drop_if_silent(self, connection: web.RequestHandler) -> None:
        if connection in self._silent:
            self._silent.remove(connection)
            connection.force_close()


def _host(connection: web.RequestHandler) -> str:
    peer = connection.transport and connection.transport.get_extra_info("peername")
    return str(peer[0]) if peer else "an unknown address"
