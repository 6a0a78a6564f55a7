"""Fires each cue's sound once, at its impact."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from catch21_control.onair import CUE_LIFE_MS, Update
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.pacing import Clock, steady_clock
from catch21_graphics.sound.cue_sheet import CueSheet
from catch21_graphics.sound.player_process import PlayerProcess


class SoundController(QObject):
    """Plays cues' sounds. With no sound device it runs on, silently.

    The keywords are the keys of the `[sound]` table.
    """

    fired = Signal(str)  # a sound's name, as it is sent to the device
    health_changed = Signal()

    def __init__(
        self,
        parent: QObject | None = None,
        *,
        device: str = "",
        mute: bool = False,
        volume: float = 1.0,
        delay_ms: int = 0,
        files: Mapping[str, str] | None = None,
        clock: Clock = steady_clock,
    ) -> None:
        super().__init__(parent)
        self._mute = mute
        self._delay_s = delay_ms / 1000
        self._clock = clock
        self._sheet = CueSheet()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._fire_due)
        self._speaker = PlayerProcess(device, volume, files or {}, self)
        self._speaker.changed.connect(self.health_changed)

    @property
    def health(self) -> OutputHealth | None:
        """None for a moment at the start, while the device is being looked for."""
        health = self._speaker.health
        return (
            OutputHealth(health.ok, f"{health.detail} (muted)") if health and self._mute else health
        )

    @property
    def mute(self) -> bool:
        return self._mute

    @mute.setter
    def mute(self, mute: bool) -> None:
        if mute != self._mute:
            self._mute = mute
            if mute:
                self._speaker.silence()
            self.health_changed.emit()

    def play(self, update: Update) -> None:
        """Call with every update, even one with no cues: an undo cancels the sounds to come."""
        self._sheet.push(update, self._clock())
        self._fire_due()

    def test_tone(self) -> None:
        self._fire("test")

    def close(self) -> None:
        self._timer.stop()
        self._speaker.close()

    def _fire_due(self) -> None:
        now = self._clock() - self._delay_s
        for hit in self._sheet.take(now):
            if now - hit.at <= CUE_LIFE_MS / 1000:
                self._fire(hit.sound)
        if (at := self._sheet.next_at) is not None:
            self._timer.start(math.ceil((at - now) * 1000))

    def _fire(self, sound: str) -> None:
        if not self._mute:
            self._speaker.play(sound)
            self.fired.emit(sound)
