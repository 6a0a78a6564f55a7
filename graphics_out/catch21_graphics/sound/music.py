"""The built-in music. It is all in E flat or C minor, so that any effect is in tune over it.

One tune runs through it. The titles state it, the break and the credits play it in full, and the
beds quote it slowly. The titles and the tune close as the champion's fanfare does, on the flat
sixth and the flat seventh. Beds are quiet between 1 and 4 kHz, where speech is understood.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from catch21_graphics.sound import instruments as band
from catch21_graphics.sound.score import STEP_S, Score
from catch21_graphics.sound.synth import Samples, brass

PieceName = Literal[
    "theme",
    "sting",
    "bumper",
    "meet_bed",
    "question_bed",
    "bonus_bed",
    "last_column_bed",
    "break_theme",
    "closing_theme",
    "closing_hit",
]

_FOREGROUND_LUFS = -20.0
_UNDER_SPEECH_LUFS = -28.0

_TUNE = (
    "Eb5:3 Bb4 Eb5:2 F5 G5:4 F5:1 Eb5",
    "G5:3 Eb5 C5:2 Eb5 F5 G5 Bb5",
    "Ab5:3 G5 Eb5:2 F5:4 -:1 Bb4 C5 D5",
    "Bb4:3 D5 F5:2 E5:6 -:2",
    "F5:3 C5 F5:2 G5 Ab5:4 G5:1 F5",
    "Bb5:3 G5 D5:2 F5 G5:4 -:2",
    "C5:2 Eb5 G5 Ab5 G5:3 F5 Eb5:2",
    "Eb5:3 Eb5 Gb5:2 F5:3 F5 Ab5:2",
)
# Two to a bar: Eb, Cm7, Ab Bb, Gm7 C7, Fm7, Gm7, Ab Bb7sus, Cb Db.
_CHORDS = (
    ("G3+Bb3+Eb4+F4", "G3+Bb3+Eb4+G4"),
    ("G3+Bb3+Eb4+G4", "G3+C4+Eb4+Bb4"),
    ("Ab3+C4+Eb4+G4", "Bb3+D4+F4+Bb4"),
    ("G3+Bb3+D4+F4", "G3+Bb3+E4+G4"),
    ("Ab3+C4+Eb4+F4", "Ab3+C4+Eb4+Ab4"),
    ("Bb3+D4+F4+G4", "Bb3+D4+F4+Bb4"),
    ("Ab3+C4+Eb4+Ab4", "Ab3+Bb3+Eb4+F4"),
    ("Gb3+B3+Eb4+Gb4", "Ab3+Db4+F4+Ab4"),
)
_BASS = (
    "Eb2:3 Eb2:1 -:2 Eb3 Eb2 Bb2 Eb2 D2",
    "C2:3 C2:1 -:2 C3 C2 G2 C2 Bb1",
    "Ab1:3 Ab1:1 -:2 Ab2 Bb1:3 Bb1:1 Bb2:2 Ab2",
    "G2:3 G2:1 -:2 D2 C2:3 C2:1 G2:2 E2",
    "F2:3 F2:1 -:2 C3 F2 C2 Eb2 F2",
    "G2:3 G2:1 -:2 D3 G2 D2 F2 G2",
    "Ab2:3 Ab2:1 -:2 Eb2 Bb1:3 Bb1:1 F2:2 Bb1",
    "B1:3 B1 B2:2 Db2:3 Db2 Db3:2",
)
_CRASH = "X..............."


def _bars(*bars: str) -> str:
    return " | ".join(bars)


def _transposed(notes: str, octaves: int) -> str:
    return re.sub(r"(?<=[A-Gb])\d", lambda octave: str(int(octave[0]) + octaves), notes)


def _arpeggio(chord: str, order: str) -> str:
    """Sixteenths: each digit of `order` is one of the chord's notes, and a dot is a rest."""
    notes = chord.split("+")
    return " ".join("-:1" if mark == "." else f"{notes[int(mark)]}:1" for mark in order)


def _rhythm_section(score: Score, count: int, bar: int = 0, drums_db: float = 0.0) -> None:
    """The first `count` bars of the tune's accompaniment."""
    chords = _CHORDS[:count]
    comping = (f"{one}:3 {one} -:2 -:2 {two}:3 {two}" for one, two in chords)
    score.play(band.bass, _bars(*_BASS[:count]), -4, bar=bar, room=0, held=0.8)
    score.play(band.piano, _bars(*comping), -18, bar=bar, pan=-0.3, held=0.6)
    score.play(band.strings, _bars(*(f"{a}:8 {b}" for a, b in chords)), -22, bar=bar, room=0.5)
    score.beat(band.kick(), "X...X...X...X... " * count, drums_db - 6, bar=bar, room=0)
    score.beat(band.hat(), "xo.oxo.oxo.oxo.o " * count, drums_db - 5, bar=bar, pan=0.35)
    score.beat(band.open_hat(), "..x...x...x...x. " * count, drums_db - 6, bar=bar, pan=0.35)


def _horns(score: Score, tune: str, bar: int = 0) -> None:
    score.play(brass, tune, -5, bar=bar, pan=0.12)
    score.play(brass, _transposed(tune, -1), -8, bar=bar, pan=-0.2)


def _last_hit(score: Score, bar: int) -> None:
    score.play(brass, "Eb3+Bb3+G4+Bb4+Eb5+G5+Bb5:13 -:3", -6, bar=bar, room=0.45)
    score.play(brass, "Eb2:13 -:3", -3, bar=bar, room=0.1)
    score.play(band.strings, "Eb4+Bb4+F5+G5:16", -19, bar=bar, room=0.7)
    score.play(band.timpani, "Eb2:16", -4, bar=bar)
    score.play(band.chime, "Eb6:1 G6 Bb6 Eb7 F7 G7:3 -:8", -19, bar=bar, room=0.6, echo=True)
    score.beat(band.kick(), _CRASH, -5, bar=bar)
    score.beat(band.cymbal(), _CRASH, -3, bar=bar, pan=-0.2, room=0.3)


def _theme() -> Samples:
    """A word lands on each of bars 2 to 4, the logo builds on three beats, and lands on bar 6."""
    score = Score(6)
    fountain = "Bb3:1 Eb4 F4 Ab4 Bb4 Eb5 F5 Ab5 Bb5 Eb6 F6 Ab6 Bb6 -:3"
    score.play(band.pluck, fountain, -6, room=0.5, echo=True)
    score.play(brass, "-:3 Bb2+F3+Ab4+Eb5:4 -:9", -9, room=0.5)
    _wipe(score)
    score.play(band.strings, "Bb2+Ab3+Eb4+F4:16", -17, room=0.5)
    score.play(band.timpani, "Bb2:3 Bb2:5 Bb2:2 Bb2 Bb2:1 Bb2 Bb2 Bb2", -13)
    score.beat(band.snare(), "........ooooxxXX", -8, room=0.3)
    score.put(band.swish(16 * STEP_S), 0, 0.35)
    build = "Eb5:3 -:1 Gb5:3 -:1 Ab5:6 -:2"
    _horns(score, _bars("-:12 Bb4:2 C5:1 D5", *_TUNE[:3], build))
    _rhythm_section(score, 3, bar=1)
    score.beat(band.snare(), "....X.......X... " * 2 + "....X.......X.xx", -5, bar=1, room=0.3)
    words = "Eb3+Bb3+G4:3 -:13 | C3+G3+Eb4:3 -:13 | Ab2+Eb3+C4:3 -:13"
    score.play(brass, _bars(words, "B2+Gb3+B4:3 -:1 B2+Eb4+B4:3 -:1 Db3+F4+Db5:6 -:2"), -10, bar=1)
    score.play(band.timpani, "Eb2:16 | C3 | Ab2 | B2:4 B2 Db3 Db3:1 Db3 Db3 Db3", -14, bar=1)
    score.play(band.bass, "B1:3 -:1 B1:3 -:1 Db2:6 -:2", -3, bar=4, room=0)
    score.beat(band.cymbal(), f"{_CRASH} " * 3 + "x...x...X.......", -9, bar=1, pan=-0.3)
    score.beat(band.kick(), "X...X...X.......", -6, bar=4)
    score.beat(band.snare(), "X...X...X.ooxxX.", -7, bar=4, room=0.3)
    score.put(band.swish(8 * STEP_S), 72, 0.4)
    _last_hit(score, 5)
    return score.once(_FOREGROUND_LUFS + 1)


def _wipe(score: Score) -> None:
    """The doors shut on the third sixteenth, within a frame or two."""
    score.put(band.swish(3 * STEP_S), 0, 0.6)
    score.beat(band.kick(), "...X............", -6)
    score.beat(band.cymbal(), "...X............", -9, room=0.3)


def _sting() -> Samples:
    """The tune's first notes, for a new stage."""
    score = Score(1)
    _wipe(score)
    _horns(score, "-:3 Eb5:2 Bb4:1 Eb5 F5 G5:6 -:2")
    score.play(brass, "-:3 Eb3+Bb3:2 -:3 Eb3+Bb3+Bb4:6 -:2", -10)
    score.play(band.timpani, "-:3 Eb2:3 Bb2:2 Eb2:8", -10)
    score.play(band.chime, "-:8 G6:1 Bb6 Eb7:6", -20, room=0.6)
    return score.once(_FOREGROUND_LUFS)


def _bumper() -> Samples:
    """Only E flats and B flats, so that it can open any of the other pieces."""
    score = Score(1)
    _wipe(score)
    score.play(band.chime, "-:3 Bb5:1 Eb6 Bb6:11", -15, room=0.6, echo=True)
    return score.once(_FOREGROUND_LUFS - 6)


def _tune_drums(score: Score, bar: int) -> None:
    plain, fills = "....X.......X... " * 3, ("....X..o....X.xx ", "....X.....xxXxXX ")
    score.beat(band.snare(), plain + fills[0] + plain + fills[1], -6, bar=bar, room=0.3)
    score.beat(band.cymbal(), _CRASH, -10, bar=bar, pan=-0.3)


def _full_tune(score: Score, bar: int) -> None:
    _rhythm_section(score, 8, bar)
    _tune_drums(score, bar)
    _horns(score, _bars(*_TUNE), bar)
    score.play(band.chime, _bars(*_TUNE[4:]), -19, bar=bar + 4, pan=0.4, room=0.5)


def _closing_theme() -> Samples:
    score = Score(8)
    _full_tune(score, 0)
    figures = (f"{_arpeggio(a, '02132313')} {_arpeggio(b, '02132313')}" for a, b in _CHORDS)
    score.play(band.pluck, _bars(*figures), -17, pan=0.5)
    return score.loop(_FOREGROUND_LUFS)


def _closing_hit() -> Samples:
    score = Score(1)
    _last_hit(score, 0)
    return score.once(_FOREGROUND_LUFS + 1)


def _break_theme() -> Samples:
    """The horns have the tune, and then rest while the piano takes it."""
    score = Score(16)
    _full_tune(score, 0)
    _rhythm_section(score, 8, bar=8, drums_db=-4)
    score.play(band.piano, _bars(*_TUNE), -9, bar=8, pan=0.2, echo=True)
    score.beat(band.rim(), "....X.......X... " * 7, -10, bar=8, room=0.3)
    score.beat(band.snare(), "....x...ooxxxxXX", -7, bar=15, room=0.3)
    return score.loop(_FOREGROUND_LUFS - 2)


def _meet_bed() -> Samples:
    """The tune's accompaniment alone, for the host to talk over."""
    score = Score(8)
    _rhythm_section(score, 8, drums_db=-3)
    score.beat(band.rim(), "....X.......X... ....X..o....X..o " * 4, -11, room=0.3)
    answers = "-:16 | -:10 G5:2 Bb5 C6 | -:16 | -:10 G5:2 Bb5 C6 | -:16 | -:10 F5:2 G5 Bb5"
    score.play(band.chime, answers, -22, pan=0.4, room=0.6, echo=True)
    return score.loop(_UNDER_SPEECH_LUFS + 2)


def _question_bed() -> Samples:
    """Cm9, Abmaj7, Fm9, Gm7 and Bb7sus: it never comes home. The second time, the tune is heard."""
    score = Score(16)
    changes = (
        *[("C2", "G2", "G3+Bb3+D4+Eb4", "C4+G4+Bb4+Eb4")] * 2,
        *[("Ab1", "Eb2", "Ab3+C4+Eb4+G4", "C4+G4+Ab4+Eb4")] * 2,
        *[("F2", "C2", "Ab3+C4+Eb4+G4", "C4+G4+Ab4+F4")] * 2,
        ("G2", "D2", "G3+Bb3+D4+F4", "D4+G4+Bb4+F4"),
        ("Bb1", "F2", "Ab3+Bb3+Eb4+F4", "Bb3+F4+Bb4+Eb4"),
    ) * 2
    line = (f"{root}:3 {root}:1 -:2 {root} -:2 {root} -:2 {fifth}" for root, fifth, _, _ in changes)
    orders = ("0.10.2.10.1.3.1.", "0.10.2.10.13.21.")
    figures = (_arpeggio(each[3], orders[bar % 2]) for bar, each in enumerate(changes))
    score.play(band.bass, _bars(*line), -7, room=0, held=0.8)
    score.play(band.strings, _bars(*(f"{each[2]}:16" for each in changes)), -26, room=0.6, held=1)
    score.play(band.pluck, _bars(*figures), -12, pan=0.2, echo=True)
    quote = (
        "Eb5:6 Bb4 Eb5:4 | F5:4 G5:12 | G5:6 Eb5 C5:4 | Eb5:16 |"
        " Ab5:6 G5 Eb5:4 | F5:16 | -:8 Bb4:4 D5 | Eb5:8 F5"
    )
    score.play(band.piano, quote, -20, bar=8, pan=-0.3, room=0.6, echo=True)
    score.beat(band.kick(), "X.....o.x....... " * 16, -11, room=0)
    score.beat(band.shaker(), "xoXoxoXoxoXoxoXo " * 16, -8, pan=-0.4)
    score.beat(band.rim(), "....x.......x... " * 7 + "....x.......x.ox", -10, bar=8, room=0.4)
    score.put(band.swish(8 * STEP_S), 120, 0.06)
    return score.loop(_UNDER_SPEECH_LUFS)


def _suspense() -> Score:
    """Over a C that never moves, one voice creeps up by semitones, to a clock and a heartbeat."""
    score = Score(8)
    chords = ("G3+C4+Eb4", "Ab3+C4+Eb4", "A3+C4+Eb4", "Bb3+C4+F4", "B3+D4+F4")
    bars = [chords[index] for index in (0, 0, 1, 1, 2, 2, 3, 4)]
    score.play(band.bass, _bars(*["C2:2 C2 C2 C2 C2 C2 C2 C2:1 C2"] * 8), -8, room=0, held=0.65)
    score.play(band.strings, _bars(*(f"{each}:16" for each in bars)), -23, room=0.6, held=1)
    figures = (_arpeggio(_transposed(each, 1), "2102102102102120") for each in bars)
    score.play(band.pluck, _bars(*figures), -15, pan=0.3, held=0.5)
    score.play(band.timpani, _bars(*["C2:16 | -:12 G2:2 G2"] * 4), -15)
    score.beat(band.heartbeat(), "X.x.....X.x..... " * 8, -9, room=0)
    score.beat(band.rim(), "x...o...x...o... " * 8, -8, pan=-0.4, room=0.4)
    score.beat(band.hat(), "..x...x...x...xo " * 8, -6, pan=0.4)
    return score


def _bonus_bed() -> Samples:
    return _suspense().loop(_UNDER_SPEECH_LUFS + 1)


def _last_column_bed() -> Samples:
    """The bonus bed, bar for bar, with more on top: one can take over from the other anywhere."""
    score = _suspense()
    climb = "G5+C5:16 | G5+D5 | Ab5+Eb5 | Ab5+C5 | A5+Eb5 | A5+C5 | Bb5+F5 | B5+F5"
    score.play(band.tremolo, climb, -20, room=0.6, held=1)
    score.play(brass, _bars(*["C3+G2:3 C3+G2:2 -:11 | -:16"] * 4), -15, room=0.5)
    score.beat(band.heartbeat(), "....x.o.....x.o. " * 8, -9, room=0)
    score.beat(band.shaker(), "XoxoXoxoXoxoXoxo " * 8, -9, pan=-0.3)
    score.put(band.swish(16 * STEP_S), 112, 0.15)
    return score.loop(_UNDER_SPEECH_LUFS + 3)


class Piece(NamedTuple):
    compose: Callable[[], Samples]
    loops: bool = True


PIECES: dict[str, Piece] = {
    "theme": Piece(_theme, loops=False),
    "sting": Piece(_sting, loops=False),
    "question_bed": Piece(_question_bed),
    "bumper": Piece(_bumper, loops=False),
    "meet_bed": Piece(_meet_bed),
    "bonus_bed": Piece(_bonus_bed),
    "last_column_bed": Piece(_last_column_bed),
    "break_theme": Piece(_break_theme),
    "closing_theme": Piece(_closing_theme),
    "closing_hit": Piece(_closing_hit, loops=False),
}
"""In the order in which a programme is likely to need them."""
