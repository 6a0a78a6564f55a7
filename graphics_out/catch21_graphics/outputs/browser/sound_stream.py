"""Mixes the programme's sound a little ahead of the clock, and sends it to the pages that play it.

So a busy moment on the network or in the renderer leaves no gap. Whenever something changes, what
was sent for later is cut, and mixed again.
"""

import contextlib
import logging
import math
import queue
import threading
from collections.abc import Callable
from functools import partial

import numpy as np

from catch21_control.onair import Update
from catch21_graphics.outputs.browser import messages
from catch21_graphics.outputs.browser.messages import Send
from catch21_graphics.pacing import Clock, steady_clock
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.live_mix import LiveMix
from catch21_graphics.sound.synth import RATE

_log = logging.getLogger(__name__)

AHEAD_S = 0.8
STRETCH = RATE // 10


class SoundStream:
    """Its methods only queue their work, which `work` does on the thread that `start` begins."""

    def __init__(self, clock: Clock = steady_clock) -> None:
        self.faults: list[str] = []  # of the replacement files
        self._clock = clock
        self._jobs: queue.SimpleQueue[tuple[Callable[[], object], float]] = queue.SimpleQueue()
        self._mix = LiveMix(SoundKit())
        self._update: Update | None = None
        self._pages: dict[int, Send] = {}
        self._mute = self._music_mute = False
        self._mixed_to = 0

    def start(self) -> None:
        threading.Thread(target=self._run, name="sound", daemon=True).start()

    def open(self, page: int, send: Send) -> None:
        self._queue(partial(self._pages.__setitem__, page, send))

    def close(self, page: int) -> None:
        self._queue(partial(self._pages.pop, page, None))

    def use_kit(self, make: Callable[[], SoundKit]) -> None:
        self._queue(partial(self._use_kit, make))

    def play(self, update: Update, at: float) -> None:
        self._jobs.put((partial(self._push, update, at), at))

    def set_mute(self, mute: bool) -> None:
        self._queue(partial(setattr, self, "_mute", mute))

    def set_music_mute(self, mute: bool) -> None:
        at = self._clock()
        self._jobs.put((partial(self._mute_music, mute, at), at))

    def test_tone(self) -> None:
        at = self._clock()
        self._jobs.put((lambda: self._mix.add("test", at), at))

    def work(self, patience_s: float = 0) -> None:
        """Do one job or send one stretch; or else wait this long for a job."""
        now = self._clock()
        due = bool(self._pages) and not self._mute and self._mixed_to < (now + AHEAD_S) * RATE
        with contextlib.suppress(queue.Empty):
            job, at = self._jobs.get(timeout=0 if due else patience_s)
            job()
            self._mixed_to = math.ceil(at * RATE)
            self._send(messages.Cut(self._mixed_to).with_bytes())
            return
        if due:
            self._send_stretch(max(self._mixed_to, math.ceil((now - AHEAD_S) * RATE)))

    def _run(self) -> None:
        while True:
            try:
                self.work(STRETCH / RATE / 2)
            except Exception:
                _log.exception("The browser's sound could not be mixed")

    def _queue(self, job: Callable[[], object]) -> None:
        self._jobs.put((job, self._clock()))

    def _use_kit(self, make: Callable[[], SoundKit]) -> None:
        kit = make()
        self._mix, self.faults = LiveMix(kit, waits=False), kit.faults
        self._mix.prepare("test")
        threading.Thread(target=self._prepare, args=(self._mix,), name="synth", daemon=True).start()
        self._mix.mute_music(self._music_mute, self._clock())
        if self._update:
            self._mix.push({**self._update, "cues": []}, self._clock())

    def _prepare(self, mix: LiveMix) -> None:
        """A piece of music takes seconds to make, which the mixing must not wait for."""
        while mix is self._mix and mix.sounds.prepare_next():
            pass

    def _mute_music(self, mute: bool, at: float) -> None:
        self._music_mute = mute
        self._mix.mute_music(mute, at)

    def _push(self, update: Update, at: float) -> None:
        self._update = update
        self._mix.push(update, at)

    def _send_stretch(self, start: int) -> None:
        self._mixed_to = start + STRETCH
        samples = (np.clip(self._mix.mix(start, STRETCH + 1), -1, 1) * 32767).round()
        if samples.any():
            self._send(messages.Sound(start).with_bytes(samples.astype("<i2").tobytes()))

    def _send(self, parts: list[str | bytes]) -> None:
        for send in self._pages.values():
            send(parts)
