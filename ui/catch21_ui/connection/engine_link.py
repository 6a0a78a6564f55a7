"""A window's connection to the engine: booth views in, commands out. Nothing here blocks."""

import json
import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast

from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtNetwork import QNetworkAccessManager, QNetworkProxy, QNetworkReply, QNetworkRequest

from catch21_control.protocol.booth import BoothView, Preview
from catch21_control.rules.command_table import (
    HardwareCommand,
    ProcedureCommand,
    StudioCommand,
    needs_current_screen,
)
from catch21_control.rules.commands import type_of
from catch21_graphics.feed import Feed
from catch21_ui.connection.address import EngineAddress

NO_ANSWER = "The engine did not answer: check the log before you try again."
_TIMEOUT_MS = 15_000
_STEPS_REMEMBERED = 256
_SLOW_MS = 150
_SAME_COMMAND_MS = 60_000
_MAY_COME_BEFORE_A_RETRY = (ProcedureCommand.RESUME, StudioCommand.DISMISS, HardwareCommand.KEYS)


@dataclass(frozen=True)
class CommandReply:
    ok: bool
    error: str | None = None


@dataclass(frozen=True)
class _QueuedCommand:
    command: str
    done: Callable[[CommandReply], object] | None
    revision: int | None
    paper: bool
    key: str  # its Idempotency-Key
    repeated: bool  # that key has been sent before, so the reply may be about an older game


class EngineLink(QObject):
    booth = Signal(object)  # each BoothView
    connected = Signal(bool)
    accepted = Signal()  # a command of ours
    refused = Signal(str)  # why a command was not carried out
    settled = Signal()  # every command is answered, and `view` shows what they did
    slow_changed = Signal()  # `slow_command`

    def __init__(self, address: EngineAddress, token: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.address, self.token = address, token
        self.view: BoothView | None = None  # the last one stays while the engine is away
        self.wrong_token = False
        self._queue: deque[_QueuedCommand] = deque()
        self._own_steps: dict[int, int] = {}  # revision before a command of ours, and after it
        self._awaited_entry = 0
        self._closed = False
        self.slow_command: str | None = None  # one whose answer is late enough to be noticed
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(lambda: self._set_slow(self._queue[0].command))
        self._unconfirmed: _QueuedCommand | None = None  # it may have been carried out
        self._may_be_repeated = QTimer(self, singleShot=True, interval=_SAME_COMMAND_MS)
        self._network = QNetworkAccessManager(self)
        self._network.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._feed = Feed(address.ws("/booth/ws"), token, self)
        self._feed.received.connect(self._show)
        self._feed.connected.connect(self._link_changed)
        self._feed.refused.connect(self._token_refused)

    @property
    def is_connected(self) -> bool:
        return self._feed.is_connected

    @property
    def busy(self) -> bool:
        """A command is on its way, or `view` does not show it yet."""
        behind = self.view is not None and self.view["entry"] < self._awaited_entry
        return bool(self._queue) or behind

    def send(
        self,
        command: str,
        done: Callable[[CommandReply], object] | None = None,
        *,
        revision: int | None = None,
        paper: bool = False,
    ) -> None:
        """Queue a command, as made from the screen of `revision` (by default, the present one).

        It is refused if anything but this link's own commands has moved the game on since.
        With `paper` it is a line of a script, which fires no cues.
        """
        if type_of(command) is HardwareCommand.KEYS and self._would_hold_up_a_press():
            self._post("/command", command, {"X-Catch21-Client": "console"}, lambda _: None)
            return
        if revision is None and self.view:
            revision = self.view["revision"]
        earlier = self._earlier_key(command)
        key = earlier or uuid.uuid4().hex
        self._queue.append(_QueuedCommand(command, done, revision, paper, key, bool(earlier)))
        if len(self._queue) == 1:
            self._dispatch()

    def preview(self, command: str, done: Callable[[Preview], object]) -> None:
        """Ask what a command would do, without doing it."""

        def answered(body: dict[str, Any] | None) -> None:
            silence = {"ok": False, "error": NO_ANSWER}
            done(cast(Preview, {"changes": [], **(body or silence)}))

        self._post("/preview", command, {"X-Catch21-Client": "console"}, answered)

    def fetch(self, route: str, done: Callable[[object], object]) -> None:
        """`done` gets the route's JSON, or None if the engine gave none."""
        reply = self._network.get(self._request(route, {}))

        def finished() -> None:
            reply.deleteLater()
            if not self._closed:
                done(_json_of(reply) if reply.error() == reply.NetworkError.NoError else None)

        reply.finished.connect(finished)

    def close(self) -> None:
        """Disconnect for good, with no further signals or replies."""
        self._closed = True
        self._slow.stop()
        self._feed.close()
        for reply in self._network.findChildren(QNetworkReply):
            reply.abort()

    def _would_hold_up_a_press(self) -> bool:
        """A press follows a ruling that was made before it, but must not wait for a note."""
        kinds = [type_of(queued.command) for queued in self._queue]
        return bool(kinds) and all(isinstance(kind, StudioCommand) for kind in kinds)

    def _earlier_key(self, command: str) -> str | None:
        """An operator who tries an unconfirmed command again means it to act once, not twice."""
        earlier = self._unconfirmed if self._may_be_repeated.isActive() else None
        if earlier and earlier.command == command:
            self._unconfirmed = None
            return earlier.key
        if type_of(command) not in _MAY_COME_BEFORE_A_RETRY:
            self._unconfirmed = None
        return None

    def _set_slow(self, command: str | None) -> None:
        if command != self.slow_command:
            self.slow_command = command
            self.slow_changed.emit()

    def _dispatch(self) -> None:
        queued = self._queue[0]
        self._slow.start()
        headers = {"X-Catch21-Client": "paper" if queued.paper else "console"}
        headers["Idempotency-Key"] = queued.key
        revision = queued.revision
        if revision is not None:
            while revision in self._own_steps:
                revision = self._own_steps[revision]
            headers["X-Catch21-Revision"] = str(revision)
        self._post("/command", queued.command, headers, lambda body: self._answered(body, revision))

    def _answered(self, body: dict[str, Any] | None, sent_revision: int | None) -> None:
        # With no answer, drop the whole queue: those commands must not run minutes later.
        finished = [self._queue.popleft() for _ in range(1 if body else len(self._queue))]
        reply = CommandReply(body["ok"], body["error"]) if body else CommandReply(False, NO_ANSWER)
        self._slow.stop()
        self._set_slow(None)
        unconfirmed = not body or body["status"] == HTTPStatus.SERVICE_UNAVAILABLE
        # A recovery holds the show afresh, so a second `resume` is no repeat of the first.
        if unconfirmed and type_of(finished[0].command) is not ProcedureCommand.RESUME:
            self._unconfirmed = finished[0]
            self._may_be_repeated.start()
        if body and self.is_connected:
            self._awaited_entry = body.get("entry", 0)
        if body and reply.ok and not finished[0].repeated:
            self._remember_step(finished[0].command, sent_revision, body["revision"])
        if self._queue:
            self._dispatch()
        if reply.error:
            self.refused.emit(reply.error)
        else:
            self.accepted.emit()
        for queued in finished:
            if queued.done:
                queued.done(reply)
        self._tell_if_settled()

    def _remember_step(self, command: str, before: int | None, after: int) -> None:
        kind = type_of(command)
        # The engine takes other commands from a stale screen too, so their replies prove nothing.
        if before is not None and after > before and kind and needs_current_screen(kind):
            self._own_steps[before] = after
            if len(self._own_steps) > _STEPS_REMEMBERED:
                del self._own_steps[next(iter(self._own_steps))]

    def _request(self, route: str, headers: dict[str, str]) -> QNetworkRequest:
        request = QNetworkRequest(QUrl(self.address.http(route)))
        request.setTransferTimeout(_TIMEOUT_MS)
        always = {"Authorization": f"Bearer {self.token}", "Content-Type": "text/plain"}
        for name, value in (always | headers).items():
            request.setRawHeader(name.encode(), value.encode())
        return request

    def _post(
        self,
        route: str,
        text: str,
        headers: dict[str, str],
        answered: Callable[[dict[str, Any] | None], None],
    ) -> None:
        reply = self._network.post(self._request(route, headers), text.encode(errors="replace"))

        def finished() -> None:
            reply.deleteLater()
            if not self._closed:
                answered(_decoded(reply))

        reply.finished.connect(finished)

    def _show(self, view: BoothView) -> None:
        self.view = view
        self.booth.emit(view)
        self._tell_if_settled()

    def _tell_if_settled(self) -> None:
        if not self.busy:
            self._awaited_entry = 0
            self.settled.emit()

    def _link_changed(self, up: bool) -> None:
        # The engine that comes back may be the spare, whose log is numbered differently.
        self._own_steps.clear()
        self._awaited_entry = 0
        self.wrong_token = False
        self.connected.emit(up)

    def _token_refused(self) -> None:
        if not self.wrong_token:
            self.wrong_token = True
            self.connected.emit(False)


def _json_of(reply: QNetworkReply) -> object:
    try:
        return json.loads(bytes(reply.readAll().data())) if reply.isOpen() else None
    except ValueError:
        return None


def _decoded(reply: QNetworkReply) -> dict[str, Any] | None:
    body = _json_of(reply)
    if not (isinstance(body, dict) and {"ok", "error"} <= body.keys()):
        return None
    return {**body, "status": reply.attribute(QNetworkRequest.Attribute.HttpStatusCodeAttribute)}
