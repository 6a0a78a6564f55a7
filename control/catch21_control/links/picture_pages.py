"""The pages of the browser source. The engine only passes on what the renderer makes for each."""

import asyncio
import contextlib
from itertools import count
from pathlib import Path
from typing import Annotated, Literal, assert_never

import msgspec
from aiohttp import web

from catch21_control.engine.show import News, Show
from catch21_control.links.page_socket import PageSocket
from catch21_control.links.rate_limit import RateLimit
from catch21_control.links.renderer_process import RendererProcess
from catch21_control.machine_clock import SYSTEM_CLOCK
from catch21_control.periodic import Periodic
from catch21_control.protocol.links import LinkRole
from catch21_control.protocol.outputs import BROWSERS_ONLY, OutputStatusView, OutputView
from catch21_control.protocol.renderer import OpenPage, PacketKind, RendererHealth
from catch21_control.server.subscribers import FROZEN_AFTER_PINGS

PODIUM_SEATS: dict[LinkRole, int] = {"podium1": 1, "podium2": 2, "podium3": 3}
PICTURE_ROLES: tuple[LinkRole, ...] = ("programme", "overlay", *PODIUM_SEATS)
MESSAGES_A_SECOND = 300
SIZES_A_PAGE = 50
BACKLOG_BYTES = 32_000_000
IDLE_CHECKS = 300
"""With no page open for this many seconds, the renderer is stopped, to give its memory back."""
_ALIVE = '{"type":"alive"}'


class Size(msgspec.Struct, tag="size"):
    height: Annotated[int, msgspec.Meta(ge=0, le=100_000)]


class Mark(msgspec.Struct, tag="mark"):
    sent: Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Health(msgspec.Struct, tag="health"):
    """A page chooses among our words, so that it cannot write on the console."""

    picture: Literal["loading", "showing", "failed"] = "loading"
    sound: Literal["off", "playing", "blocked"] = "off"


_decode = msgspec.json.Decoder(Size | Mark | Health).decode


class _Page:
    def __init__(self, request: web.Request, role: LinkRole) -> None:
        self.role, self.request = role, request
        self.wanted: OpenPage | None = None
        self.health = Health()
        self.unanswered = self.sizes = 0
        self._waiting: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._waiting_bytes = 0

    def want(self, height: int) -> None:
        query, seat = self.request.query, PODIUM_SEATS.get(self.role)
        layout: Literal["full", "overlay"] | None = None
        if self.role == "overlay":
            layout = "overlay"
        elif seat or query.get("layout") == "full":
            layout = "full"
        self.wanted = OpenPage(height, layout, seat, not seat and query.get("sound") != "off")

    def send(self, message: str | bytes) -> None:
        self._waiting_bytes += len(message)
        if self._waiting_bytes <= BACKLOG_BYTES:
            self._waiting.put_nowait(message)
        else:
            self.drop()

    def drop(self) -> None:
        """It keeps its picture, and connects again."""
        if self.request.transport:
            self.request.transport.abort()

    async def write(self, ws: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                message = await self._waiting.get()
                self._waiting_bytes -= len(message)
                await (ws.send_str(message) if isinstance(message, str) else ws.send_bytes(message))

    def report(self, renderer: RendererHealth) -> OutputView:
        name = f"The {self.role} page at {self.request.remote}"
        if self.unanswered > FROZEN_AFTER_PINGS:
            screen = _status(f"{name} has stopped answering")
        elif self.health.picture == "failed":
            screen = _status(f"{name} could not draw, and is starting again")
        else:
            screen = _status(renderer.picture_fault, f"{name} is {self.health.picture}")
        match self.health.sound:
            case "blocked":
                sound = _status(f"{name} is silent until someone clicks on it")
            case "playing":
                sound = _status(renderer.sound_fault, f"{name} plays the sound")
            case "off":
                sound = _status("", f"{name} has no sound")
            case other:
                assert_never(other)
        return OutputView(client=f"browser {self.role}", screen=screen, sound=sound)


class PicturePages:
    def __init__(self, show: Show, settings: Path | None) -> None:
        self._show = show
        self._renderer = RendererProcess(settings, self._brief_renderer, self._pass_on)
        self._pages: dict[int, _Page] = {}
        self._numbers = count(1)
        self._switches = show.desk.switches
        self._idle_checks = 0
        self._each_second = Periodic(1.0, self._renderer.check, self._check)

    def start(self) -> None:
        self._show.listen(self._publish)
        self._each_second.start()

    async def stop(self) -> None:
        self._each_second.stop()
        if ending := self._renderer.stop():
            await asyncio.wait([ending])

    def join_reports(self, outputs: list[OutputView]) -> list[OutputView]:
        """The other outputs' reports, with the pages'. A podium is listed only for a fault, so
        that it cannot pass for the programme's output."""
        pages = [(page.role, page.report(self._renderer.health)) for page in self._pages.values()]
        if all(role in PODIUM_SEATS for role, _ in pages):
            nowhere = _status("There is no output window, and no browser shows the picture")
            outputs = [
                {**each, "screen": nowhere} if each["screen"]["detail"] == BROWSERS_ONLY else each
                for each in outputs
            ]
        return outputs + [
            report
            for role, report in pages
            if role not in PODIUM_SEATS or not report["screen"]["ok"]
        ]

    async def serve(self, request: web.Request, role: LinkRole) -> web.StreamResponse:
        number, page = next(self._numbers), _Page(request, role)
        self._pages[number] = page
        try:
            async with PageSocket.opened(request) as socket:
                self._renderer.start()
                writer = asyncio.create_task(page.write(socket.response))
                try:
                    async for said in socket.messages(
                        _decode, RateLimit(MESSAGES_A_SECOND, SYSTEM_CLOCK)
                    ):
                        self._hear(number, page, said)
                finally:
                    writer.cancel()
                return socket.response
        finally:
            del self._pages[number]
            self._renderer.send(PacketKind.CLOSE, number)

    def _hear(self, number: int, page: _Page, said: Size | Mark | Health) -> None:
        page.unanswered = 0
        match said:
            case Size() if page.sizes >= SIZES_A_PAGE:
                page.drop()
            case Size(height):
                page.sizes += 1
                page.want(height)
                self._renderer.send(PacketKind.OPEN, number, msgspec.json.encode(page.wanted))
            case Mark(sent):
                self._renderer.send(PacketKind.CONFIRM, number, b"%d" % sent)
            case Health():
                page.health = said

    def _brief_renderer(self) -> None:
        self._switches = self._show.desk.switches
        self._renderer.send(PacketKind.UPDATE, body=msgspec.json.encode(self._show.update()))
        self._renderer.send(PacketKind.SWITCHES, body=msgspec.json.encode(self._switches))
        for number, page in self._pages.items():
            if page.wanted:
                self._renderer.send(PacketKind.OPEN, number, msgspec.json.encode(page.wanted))

    def _publish(self, news: News) -> None:
        if news.update:
            self._renderer.send(PacketKind.UPDATE, body=msgspec.json.encode(news.update))
        if self._switches != self._show.desk.switches:
            self._switches = self._show.desk.switches
            self._renderer.send(PacketKind.SWITCHES, body=msgspec.json.encode(self._switches))

    def _pass_on(self, kind: PacketKind, number: int, body: bytes) -> None:
        if page := self._pages.get(number):
            page.send(body.decode() if kind is PacketKind.TEXT else body)

    def _check(self) -> None:
        """The engine's heartbeat takes any change in health to the console."""
        for page in self._pages.values():
            page.unanswered += 1
            page.send(_ALIVE)
        self._idle_checks = 0 if self._pages else self._idle_checks + 1
        if self._idle_checks == IDLE_CHECKS:
            self._renderer.stop()


def _status(fault: str, otherwise: str = "") -> OutputStatusView:
    return OutputStatusView(ok=not fault, detail=fault or otherwise)
