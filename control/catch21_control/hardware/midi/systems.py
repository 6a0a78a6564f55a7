"""Finds this machine's MIDI system without loading a driver, and names its ports."""

import importlib.util
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

ENGINE_CLIENT = "catch21 engine"
SIMULATOR_CLIENT = "catch21 simulator"

PortKey = tuple[str, int]
"""The system's name for a port, and how many before it have the very same one."""


class NoMidi(Exception):
    pass


def find_system(wanted: str) -> str:
    """RtMidi's name for it. Raises `NoMidi`, with a sentence for the console."""
    if not importlib.util.find_spec("rtmidi"):
        raise NoMidi("MIDI needs python-rtmidi, which is not installed.")
    if sys.platform != "linux":
        return "UNSPECIFIED"
    if wanted == "auto" and os.environ.get("MIDO_BACKEND", "").endswith("/UNIX_JACK"):
        return "UNIX_JACK"
    if wanted != "jack" and os.access("/dev/snd/seq", os.R_OK | os.W_OK):
        return "LINUX_ALSA"
    if wanted == "jack" or (wanted == "auto" and jack_started_ns()):
        return "UNIX_JACK"
    raise NoMidi("This machine has no MIDI system; everything else works.")


def jack_started_ns() -> int | None:
    """When the JACK server began. Its clients are left with a stale list of ports when it ends."""
    if sys.platform == "win32":
        return None
    server = os.environ.get("JACK_DEFAULT_SERVER", "default")
    try:
        return Path(f"/dev/shm/jack_{server}_{os.getuid()}_0").stat().st_ctime_ns
    except OSError:
        return None


def name_ports(listed: Sequence[str], known: Mapping[PortKey, str]) -> dict[PortKey, str]:
    """A name for each port that lasts when it is replugged. A twin is `NAME #2`.

    A port keeps its name while it stays plugged in, so a twin that returns takes the free one.
    """
    keys = [(port, listed[:index].count(port)) for index, port in enumerate(listed)]
    keys = [key for key in keys if not key[0].startswith(ENGINE_CLIENT)]
    names = {key: known[key] for key in keys if key in known}
    for key in keys:
        if key not in names:
            plain = _without_port_number(key[0])
            choices = (plain if n == 1 else f"{plain} #{n}" for n in range(1, len(keys) + 2))
            names[key] = next(name for name in choices if name not in names.values())
    return names


def _without_port_number(port: str) -> str:
    if sys.platform == "win32":
        return re.sub(r"^\d+- | \d+$", "", port)
    return re.sub(r" \d+:\d+$", "", port)
