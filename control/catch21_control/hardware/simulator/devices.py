"""A simulated buzzer box and card shoe. Each says that it is simulated, so a show refuses it."""

import contextlib
import socket
from collections.abc import Sequence
from typing import Protocol

import mido
from pythonosc import slip

from catch21_control.errors import Problem
from catch21_control.hardware.messages.midi_controls import DEFAULTS
from catch21_control.hardware.messages.osc_commands import PREFIX
from catch21_control.hardware.messages.osc_packets import Message, encode
from catch21_control.hardware.midi.systems import SIMULATOR_CLIENT, NoMidi, find_system

_NOTES = {command: control for control, command in DEFAULTS.items()}


class SimulatedDevice(Protocol):
    def send(self, words: Sequence[str]) -> None:
        """One command. It is lost, as a real device's would be, if the engine is not there."""

    def close(self) -> None: ...


class SimulatedOscDevice:
    def __init__(self, address: tuple[str, int], *, tcp: bool = False, shoe: bool = False) -> None:
        """With `shoe`, its cards count as a shoe's; without, as typed."""
        self._kind = socket.SOCK_STREAM if tcp else socket.SOCK_DGRAM
        self._hello = Message(f"{PREFIX}simulator", ["shoe"] if shoe else [])
        self._socket: socket.socket | None = None
        try:
            found = socket.getaddrinfo(*address, type=self._kind)
        except (OSError, UnicodeError):
            raise Problem(f"There is no machine called {address[0]}.") from None
        first = min(found, key=lambda each: each[0])  # IPv4 first, as the engine listens
        self._family, self._address = first[0], first[4]

    def send(self, words: Sequence[str]) -> None:
        packet = encode(self._hello, Message(PREFIX + words[0], words[1:]))
        if self._has_hung_up():
            self.close()
        try:
            if not self._socket:
                self._socket = socket.socket(self._family, self._kind)
                self._socket.settimeout(2)
                self._socket.connect(self._address)
                if self._kind == socket.SOCK_STREAM:
                    self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._socket.setblocking(False)
            self._socket.sendall(packet if self._kind == socket.SOCK_DGRAM else slip.encode(packet))
        except OSError:
            self.close()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _has_hung_up(self) -> bool:
        """The engine never sends anything, so a readable socket means that it was closed."""
        with contextlib.suppress(OSError):
            try:
                if self._socket:
                    self._socket.recv(1)
            except BlockingIOError:
                return False
        return True


class SimulatedMidiDevice:
    """A virtual MIDI port that plays the default notes."""

    def __init__(self, wanted_system: str = "auto") -> None:
        try:
            system = find_system(wanted_system)
            backend = mido.Backend("mido.backends.rtmidi", api=system)
            self._port = backend.open_output("out", virtual=True, client_name=SIMULATOR_CLIENT)
        except NoMidi as why:
            raise Problem(str(why)) from None
        except (OSError, NotImplementedError, SystemError) as error:
            raise Problem(f"A virtual MIDI port cannot be made here ({error}).") from None

    def send(self, words: Sequence[str]) -> None:
        note = _NOTES.get(" ".join(words))
        if not note:
            raise Problem("Over MIDI there are only presses and cards.")
        for velocity in (100, 0):
            where = {"channel": note.channel - 1, "note": note.number}
            self._port.send(mido.Message("note_on", **where, velocity=velocity))

    def close(self) -> None:
        self._port.close()
