"""Notation for the music, and the mixing of its parts. Four beats to a bar, 120 to a minute.

Time is counted in sixteenth notes, and every bar that is written must add up to sixteen.
"""

import functools
from collections.abc import Callable

import numpy as np

from catch21_graphics.sound.loudness import loudness
from catch21_graphics.sound.synth import RATE, Samples, reverb

STEP_S = 0.125
STEPS_A_BAR = 16
BAR_S = STEP_S * STEPS_A_BAR
_RING_S = 3.0
_ROOM_S = 1.5
_STROKES = {"X": 1.0, "x": 0.62, "o": 0.3}
_ECHOES = ((3, 0.33, -0.8), (6, 0.16, 0.8))  # each one's delay in steps, level and pan

Instrument = Callable[[str, float], Samples]


class Score:
    """Levels are in dB, `pan` is from -1 (left) to 1, and `room` is a part's share of reverb."""

    def __init__(self, bars: int) -> None:
        self._bars = bars
        self._dry = np.zeros((round((bars * BAR_S + _RING_S) * RATE), 2), np.float32)
        self._to_room = np.zeros_like(self._dry)

    def play(
        self,
        instrument: Instrument,
        notes: str,
        db: float,
        *,
        bar: int = 0,
        pan: float = 0.0,
        room: float = 0.3,
        held: float = 0.9,
        echo: bool = False,
    ) -> None:
        """`notes` is bars such as `Eb4:3 -:1 G4+Bb4:12 | …`: a note, a rest and a chord.

        A length that is left out is the last one again. Notes off the beat are played softer.
        """
        sound_of, length = functools.cache(instrument), 1
        for number, written in enumerate(notes.split("|"), bar):
            step = 0
            for word in written.split():
                chord, _, steps = word.partition(":")
                length = int(steps or length)
                voices = [] if chord == "-" else chord.split("+")
                touch = 1.0 if step % 4 == 0 or length > 2 else 0.85 if step % 2 == 0 else 0.7
                at, gain = number * STEPS_A_BAR + step, touch * 10 ** (db / 20)
                for index, note in enumerate(voices):
                    sound = sound_of(note, length * STEP_S * held)
                    spread = 0.45 * (-1) ** index * index / len(voices)
                    self.put(sound, at, gain, pan + spread, room)
                    for delay, level, side in _ECHOES if echo else ():
                        self.put(sound, at + delay, gain * level, side, room)
                step += length
            if step != STEPS_A_BAR:
                raise ValueError(f"The bar “{written.strip()}” has {step} sixteenths")

    def beat(
        self,
        drum: Samples,
        strokes: str,
        db: float,
        *,
        bar: int = 0,
        pan: float = 0.0,
        room: float = 0.1,
    ) -> None:
        """`strokes` has a character for each step: `X` is hard, `x` medium, `o` soft, `.` none."""
        for number, written in enumerate(strokes.split(), bar):
            if len(written) != STEPS_A_BAR:
                raise ValueError(f"The bar “{written}” has {len(written)} sixteenths")
            for step, stroke in enumerate(written, number * STEPS_A_BAR):
                if stroke != ".":
                    self.put(drum, step, _STROKES[stroke] * 10 ** (db / 20), pan, room)

    def put(
        self, sound: Samples, step: float, gain: float, pan: float = 0.0, room: float = 0.3
    ) -> None:
        start, angle = round(step * STEP_S * RATE), (pan + 1) * np.pi / 4
        sound = sound[: len(self._dry) - start]
        for channel, share in enumerate((np.cos(angle), np.sin(angle))):
            part = sound * float(gain * share)
            self._dry[start : start + len(sound), channel] += part
            self._to_room[start : start + len(sound), channel] += part * room

    def once(self, lufs: float) -> Samples:
        """The piece, ringing on past its last bar until it has died away."""
        sound = self._with_room()
        level = np.abs(sound).max(axis=1)
        sound = sound[: np.flatnonzero(level > level.max() / 2000)[-1] + 1]
        sound[-RATE // 10 :] *= np.linspace(1, 0, RATE // 10, dtype=np.float32)[:, None]
        return _at_loudness(sound, lufs)

    def loop(self, lufs: float) -> Samples:
        """What rings past the last bar sounds under the first, so that there is no seam."""
        sound, length = self._with_room(), round(self._bars * BAR_S * RATE)
        sound[: len(sound) - length] += sound[length:]
        return _at_loudness(sound[:length], lufs)

    def _with_room(self) -> Samples:
        """In stretches, since one transform of a whole piece would take much more memory."""
        sound = np.pad(self._dry - self._to_room, ((0, round(_ROOM_S * RATE)), (0, 0)))
        for start in range(0, len(self._dry), 6 * RATE):
            wet = reverb(self._to_room[start : start + 6 * RATE], _ROOM_S, 1.0)
            sound[start : start + len(wet)] += wet
        return sound


def _at_loudness(sound: Samples, lufs: float) -> Samples:
    return sound * np.float32(10 ** ((lufs - loudness([sound])) / 20))
