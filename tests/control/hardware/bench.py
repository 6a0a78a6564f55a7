"""What the hardware tests and benchmarks share: devices on real sockets, and a look at the log."""

import socket
import struct
from contextlib import closing, contextmanager

import mido
import psutil

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.manager import HardwareManager
from catch21_control.hardware.messages.osc_packets import Malformed, Message, decode, encode
from catch21_control.hardware.midi.worker_messages import Bytes
from catch21_control.hardware.osc.ports import Peer
from catch21_control.journal.store import LogReader
from tests.studio import Engine, new_show

DEAL = "card 5H; card 6D; card 7C"


def osc(address, *args):
    """A packet. An address with no leading slash is one of ours."""
    return encode(Message(address if address.startswith("/") else f"/catch21/{address}", args))


def bundle(*packets, time_tag=1):
    return b"#bundle\0" + struct.pack(">Q", time_tag) + b"".join(map(counted, packets))


def counted(packet):
    return struct.pack(">i", len(packet)) + packet


class Box:
    """An OSC device. Each loopback address stands for a machine of its own."""

    def __init__(self, port, address="127.0.0.1", kind=socket.SOCK_DGRAM):
        self.socket = socket.socket(type=kind)
        self.socket.settimeout(30)
        self.socket.bind((address, 0))
        self.socket.connect(("127.0.0.1", port))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, *packets):
        for packet in packets:
            self.socket.sendall(packet)

    def is_hung_up_on(self):
        try:
            return self.socket.recv(1) == b""
        except ConnectionResetError:
            return True


class Bench(Engine):
    """An engine with its own settings file."""

    def __init__(self, folder, settings="", **how):
        self.settings = folder / "settings.toml"
        self.settings.write_text(settings, encoding="utf-8")
        super().__init__(folder / "show.db", "--settings", self.settings, **how)
        self._boxes = []

    def __exit__(self, *error):
        for box in self._boxes:
            box.socket.close()
        super().__exit__(*error)

    def box(self, address="127.0.0.1", *, tcp=False):
        kind = socket.SOCK_STREAM if tcp else socket.SOCK_DGRAM
        self._boxes.append(Box(self.osc_port, address, kind))
        return self._boxes[-1]

    def new_game(self, settings="", then=""):
        self.command("abandon a fresh game")
        self.play(f"game season2 Ana Ben Cy questions=blank {settings}")
        if then:
            self.play(then)

    def settled(self):
        """The booth view, once all that was sent has been ruled on, as it is before any command."""
        self.play("learn cancel")
        return self.booth()

    def hardware(self):
        return self.booth()["parts"]["hardware"]

    def alarms(self):
        return [alarm["text"] for alarm in self.booth()["alarms"]]

    def entries(self, *kinds):
        """Of the latest game."""
        with closing(LogReader.read(self.log)) as log:
            return [
                each for each in log.entries(log.last_game()) if not kinds or each.kind in kinds
            ]

    def presses(self):
        self.settled()
        return [entry.data.press for entry in self.entries() if entry.data.press]

    def refusals(self):
        self.settled()
        return [entry.data.text for entry in self.entries("refusal")]


@contextmanager
def frozen(engine):
    """The engine is as busy as can be: whatever is sent meanwhile is read late, all at once."""
    process = psutil.Process(engine.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def note(number, channel=1, velocity=100):
    return mido.Message("note_on", note=number, channel=channel - 1, velocity=velocity)


class Wired:
    """A show in memory with its hardware attached, and no sockets: the test is the wire."""

    def __init__(self, settings, settings_path=None):
        self.show = new_show()
        self.rig = HardwareManager(self.show, settings, settings_path)
        self.show.attachments.append(self.rig)

    def osc(self, packet):
        peer = Peer("127.0.0.1", 5000, "UDP")
        try:
            self.rig.osc.hear(decode(packet), peer, Stamp(0, "kernel", 1))
        except Malformed as fault:
            self.rig.osc.reject(fault, peer)
        self.rig.arbiter.catch_up()

    def midi(self, *messages, port="Pad", at_ns=0):
        """Messages, or raw bytes."""
        for message in messages:
            raw = message if isinstance(message, bytes) else bytes(message.bytes())
            self.rig.midi.hear(Bytes(port, raw, at_ns))
            self.rig.arbiter.catch_up()

    def presses(self):
        self.rig.arbiter.catch_up()
        return [(press.seat, press.outcome) for press in self.show.taping.presses]
