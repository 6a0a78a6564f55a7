"""The sound controller's output as samples, for a sender that runs on a thread of its own."""

import threading

import numpy as np

from catch21_control.onair import Update
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.live_mix import LiveMix
from catch21_graphics.sound.synth import Samples


class SoundTap:
    """`mix` never waits for a sound to be synthesised, so it cannot hold up a picture."""

    def __init__(self, kit: SoundKit) -> None:
        self._mix, self._lock = LiveMix(kit, memory_s=1.0, waits=False), threading.Lock()
        self._muted = False
        threading.Thread(target=self._prepare, name="synthesis", daemon=True).start()

    def push(self, update: Update, at: float) -> None:
        with self._lock:
            self._mix.push(update, at)

    def add(self, sound: str, at: float) -> None:
        with self._lock:
            self._mix.add(sound, at)

    def mute(self, *, everything: bool, music: bool, at: float) -> None:
        with self._lock:
            self._muted = everything
            self._mix.mute_music(music, at)

    def mix(self, start: int, count: int) -> Samples:
        with self._lock:
            if self._muted:
                return np.zeros((count, 2), np.float32)
            return np.clip(self._mix.mix(start, count), -1, 1)

    def _prepare(self) -> None:
        while self._mix.sounds.prepare_next():
            pass
