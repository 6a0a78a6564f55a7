"""A WebSocket to the engine that reconnects for ever."""

import json
import logging
import time

from PySide6.QtCore import QObject, QTimer, Signal

from catch21_graphics.websocket import WebSocket

_log = logging.getLogger(__name__)

RETRY_MS = 200
PING_MS = 1000
SILENCE_S = 4.0
"""A pulled network cable closes nothing, so this long without a pong counts as a lost link."""


class Feed(QObject):
    """`received` carries each decoded JSON message; `connected` fires when the link changes."""

    received = Signal(object)
    connected = Signal(bool)
    refused = Signal()  # the engine answered, and would not take the token

    def __init__(self, url: str, token: str | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_connected = False
        self._url, self._token = url, token
        self._socket: WebSocket | None = None
        self._unanswered_since: float | None = None
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(self._open)
        self._ping_timer = QTimer(self, interval=PING_MS)
        self._ping_timer.timeout.connect(self._ping_or_time_out)
        self._open()

    def send(self, message: object) -> None:
        """Send JSON up the link; nothing happens while it is down."""
        if self._socket and self.is_connected:
            self._socket.send(json.dumps(message))

    def close(self) -> None:
        """Disconnect and stop retrying, with no further signals."""
        self._retry.stop()
        self._drop_socket()

    def _open(self) -> None:
        socket = self._socket = WebSocket(self._url, self._token, self)
        socket.opened.connect(self._on_opened)
        socket.lost.connect(self._on_error)
        socket.heard.connect(self._on_message)
        socket.ponged.connect(self._mark_alive)
        self._unanswered_since = time.monotonic()
        self._ping_timer.start()
        socket.open()

    def _on_opened(self) -> None:
        self._mark_alive()
        self.is_connected = True
        self.connected.emit(True)

    def _mark_alive(self) -> None:
        self._unanswered_since = None

    def _on_message(self, text: str) -> None:
        self._mark_alive()
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            _log.info("A message from the engine is not JSON", exc_info=True)
            return
        self.received.emit(message)

    def _ping_or_time_out(self) -> None:
        if self._unanswered_since is None:
            self._unanswered_since = time.monotonic()
            if self._socket:
                self._socket.ping()
        elif time.monotonic() - self._unanswered_since > SILENCE_S:
            self._on_lost()

    def _on_error(self, status: int) -> None:
        self._on_lost()
        if status in (401, 403):
            self.refused.emit()

    def _on_lost(self) -> None:
        was_connected = self.is_connected
        self._drop_socket()
        self._retry.start()
        if was_connected:
            self.connected.emit(False)

    def _drop_socket(self) -> None:
        self.is_connected = False
        self._ping_timer.stop()
        socket, self._socket = self._socket, None
        if socket:
            socket.abort()
            socket.deleteLater()
