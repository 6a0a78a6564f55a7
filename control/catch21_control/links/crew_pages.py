"""The host's, the judge's and the remote's sockets: each gets its view, and two may command."""

import asyncio
from typing import Annotated

import msgspec
from aiohttp import web

from catch21_control.engine.origin import Origin
from catch21_control.engine.show import News, Show
from catch21_control.links.casual_start import casual_game, may_start
from catch21_control.links.page_look import PageLook
from catch21_control.links.page_socket import PageSocket
from catch21_control.links.rate_limit import RateLimit
from catch21_control.machine_clock import SYSTEM_CLOCK
from catch21_control.protocol.links import LinkRole
from catch21_control.rules.command_table import SenderKind
from catch21_control.rules.commands import parse
from catch21_control.rules.refusal import Refusal
from catch21_control.views.booth import booth_view, host_view
from catch21_control.views.pages import crew_view

MESSAGES_A_SECOND = 20
_SENDERS: dict[LinkRole, SenderKind] = {"judge": "judge", "remote": "remote"}
_AFTER_AIR_S = 0.01  # these views take far longer to build than the programme's, so they go second


class _Alive(msgspec.Struct, tag="alive"):
    pass


class _Command(msgspec.Struct, tag="command", forbid_unknown_fields=True):
    text: str
    revision: Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)]


class _Start(msgspec.Struct, tag="start", forbid_unknown_fields=True):
    names: tuple[str, str, str]


_Said = _Alive | _Command | _Start
_DECODER: msgspec.json.Decoder[_Said] = msgspec.json.Decoder(_Said)


class CrewPages:
    def __init__(self, show: Show, look: PageLook) -> None:
        self._show, self._look = show, look
        self._pages: dict[PageSocket, LinkRole] = {}
        self._due: asyncio.Handle | None = None
        show.listen(self._follow)

    async def serve(self, request: web.Request, role: LinkRole) -> web.StreamResponse:
        async with PageSocket.opened(request) as page, self._look.shown_on(page):
            self._pages[page] = role
            rate = RateLimit(MESSAGES_A_SECOND, SYSTEM_CLOCK)
            try:
                self._send_views({page: role})
                async for said in page.messages(_DECODER.decode, rate):
                    if not isinstance(said, _Alive):
                        error = await self._carry_out(said, role, request.remote)
                        self._send_views({page: role})  # so that its next command is not stale
                        page.send("reply", error=error)
            finally:
                del self._pages[page]
        return page.response

    def keep_alive(self) -> None:
        for page in self._pages:
            page.send("alive")

    async def _carry_out(
        self, said: _Command | _Start, role: LinkRole, remote: str | None
    ) -> str | None:
        """Gives why it was refused."""
        if role not in _SENDERS:
            return "The host’s link can only read."
        if isinstance(said, _Start):
            return await self._start(said, role, remote)
        try:
            # As text it could reach another program's attachment, which no table guards.
            command = parse(said.text)
        except Refusal as refusal:
            return str(refusal)
        origin = Origin(f"{role} {remote}", revision=said.revision, role=_SENDERS[role])
        return (await self._show.request(command, origin)).error

    async def _start(self, said: _Start, role: LinkRole, remote: str | None) -> str | None:
        if role != "remote":
            return "Only the remote can start a game."
        try:
            command = casual_game(self._show, said.names)
        except Refusal as refusal:
            return str(refusal)
        # As a panel, which may start a game but can name no file.
        return (await self._show.request(command, Origin(f"{role} {remote}", role="panel"))).error

    def _follow(self, news: News) -> None:
        if (news.update or news.rows) and self._pages and not self._due:
            self._due = asyncio.get_running_loop().call_later(_AFTER_AIR_S, self._refresh)

    def _refresh(self) -> None:
        self._due = None
        self._send_views(self._pages)

    def _send_views(self, pages: dict[PageSocket, LinkRole]) -> None:
        roles = set(pages.values())
        views: dict[LinkRole, object] = {"host": host_view(self._show)} if "host" in roles else {}
        if commanding := roles & _SENDERS.keys():
            booth = booth_view(self._show)
            for role in commanding:
                own = {"may_start": may_start(self._show)} if role == "remote" else {}
                views[role] = crew_view(booth, _SENDERS[role]) | own
        for page, role in pages.items():
            page.send("view", view=views[role])
