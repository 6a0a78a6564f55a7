"""The process that holds the sound device, so that no audio driver can stall or end the picture.

Its first line of input is its options, as JSON. Each later line is a sound to play, the music's
passages as JSON, or empty for silence. It prints its health as JSON twice a second, and ends with
its input or its device.
"""

import json
import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator

import numpy as np

from catch21_control.child_python import set_input_aside
from catch21_control.diagnostics import flush_log
from catch21_control.errors import Problem
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.sound.devices import DeviceError, DeviceList, matching, open_device
from catch21_graphics.sound.kit import SoundCache, SoundKit
from catch21_graphics.sound.music_mix import Duck, mix_music
from catch21_graphics.sound.music_sheet import Passage
from catch21_graphics.sound.synth import RATE, Samples

_log = logging.getLogger(__name__)

CHECK_S = 0.5
STALL_S = 5.0
_BEHIND = RATE // 20
"""The music runs this many samples behind the clock, so that a passage arrives before it begins."""


class DeviceMusic:
    """The music for a device that counts its own samples, and so drifts from the steady clock.

    `clock` is `pacing.steady_clock`, which all of a machine's processes share.
    """

    def __init__(self, sounds: SoundCache, clock: Callable[[], float] = time.perf_counter) -> None:
        self.passages: list[Passage] = []
        self._sounds, self._clock = sounds, clock
        self._ducks: list[Duck] = []
        self._position = 0

    def duck(self, effect: Samples) -> None:
        duck = Duck.under(effect, self._position / RATE, self._sounds.kit.volume)
        self._ducks = [*(each for each in self._ducks if each.end > duck.start), duck]

    def pull(self, count: int) -> Samples | None:
        drift = round(self._clock() * RATE) - _BEHIND - self._position
        if not self.passages or abs(drift) > RATE // 2:
            self._position += drift
        elif abs(drift) > _BEHIND // 2:
            self._position += 1 if drift > 0 else -1  # a slip too small to hear
        start, self._position = self._position, self._position + count
        if not self.passages:
            return None
        return mix_music(self._sounds, self.passages, self._ducks, start, count)


class Mixer:
    """Sounds overlap freely. `add` and `silence` may be called from another thread."""

    def __init__(self, music: DeviceMusic | None = None) -> None:
        self._music = music
        self.last_pulled = time.monotonic()
        self._changes: deque[Samples | None] = deque()

    def add(self, sound: Samples) -> None:
        self._changes.append(sound)

    def silence(self) -> None:
        self._changes.append(None)

    def stream(self) -> Generator[bytes, int, None]:
        """Send it a number of samples, and it yields them."""
        playing: list[Samples] = []
        count = yield b""
        while True:
            self.last_pulled = time.monotonic()
            while self._changes:
                change = self._changes.popleft()
                playing = [] if change is None else [*playing, change]
            music = self._music.pull(count) if self._music else None
            if not playing and music is None:
                count = yield bytes(8 * count)
                continue
            out = np.zeros((count, 2), np.float32) if music is None else music
            for sound in playing:
                out[: len(sound)] += sound[:count]
            playing = [sound[count:] for sound in playing if len(sound) > count]
            count = yield np.clip(out, -1, 1).tobytes()


class DevicePlayer:
    """Plays on one device. If a named one is missing it stays silent.

    Falling back to the default device could play the show's sound in the booth.
    """

    def __init__(self, kit: SoundKit, device: str) -> None:
        self._kit, self._wanted = kit, device
        self._sounds = SoundCache(kit, waits=False)
        self._music = DeviceMusic(self._sounds)
        self._mixer: Mixer | None = None
        missing = f"The sound device {device} is missing"
        self._missing = missing if device else "There is no sound device"

    def obey(self, line: str) -> None:
        if line.startswith("["):
            self._music.passages = [Passage(*each) for each in json.loads(line)]
        elif self._mixer and line in self._kit.names:
            self._sounds.prepare(line)
            self._mixer.add(self._sounds.get(line))
            self._music.duck(self._sounds.get(line))
        elif self._mixer and not line:
            self._mixer.silence()

    def hold_device(self) -> None:
        """Wait for the device, then play on it until it goes."""
        while self._mixer is None:
            try:
                self._play_on(DeviceList())
            except Problem as problem:
                _report(OutputHealth(False, str(problem)))
            except DeviceError:
                _report(OutputHealth(False, self._missing))
            if self._mixer is None:
                time.sleep(2 * CHECK_S)

    def _play_on(self, devices: DeviceList) -> None:
        present = devices.present()
        name = self._choose(list(present))
        mixer = Mixer(self._music)
        stream = mixer.stream()
        next(stream)
        try:
            self._device = open_device(present.get(name))
            self._device.start(stream)
        except DeviceError:
            raise Problem(f"The sound device {name or 'of this system'} cannot be opened") from None
        self._mixer = mixer
        faults = " ".join(self._kit.faults)
        while time.monotonic() - mixer.last_pulled < STALL_S:
            if not (name in devices.present() if name else devices.present()):
                raise Problem(self._missing)
            _report(OutputHealth(not faults, faults or name or "The system's default device"))
            if not self._sounds.prepare_next():
                time.sleep(CHECK_S)
        raise Problem("The sound device has stopped")

    def _choose(self, names: list[str]) -> str:
        """Empty for the system's default."""
        found = matching(self._wanted, names)
        if not found:
            raise Problem(self._missing)
        if self._wanted and len(found) > 1:
            raise Problem(f"The sound device {self._wanted} could be {' or '.join(found)}")
        return found[0] if self._wanted else ""


def _report(health: OutputHealth) -> None:
    print(json.dumps(health), flush=True)


def main() -> None:
    set_input_aside()
    options = json.loads(sys.stdin.readline())
    kit = SoundKit(options["files"], options["volume"], options.get("music_volume", 1.0))
    player = DevicePlayer(kit, options["device"])

    def listen() -> None:
        for line in sys.stdin:
            player.obey(line.strip())

    threading.Thread(target=_run_then_exit, args=(listen,), daemon=True).start()
    _run_then_exit(player.hold_device)


def _run_then_exit(work: Callable[[], None]) -> None:
    try:
        work()
    except BrokenPipeError:
        pass  # the output has gone
    except Exception:
        _log.exception("An exception ended the sound player")
    finally:
        flush_log()
        os._exit(0)  # closing a device that has gone can hang


if __name__ == "__main__":
    main()
