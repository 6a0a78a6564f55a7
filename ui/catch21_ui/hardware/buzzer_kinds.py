"""What the hardware page's guide says of each kind of buzzer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from catch21_control.protocol.hardware import HardwareLamp, HardwareView
from catch21_control.rules.narration import counted

_CHECK = "Press each buzzer. Its seat’s panel, above, lights up."
_LEARN = "Press Learn all three, and then each seat’s button as it is named."


@dataclass(frozen=True)
class BuzzerKind:
    name: str
    verdict: str
    steps: tuple[str, ...]
    status: Callable[[HardwareView], HardwareLamp]
    action: Literal["learn", "box"] | None = "learn"


def _seats_on(kind: str, what: str) -> Callable[[HardwareView], HardwareLamp]:
    def status(hardware: HardwareView) -> HardwareLamp:
        count = sum(any(k.startswith(kind) for k in seat["kinds"]) for seat in hardware["seats"])
        if not count:
            return HardwareLamp(state="unmonitored", text=f"No seat has been heard {what} yet.")
        text = f"{counted(count, 'seat')} of 3 heard {what}."
        return HardwareLamp(state="ok" if count == 3 else "warning", text=text)

    return status


KINDS = (
    BuzzerKind(
        "Phones",
        "Free, and nothing to install. Fair to the quality of the Wi-Fi: for a party or a stream.",
        (
            "Put this machine and the phones on the same Wi-Fi.",
            "Let other devices in, on the Set-up page or with the command: devices auto",
            "Have each contestant scan their own seat’s QR code, on the Set-up page.",
            _CHECK,
        ),
        _seats_on("phone", "on a phone"),
        action=None,
    ),
    BuzzerKind(
        "Buttons that type",
        "USB buttons, or an arcade encoder. Cheap, and fair to about 8 ms: for a pub night.",
        (
            "Plug them in. If you can choose what they type, choose F13, F14 and F15.",
            _LEARN,
            _CHECK,
            "Keep one of our windows in front. In a text field, only keys that type nothing buzz.",
        ),
        _seats_on("keyboard", "on a key"),
    ),
    BuzzerKind(
        "Game controllers",
        "Buzz! handsets, gamepads or an arcade board. Fair to about 8 ms, whatever is in front.",
        (
            "Plug them in. On Linux they need a udev rule: see “Which buzzers?” in the manual.",
            "Buzz! handsets work at once: red is the buzzer, and the fourth handset is the spare.",
            "For any other, press Learn all three, and then each seat’s button as it is named.",
            _CHECK,
        ),
        lambda hardware: hardware["controllers"],
    ),
    BuzzerKind(
        "Our buzzer box",
        "An Arduino, four buttons and their lamps. Fair to 10 µs: the one for a show with money.",
        (
            "Wire it as “The buzzer box” in the manual shows, and plug it in.",
            "Flash it, once. In a terminal: catch21 flash-box PORT",
            "Press Find the box. This restarts any other Arduino that is plugged in.",
            _CHECK,
        ),
        lambda hardware: hardware["box"]["lamp"],
        action="box",
    ),
    BuzzerKind(
        "MIDI",
        "A drum pad, a keyboard or foot switches. Fair to 1 ms on one device: fit for money.",
        (
            "Plug it in. Notes 60, 61 and 62 on channel 1 work at once.",
            "For any others, press Learn all three, and then each seat’s pad as it is named.",
            _CHECK,
        ),
        lambda hardware: hardware["midi"],
    ),
    BuzzerKind(
        "OSC",
        "A studio’s own system. Fair to 0.1 ms from one wired box to Linux: fit for money.",
        (
            "Let other devices in (devices auto), or set osc.listen in the settings file.",
            "Have it send /catch21/buzz/1, /2 and /3 to this machine’s OSC port.",
            "List it on the command line (allow ADDRESS buzzers), or press Learn all three.",
            _CHECK,
        ),
        _seats_on("OSC", "over OSC"),
    ),
)
