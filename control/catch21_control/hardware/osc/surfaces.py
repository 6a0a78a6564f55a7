"""Keeps each Stream Deck or TouchOSC panel that has subscribed up to date."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from catch21_control.engine.show import News, Show
from catch21_control.hardware.messages.osc_commands import PREFIX, spelt
from catch21_control.hardware.messages.osc_packets import Message, encode
from catch21_control.hardware.osc.ports import Peer
from catch21_control.hardware.osc.roles import stations_for
from catch21_control.hardware.osc.surface_state import SurfaceState, Values
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import Role

MOST_SURFACES = 16
_COMPANION = "companion"
_LOWEST_PORT = 1024  # a smaller number is a button's value
_GATHER_S = 0.02  # what goes on air comes first, and a flood of requests costs no more than one


@dataclass
class _Surface:
    sender: Peer
    is_companion: bool
    sent: Values = field(default_factory=dict)


class Surfaces:
    def __init__(self, show: Show, roles_of: Callable[[Peer], Collection[Role]]) -> None:
        """`roles_of` is asked each time, since a role can be lost, and a show can begin."""
        self._show, self._roles_of = show, roles_of
        self._surfaces: dict[Peer, _Surface] = {}  # by where they listen
        self._timer: asyncio.Handle | None = None
        show.listen(self._follow)

    def subscribe(self, message: Message, peer: Peer) -> None:
        """Each time, it is sent everything. Raises `Refusal`."""
        listener, is_companion = _read(message, peer)
        if not listener.via:
            raise Refusal("There is no way to answer it.")
        self._surfaces.pop(listener, None)
        self._surfaces[listener] = _Surface(peer, is_companion)
        if len(self._surfaces) > MOST_SURFACES:
            # The sender with the most gives way, so that none can push the others out.
            hosts = [each.host for each in self._surfaces]
            del self._surfaces[max(self._surfaces, key=lambda each: hosts.count(each.host))]
        self._send_soon()

    def unsubscribe(self, message: Message, peer: Peer) -> None:
        self._surfaces.pop(_read(message, peer)[0], None)

    def close(self) -> None:
        self._surfaces.clear()

    def _follow(self, news: News) -> None:
        if self._surfaces and (news.entries or news.update or self._show.fault):
            self._send_soon()

    def _send_soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(_GATHER_S, self._send)

    def _send(self) -> None:
        self._timer = None
        if not self._surfaces:
            return
        state = SurfaceState(self._show)
        for listener, surface in list(self._surfaces.items()):
            if not (roles := self._roles_of(surface.sender)) or not listener.via:
                del self._surfaces[listener]
                continue
            is_booth = "booth" in roles
            values = state.for_booth() if is_booth else state.for_stations(stations_for(roles))
            for name, value in values.items():
                if surface.sent.get(name) != value:
                    message = Message(_address(name, surface.is_companion), [value])
                    listener.via.reply(listener, encode(message))
            surface.sent = values


def _read(message: Message, peer: Peer) -> tuple[Peer, bool]:
    """Where the surface listens, which is always on the sender's own machine; and its dialect."""
    words = [*message.address.rstrip("/").split("/")[3:], *map(spelt, message.args)]
    port, is_companion = peer.port, False
    for word in (each.strip().lower() for each in words):
        if word == _COMPANION:
            is_companion = True
        elif not word.isascii() or not word.isdigit() or len(word) > 5 or int(word) > 65535:
            if word != "true":
                raise Refusal(f"A surface names its port, and “{_COMPANION}” if it is that.")
        elif int(word) >= _LOWEST_PORT and peer.transport == "UDP":
            port = int(word)
    return peer._replace(port=port), is_companion


def _address(name: str, is_companion: bool) -> str:
    if is_companion:
        return f"/custom-variable/c21_{name.replace('/', '_').replace('-', '_')}/value"
    return f"{PREFIX}state/{name}"
