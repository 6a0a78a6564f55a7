"""What each OSC sender may do."""

from collections.abc import Collection, Sequence

from catch21_control.hardware.routing.devices import BUZZERS, STATIONS, station_of
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import Role

_STATIONS: dict[Role, tuple[str, ...]] = {
    "seat1": ("1",),
    "seat2": ("2",),
    "seat3": ("3",),
    "spare": ("spare",),
    "buzzers": BUZZERS,
    "shoe": ("shoe",),
    "booth": STATIONS,
}


def stations_for(roles: Collection[Role]) -> set[str]:
    return {station for role in roles for station in _STATIONS[role]}


def check_role(roles: Collection[Role], words: Sequence[str]) -> None:
    if "booth" not in roles and station_of(words) not in stations_for(roles):
        what = " ".join(words[:2]) if words[0] == "buzz" else words[0]
        raise Refusal(f"A sender listed as {' and '.join(roles)} may not send “{what[:40]}”.")


def is_loopback(host: str) -> bool:
    return host == "::1" or host.startswith("127.")
