"""The set of sounds in use: the built-in ones, and the files that replace them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from catch21_control.errors import Problem
from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from catch21_graphics.sound.synth import RATE, Samples

LONGEST_S = 30


class SoundKit:
    """`files` maps a sound's name to its replacement, or to "" for silence.

    A file that cannot be used leaves the built-in sound in place, and a sentence in `faults`.
    """

    def __init__(self, files: Mapping[str, str] | None = None, volume: float = 1.0) -> None:
        self.faults: list[str] = []
        self._volume = np.float32(volume)
        self._replaced: dict[str, Samples] = {}
        self.names = list(BUILT_IN_SOUNDS)
        for name, path in (files or {}).items():
            try:
                self._replace(name, path)
            except Problem as problem:
                self.faults.append(str(problem))

    def samples(self, name: str) -> Samples:
        sound = self._replaced[name] if name in self._replaced else BUILT_IN_SOUNDS[name]()
        return sound * self._volume

    def _replace(self, name: str, path: str) -> None:
        if name not in BUILT_IN_SOUNDS:
            raise Problem(
                f"There is no sound called {name}; the sounds are {', '.join(BUILT_IN_SOUNDS)}."
            )
        if path:
            self._replaced[name] = read_sound(Path(path))
        else:
            self.names.remove(name)


def read_sound(path: Path) -> Samples:
    """Any file that FFmpeg can decode, as 48 kHz stereo."""
    import av  # large, and only needed by those who replace a sound

    resampler = av.AudioResampler("flt", "stereo", RATE)
    pieces, length = [], 0
    try:
        with path.open("rb") as file, av.open(file, "r") as container:
            for frame in container.decode(audio=0):
                length += frame.samples
                if length > LONGEST_S * frame.sample_rate:
                    raise Problem(f"The sound file {path} is over the limit of {LONGEST_S} s.")
                pieces += resampler.resample(frame)
        pieces += resampler.resample(None)
        return np.concatenate([piece.to_ndarray().reshape(-1, 2) for piece in pieces], dtype="f4")
    except (av.FFmpegError, IndexError, ValueError):
        raise Problem(f"The sound file {path} holds no sound that can be read.") from None
    except OSError as error:
        raise Problem(f"The sound file {path} cannot be read: {error.strerror}.") from None
