"""The graphics process: the engine's feed in; windows, NDI and sound out; health back."""

from collections.abc import Sequence
from typing import Any, cast

from PySide6.QtCore import QObject, QTimer, Signal

from catch21_control.onair import ClockView, Update
from catch21_graphics.feed import Feed
from catch21_graphics.output_health import OutputHealth, combined
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.window import OutputWindow
from catch21_graphics.pacing import steady_clock
from catch21_graphics.sound.controller import SoundController

FIRST_UPDATE_MS = 700
"""After a restart in mid-show the windows wait this long for the game, so no slate flashes up."""


class OutputController(QObject):
    """Passes the feed to the picture and the sound, and reports their health to the engine.

    `others` is the health of outputs that are not windows.
    """

    troubled = Signal(str)  # a new fault, to be printed in case no console is open

    def __init__(
        self,
        feed: Feed,
        programme: Programme,
        windows: Sequence[OutputWindow],
        sound: SoundController,
        *,
        others: Sequence[OutputHealth] = (),
        bars: bool = False,
        guides: bool = False,
    ) -> None:
        super().__init__()
        self._feed, self._programme, self._sound = feed, programme, sound
        self._windows, self._others = windows, others
        self._switches = {"mute": sound.mute, "bars": bars, "guides": guides}
        self._switches["mute_music"] = sound.music_mute
        self._last_received = dict.fromkeys(self._switches, False)
        self._test_tones: int | None = None
        self._updated_at = 0.0
        self._on_air = False
        self._faults: set[str] = set()
        self._report: dict[str, Any] | None = None
        programme.line_up(bars=bars, guides=guides)
        feed.received.connect(self._receive)
        feed.connected.connect(self._link_changed)
        sound.health_changed.connect(self._report_health)
        for window in windows:
            window.changed.connect(self._report_health)
        QTimer.singleShot(FIRST_UPDATE_MS, self, self._go_on_air)

    def replace_sound(self, sound: SoundController) -> None:
        """The picture carries on, and the music is taken up where the game is."""
        for switch in ("mute", "mute_music"):
            own = sound.mute if switch == "mute" else sound.music_mute
            self._switches[switch] = own or self._last_received[switch]
        self._sound.health_changed.disconnect(self._report_health)
        self._sound = sound
        sound.mute, sound.music_mute = self._switches["mute"], self._switches["mute_music"]
        sound.health_changed.connect(self._report_health)
        sound.play({**self._programme.timeline.update, "cues": []})
        self._report_health()

    def _receive(self, message: object) -> None:
        if not isinstance(message, dict):
            return
        if "view" in message:
            update = cast(Update, message)
            self._updated_at = steady_clock()
            self._programme.show_update(update)
            self._sound.play(update)
            self._go_on_air()
        elif isinstance(switches := message.get("desk"), dict):
            self._apply_switches(switches)

    def _go_on_air(self) -> None:
        if not self._on_air:
            for window in self._windows:
                window.open()
            self._on_air = True
            self._report_health()

    def _apply_switches(self, received: dict[str, Any]) -> None:
        """Only changes are applied, so a switch set by a start-up flag holds until it is moved."""
        for switch, was in self._last_received.items():
            if (now := bool(received.get(switch))) != was:
                self._last_received[switch] = self._switches[switch] = now
        self._sound.mute = self._switches["mute"]
        self._sound.music_mute = self._switches["mute_music"]
        self._programme.line_up(bars=self._switches["bars"], guides=self._switches["guides"])
        if isinstance(tones := received.get("test_sound"), int):
            if self._test_tones is not None and tones > self._test_tones:
                self._sound.test_tone()
            self._test_tones = tones

    def _link_changed(self, up: bool) -> None:
        self._test_tones = self._report = None
        if up:
            self._report_health()
        else:
            self._stop_the_clock()

    def _stop_the_clock(self) -> None:
        """Freeze solitaire's clock, so that time cannot run out on air with no engine to rule."""
        update = self._programme.timeline.update
        if (clock := update["clock"]) and clock["running"]:
            left_s = max(0.0, clock["left_s"] - (steady_clock() - self._updated_at))
            stopped = ClockView(left_s=left_s, running=False)
            self._programme.show_update({**update, "cues": [], "clock": stopped})

    def _report_health(self) -> None:
        sound = self._sound.health
        if not self._on_air or sound is None:
            return
        screen = combined([*(window.health for window in self._windows), *self._others])
        faults = {part.detail for part in (screen, sound) if not part.ok}
        for fault in sorted(faults - self._faults):
            self.troubled.emit(f"{fault.rstrip('.')}.")
        self._faults = faults
        report = {"client": "graphics", "screen": screen._asdict(), "sound": sound._asdict()}
        if report != self._report:
            self._report = report
            self._feed.send(report)
