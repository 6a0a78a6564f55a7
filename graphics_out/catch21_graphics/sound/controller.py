"""Fires each cue's sound once, at its impact, and keeps the music going."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from catch21_control.onair import CUE_LIFE_MS, Update
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.pacing import Clock, steady_clock
from catch21_graphics.sound.cue_sheet import CueSheet
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.music_sheet import MusicSheet
from catch21_graphics.sound.player_process import PlayerProcess
from catch21_graphics.sound.tap import SoundTap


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
        music_volume: float = 1.0,
        music_mute: bool = False,
    ) -> None:
        super().__init__(parent)
        self._mute, self._music_mute = mute, music_mute
        self._kit_options = (files, volume, music_volume)
        self._music = MusicSheet()
        self._taps: list[SoundTap] = []
        self._delay_s = delay_ms / 1000
        self._clock = clock
        self._sheet = CueSheet()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._fire_due)
        self._speaker = PlayerProcess(device, volume, files or {}, self, music_volume)
        self._speaker.changed.connect(self.health_changed)
        self._follow_mutes()

    @property
    def health(self) -> OutputHealth | None:
        """None for a moment at the start, while the device is being looked for."""
        health = self._speaker.health
        if not health or not (self._mute or self._music_mute):
            return health
        return OutputHealth(health.ok, f"{health.detail} ({'' if self._mute else 'music '}muted)")

    @property
    def mute(self) -> bool:
        return self._mute

    @mute.setter
    def mute(self, mute: bool) -> None:
        if mute != self._mute:
            self._mute = mute
            if mute:
                self._speaker.silence()
            self._follow_mutes()

    @property
    def music_mute(self) -> bool:
        return self._music_mute

    @music_mute.setter
    def music_mute(self, mute: bool) -> None:
        if mute != self._music_mute:
            self._music_mute = mute
            self._follow_mutes()

    def tap(self) -> SoundTap:
        """The same sound as samples, without `delay_ms`: for an output with a picture in it."""
        self._taps.append(SoundTap(SoundKit(*self._kit_options)))
        self._follow_mutes()
        return self._taps[-1]

    def play(self, update: Update) -> None:
        """Call with every update, even one with no cues: an undo cancels the sounds to come."""
        now = self._clock()
        self._sheet.push(update, now)
        self._fire_due()
        self._music.push(update, now + self._delay_s)
        self._send_music()
        for tap in self._taps:
            tap.push(update, now)

    def test_tone(self) -> None:
        self._fire("test")
        for tap in self._taps:
            tap.add("test", self._clock())

    def close(self) -> None:
        self._timer.stop()
        self._speaker.close()

    def _follow_mutes(self) -> None:
        now = self._clock()
        self._music.mute(self._music_mute, now + self._delay_s)
        self._send_music()
        for tap in self._taps:
            tap.mute(everything=self._mute, music=self._music_mute, at=now)
        self.health_changed.emit()

    def _send_music(self) -> None:
        self._music.forget(self._clock() - 1)
        self._speaker.play_music([] if self._mute else self._music.passages)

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
