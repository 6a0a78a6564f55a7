"""From a window's `keys` command to presses, each at the time of its own key event."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from catch21_control.engine.origin import Origin, Stamp
from catch21_control.engine.parts import PreparedCommand
from catch21_control.hardware.keyboard.key_clock import KeyClock
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.devices import SEATS, Device
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import DOUBLE_NS, InputRouter
from catch21_control.hardware.routing.learning import Learner, bound_words
from catch21_control.hardware.routing.stamps import USB_POLL_NS
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import KeyboardBinding, KeyboardSettings

KEYBOARD_KIND = "keyboard"
_OPERATORS_KEYS = {f"seat{seat}": int(seat) for seat in SEATS}
_WINDOWS_TICK_NS = 16_000_000
_CLOCKS_KEPT = 16
_MOST_KEYS = 32
_TIME = re.compile(r"[0-9]{1,15}")
_USAGE = (
    f"Say keys CLOCK NOW, then up to {_MOST_KEYS} pairs of KEY and TIME, in whole milliseconds."
)


class _Key(NamedTuple):
    at_ms: int
    name: str


class KeyboardInput:
    def __init__(
        self,
        settings: KeyboardSettings,
        arbiter: Arbiter,
        router: InputRouter,
        health: DeviceHealth,
        learner: Learner,
    ) -> None:
        self._settings, self._arbiter, self._router = settings, arbiter, router
        self._health, self._learner = health, learner
        self._clocks: dict[str, KeyClock] = {}
        self._operators_last_ns: dict[int, int] = {}

    def prepare(self, args: Sequence[str], origin: Origin) -> PreparedCommand:
        names, times = args[2::2], args[1::2]
        is_whole = 0 < len(names) <= _MOST_KEYS and len(times) == len(names) + 1
        if not is_whole or not all(map(_TIME.fullmatch, times)):
            raise Refusal(_USAGE)
        now_ms, *times_ms = map(int, times)
        keys = sorted(map(_Key, times_ms, names))
        if not all(0 <= now_ms - key.at_ms < 60_000 and 0 < len(key.name) <= 32 for key in keys):
            raise Refusal("Each key needs a short name, and a time in the minute before NOW.")
        return PreparedCommand(
            "The keys are pressed", partial(self._take, args[0], now_ms, keys, origin)
        )

    def _take(self, clock_name: str, now_ms: int, keys: list[_Key], origin: Origin) -> None:
        clock = self._clocks[clock_name] = self._clocks.pop(clock_name, KeyClock())
        if len(self._clocks) > _CLOCKS_KEPT:
            del self._clocks[next(iter(self._clocks))]
        offset_ns = clock.offset_ns(now_ms, keys[-1].at_ms, self._arbiter.clock.monotonic_ns())
        resolution_ns = _WINDOWS_TICK_NS if clock_name.startswith("windows") else USB_POLL_NS
        for key in keys:
            stamp = Stamp(key.at_ms * 1_000_000 + offset_ns, "key event", resolution_ns)
            self._arbiter.arrive(self, stamp.at_ns, partial(self._press, key.name, stamp, origin))
        self._arbiter.wake()

    def _press(self, key: str, stamp: Stamp, origin: Origin) -> None:
        if seat := _OPERATORS_KEYS.get(key):
            self._press_for(seat, stamp, origin)
            return
        device = Device(f"key {key}", KEYBOARD_KIND, key)
        if self._learner.hear_control(device, partial(KeyboardBinding, key)):
            return
        bound = (each for each in self._settings.bindings if each.key.lower() == key.lower())
        if binding := next(bound, None):
            self._router.take(bound_words(binding.command), device, stamp)
        else:
            self._health.hear(device, "means nothing")

    def _press_for(self, seat: int, stamp: Stamp, origin: Origin) -> None:
        """The console's own key is not that seat's buzzer, so it works beside the spare too."""
        last_ns, self._operators_last_ns[seat] = self._operators_last_ns.get(seat), stamp.at_ns
        bounce = last_ns is not None and 0 <= stamp.at_ns - last_ns < DOUBLE_NS
        # It may be a contestant's, so it is not the sender that armed the buzzers and may be first.
        own = Origin(origin.source, f"keys {origin.sender}", console=origin.console)
        self._arbiter.press(seat, own, replace(stamp, bounce=bounce))
