"""The PlayStation Buzz! handsets: four to a set, each with five buttons and a lamp.

The IDs, the buttons' order and the lamps' report are as in Linux's hid-sony driver.
"""

from collections import Counter
from collections.abc import Collection

from catch21_control.hardware.controllers.reports import Layout
from catch21_control.hardware.routing.devices import BUZZERS

NAME = "Buzz! handsets"
USB_IDS = ((0x054C, 0x0002), (0x054C, 0x1000))  # wired, wireless
LAYOUT = Layout(Counter({0: 40}), [(0, 16 + button) for button in range(20)])
_COLOURS = ("red", "yellow", "green", "orange", "blue")

DEFAULTS = {1 + len(_COLOURS) * at: f"buzz {station}" for at, station in enumerate(BUZZERS)}
"""The big red buttons."""


def handset_of(button: int) -> int:
    return (button - 1) // len(_COLOURS) + 1


def button_name(button: int) -> str:
    return f"handset {handset_of(button)}, {_COLOURS[(button - 1) % len(_COLOURS)]}"


def lamps_report(lit: Collection[int]) -> bytes:
    """As HIDAPI takes it: a report ID of 0, and then the report's seven bytes."""
    return bytes([0, 0, *(0xFF if handset in lit else 0 for handset in (1, 2, 3, 4)), 0, 0])
