"""The links as a part of the studio: their commands, their view and their addresses."""

import asyncio
import logging
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, assert_never

from aiohttp import web

from catch21_control.engine.origin import Origin
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.hardware.manager import HardwareManager
from catch21_control.home import home
from catch21_control.links.crew_pages import CrewPages
from catch21_control.links.device_network import DeviceNetwork
from catch21_control.links.link_server import LinkHandler, LinkServer
from catch21_control.links.link_store import LinkStore
from catch21_control.links.page_look import PageLook
from catch21_control.links.phones import Phones
from catch21_control.links.picture_pages import PICTURE_ROLES, PicturePages
from catch21_control.periodic import Periodic
from catch21_control.protocol.booth import BoothParts
from catch21_control.protocol.links import LINK_ROLES, SEAT_ROLES, LinkRole, LinksView, LinkView
from catch21_control.rules.command_table import LinkCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal, listed
from catch21_control.server.routes import Server
from catch21_control.settings import Settings, save_settings

_LOOK_S = 2.0
_KEEP_ALIVE_S = 1.0
_log = logging.getLogger(__name__)


class LinkManager:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        settings_path: Path | None,
        token: str,
        server: Server,
        hardware: HardwareManager,
    ) -> None:
        """Make it before the server starts, and start it afterwards."""
        self._show, self._settings_path = show, settings_path
        self._server, self._hardware = server, hardware
        self._store = LinkStore(token, home() / "links.json")
        self._network = DeviceNetwork(settings.engine, self._listen_at)
        self._routes = LinkServer(self._store, self._network.note_visitor)
        self._look = PageLook(settings_path)
        self._phones = Phones(show, hardware, self._store, self._save_links, self._look)
        crew = CrewPages(show, self._look)
        for role in SEAT_ROLES.values():
            self.add_page(role, "seat.html", ws=self._phones.serve)
        self.add_page("host", "host.html", ws=crew.serve)
        self.add_page("judge", "judge.html", ws=crew.serve)
        self.add_page("remote", "remote.html", ws=crew.serve)
        self._pictures = PicturePages(show, settings_path)
        for role in PICTURE_ROLES:
            self.add_page(role, "picture.html", ws=self._pictures.serve)
        server.join_reports = self._pictures.join_reports
        server.add_routes(self._routes.routes())
        server.add_booth_json("/links", self.urls)
        for role in LINK_ROLES:  # each has room of its own, so that none can crowd another out
            server.keep_room(f"the {role} link", partial(self._is_for, role))
        self._keep_alive = Periodic(_KEEP_ALIVE_S, self._phones.keep_alive, crew.keep_alive)
        self._watching: list[asyncio.Task[None]] = []

    def add_page(self, role: LinkRole, html: str, **handlers: LinkHandler) -> None:
        self._routes.add_page(role, html, **handlers)

    async def start(self) -> None:
        self._pictures.start()
        if self._store.damaged:
            why = "The links file was damaged, so every link is new: scan the codes again."
            self._show.raise_alarm("links", why)
            self._save_links()
        await self._network.look()
        self._follow_network()
        self._keep_alive.start()
        self._watching = [
            asyncio.create_task(watch) for watch in (self._watch_network(), self._watch_theme())
        ]

    async def stop(self) -> None:
        self._keep_alive.stop()
        for watch in self._watching:
            watch.cancel()
        for role in LINK_ROLES:
            self._routes.disconnect(role)
        await self._pictures.stop()

    def urls(self) -> dict[LinkRole, str]:
        address = self._network.address
        host = f"[{address}]" if ":" in address else address
        base = f"http://{host}:{self._server.port}"
        return {role: base + self._routes.path(role) for role in LINK_ROLES}

    def booth_parts(self) -> BoothParts:
        network, port = self._network, self._server.port
        links = [
            LinkView(
                role=role,
                connected=self._routes.connected(role),
                waiting=self._phones.waiting_for(role),
            )
            for role in LINK_ROLES
        ]
        view = LinksView(
            networks=network.networks,
            network=network.chosen,
            address=network.address,
            edition=f"{network.address} {port} {self._store.edition}",
            links=links,
            help=[] if self._phones.any_connected else network.help(port),
        )
        return {"links": view}

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand | None:
        kind, args = command.type, command.args
        if not isinstance(kind, LinkCommand):
            return None
        match kind:
            case LinkCommand.DEVICES:
                name = None if args[0].lower() == "off" else self._network.find(args[0])
                text = f"Other devices are {f'let in from {name}' if name else 'shut out'}"
                return PreparedCommand(text, partial(self._let_in, name, text, origin))
            case LinkCommand.REVOKE:
                role = next((each for each in LINK_ROLES if each == args[0].lower()), None)
                if not role:
                    raise Refusal(f"There is no such link: say {listed(LINK_ROLES)}.")
                text = f"The {role} link is revoked"
                return PreparedCommand(text, partial(self._revoke, role, text, origin))
            case LinkCommand.PHONE:
                return self._phones.prepare_answer(command.number(), args[1] == "allow", origin)
        assert_never(kind)

    def _is_for(self, role: LinkRole, request: web.Request) -> bool:
        return request.match_info.get("role") == role and self._routes.role_of(request) == role

    def _revoke(self, role: LinkRole, text: str, origin: Origin) -> None:
        self._store.revoke(role)
        self._routes.disconnect(role)
        self._phones.forget(role)
        self._show.record("link", text, {"link": role, "by": origin.source})
        # The reply waits for this, so that no crash can bring a revoked link back.
        self._show.use_disk(self._store.saving(), self._check_saved)

    def _let_in(self, name: str | None, text: str, origin: Origin) -> None:
        self._network.choose(name)
        self._show.record("link", text, {"by": origin.source})  # the first entry keeps the key
        self._keep_address()
        if path := self._settings_path:
            save = partial(save_settings, path, "engine", {"devices": name})
            self._show.use_disk(save, self._check_saved)
        self._show.clear_alarm("network")

    def _listen_at(self, address: str | None) -> None:
        self._server.listen_also_at(address)
        self._hardware.listen_also_at(address)

    async def _watch_network(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_S)
            try:
                await self._network.look()
                self._follow_network()
            except Exception:
                _log.exception("The networks could not be checked, and will be again")

    async def _watch_theme(self) -> None:
        """Apart from the network's watch, which a stalled disk must not hold up."""
        while True:
            try:
                await self._look.follow_settings()
            except Exception:
                _log.exception("The theme could not be checked, and will be again")
            await asyncio.sleep(_LOOK_S)

    def _follow_network(self) -> None:
        network, was = self._network, (self._network.open_at, self._network.fault)
        network.follow()
        if was == (network.open_at, network.fault):
            return
        moved = network.open_at is not None and self._store.address not in ("", network.open_at)
        if moved:
            network.moved_from = self._store.address
        if network.open_at:
            self._keep_address()
        if moved or network.fault:
            self._show.raise_alarm("network", network.help(self._server.port)[0])
        else:
            self._show.clear_alarm("network")

    def _keep_address(self) -> None:
        if (address := self._network.open_at or "") != self._store.address:
            self._store.address = address
            self._phones.free_absent_seats()
            self._save_links()

    def _save_links(self) -> None:
        self._show.in_background("links", self._store.saving(), self._check_saved)

    def _check_saved(self, saving: Future[Any]) -> None:
        """The change holds even if it cannot be saved: the show may be waiting on it."""
        try:
            saving.result()
        except Problem as problem:
            why = f"{problem} The change lasts only until the engine stops."
            self._show.raise_alarm("links", why)
