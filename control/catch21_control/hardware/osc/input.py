"""From an OSC message to a command: who sent it, what it means, and whether they may."""

from collections import Counter
from dataclasses import replace
from typing import assert_never

from catch21_control.engine.origin import Stamp
from catch21_control.engine.permissions import NO_SIMULATORS
from catch21_control.engine.show import Show
from catch21_control.hardware.messages.osc_commands import is_release, spelt, words_of
from catch21_control.hardware.messages.osc_packets import Malformed, Message, OverLimit, decode
from catch21_control.hardware.messages.timed_messages import Hello, TimedMessage, read_timed
from catch21_control.hardware.osc.ports import Peer
from catch21_control.hardware.osc.roles import check_role, is_loopback, stations_for
from catch21_control.hardware.osc.senders import SenderList
from catch21_control.hardware.osc.surfaces import Surfaces
from catch21_control.hardware.osc.timed_input import hear_timed
from catch21_control.hardware.routing.devices import BUZZERS, SEATS, STATIONS, Device, station_of
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.hardware.routing.learning import Learner, bound_words
from catch21_control.hardware.routing.timed_devices import TimedDevices
from catch21_control.rules.command_table import (
    COMMANDS,
    DeviceSignal,
    GameCommand,
    HardwareCommand,
    StartCommand,
)
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import TAG_READ, OscBinding, OscSettings, Role, Sender

_NO_ROLE = "In a show, every OSC sender must be listed in the settings with a role."
_NOT_LISTED = "That OSC sender is not listed in the settings."
# These cannot change a show that has ended; an `undo` or a correction could.
_AFTER_A_SHOW = (*StartCommand, GameCommand.BUZZ, GameCommand.CARD, HardwareCommand.TAG)
_GLANCE_BYTES = 128
_NOTHING: tuple[list[str], bool] = ([], False)


class OscInput:
    def __init__(
        self,
        show: Show,
        settings: OscSettings,
        board: InputRouter,
        health: DeviceHealth,
        learner: Learner,
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.last_fault = ""
        self.timed: TimedDevices | None = None
        self.senders = SenderList(show, settings, health, learner)
        self.surfaces = Surfaces(show, self._roles_for_state)
        self._show, self._settings = show, settings
        self._router, self._health, self._learner = board, health, learner

    def is_listed(self, peer: Peer) -> bool:
        bound = (binding.sender == peer.host for binding in self._settings.bindings)
        return bool(self._listings(peer)) or any(bound)

    def admits(self, peer: Peer, packet: bytes = b"") -> bool:
        if is_loopback(peer.host) or self.is_listed(peer) or self._learner.is_learning:
            return True
        device = self._device(peer)
        self.senders.note(device, _station_wanted(packet), _NOT_LISTED, refused=True)
        self._forbid("", device, Refusal(_NOT_LISTED))
        return False

    def reject(self, fault: Malformed, peer: Peer) -> None:
        self.counts["malformed"] += 1
        self.last_fault = f"A packet from {peer.host} was malformed: {fault}."
        if isinstance(fault, OverLimit):
            self.last_fault = str(fault)
            self._show.refuse("", self._device(peer).origin, Refusal(str(fault)))

    def hear(self, messages: list[Message], peer: Peer, stamp: Stamp) -> None:
        device = self._device(peer)
        roles = [listing.role for listing in self._listings(peer)]
        for message in messages:
            if message.has_wildcard:
                self.counts["wildcards"] += 1
                self.last_fault = f"An address from {peer.host} had a wildcard."
                continue
            try:
                if said := read_timed(message):
                    self._hear_timed(said, peer, device, stamp)
                    continue
            except Malformed as fault:
                self.reject(fault, peer)
                continue
            binding = self._binding(message, peer)
            words, released = _bound(binding, message) if binding else words_of(message) or _NOTHING
            kind = COMMANDS.get(words[0]) if words else None
            if kind in (DeviceSignal.SUBSCRIBE, DeviceSignal.UNSUBSCRIBE):
                if not released:
                    self._subscribe(message, peer, wanted=kind is DeviceSignal.SUBSCRIBE)
            elif isinstance(kind, DeviceSignal):
                device, roles = self._signal(kind, words, device, roles)
            elif self._learner.hear_osc(message, words, device):
                continue
            elif not words:
                self._ignore(message, device)
            elif binding and binding.sender:
                own = replace(device, shoe=station_of(words) == "shoe")
                self._act(words, released, own, ["booth"], stamp)
            else:
                own = device if device.simulated else self._device(peer, station_of(words))
                self._act(words, released, own, roles, stamp)

    def _signal(
        self, kind: DeviceSignal, words: list[str], device: Device, roles: list[Role]
    ) -> tuple[Device, list[Role]]:
        """Gives the sender and its roles for the rest of the packet."""
        match kind:
            case DeviceSignal.HEARTBEAT:
                self._beat(words, device, roles)
                return device, roles
            case DeviceSignal.SYNC | DeviceSignal.TIMED_BUZZ:  # at an address that is not theirs
                self.counts["unknown"] += 1
                return device, roles
            case DeviceSignal.SUBSCRIBE | DeviceSignal.UNSUBSCRIBE:  # `hear` has taken them
                return device, roles
            case DeviceSignal.SIMULATOR:
                name, shoe = f"simulator (osc {device.address})", words[1:] == ["shoe"]
                simulator = replace(device, name=name, simulated=True, shoe=shoe)
                return simulator, [] if is_loopback(device.address) else roles
        assert_never(kind)

    def _subscribe(self, message: Message, peer: Peer, *, wanted: bool) -> None:
        device = self._device(peer)
        try:
            if not wanted:
                self.surfaces.unsubscribe(message, peer)
            elif self._roles_for_state(peer):
                self.surfaces.subscribe(message, peer)
                self._health.hear(device, "subscribed")
            else:
                raise Refusal(_NO_ROLE if is_loopback(peer.host) else _NOT_LISTED)
        except Refusal as refusal:
            # It is not logged: a surface asks again every few seconds.
            self.counts["forbidden"] += 1
            self.last_fault = f"{device.name} cannot subscribe. {refusal}"

    def _roles_for_state(self, peer: Peer) -> list[Role]:
        if roles := [listing.role for listing in self._listings(peer)]:
            return roles
        return ["booth"] if is_loopback(peer.host) and not self._show.in_show else []

    def _hear_timed(self, said: TimedMessage, peer: Peer, device: Device, arrival: Stamp) -> None:
        def roles() -> list[Role]:
            unlisted = device.simulated and is_loopback(peer.host)
            return [] if unlisted else [listing.role for listing in self._listings(peer)]

        def press(station: str, stamp: Stamp) -> None:
            if not self._learner.is_learning:
                self._act([GameCommand.BUZZ.word, station], False, device, roles(), stamp)

        def stations() -> list[str]:
            own = roles()
            return [station for station in BUZZERS if self._may_press(station, device, own)]

        if isinstance(said, Hello):
            self._beat([DeviceSignal.HEARTBEAT.word], device, roles())
        if self.timed:
            hear_timed(self.timed, said, peer, arrival, press, stations)

    def _may_press(self, station: str, device: Device, roles: list[Role]) -> bool:
        try:
            self._authorise([GameCommand.BUZZ.word, station], device, roles)
        except Refusal:
            return False
        return True

    def _act(
        self, words: list[str], released: bool, device: Device, roles: list[Role], stamp: Stamp
    ) -> None:
        if words[0] == GameCommand.BUZZ.word and roles == ["spare"]:
            words = ["buzz", "spare"]  # whichever seat it was built to press for
        try:
            self._authorise(words, device, roles)
        except Refusal as refusal:
            if not released:
                self._note_unlisted(words, device, str(refusal), refused=True)
                self._forbid(" ".join(words), device, refusal)
            return
        if not roles and not released:
            self._note_unlisted(words, device, _NO_ROLE, refused=False)
        if released:
            self._router.release(words)
        else:
            self._router.take(words, device, stamp)

    def _note_unlisted(self, words: list[str], device: Device, why: str, *, refused: bool) -> None:
        if not device.simulated and words[0] in COMMANDS:  # no role lets a simulator into a show
            self.senders.note(device, station_of(words), why, refused=refused)

    def _authorise(self, words: list[str], device: Device, roles: list[Role]) -> None:
        taping = self._show.taping
        closed = self._show.in_show or bool(
            taping
            and taping.game.options.mode == "show"
            and COMMANDS.get(words[0]) not in _AFTER_A_SHOW
        )
        if closed and device.simulated:
            raise Refusal(NO_SIMULATORS)
        if roles:
            check_role(roles, words)
        elif not is_loopback(device.address):
            raise Refusal(_NOT_LISTED)
        elif closed:
            raise Refusal(_NO_ROLE)

    def _beat(self, words: list[str], device: Device, roles: list[Role]) -> None:
        """A heartbeat vouches only for what its sender may speak for."""
        if self._show.in_show and device.simulated:
            return
        own = stations_for([role for role in roles if role != "booth"]) | {
            station
            for binding in self._settings.bindings
            if binding.sender == device.address
            and (station := station_of(bound_words(binding.command)))
        }
        trusted = not roles and is_loopback(device.address) and not self._show.in_show
        if len(words) > 1 and words[1].lower() in STATIONS:
            own = {words[1].lower()} & (set(STATIONS) if trusted or "booth" in roles else own)
        elif "buzzers" in roles and "spare" not in roles:
            own.discard("spare")
        elif trusted and not own:
            own = set(SEATS)
        self._health.beat(own)

    def _ignore(self, message: Message, device: Device) -> None:
        if not is_release(message.args):
            self.counts["unknown"] += 1
            self._health.hear(device, f"{message.address[:44]} (means nothing)")

    def _forbid(self, text: str, device: Device, refusal: Refusal) -> None:
        self.counts["forbidden"] += 1
        self.last_fault = f"{device.name}: {refusal}"
        self._health.hear(device, "refused: no role for it")
        self._show.refuse(text, device.origin, refusal)

    def _listings(self, peer: Peer) -> list[Sender]:
        """Those for its own port, if there are any; else those for its whole machine."""
        listed = [sender for sender in self._settings.senders if sender.address == peer.host]
        exact = [sender for sender in listed if sender.port == peer.port]
        return exact or [sender for sender in listed if sender.port is None]

    def _device(self, peer: Peer, station: str | None = None) -> Device:
        """An address with several roles is named as the one that `station` belongs to."""
        listings = self._listings(peer)
        own = [listing for listing in listings if station in stations_for([listing.role])]
        named = sorted(own, key=lambda listing: listing.role == "booth") or listings
        name = f"{'osc' if peer.transport == 'UDP' else 'osc/tcp'} {peer.host}"
        if given := next((listing.name for listing in named if listing.name), None):
            name = f"{given} ({name})"
        shoe = any(listing.role == "shoe" for listing in listings)
        by_port = any(listing.port is not None for listing in listings)
        kind = f"OSC/{peer.transport}"
        return Device(name, kind, peer.host, peer.port, shoe=shoe, listed_by_port=by_port)

    def _binding(self, message: Message, peer: Peer) -> OscBinding | None:
        """One that names the first argument comes before one that takes any."""
        first = spelt(message.args[0]) if message.args else None
        matching = (
            binding
            for binding in self._settings.bindings
            if binding.address == message.address
            and binding.sender in (None, peer.host)
            and (binding.argument is None or str(binding.argument) == first)
        )
        return min(matching, key=lambda binding: binding.argument is None, default=None)


def _station_wanted(packet: bytes) -> str | None:
    """As `SenderList.note` takes it. Only a short packet is read, so a stranger costs little."""
    try:
        messages = decode(packet) if len(packet) <= _GLANCE_BYTES else []
    except Malformed:
        return ""
    for message in messages:
        words, _ = words_of(message) or _NOTHING
        kind = COMMANDS.get(words[0]) if words else None
        if kind and not isinstance(kind, DeviceSignal):
            station = station_of(words)
            return station or ("" if kind is GameCommand.BUZZ else None)
    return ""


def _bound(binding: OscBinding, message: Message) -> tuple[list[str], bool]:
    values = message.args[binding.argument is not None :]
    if binding.command == TAG_READ:
        return [TAG_READ, *map(spelt, values[:1])], not values or values[0] in ("", 0)
    return bound_words(binding.command), is_release(values)
