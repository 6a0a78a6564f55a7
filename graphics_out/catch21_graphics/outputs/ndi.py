"""Sends the programme as an NDI® source with alpha and sound. Needs the `ndi` extra."""

import math
import threading
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QRegion

from catch21_control.errors import Problem
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.outputs.fill_and_key import rects_of
from catch21_graphics.outputs.pixels import straight_bgra
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.pacing import RATES, steady_clock
from catch21_graphics.sound.synth import RATE
from catch21_graphics.sound.tap import SoundTap

NOTICE = "NDI® is a registered trademark of Vizrt NDI AB. See https://ndi.video/"
_SOUND_BLOCK = RATE // 100


class NdiOutput(QObject):
    """Sends the latest frame from a thread, even a still one: receivers expect one every period.

    Each frame is sent at the end of the period in which it was painted. The programme must stay
    at `size`.
    """

    def __init__(
        self, programme: Programme, name: str, size: QSize, sound: SoundTap | None = None
    ) -> None:
        super().__init__(programme)
        self._sound, self._sound_sent = sound, 0
        self.health = OutputHealth(True, f"NDI {name}")
        self._programme = programme
        self._pixels = np.zeros((size.height(), size.width(), 4), np.uint8)
        self._pixels_lock = threading.Lock()
        self._stop = threading.Event()
        self._sender = _open_sender(name, size, programme.rate, sound is not None)
        programme.painted.connect(self._copy_changes)
        self._thread = threading.Thread(target=self._send, name="ndi", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        self._sender.close()

    def _copy_changes(self, damage: QRegion) -> None:
        image = self._programme.image
        changed = rects_of(damage.intersected(image.rect()))
        parts = [(rect, straight_bgra(image.copy(rect))) for rect in changed]
        with self._pixels_lock:
            for rect, pixels in parts:
                self._pixels[rect.top() : rect.bottom() + 1, rect.left() : rect.right() + 1] = (
                    pixels
                )

    def _send(self) -> None:
        period = float(1 / RATES[self._programme.rate])
        frame = 0
        while True:
            frame = max(frame + 1, math.ceil(steady_clock() / period))
            if self._stop.wait(frame * period - steady_clock()):
                return
            with self._pixels_lock:
                self._sender.video_frame.write_data(self._pixels.reshape(-1))
            # In this order: sending sound frees the last frame's buffer, which NDI may be reading.
            self._send_sound(round(frame * period * RATE))
            self._sender.send_video_async()

    def _send_sound(self, until: int) -> None:
        if until - self._sound_sent > RATE // 2:  # at the start, or after a stall
            self._sound_sent = until
        if self._sound and (blocks := (until - self._sound_sent) // _SOUND_BLOCK):
            samples = self._sound.mix(self._sound_sent, blocks * _SOUND_BLOCK)
            self._sound_sent += len(samples)
            for block in np.split(samples, blocks):
                self._sender.write_audio(np.ascontiguousarray(block.T))


def _open_sender(name: str, size: QSize, rate: str, with_sound: bool) -> Any:
    try:
        from cyndilib.audio_frame import AudioSendFrame
        from cyndilib.sender import Sender
        from cyndilib.video_frame import VideoSendFrame
        from cyndilib.wrapper.ndi_structs import FourCC
    except ImportError as error:
        raise Problem(
            f"NDI cannot be loaded ({error}): install Catch 21 with its `ndi` extra."
        ) from None
    frame = VideoSendFrame()
    frame.set_resolution(size.width(), size.height())
    frame.set_frame_rate(RATES[rate])
    frame.set_fourcc(FourCC.BGRA)
    try:
        sender = Sender(name, clock_video=False, clock_audio=False)
        sender.set_video_frame(frame)
        if with_sound:
            sound = AudioSendFrame(_SOUND_BLOCK)
            sound.sample_rate, sound.num_channels = RATE, 2
            sender.set_audio_frame(sound)
        sender.open()
    except (MemoryError, RuntimeError):  # what cyndilib raises when NDI refuses a sender
        raise Problem(f"The NDI source {name} cannot be started: is its name in use?") from None
    return sender
