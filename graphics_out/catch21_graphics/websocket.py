"""A WebSocket client on Qt's plain TCP socket. Qt's own would add 160 MB to the install."""

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtNetwork import QNetworkProxy, QSslSocket, QTcpSocket
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState
from wsproto.utilities import ProtocolError

_LONGEST_MESSAGE = 64 * 1024 * 1024


class WebSocket(QObject):
    opened = Signal()
    heard = Signal(str)
    ponged = Signal()
    lost = Signal(int)  # the HTTP status that refused it, or 0

    def __init__(self, url: str, token: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self._url = QUrl(url)
        self._headers = [(b"Authorization", f"Bearer {token}".encode())] if token else []
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._text = ""
        self._socket = QSslSocket(self) if self._url.scheme() == "wss" else QTcpSocket(self)
        self._socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._socket.connected.connect(self._shake_hands)
        self._socket.readyRead.connect(self._read)
        self._socket.errorOccurred.connect(self._on_error)

    def open(self) -> None:
        if isinstance(self._socket, QSslSocket):
            self._socket.connectToHostEncrypted(self._url.host(), self._url.port(443))
        else:
            self._socket.connectToHost(self._url.host(), self._url.port(80))

    def send(self, text: str) -> None:
        if self._protocol.state is ConnectionState.OPEN:
            self._write(events.TextMessage(text))

    def ping(self) -> None:
        if self._protocol.state is ConnectionState.OPEN:
            self._write(events.Ping())

    def abort(self) -> None:
        """It gives no more signals."""
        self.blockSignals(True)
        self._socket.blockSignals(True)
        self._socket.abort()

    def _shake_hands(self) -> None:
        self._socket.setSocketOption(QTcpSocket.SocketOption.LowDelayOption, 1)
        url, encoded = self._url, QUrl.ComponentFormattingOption.FullyEncoded
        target = "?".join(filter(None, (url.path(encoded) or "/", url.query(encoded))))
        try:
            self._write(events.Request(url.authority(encoded), target, extra_headers=self._headers))
        except Exception:  # from wsproto's HTTP library, as for a token with a newline
            self.lost.emit(401)

    def _write(self, event: events.Event) -> None:
        self._socket.write(self._protocol.send(event))

    def _read(self) -> None:
        try:
            self._protocol.receive_data(bytes(self._socket.readAll().data()))
            received = list(self._protocol.events())
        except ProtocolError:
            self.lost.emit(0)
            return
        for event in received:
            self._handle(event)

    def _handle(self, event: events.Event) -> None:
        match event:
            case events.AcceptConnection():
                self.opened.emit()
            case events.RejectConnection():
                self.lost.emit(event.status_code)
            case events.TextMessage():
                text = self._text + event.data
                self._text = "" if event.message_finished else text
                if len(text) > _LONGEST_MESSAGE:
                    self.lost.emit(0)
                elif event.message_finished:
                    self.heard.emit(text)
            case events.Ping() if self._protocol.state is ConnectionState.OPEN:
                self._write(event.response())
            case events.Pong():
                self.ponged.emit()
            case events.CloseConnection():
                self.lost.emit(0)

    def _on_error(self) -> None:
        self.lost.emit(0)
