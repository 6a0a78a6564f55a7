"""The engine's HTTP and WebSocket routes."""

import asyncio
import contextlib
import hmac
import logging
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from functools import partial
from urllib.parse import unquote

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from catch21_control.diagnostics import merged, recent_errors
from catch21_control.engine.origin import Origin
from catch21_control.engine.show import News, Show
from catch21_control.engine.turns import once
from catch21_control.errors import Problem
from catch21_control.protocol.booth import BoothParts, Preview
from catch21_control.protocol.outputs import OutputsView, OutputView
from catch21_control.rules.commands import COMMAND_LIMIT_BYTES, Command, type_of
from catch21_control.server.access import HttpAccess
from catch21_control.server.pictures import PictureRoute
from catch21_control.server.subscribers import Message, SubscriberGroup, encoded
from catch21_control.server.tokens import host_token, kept_token
from catch21_control.settings.engine import EngineSettings
from catch21_control.views.booth import booth_view, host_view
from catch21_control.views.previews import preview

_STATUS = {"accepted": 200, "refused": 409, "key reused": 422, "not saved": 503}
_KEY_LIMIT = 255
_COUNT_WAIT_S = 0.05
_BODY_TIMEOUT_S = 5


class Server:
    """Also the part that tells the booth which graphics outputs are connected."""

    def __init__(self, show: Show, settings: EngineSettings, token: str) -> None:
        self.port = settings.port
        self.on_quit: Callable[[], object] = lambda: None
        self.join_reports: Callable[[list[OutputView]], list[OutputView]] = list
        """Adds the health of outputs that are not on the feed."""
        self._show = show
        self._token, self._host_token = token, host_token(token)
        self._output_tokens = [token, self._host_token]
        # An output that this user starts with no token sends this, whatever the engine was given.
        with contextlib.suppress(Problem):
            self._output_tokens.append(host_token(kept_token()))
        self._access = HttpAccess(settings, self._on_crowding)
        self._access.keep_room("the booth", partial(_claims_room, token))
        self._access.keep_room("screens", partial(_claims_room, self._host_token))
        self._public, self._feed = SubscriberGroup(), SubscriberGroup()
        self._host = SubscriberGroup(show.is_giving_floor)
        self._booth = SubscriberGroup(show.is_giving_floor)
        self._view, self._switches = show.view(), show.desk.switches
        app = web.Application(middlewares=[self._access.check])
        app.add_routes(
            [
                web.get("/state", self._get_state),
                web.get("/ws", self._watch_state),
                web.get("/feed", self._watch_feed),
                web.get("/picture", PictureRoute(show).get),
                web.get("/host", self._get_host),
                web.get("/host/ws", self._watch_host),
                web.get("/host/token", self._get_host_token),
                web.get("/booth", self._get_booth),
                web.get("/booth/ws", self._watch_booth),
                web.post("/command", self._post_command),
                web.post("/preview", self._post_preview),
                web.post("/quit", self._post_quit),
            ]
        )
        # A stranger's malformed request is not worth a traceback in the booth.
        logging.getLogger("aiohttp.server").addFilter(_not_a_bad_request)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    def add_routes(self, routes: Iterable[web.RouteDef]) -> None:
        """Before it starts. They pass the checks of host and origin, and need no token."""
        self._runner.app.add_routes(routes)

    def add_booth_json(self, path: str, view: Callable[[], object]) -> None:
        async def get(request: web.Request) -> web.Response:
            _authorise(request, self._token)
            return _json(view())

        self.add_routes([web.get(path, get)])

    def keep_room(self, name: str, proves: Callable[[web.Request], bool]) -> None:
        self._access.keep_room(name, proves)

    def listen_also_at(self, address: str | None) -> None:
        self._access.open_also(self._runner, address, self.port)

    async def start(self) -> None:
        await self._runner.setup()
        self.port = await self._access.open(self._runner)
        self._show.listen(self._publish)

    async def stop(self) -> None:
        self._access.close()
        for group in (self._public, self._feed, self._host, self._booth):
            group.close()
        await self._runner.cleanup()

    def prepare(self, command: Command, origin: Origin) -> None:
        """It has no commands of its own."""

    def booth_parts(self) -> BoothParts:
        return {"outputs": self.view()}

    def view(self) -> OutputsView:
        screens = (*self._feed.clients, *self._host.clients)
        errors = merged(recent_errors(), *(screen.errors for screen in screens))
        return {
            "graphics": self.join_reports([c.report for c in self._feed.clients if c.report]),
            "errors": msgspec.to_builtins(errors),
            "without_token": sum(client.report_ignored for client in self._feed.clients),
            "launched_answering": any(c.launched and not c.frozen for c in self._feed.clients),
        }

    def _on_crowding(self, warning: str | None) -> None:
        if warning:
            self._show.raise_alarm("connections", warning)
        else:
            self._show.clear_alarm("connections")

    def _publish(self, news: News) -> None:
        # Air first: the booth's views take far longer to build.
        if news.update:
            self._feed.send(encoded(news.update))
        if self._switches != self._show.desk.switches:
            self._switches = self._show.desk.switches
            self._feed.send(encoded({"desk": self._switches}), topic="desk")
        if (news.update or news.rows) and (view := self._show.view()) != self._view:
            self._view = view
            self._public.send(encoded(view))
        if news.update or news.rows:
            self._host.send(self._host_text)
        if any(entry.kind == "start" for entry in news.entries):
            # A new game's first view should not have the last game's count of questions.
            send = once(partial(self._booth.send, self._booth_text))
            self._show.count_questions(send)
            asyncio.get_running_loop().call_later(_COUNT_WAIT_S, send)
        else:
            self._booth.send(self._booth_text)

    def _host_text(self) -> str:
        return encoded(host_view(self._show))

    def _booth_text(self) -> str:
        return encoded(booth_view(self._show))

    async def _get_state(self, request: web.Request) -> web.Response:
        self._show.tick()
        return _json(self._show.view())

    async def _watch_state(self, request: web.Request) -> web.WebSocketResponse:
        return await self._public.serve(request, lambda: [encoded(self._show.view())])

    async def _watch_feed(self, request: web.Request) -> web.WebSocketResponse:
        def greeting() -> list[Message]:
            return [encoded(self._show.update()), encoded({"desk": self._show.desk.switches})]

        trusted = _has_token(request, *self._output_tokens)
        return await self._feed.serve(request, greeting, self._show.booth_changed, trusted=trusted)

    async def _get_host(self, request: web.Request) -> web.Response:
        _authorise(request, self._token, self._host_token)
        return _json(host_view(self._show))

    async def _watch_host(self, request: web.Request) -> web.WebSocketResponse:
        _authorise(request, self._token, self._host_token)
        return await self._host.serve(request, lambda: [self._host_text])

    async def _get_host_token(self, request: web.Request) -> web.Response:
        _authorise(request, self._token)
        return _json({"token": self._host_token})

    async def _get_booth(self, request: web.Request) -> web.Response:
        _authorise(request, self._token)
        counted = asyncio.Event()
        self._show.count_questions(counted.set)
        with contextlib.suppress(TimeoutError):  # a slow bank's last count will do
            await asyncio.wait_for(counted.wait(), _COUNT_WAIT_S)
        return _json(booth_view(self._show))

    async def _watch_booth(self, request: web.Request) -> web.WebSocketResponse:
        _authorise(request, self._token)
        return await self._booth.serve(request, lambda: [self._booth_text])

    async def _post_command(self, request: web.Request) -> web.Response:
        _authorise(request, self._token)
        show, origin = self._show, _origin(request)
        outcome = await show.request(await _command_text(request), origin)
        reply = {"ok": outcome.ok, "error": outcome.error, "state": show.view()}
        progress = {
            "revision": show.revision if outcome.revision is None else outcome.revision,
            "entry": outcome.entry if origin.idempotency_key and outcome.ok else show.entry,
        }
        return _json({**reply, **progress}, _STATUS[outcome.status])

    async def _post_quit(self, request: web.Request) -> web.Response:
        """Windows has no signal that asks a process to end in good order."""
        _authorise(request, self._token)
        self.on_quit()
        return _json({"ok": True, "error": None})

    async def _post_preview(self, request: web.Request) -> web.Response:
        _authorise(request, self._token)
        text = await _command_text(request)
        command = type_of(text)
        if not (lane := command and command.spec.reads):
            return _json(preview(self._show, text))
        try:
            return _json(await self._show.read_files(lane, lambda: preview(self._show, text)))
        except TimeoutError:
            return _json(Preview(ok=False, error="The disk is not answering.", changes=[]))


def _json(view: object, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return web.json_response(text=encoded(view), status=status, headers=headers)


def _bad_request(why: str) -> web.HTTPBadRequest:
    body = encoded({"ok": False, "error": why})
    return web.HTTPBadRequest(text=body, content_type="application/json")


def _has_token(request: web.Request, *tokens: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    offered = given.strip().encode(errors="replace")
    matches = [hmac.compare_digest(offered, token.encode(errors="replace")) for token in tokens]
    return scheme.lower() == "bearer" and any(matches)


def _claims_room(token: str, request: web.Request) -> bool:
    return request.path not in ("/state", "/ws") and _has_token(request, token)


def _authorise(request: web.Request, *tokens: str) -> None:
    if not _has_token(request, *tokens):
        raise web.HTTPUnauthorized(
            text=encoded({"ok": False, "error": "This needs the engine’s token."}),
            content_type="application/json",
            headers={"WWW-Authenticate": "Bearer"},
        )


async def _command_text(request: web.Request) -> str:
    """Reads just past the limit, so that the refusal is quick and names it."""
    try:
        async with asyncio.timeout(_BODY_TIMEOUT_S):
            body = await request.content.readexactly(len(BOM_UTF8) + COMMAND_LIMIT_BYTES + 1)
    except asyncio.IncompleteReadError as whole:
        body = whole.partial
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise _bad_request("The body is not encoded as its headers say.") from None
    # Bytes that are not UTF-8 become surrogates, which the parser refuses.
    return body.decode(errors="surrogateescape").removeprefix("\ufeff")


def _origin(request: web.Request) -> Origin:
    headers = request.headers
    client = headers.get("X-Catch21-Client", "")
    revision = headers.get("X-Catch21-Revision")
    if revision is not None and not (revision.isdecimal() and len(revision) < 16):
        raise _bad_request("X-Catch21-Revision must be a whole number.")
    key = headers.get("Idempotency-Key")
    if key is not None and not (0 < len(key) <= _KEY_LIMIT and key.isascii() and key.isprintable()):
        raise _bad_request(f"An Idempotency-Key is 1 to {_KEY_LIMIT} ASCII characters.")
    name = unquote(headers.get("X-Catch21-Name", ""))[:64]
    kind = client if client in ("console", "paper", "simulator") else "http"
    return Origin(
        " ".join(filter(None, (kind, name, request.remote))),
        sender=f"{kind} {request.remote}",
        script=kind == "paper",
        paper=kind == "paper",
        console=kind == "console",
        simulated=kind == "simulator",
        revision=None if revision is None else int(revision),
        idempotency_key=key,
    )


def _not_a_bad_request(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not type(error).__module__.startswith("aiohttp.")
