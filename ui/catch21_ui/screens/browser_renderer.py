"""The process that renders for the browser source. The engine starts it, and it ends with it."""

import contextlib
import os
import socket
import sys
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
import psutil
from PySide6.QtCore import QObject, QTimer, Signal

from catch21_control.diagnostics import flush_log
from catch21_control.protocol.renderer import (
    HEADER,
    OpenPage,
    PacketKind,
    RendererHealth,
    RendererStart,
    packet,
)
from catch21_graphics.outputs.browser.picture_stream import PictureStream, Wanted
from catch21_graphics.outputs.browser.sound_stream import SoundStream
from catch21_graphics.pacing import steady_clock
from catch21_ui.screens.saved_look import SavedLook
from catch21_ui.widgets.application import run_app, start_app

NICENESS = 10


class EngineSocket(QObject):
    received = Signal(int, int, bytes, float)  # kind, page, body, and when it arrived
    ended = Signal()

    def __init__(self, start: RendererStart) -> None:
        super().__init__()
        self._socket = socket.create_connection(("127.0.0.1", start.port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sending = threading.Lock()
        self.send(start.secret.encode())

    def send(self, data: bytes) -> None:
        with self._sending, contextlib.suppress(OSError):  # `read` finds that the engine has gone
            self._socket.sendall(data)

    def send_to_page(self, page: int, parts: Sequence[str | bytes]) -> None:
        packets = (
            packet(PacketKind.TEXT, page, part.encode())
            if isinstance(part, str)
            else packet(PacketKind.BINARY, page, part)
            for part in parts
        )
        self.send(b"".join(packets))

    def read(self) -> None:
        """On a thread, so that an update is stamped on time while a sprite is being painted."""
        with contextlib.suppress(OSError), self._socket.makefile("rb") as stream:
            while len(header := stream.read(HEADER.size)) == HEADER.size:
                kind, page, length = HEADER.unpack(header)
                self.received.emit(kind, page, stream.read(length), steady_clock())
        self.ended.emit()


class BrowserRenderer(QObject):
    def __init__(self, engine: EngineSocket, settings: Path | None) -> None:
        super().__init__()
        self._engine, self._saved = engine, SavedLook(settings)
        self._pictures = PictureStream(self._saved.look, parent=self)
        self._sound = SoundStream()
        self._muted = self._music_muted = False  # by the director's switches
        self._test_tones: int | None = None
        self._use_saved_sound()
        self._sound.start()
        self._saved.look_changed.connect(self._pictures.change_look)
        self._saved.sound_changed.connect(self._use_saved_sound)
        engine.received.connect(self._receive)
        self._each_second = QTimer(self, interval=1000)
        self._each_second.timeout.connect(self._report_health)
        self._each_second.start()

    def _receive(self, kind: int, page: int, body: bytes, at: float) -> None:
        match PacketKind(kind):
            case PacketKind.UPDATE:
                update = msgspec.json.decode(body)
                self._sound.play(update, at)
                self._pictures.show_update(update, at)
            case PacketKind.SWITCHES:
                self._switch(msgspec.json.decode(body))
            case PacketKind.OPEN:
                self._open(page, msgspec.json.decode(body, type=OpenPage))
            case PacketKind.CONFIRM:
                self._pictures.confirm(page, int(body))
            case PacketKind.CLOSE:
                self._pictures.close(page)
                self._sound.close(page)

    def _open(self, page: int, asked: OpenPage) -> None:
        send = partial(self._engine.send_to_page, page)
        self._pictures.open(page, send, Wanted(asked.height, asked.layout, asked.seat))
        if asked.sound:
            self._sound.open(page, send)

    def _switch(self, switches: dict[str, int]) -> None:
        self._pictures.line_up(bars=bool(switches["bars"]), guides=bool(switches["guides"]))
        if switches["mute"] != self._muted:
            self._muted = bool(switches["mute"])
            self._sound.set_mute(self._muted)
        if bool(switches.get("mute_music")) != self._music_muted:
            self._music_muted = not self._music_muted
            self._sound.set_music_mute(self._music_muted)
        if self._test_tones is not None and switches["test_sound"] > self._test_tones:
            self._sound.test_tone()
        self._test_tones = switches["test_sound"]

    def _use_saved_sound(self) -> None:
        self._sound.use_kit(self._saved.sound_kit)
        self._sound.set_mute(self._muted or self._saved.sound.mute)
        self._sound.set_music_mute(self._music_muted or self._saved.sound.music_mute)

    def _report_health(self) -> None:
        health = RendererHealth(self._saved.fault, " ".join(self._sound.faults))
        self._engine.send(packet(PacketKind.HEALTH, body=msgspec.json.encode(health)))


def main() -> None:
    with contextlib.suppress(psutil.Error):
        own = psutil.Process()
        own.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(own.nice(), NICENESS)))
    line = sys.stdin.buffer.readline()
    start = msgspec.json.decode(line, type=RendererStart)
    app = start_app(offscreen=True)
    try:
        engine = EngineSocket(start)
    except ConnectionError:
        return  # the engine has gone already
    engine.ended.connect(app.quit)
    BrowserRenderer(engine, Path(start.settings) if start.settings else None).setParent(app)
    threading.Thread(target=engine.read, name="engine", daemon=True).start()
    run_app(app)
    flush_log()
    os._exit(0)  # its threads may be in the middle of anything


if __name__ == "__main__":
    main()
