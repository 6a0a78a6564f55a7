"""The one switch that lets other devices in, and what to try when none gets through."""

import asyncio
import sys
from collections.abc import Callable

from catch21_control.errors import Problem
from catch21_control.links.networks import list_networks
from catch21_control.protocol.links import NetworkView
from catch21_control.rules.refusal import Refusal, listed
from catch21_control.settings.engine import EngineSettings

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERYWHERE = ("0.0.0.0", "::")
_FIREWALLS = {
    "win32": "In Windows Security, allow Python through the firewall, and make this network a"
    " private one.",
    "darwin": "In System Settings, under Network and Firewall, allow incoming connections for"
    " Python.",
}


class DeviceNetwork:
    """It follows an interface by name, since a router may give that a new address any day."""

    def __init__(self, settings: EngineSettings, listen_at: Callable[[str | None], None]) -> None:
        """`listen_at` moves the engine's second set of ports, or raises `Problem`."""
        self.networks: list[NetworkView] = []
        self.open_at: str | None = None
        self.moved_from = ""  # the address in links that were given out earlier
        self.fault = ""
        self._settings, self._listen_at = settings, listen_at
        self._visitor: tuple[str, bool] | None = None  # the latest, and whether its link was dead

    @property
    def chosen(self) -> str | None:
        return self._settings.devices or None

    @property
    def address(self) -> str:
        """For the links. `listen` and `hosts` in the settings let devices in too."""
        listen, hosts = self._settings.listen, self._settings.hosts
        if self.open_at or listen in _LOOPBACK:
            return self.open_at or listen
        return next(iter(hosts), "127.0.0.1" if listen in _EVERYWHERE else listen)

    async def look(self) -> None:
        self.networks = await asyncio.to_thread(list_networks)

    def find(self, given: str) -> str:
        """What to keep in the settings for `auto`, an interface's name or an address."""
        if not self.networks:
            raise Refusal("This computer is on no network: join the phones’ Wi-Fi first.")
        network = self.networks[0] if given.lower() == "auto" else self._named(given)
        if not network:
            known = listed([f"{each['name']} ({each['address']})" for each in self.networks])
            raise Refusal(f"This computer has no network “{given[:40]}”: say auto, off, {known}.")
        first_of_its_name = self._named(network["name"]) == network
        return network["name"] if first_of_its_name else network["address"]

    def choose(self, name: str | None) -> None:
        """Raises `Refusal`, and then nothing has changed."""
        was, self._settings.devices = self._settings.devices, name or ""
        self.follow()
        if fault := self.fault:
            self._settings.devices = was
            self.follow()
            raise Refusal(fault)
        self.moved_from = ""

    def follow(self) -> None:
        """Listen at the chosen network's address, whatever that is now."""
        network = self._named(self.chosen) if self.chosen else None
        address = network["address"] if network else None
        self.fault = ""
        if self.chosen and not network:
            self.fault = f"This computer is not on the network {self.chosen}, which devices use."
        if address == self.open_at:
            return
        self.open_at, self._visitor = None, None
        try:
            self._listen_at(address)
            self.open_at = address
        except Problem as problem:
            self._listen_at(None)
            self.fault = str(problem)

    def note_visitor(self, remote: str | None, dead_link: bool) -> None:
        own = (*_LOOPBACK, *(network["address"] for network in self.networks))
        if remote and remote not in own:
            self._visitor = (remote, dead_link)

    def help(self, port: int) -> list[str]:
        """For when no phone is connected."""
        if self.fault:
            return [f"{self.fault} Join it again, or choose another network."]
        if self.address in _LOOPBACK:
            return ["Other devices are not let in yet, so these links work on this computer only."]
        advice = []
        if self.moved_from:
            advice.append(
                f"This computer’s address has changed from {self.moved_from} to {self.address}:"
                " scan the codes again."
            )
        if not self._visitor:
            return [*advice, *self._why_nothing_arrives(port)]
        remote, dead_link = self._visitor
        if dead_link:
            return [*advice, f"A device at {remote} got through with an old link: scan again."]
        return [*advice, f"A device at {remote} got through, so the network works. Scan a code."]

    def _why_nothing_arrives(self, port: int) -> list[str]:
        others = [
            f"{each['name']} ({each['address']})"
            for each in self.networks
            if each["address"] != self.address and each["kind"] != "virtual"
        ]
        firewall = _FIREWALLS.get(sys.platform, f"With ufw, run: sudo ufw allow {port}/tcp")
        return [
            "The phone must be on the same Wi-Fi as this computer, with mobile data and any VPN"
            f" off. To test it, open http://{self.address}:{port} in its browser.",
            *([f"The phones may be on another network: {listed(others)}."] if others else []),
            f"A firewall on this computer may be blocking port {port}. {firewall}",
            "Guest, hotel and campus Wi-Fi often keep their clients apart. Use a router of your"
            " own, or join this computer and the phones to one phone’s hotspot.",
        ]

    def _named(self, given: str) -> NetworkView | None:
        named = (n for n in self.networks if given.lower() in (n["name"].lower(), n["address"]))
        return next(named, None)
