"""A private studio for tests: a stand-in feed, an X server with monitors, and a sound server."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtNetwork import QHostAddress

from catch21_control.engine.scripts import play_script
from catch21_control.onair import blank_update
from catch21_graphics.outputs.pixels import stored_bgra
from tests.studio import CATCH21, script

PATIENCE_MS = 60_000


def cue(kind, impact_ms=0, **details):
    blank = dict.fromkeys(("seat", "column", "card", "before", "after"))
    made = {"id": kind, "kind": kind, "impact_ms": impact_ms, "cards": [], "what_if": False}
    return blank | made | details


def update(seq, *cues, **view):
    blank = blank_update()
    return blank | {"seq": seq, "cues": list(cues), "view": blank["view"] | view}


def updates_of(game):
    return [played.update for played in play_script(script(game))]


def rgb(image):
    """The stored red, green and blue of each pixel, as signed numbers."""
    return stored_bgra(image)[..., 2::-1].astype(int)


def probed(path):
    """The file's picture and sound streams, as ffprobe describes them."""
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    streams = json.loads(subprocess.check_output(command))["streams"]
    return [stream for stream in streams if stream["codec_type"] != "data"]


def decoded(path, dtype, *options):
    command = ["ffmpeg", "-v", "error", "-i", path, *options, "-"]
    return np.frombuffer(subprocess.check_output(command), dtype)


class HeldClock:
    def __init__(self, now=100.0):
        self.now = now

    def __call__(self):
        return self.now


class StandInFeed:
    """Speaks the engine's side of a feed: `greeting` on connect, then whatever is sent."""

    def __init__(self, greeting=(), port=0):
        self.greeting, self.heard, self.clients = list(greeting), [], []
        # Not in a default install, which is all that `make windows` has.
        from PySide6.QtWebSockets import QWebSocketServer

        self._server = QWebSocketServer("feed", QWebSocketServer.SslMode.NonSecureMode)
        assert self._server.listen(QHostAddress("127.0.0.1"), port)
        self._server.newConnection.connect(self._welcome)
        self.port = self._server.serverPort()
        self.url = f"ws://127.0.0.1:{self.port}/feed"

    def send(self, message):
        self.clients[-1].sendTextMessage(json.dumps(message))
        self.clients[-1].flush()

    def drop_clients(self):
        while self.clients:
            self.clients.pop().abort()

    def close(self):
        self.drop_clients()
        self._server.close()

    def _welcome(self):
        client = self._server.nextPendingConnection()
        client.textMessageReceived.connect(lambda text: self.heard.append(json.loads(text)))
        self.clients.append(client)
        for message in self.greeting:
            self.send(message)


def sealed_environment(**more):
    """No way to the desktop, message bus or loudspeakers of whoever runs the tests."""
    nowhere = f"unix:path={os.devnull}"
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    closed = {
        "DBUS_SESSION_BUS_ADDRESS": nowhere,
        "DBUS_SYSTEM_BUS_ADDRESS": nowhere,
        "PULSE_SERVER": f"unix:{os.devnull}",
        "ALSA_CONFIG_PATH": os.devnull,
    }
    return kept | closed | more


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
                raise


def running_catch21(*words, env, **options):
    return running(*CATCH21, *words, env=env, **options)


class XDesktop:
    """Monitors side by side on one X server, plugged and unplugged through RandR."""

    def __init__(self, display, width, height):
        self.env = sealed_environment(DISPLAY=display, QT_QPA_PLATFORM="xcb")
        self.width, self.height = width, height

    def run(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, check=True).stdout

    def plug(self, name, place):
        shape = f"{self.width}/300x{self.height}/170+{place * self.width}+0"
        self.run("xrandr", "--setmonitor", name, shape, "none" if place else "screen")

    def unplug(self, name):
        self.run("xrandr", "--delmonitor", name)

    def monitor(self, place):
        """What the server is really showing there."""
        shot = QImage.fromData(self.run("import", "-silent", "-window", "root", "ppm:-"))
        shot = shot.convertToFormat(QImage.Format.Format_RGB32)
        return rgb(shot)[:, place * self.width : (place + 1) * self.width]


@contextlib.contextmanager
def x_desktop(places, width=640, height=360, depth=24):
    screen = f"{places * width}x{height}x{depth}"
    command = ("Xvfb", "-displayfd", 1, "-screen", 0, screen, "-noreset", "-nolisten", "tcp")
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        desktop = XDesktop(f":{int(server.stdout.readline())}", width, height)
        desktop.plug("BOOTH", 0)
        yield desktop


class SoundServer:
    """PulseAudio with null sinks, whose monitors can be recorded."""

    def __init__(self, folder):
        self._folder = folder
        self.address = f"unix:{folder}/socket"
        self.env = sealed_environment(
            PULSE_SERVER=self.address, XDG_RUNTIME_DIR=str(folder), HOME=str(folder)
        )

    def answers(self):
        return subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode == 0

    def plug(self, name):
        options = (f"sink_name={name}", f"sink_properties=device.description={name}", "rate=48000")
        return self._pactl("load-module", "module-null-sink", *options, "norewinds=1").strip()

    def unplug(self, module):
        self._pactl("unload-module", module)

    @contextlib.contextmanager
    def recording(self, sink):
        """Gives a function that returns the left channel so far, from -1 to 1."""
        tape = self._folder / f"{sink}.raw"

        def so_far():
            raw = tape.read_bytes()
            return np.frombuffer(raw[: len(raw) // 4 * 4], "<i2")[::2] / 32768

        options = ("--raw", "--rate=48000", "--format=s16le", "--channels=2", "--latency-msec=30")
        with (
            tape.open("wb") as file,
            running("parec", "-d", f"{sink}.monitor", *options, stdout=file, env=self.env),
        ):
            yield so_far

    def _pactl(self, *words):
        return subprocess.check_output(["pactl", *words], env=self.env, text=True)


@contextlib.contextmanager
def sound_server():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        server = SoundServer(Path(folder))
        door = f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"
        options = ("-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm", "-L", door)
        with running("pulseaudio", *options, env=server.env, stderr=subprocess.DEVNULL):
            yield server
