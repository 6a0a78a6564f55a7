"""Sends show events and buzzer lamps to other desks, each at its moment of impact."""

import asyncio
import socket
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import News, Show
from catch21_control.hardware.messages.osc_packets import Message, encode
from catch21_control.hardware.routing.devices import SEATS
from catch21_control.hardware.routing.lamps import TEST_LAMP_S
from catch21_control.onair import CUE_LIFE_MS, Cue, PublicView
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import CueSettings, MidiCue, OscCue
from catch21_control.taping.kinds import EntryKind

_NOTE_S = 0.1
_STATUS = {"note_off": 0x80, "note": 0x90, "note_on": 0x90, "control_change": 0xB0}
_TAKEN_BACK: tuple[EntryKind, ...] = ("undo", "correction", "start", "pickup")
_STATES = ("lamp on", "lamp off", "armed", "disarmed")


class OutgoingEvent(NamedTuple):
    trigger: str
    seat: int | None = None
    column: int | None = None
    card: str | None = None
    value: int | None = None
    what_if: bool = False


class CuesOut:
    def __init__(
        self, show: Show, settings: CueSettings, send_midi: Callable[[str, bytes], bool]
    ) -> None:
        self.sent = 0
        self.fault = ""
        self._show, self._send_midi = show, send_midi
        self._routes: Sequence[OscCue | MidiCue] = (*settings.osc, *settings.midi)
        self._sockets: dict[int, socket.socket] = {}
        self._pending: dict[str, asyncio.TimerHandle] = {}
        self._logo = ""  # the titles' cue, which stands or falls with them and not with the game
        self._lamps: list[OutgoingEvent] = []
        self._outputs: set[str] = set()
        self._is_following = False

    @property
    def triggers(self) -> list[str]:
        return list(dict.fromkeys(route.on for route in self._routes if route.on not in _STATES))

    def start(self) -> None:
        """Send each lamp's current state. Cues from before a restart are not sent again."""
        if self._routes and not self._is_following:
            self._is_following = True
            self._show.listen(self._follow)
            self._set_lamps(self._show.update()["view"])

    def routes(self) -> list[dict[str, Any]]:
        return [msgspec.to_builtins(route) for route in self._routes]

    def reroute(self, settings: CueSettings) -> None:
        """A lamp that is new among them is told how it stands."""
        before, self._routes = self._routes, (*settings.osc, *settings.midi)
        self.fault, self._outputs = "", set()  # so that a newly named MIDI output is opened
        if new := [route for route in self._routes if route not in before]:
            for lamp in self._lamps:
                self._fire(lamp, new)
        self.start()

    def close(self) -> None:
        self._drop_pending()
        self._routes = ()
        for sock in self._sockets.values():
            sock.close()

    def plug_in(self, outputs: Iterable[str]) -> None:
        """A MIDI output that has just appeared is opened, and told how the lamps stand."""
        known, self._outputs = self._outputs, set(outputs)
        for name in self._outputs - known:
            if own := [r for r in self._routes if isinstance(r, MidiCue) and r.device == name]:
                self._send_midi(name, b"")
                self.fault = ""
                for lamp in self._lamps:
                    self._fire(lamp, own)

    def prepare_lamp_test(
        self, args: Sequence[str], light_own: Callable[[int], None] | None = None
    ) -> PreparedCommand:
        """`light_own` lights a seat's lamp on a buzzer that has one of its own."""
        if len(args) != 1 or args[0] not in SEATS:
            raise Refusal("Say test-lamp 1, test-lamp 2 or test-lamp 3.")
        seat = int(args[0])
        lamp = OutgoingEvent("lamp on", seat)
        if not light_own:
            self._check_mapped(lamp, f"No lamp is mapped for seat {seat} in the settings.")

        def flash() -> None:
            if light_own:
                light_own(seat)
            if self._routes:
                self._fire(lamp)
                restore = asyncio.get_running_loop().call_later
                restore(TEST_LAMP_S, lambda: self._fire(self._lamps[seat - 1]))

        return PreparedCommand(f"Seat {seat}’s lamp lights for a second", flash)

    def prepare_cue_test(self, args: Sequence[str]) -> PreparedCommand:
        if not args or list(args[1:]) not in ([], *([seat] for seat in SEATS)):
            raise Refusal("Name a cue, and a seat if it matters, as in “test-cue bust 2”.")
        trigger = args[0].lower()
        seats = (r.seat for r in self._routes if r.on == trigger and r.seat)
        seat = int(args[1]) if args[1:] else next(seats, 1)
        event = OutgoingEvent(trigger, seat, column=1, card="AS", value=21)
        self._check_mapped(event, f"Nothing is mapped to “{trigger[:40]}” in the settings.")
        return PreparedCommand(f"The cue “{trigger}” is sent", partial(self._fire, event))

    def _check_mapped(self, event: OutgoingEvent, why_not: str) -> None:
        if not any(_matches(route, event) for route in self._routes):
            raise Refusal(why_not)

    def _follow(self, news: News) -> None:
        if any(e.kind in _TAKEN_BACK or e.carried_out is GameCommand.ABANDON for e in news.entries):
            self._drop_pending(but=self._logo)
        if news.update:
            roll = news.update.get("roll")
            begun = any(cue["kind"] == "logo" for cue in news.update["cues"])
            if (begun or not roll or roll["kind"] != "open") and self._logo in self._pending:
                self._pending.pop(self._logo).cancel()
            self._set_lamps(news.update["view"])
            for cue in news.update["cues"]:
                self._schedule(cue)

    def _set_lamps(self, view: PublicView) -> None:
        before = self._lamps
        self._lamps = [
            *(
                OutgoingEvent("lamp on" if view["floor"] == n else "lamp off", n)
                for n in map(int, SEATS)
            ),
            OutgoingEvent("armed" if view["armed"] else "disarmed"),
        ]
        for lamp in self._lamps:
            if lamp not in before:
                self._fire(lamp)

    def _schedule(self, cue: Cue) -> None:
        event = OutgoingEvent(
            cue["kind"], cue["seat"], cue["column"], cue["card"], cue["after"], cue["what_if"]
        )
        loop = asyncio.get_running_loop()
        impact = loop.time() + cue["impact_ms"] / 1000

        def land() -> None:
            del self._pending[cue["id"]]
            if loop.time() - impact < CUE_LIFE_MS / 1000:
                self._fire(event)

        if cue["kind"] == "logo":
            self._logo = cue["id"]
        if cue["impact_ms"]:
            self._pending[cue["id"]] = loop.call_at(impact, land)
        else:
            self._fire(event)

    def _drop_pending(self, but: str = "") -> None:
        for cue in self._pending.keys() - {but}:
            self._pending.pop(cue).cancel()

    def _fire(self, event: OutgoingEvent, routes: Sequence[OscCue | MidiCue] | None = None) -> None:
        for route in routes or self._routes:
            if _matches(route, event):
                sent = self._osc(route, event) if isinstance(route, OscCue) else self._midi(route)
                self.sent += sent

    def _osc(self, route: OscCue, event: OutgoingEvent) -> bool:
        """By UDP, from a socket that never waits: a dead receiver costs nothing."""
        args = [_filled(arg, event) if isinstance(arg, str) else arg for arg in route.args]
        packet = encode(Message(str(_filled(route.address, event)), args))
        family = socket.AF_INET6 if ":" in route.host else socket.AF_INET
        try:
            if family not in self._sockets:
                self._sockets[family] = socket.socket(family, socket.SOCK_DGRAM)
                self._sockets[family].setblocking(False)
            self._sockets[family].sendto(packet, (route.host, route.port))
        except OSError as error:
            self.fault = f"A cue could not be sent to {route.host}: {error.strerror}."
            return False
        return True

    def _midi(self, route: MidiCue) -> bool:
        channel = route.channel - 1
        message = bytes([0xC0 | channel, route.number])
        if route.type != "program_change":
            message = bytes([_STATUS[route.type] | channel, route.number, route.value])
        if not self._send_midi(route.device, message):
            self.fault = f"A cue could not be sent to {route.device}: it is not plugged in."
            return False
        if route.type == "note":
            release = bytes([_STATUS["note_off"] | channel, route.number, 0])
            asyncio.get_running_loop().call_later(_NOTE_S, self._send_midi, route.device, release)
        return True


def _matches(route: OscCue | MidiCue, event: OutgoingEvent) -> bool:
    same = (route.on, route.what_if) == (event.trigger, event.what_if)
    return same and route.seat in (None, event.seat)


def _filled(text: str, event: OutgoingEvent) -> str | int:
    """A placeholder by itself keeps its type, so that `"{seat}"` is sent as a number."""
    values = {"{seat}": event.seat, "{column}": event.column, "{value}": event.value}
    if text in values:
        return values[text] or 0
    for name, value in values.items():
        text = text.replace(name, str(value or 0))
    return text.replace("{card}", event.card or "none")
