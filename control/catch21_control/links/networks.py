"""The networks that this machine is on, and which of them phones are likeliest to share."""

import socket

import psutil

from catch21_control.protocol.links import NetworkView

_WIRELESS = ("wl", "wi-fi", "wifi", "wireless")
_VIRTUAL = (
    "br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr",
    "virtualbox", "vmnet", "vmware", "wg", "zt",
)  # fmt: skip
_LIKELIEST_FIRST = ("Wi-Fi", "wired", "virtual")


def list_networks() -> list[NetworkView]:
    """It can take a tenth of a second on Windows, so call it on a thread."""
    try:
        addresses, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:
        return []
    networks = [
        _network(name, each.address)
        for name, own in addresses.items()
        if name not in states or states[name].isup
        for each in own
        if each.family == socket.AF_INET and not each.address.startswith("127.")
    ]
    return sorted(networks, key=_rank)


def _network(name: str, address: str) -> NetworkView:
    if name.lower().startswith(_VIRTUAL):
        return NetworkView(name=name, address=address, kind="virtual")
    wireless = name.lower().startswith(_WIRELESS)
    return NetworkView(name=name, address=address, kind="Wi-Fi" if wireless else "wired")


def _rank(network: NetworkView) -> tuple[bool, int, str]:
    self_assigned = network["address"].startswith("169.254.")  # no router has answered
    return self_assigned, _LIKELIEST_FIRST.index(network["kind"]), network["name"]
