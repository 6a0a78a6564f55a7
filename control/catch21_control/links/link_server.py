"""The routes of the links: a secret opens one role's page and sockets, until it is revoked."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiohttp import web

from catch21_control.links.link_store import LinkStore
from catch21_control.links.rate_limit import RateLimit
from catch21_control.links.static_files import StaticFiles
from catch21_control.machine_clock import SYSTEM_CLOCK
from catch21_control.protocol.links import LINK_ROLES, LinkRole

SOCKETS_A_LINK = 6
SOCKETS_A_SECOND = 5

LinkHandler = Callable[[web.Request, LinkRole], Awaitable[web.StreamResponse]]


class _Page(NamedTuple):
    html: str
    handlers: dict[str, LinkHandler]


class LinkServer:
    def __init__(self, store: LinkStore, visited: Callable[[str | None, bool], None]) -> None:
        """`visited` hears of each visitor's address, and whether its link was dead."""
        self._store, self._visited = store, visited
        self._files = StaticFiles()
        self._pages: dict[LinkRole, _Page] = {}
        self._open: dict[LinkRole, dict[int, web.Request]] = {role: {} for role in LINK_ROLES}
        self._rates = {role: RateLimit(SOCKETS_A_SECOND, SYSTEM_CLOCK) for role in LINK_ROLES}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._get_front_page),
            web.get("/static/{name}", self._files.get),
            web.get("/link/{role}/{secret}", self._follow),
            web.get("/link/{role}/{secret}/{name:[^/]*}", self._follow),
            web.get("/link/{role}/{secret}/{name}/{rest:.*}", self._follow),
        ]

    def add_page(self, role: LinkRole, html: str, **handlers: LinkHandler) -> None:
        """`html` is a file in `web`. Each handler serves its name under the link."""
        self._pages[role] = _Page(html, handlers)

    def path(self, role: LinkRole) -> str:
        return f"/link/{role}/{self._store.secret(role)}"

    def role_of(self, request: web.Request) -> LinkRole | None:
        """None unless the request carries that role's secret."""
        asked = request.match_info
        role = next((each for each in LINK_ROLES if each == asked.get("role")), None)
        return role if role and self._store.opens(role, asked.get("secret", "")) else None

    def connected(self, role: LinkRole) -> int:
        return sum(each.match_info["name"] == "ws" for each in self._open[role].values())

    def disconnect(self, role: LinkRole) -> None:
        for request in list(self._open[role].values()):
            if request.transport:
                request.transport.abort()

    async def _get_front_page(self, request: web.Request) -> web.Response:
        self._visited(request.remote, False)
        return self._files.response(request, "front.html")

    async def _follow(self, request: web.Request) -> web.StreamResponse:
        asked = request.match_info
        role = self.role_of(request)
        if role is None or role not in self._pages:
            self._visited(request.remote, True)
            # A browser source that is reloaded on air must show nothing, not a message.
            on_air = asked["role"].startswith(("programme", "overlay", "podium"))
            return self._files.response(request, "blank.html" if on_air else "dead.html", 403)
        self._visited(request.remote, False)
        page = self._pages[role]
        if not asked.get("name"):
            return self._files.response(request, page.html)
        if asked["name"] not in page.handlers:
            raise web.HTTPNotFound
        if asked["name"] == "ws":
            self._check_limits(role)
        self._open[role][id(request)] = request
        try:
            return await page.handlers[asked["name"]](request, role)
        finally:
            del self._open[role][id(request)]

    def _check_limits(self, role: LinkRole) -> None:
        if self.connected(role) >= SOCKETS_A_LINK:
            raise web.HTTPTooManyRequests(text=f"A link's limit is {SOCKETS_A_LINK} pages at once.")
        if not self._rates[role].admits():
            why = f"A link's limit is {SOCKETS_A_SECOND} new connections a second."
            raise web.HTTPTooManyRequests(text=why)
