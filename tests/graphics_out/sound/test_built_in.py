"""The built-in sounds are clean, and files can replace them."""

import subprocess
import wave

import numpy as np
import pytest

from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.synth import RATE, pitch


def loudest_hz(mono):
    return np.abs(np.fft.rfft(mono)).argmax() * RATE / len(mono)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN_SOUNDS)
def test_a_sound_starts_on_its_impact_leaves_headroom_and_ends_without_a_click(name):
    sound = SoundKit().samples(name)
    level = np.abs(sound).max(axis=1)
    assert 0.1 < level.max() < 0.6
    assert level[: RATE // 50].max() > level.max() / 8
    assert max(level[0], level[-1]) < 0.002
    assert abs(sound.mean()) < 0.005
    mono = sound.mean(axis=1)
    assert np.std(mono) > 0.7 * np.std(sound), "it would thin out on a mono set"


def test_the_test_tone_is_one_kilohertz_at_line_up_level():
    tone = SoundKit().samples("test")
    assert loudest_hz(tone[:, 0]) == pytest.approx(1000, abs=2)
    assert 20 * np.log10(tone.max()) == pytest.approx(-18, abs=0.1)


def test_notes_are_in_tune():
    assert [round(pitch(note)) for note in ("A4", "C4", "Eb5", "F#3")] == [440, 262, 622, 185]


@pytest.mark.parametrize("ending", ["wav", "flac", "mp3"])
def test_a_mono_file_at_another_rate_replaces_a_sound(tmp_path, ending):
    file = tmp_path / f"horn ü.{ending}"
    source = "sine=frequency=330:duration=0.5:sample_rate=22050"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, file], check=True)
    kit = SoundKit({"bust": str(file), "turn": ""})
    assert kit.faults == []
    assert loudest_hz(kit.samples("bust")[:, 1]) == pytest.approx(330, abs=3)
    assert "turn" not in kit.names


def test_a_bad_replacement_is_named_and_the_built_in_sound_stays(tmp_path):
    (tmp_path / "notes.wav").write_text("not a sound")
    for name, seconds in (("long", 31), ("empty", 0)):
        with wave.open(str(tmp_path / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(16_000 * seconds))
    files = {"bust": "gone", "card": "notes", "21": "long", "chip": "empty", "boom": "gone"}
    kit = SoundKit({name: str(tmp_path / f"{file}.wav") for name, file in files.items()})
    expected = ["gone.wav cannot be read", "notes.wav holds no", "30 s", "empty.wav", "called boom"]
    assert all(words in fault for words, fault in zip(expected, kit.faults, strict=True))
    assert np.array_equal(kit.samples("card"), SoundKit().samples("card"))
