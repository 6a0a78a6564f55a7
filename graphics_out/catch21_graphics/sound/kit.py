"""The set of sounds in use: the built-in ones, and the files that replace them."""

from collections import deque
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from catch21_control.errors import Problem
from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from catch21_graphics.sound.music import PIECES
from catch21_graphics.sound.synth import RATE, Samples

LONGEST_S = 30
LONGEST_MUSIC_S = 180
_JOIN = RATE // 200
_NOTHING: Samples = np.zeros((0, 2), np.float32)


class SoundKit:
    """`files` maps a sound's name to its replacement, or to "" for silence.

    A file that cannot be used leaves the built-in sound in place, and a sentence in `faults`.
    """

    def __init__(
        self, files: Mapping[str, str] | None = None, volume: float = 1.0, music_volume: float = 1.0
    ) -> None:
        self.faults: list[str] = []
        self.volume, self._music_volume = volume, music_volume
        self._replaced: dict[str, Samples] = {}
        self.names = list(BUILT_IN_SOUNDS)
        self.music_names = list(PIECES)
        for name, path in (files or {}).items():
            try:
                self._replace(name, path)
            except Problem as problem:
                self.faults.append(str(problem))

    def samples(self, name: str) -> Samples:
        gain = np.float32(self.volume * (self._music_volume if name in PIECES else 1))
        if name in self._replaced:
            return self._replaced[name] if gain == 1 else self._replaced[name] * gain
        return (PIECES[name].compose if name in PIECES else BUILT_IN_SOUNDS[name])() * gain

    def is_replaced(self, name: str) -> bool:
        return name in self._replaced

    def _replace(self, name: str, path: str) -> None:
        if name not in BUILT_IN_SOUNDS and name not in PIECES:
            known = ", ".join([*BUILT_IN_SOUNDS, *PIECES])
            raise Problem(f"There is no sound called {name}; the sounds are {known}.")
        if not path:
            (self.music_names if name in PIECES else self.names).remove(name)
        elif name in PIECES:
            sound = read_sound(Path(path), LONGEST_MUSIC_S)
            self._replaced[name] = _joined(sound) if PIECES[name].loops else sound
        else:
            self._replaced[name] = read_sound(Path(path))


class SoundCache:
    """A kit's sounds, each made once.

    Unless it `waits`, a sound is silent until another thread has made it with `prepare_next`.
    """

    def __init__(self, kit: SoundKit, *, waits: bool = True) -> None:
        self.kit, self._waits = kit, waits
        self._names = [*kit.names, *kit.music_names]
        self._made: dict[str, Samples] = {}
        self._missed: deque[str] = deque(maxlen=8)

    def get(self, name: str) -> Samples:
        """Empty for one that is silenced."""
        if self._waits:
            self.prepare(name)
        elif name not in self._made and name in self._names:
            self._missed.appendleft(name)
        return self._made.get(name, _NOTHING)

    def prepare(self, name: str) -> None:
        if name not in self._made and name in self._names:
            self._made[name] = self.kit.samples(name)

    def prepare_next(self) -> bool:
        """Make the one that is most needed. False once all have been made."""
        for name in (*self._missed.copy(), *self._names):
            if name not in self._made:
                self.prepare(name)
                return True
        return False


def _joined(loop: Samples) -> Samples:
    """Its end bent to meet its start, so that a roughly cut loop keeps its length and no click."""
    count = min(_JOIN, len(loop))
    loop[-count:] += np.linspace(0, 1, count, dtype=np.float32)[:, None] * (loop[0] - loop[-1])
    return loop


def read_sound(path: Path, longest_s: int = LONGEST_S) -> Samples:
    """Any file that FFmpeg can decode, as 48 kHz stereo."""
    import av  # large, and only needed by those who replace a sound

    resampler = av.AudioResampler("flt", "stereo", RATE)
    pieces, length = [], 0
    try:
        with path.open("rb") as file, av.open(file, "r") as container:
            for frame in container.decode(audio=0):
                length += frame.samples
                if length > longest_s * frame.sample_rate:
                    raise Problem(f"The sound file {path} is over the limit of {longest_s} s.")
                pieces += resampler.resample(frame)
        pieces += resampler.resample(None)
        return np.concatenate([piece.to_ndarray().reshape(-1, 2) for piece in pieces], dtype="f4")
    except (av.FFmpegError, IndexError, ValueError):
        raise Problem(f"The sound file {path} holds no sound that can be read.") from None
    except OSError as error:
        raise Problem(f"The sound file {path} cannot be read: {error.strerror}.") from None
