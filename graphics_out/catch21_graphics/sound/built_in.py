"""The built-in sounds, written as notes. Each starts on its cue's impact. Wins are in E flat."""

from collections.abc import Callable
from typing import assert_never, get_args

from catch21_control.onair import CueKind
from catch21_graphics.sound.synth import (
    Samples,
    Voice,
    bell,
    brass,
    drum,
    master,
    mix,
    noise,
    reverb,
    tone,
)

LINE_UP_DB = -18.0
_STING_DB = -6.0
_CALL_DB = -9.0


def _pan(index: int, count: int) -> float:
    """Spreads `count` voices evenly from left to right."""
    return 0.0 if count == 1 else index / (count - 1) - 0.5


def _chord(at_s: float, notes: str, seconds: float, gain: float = 0.5) -> list[Voice]:
    voices = notes.split()
    return [
        Voice(at_s, brass(note, seconds), gain, _pan(index, len(voices)))
        for index, note in enumerate(voices)
    ]


def _bell_run(
    at_s: float, notes: str, step_s: float, ring_s: float, gain: float = 0.4
) -> list[Voice]:
    bells = notes.split()
    return [
        Voice(at_s + index * step_s, bell(note, ring_s), gain, _pan(index, len(bells)))
        for index, note in enumerate(bells)
    ]


def _timpani_and_cymbal(at_s: float, gain: float = 1.0) -> list[Voice]:
    return [
        Voice(at_s, drum(130, 78, 0.6), 0.7 * gain),
        Voice(at_s, noise(4500, 13_000, 1.5), 0.55 * gain, 0.2),
    ]


def _question() -> Samples:
    return master(reverb(mix(*_bell_run(0, "Bb4 F5", 0.08, 0.45)), 0.5, 0.25), -18)


def _buzz() -> Samples:
    pips = [Voice(0, brass("Bb4", 0.09, hollow=True)), Voice(0.08, brass("F5", 0.3, hollow=True))]
    return master(reverb(mix(*pips, *_bell_run(0, "Bb5 F6", 0.08, 0.5)), 0.4, 0.15), _CALL_DB)


def _right() -> Samples:
    bells = _bell_run(0, "Eb5 G5 Bb5 Eb6", 0.06, 0.9, 0.6)
    return master(reverb(mix(*bells, *_bell_run(0.18, "G6 Eb5", 0, 1, 0.25)), 0.8, 0.25), _CALL_DB)


def _wrong() -> Samples:
    blasts = [
        Voice(at_s, brass(note, seconds, fall=fall, hollow=True))
        for at_s, seconds, fall in ((0, 0.16, 0), (0.19, 0.45, 1))
        for note in ("A2", "Eb3", "E3")
    ]
    return master(reverb(mix(*blasts), 0.3, 0.1), _CALL_DB)


def _turn() -> Samples:
    return master(
        mix(Voice(0, noise(1800, 8000, 0.09, 0.004)), Voice(0, drum(420, 260, 0.04), 0.2)), -19
    )


def _card() -> Samples:
    slap = Voice(0, noise(700, 6500, 0.07))
    felt = Voice(0, drum(230, 120, 0.09), 0.5)
    return master(reverb(mix(slap, felt, Voice(0.02, noise(2500, 9000, 0.14), 0.2)), 0.2, 0.1), -12)


def _discard() -> Samples:
    return master(
        mix(Voice(0, noise(900, 4000, 0.25, 0.03)), Voice(0, drum(200, 110, 0.08), 0.2)), -17
    )


def _freeze() -> Samples:
    cracks = [
        Voice(at_s, noise(3000 + 4000 * at_s, 12_000, 0.025), 0.8 - at_s, (-1) ** index * 0.6)
        for index, at_s in enumerate((0, 0.045, 0.07, 0.15, 0.19, 0.3, 0.36, 0.52))
    ]
    glass = _bell_run(0, "F7 C7 Bb6 F6 C6 Bb5", 0.045, 1.2, 0.3)
    breath = Voice(0, noise(5000, 12_000, 1.3, 0.12), 0.4)
    lock = Voice(0, drum(320, 116, 0.25), 0.45)
    return master(reverb(mix(*cracks, *glass, breath, lock), 1.2, 0.4), -8)


def _bust() -> Samples:
    slam = [Voice(0, drum(170, 42, 0.9), 1.1), Voice(0, noise(200, 4500, 0.5), 1.2)]
    shards = _bell_run(0.02, "A6 Eb7 E6 Bb6", 0.035, 0.18, 0.14)
    sag = [Voice(0.02, brass(note, 1.1, fall=5), 0.7) for note in ("A2", "Eb3", "A3", "Bb3")]
    return master(reverb(mix(*slam, *shards, *sag), 0.9, 0.22), _STING_DB)


def _twenty_one() -> Samples:
    horns = [
        *_chord(0, "Bb3 F4 Bb4 D5", 0.13),
        *_chord(0.14, "C4 Ab4 C5 Eb5", 0.13),
        *_chord(0.28, "Eb3 Bb3 G4 Bb4 Eb5 G5", 1.0),
    ]
    sparks = _bell_run(0.28, "Eb6 G6 Bb6 Eb7 G7", 0.06, 0.9, 0.22)
    return master(
        reverb(
            mix(*horns, *sparks, *_timpani_and_cymbal(0, 0.7), *_timpani_and_cymbal(0.28)),
            1.0,
            0.28,
        ),
        _STING_DB,
    )


def _prize() -> Samples:
    bells = _bell_run(0, "Bb5 Eb6 F6 G6 Bb6 G6 Bb6 Eb7", 0.07, 0.7)
    return master(reverb(mix(*bells, *_chord(0, "Eb4 Bb4", 0.8, 0.2)), 0.9, 0.3), -10)


def _winner() -> Samples:
    horns = [
        *_chord(0, "Eb3 G4 Bb4", 0.26),
        *_chord(0.3, "G4 Bb4", 0.09),
        *_chord(0.4, "Ab3 Ab4 C5", 0.18),
        *_chord(0.6, "Bb3 F4 D5", 0.18),
        *_chord(0.8, "Eb3 Bb3 G4 Eb5", 0.9),
    ]
    shine = _bell_run(0.8, "Eb6 Bb6", 0.05, 1, 0.2)
    return master(
        reverb(
            mix(*horns, *shine, *_timpani_and_cymbal(0, 0.4), *_timpani_and_cymbal(0.8, 0.8)),
            1.0,
            0.28,
        ),
        -7,
    )


def _fanfare() -> list[Voice]:
    """The show's signature: chords on the flat sixth and flat seventh, leading to the tonic."""
    return [
        *_chord(0, "Eb3 Bb3 G4 Eb5", 0.4),
        *_chord(0.45, "B2 F#4 B4 Eb5", 0.13),
        *_chord(0.6, "B2 F#4 B4 Eb5", 0.26),
        *_chord(0.9, "Db3 Ab4 Db5 F5", 0.13),
        *_chord(1.05, "Db3 Ab4 Db5 F5", 0.26),
        *_timpani_and_cymbal(0),
        *_timpani_and_cymbal(1.35),
    ]


def _champion() -> Samples:
    home = _chord(1.35, "Eb2 Eb3 Bb3 Bb4 Eb5 G5", 1.3)
    return master(reverb(mix(*_fanfare(), *home), 1.1, 0.28), _STING_DB)


def _jackpot() -> Samples:
    horns = [
        *_chord(1.35, "Eb3 Bb3 Bb4 Eb5 G5", 0.55),
        *_chord(1.95, "Ab2 C5 Eb5 Ab5", 0.2),
        *_chord(2.17, "Bb2 D5 F5 Ab5", 0.2),
        *_chord(2.4, "Eb2 Eb3 Bb3 G4 Eb5 G5 Bb5", 2.0),
    ]
    roll = [Voice(1.8 + n * 0.05, drum(125, 116, 0.15), 0.15 + n * 0.03) for n in range(12)]
    coins = [
        *_bell_run(0, "Eb6 G6 Bb6 Eb7", 0.06, 0.7, 0.2),
        *_bell_run(2.4, "Eb7 Bb6 G7 Eb7 G6 Bb6 F7 Eb6 " * 3, 0.07, 0.5, 0.2),
    ]
    return master(
        reverb(mix(*_fanfare(), *horns, *roll, *coins, *_timpani_and_cymbal(2.4)), 1.3, 0.3), -5
    )


def _stop() -> Samples:
    till = [Voice(0, noise(1200, 6000, 0.06), 0.8), *_bell_run(0.06, "Bb6 Eb7", 0.07, 1.0)]
    horns = [*_chord(0, "Ab3 Eb4 C5", 0.22), *_chord(0.25, "Eb3 Bb3 G4 Eb5", 0.9)]
    return master(reverb(mix(*till, *horns, *_timpani_and_cymbal(0.25, 0.5)), 0.9, 0.25), -8)


def _chip() -> Samples:
    clacks = [
        Voice(at_s, sound, gain)
        for at_s, gain in ((0, 1), (0.07, 0.6), (0.115, 0.35))
        for sound in (noise(2200, 6000, 0.02), bell("D7", 0.03))
    ]
    zap = Voice(0, drum(1500, 230, 0.4), 0.3)
    return master(
        reverb(mix(*clacks, zap, Voice(0.05, noise(900, 5000, 0.4, 0.1), 0.5)), 0.4, 0.2), -10
    )


def _what_if_made() -> Samples:
    """Quiet, distant and unresolved, so that nobody in the studio thinks that money was won."""
    return master(reverb(mix(*_bell_run(0, "F5 G5 A5 B5", 0.11, 0.6)), 0.9, 0.6), -17)


def _what_if_bust() -> Samples:
    return master(reverb(mix(*_bell_run(0, "B4 G4 F4", 0.13, 0.6)), 0.9, 0.6), -17)


def _wild() -> Samples:
    return master(reverb(mix(*_bell_run(0, "Bb5 Db6 Bb5 Db6 F6 Ab6", 0.045, 0.35)), 0.5, 0.3), -12)


def _attack() -> Samples:
    slash = [Voice(0, drum(2200, 110, 0.35), 0.6), Voice(0, noise(1500, 10_000, 0.3))]
    stabs = [*_chord(0, "Eb3 Bb3 F#4", 0.12, 0.7), *_chord(0.15, "Eb3 Bb3 Eb4 Bb4 Eb5", 0.5, 0.6)]
    return master(reverb(mix(*slash, *stabs, *_timpani_and_cymbal(0.15, 0.7)), 0.7, 0.22), -7)


def _charlie() -> Samples:
    five = _bell_run(0, "Eb5 F5 G5 Bb5 Eb6", 0.085, 0.7, 0.7)
    horns = _chord(0.34, "Eb4 G4 Bb4 F5", 0.6, 0.4)
    return master(reverb(mix(*five, *horns, *_timpani_and_cymbal(0.34, 0.4)), 0.8, 0.25), -8)


def _nudge() -> Samples:
    return master(mix(Voice(0, drum(260, 190, 0.08)), Voice(0.09, drum(220, 150, 0.11))), -17)


def _finish() -> Samples:
    chime = _bell_run(0, "Bb5 G5 F5 Eb5", 0.16, 1.1, 0.6)
    return master(reverb(mix(*chime, *_chord(0.48, "Eb3 Bb3 G4", 1.1, 0.4)), 1.0, 0.3), _CALL_DB)


def _test_tone() -> Samples:
    return master(mix(Voice(0, tone(1000, 1.0))), LINE_UP_DB)


def _cue_sound(kind: CueKind) -> Callable[[], Samples] | None:
    """None for a cue that is meant to be silent."""
    match kind:
        case "question":
            return _question
        case "buzz":
            return _buzz
        case "right":
            return _right
        case "wrong":
            return _wrong
        case "turn":
            return _turn
        case "card":
            return _card
        case "freeze":
            return _freeze
        case "bust":
            return _bust
        case "21":
            return _twenty_one
        case "prize":
            return _prize
        case "winner":
            return _winner
        case "champion":
            return _champion
        case "chip":
            return _chip
        case "stop":
            return _stop
        case "jackpot":
            return _jackpot
        case "discard":
            return _discard
        case "wild":
            return _wild
        case "attack":
            return _attack
        case "charlie":
            return _charlie
        case "nudge":
            return _nudge
        case "finish":
            return _finish
        case "stage" | "dead" | "eliminated" | "level":
            return None
        case (
            "roll_open" | "logo" | "roll_meet" | "roll_break" | "roll_back" | "roll_prize"
            | "roll_credits" | "roll_off"
        ):  # fmt: skip
            return None
        case _:
            assert_never(kind)


BUILT_IN_SOUNDS: dict[str, Callable[[], Samples]] = {
    **{kind: sound for kind in get_args(CueKind) if (sound := _cue_sound(kind))},
    "what_if_made": _what_if_made,
    "what_if_bust": _what_if_bust,
    "test": _test_tone,
}
