"""Takes every OSC and MIDI command to the arbiter, past doubles, the spare buzzer and the shoe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from catch21_control.engine.origin import Stamp
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import News, Show
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import SEATS, Device, station_of
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.shoe import Shoe
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import Command, from_words
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.kinds import EntryKind

DOUBLE_NS = 50_000_000
_SENDERS_KEPT = 256
_MOVES: frozenset[EntryKind] = frozenset(
    {"start", "play", "correction", "undo", "redo", "hold", "resume"}
)


class _Last(NamedTuple):
    command: Command
    at_ns: int
    serial: int  # `Show.sent`, just after it


class InputRouter:
    def __init__(self, show: Show, arbiter: Arbiter, health: DeviceHealth, shoe: Shoe) -> None:
        self.doubled = 0
        self._show, self._arbiter, self._health, self._shoe = show, arbiter, health, shoe
        self._last: dict[tuple[str, str, int], _Last] = {}
        given = show.journal.latest("spare")
        self.spare_seat: int | None = given.data.details["seat"] if given else None
        arbiter.station_of_seat = lambda seat: "spare" if seat == self.spare_seat else str(seat)
        show.listen(self._follow)

    def take(self, words: Sequence[str], device: Device, stamp: Stamp) -> None:
        """One command, from a device that has the right to give it."""
        station = station_of(words)
        self._health.hear(device, "a card" if station == "shoe" else " ".join(words))
        if station:
            self._health.count(station, device)
        sender = (device.kind, device.address, device.port)
        last = self._last.pop(sender, None)
        try:
            command = self._command(words, station, device)
        except Refusal as refusal:
            self._show.refuse(" ".join(words), device.origin, refusal)
            return
        double = (
            last is not None and command == last.command and stamp.at_ns - last.at_ns < DOUBLE_NS
        )
        if last and stamp.timed and stamp.at_ns < last.at_ns:
            double = False  # the first of the two, which was lost on its way and then repeated
        if command.type is GameCommand.BUZZ:
            self._arbiter.press(command.number(), device.origin, replace(stamp, bounce=double))
        elif (device.shoe and self._shoe.is_double_read(command, stamp.at_ns)) or double:
            self.doubled += 1
        else:
            self._arbiter.command(command, device.origin, stamp)
        self._last[sender] = _Last(command, stamp.at_ns, self._show.sent)
        if len(self._last) > _SENDERS_KEPT:
            del self._last[next(iter(self._last))]

    def release(self, words: Sequence[str]) -> None:
        if station := station_of(words):
            self._health.release(station)

    def prepare_spare(self, seat_or_off: str, source: str) -> PreparedCommand:
        """The spare takes the place of that seat's own buzzer, so that nobody has two."""
        if seat_or_off not in (*SEATS, "off"):
            raise Refusal("Say spare 1, spare 2, spare 3 or spare off.")
        seat = int(seat_or_off) if seat_or_off in SEATS else None
        text = f"The spare buzzer is {f'given to seat {seat}' if seat else 'taken back'}"
        return PreparedCommand(text, partial(self._give_spare, seat, text, source))

    def _give_spare(self, seat: int | None, text: str, source: str) -> None:
        if self._show.fault:
            raise Refusal("The log cannot be written.")
        self._show.record("spare", text, {"seat": seat, "by": source})
        self.spare_seat = seat

    def _command(self, words: Sequence[str], station: str | None, device: Device) -> Command:
        if station == "shoe":
            return self._shoe.read(words, alarm=device.shoe)
        if station == "spare":
            if not self.spare_seat:
                raise Refusal("The spare buzzer has not been given to a seat.")
            return Command("buzz", (str(self.spare_seat),))
        if station == str(self.spare_seat):
            raise Refusal(f"Seat {station} is using the spare buzzer, so its own is switched off.")
        return from_words(words)

    def _follow(self, news: News) -> None:
        """Once the game has moved on, the same command again is a new one, from anybody."""
        if any(e.kind in _MOVES and e.carried_out is not GameCommand.BUZZ for e in news.entries):
            # The move is told a flush after it was sent, so some commands have come since.
            self._last = {
                sender: last
                for sender, last in self._last.items()
                if last.serial >= news.serial > 0 and last.command.type is not GameCommand.BUZZ
            }
