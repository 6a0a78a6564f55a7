"""The music loops cleanly, follows the programme, gives nothing away, and meets EBU R128."""

import math
import re
import subprocess
import wave

import numpy as np
import pytest

from catch21_graphics.export.clip import Soundtrack, TimedUpdate, cut
from catch21_graphics.sound.kit import SoundCache, SoundKit
from catch21_graphics.sound.live_mix import LiveMix
from catch21_graphics.sound.loudness import CEILING_DB, LIMITER_REACH, limited, true_peaks
from catch21_graphics.sound.music import PIECES
from catch21_graphics.sound.music_sheet import MusicSheet, Passage
from catch21_graphics.sound.player import DeviceMusic
from catch21_graphics.sound.score import BAR_S
from catch21_graphics.sound.synth import RATE
from tests.graphics_out.footage import JACKPOT, known_game, updates
from tests.graphics_out.harness import HeldClock

GAME = "game season2 Ana Ben Cy"
DEALT = f"{GAME};roll meet;card 9S;card 4S;card 5S"


class FlatKit(SoundKit):
    """Each piece is a steady level of its own, so that a mix shows what is playing."""

    def samples(self, name):
        if name not in PIECES:
            return super().samples(name) * np.float32([1, 0])  # the right has only the music
        return np.full((RATE, 2), 0.01 * (1 + list(PIECES).index(name)), np.float32)


def sheet_of(game, gap=20):
    sheet = MusicSheet()
    for index, update in enumerate(game):
        sheet.push(update, index * gap)
    return sheet


@pytest.mark.slow
@pytest.mark.parametrize("name", PIECES)
def test_a_piece_has_headroom_and_no_seam_or_click(name):
    sound = SoundKit().samples(name)
    assert 0.1 < true_peaks(sound).max() < 10 ** (-3 / 20)
    assert np.std(sound.mean(axis=1)) > 0.8 * np.std(sound), "it would thin out on a mono set"
    if PIECES[name].loops:
        assert len(sound) % (BAR_S * RATE) == 0
        assert np.abs(sound[0] - sound[-1]).max() <= np.abs(np.diff(sound[-99:], axis=0)).max() * 2
        assert np.std(sound[-RATE // 10 :]) > np.std(sound) / 4
    else:
        assert np.abs(sound[[0, -1]]).max() < 0.002


def test_a_game_has_no_music_until_it_has_a_roll():
    assert sheet_of(known_game(JACKPOT)).passages == []
    joined_late = sheet_of(updates(DEALT)[-1:])
    assert [each.piece for each in joined_late.passages] == ["question_bed"]


def test_a_bed_plays_on_through_the_moves_and_gives_way_to_each_roll():
    game = updates(f"{GAME};roll open;card 9S;card 4S;roll break;roll back;hold;roll credits")
    heard = [(each.piece, int(each.start)) for each in sheet_of(game).passages]
    assert sorted(heard, key=lambda each: each[::-1]) == [
        ("theme", 20),
        ("question_bed", 41),
        ("break_theme", 80),
        ("bumper", 80),
        ("sting", 100),
        ("question_bed", 101),
        ("bumper", 140),
        ("closing_hit", 140),
    ]


def test_the_last_columns_bed_takes_over_in_step():
    passages = sheet_of([{**each, "has_rolled": True} for each in known_game(JACKPOT)]).passages
    bonus, last = [each for each in passages if each.piece.endswith(("bonus_bed", "mn_bed"))][-2:]
    assert (last.piece, last.origin, last.start) == ("last_column_bed", bonus.origin, bonus.stop)


@pytest.mark.slow
def test_no_card_changes_the_music_before_it_has_landed():
    mix, changes = LiveMix(FlatKit(dict.fromkeys(SoundKit().names, ""))), 0
    for index, update in enumerate(known_game(JACKPOT)):
        at = 20 * index
        before = mix.mix(at * RATE, 2 * RATE)
        mix.push({**update, "has_rolled": True}, at)
        if impacts := [c["impact_ms"] for c in update["cues"] if c["kind"] in ("turn", "card")]:
            changed = np.flatnonzero((mix.mix(at * RATE, 2 * RATE) != before).any(axis=1))
            assert changed.min(initial=2 * RATE) >= max(impacts) * RATE / 1000
            changes += bool(len(changed))
    assert changes >= 4


def test_a_bed_ducks_under_an_effect_and_has_its_own_level_and_mute():
    mix = LiveMix(FlatKit())
    mix.push(updates(DEALT)[-1], 0)
    mix.add("bust", 10)
    mix.mute_music(True, 15)
    before, under, after, muted = (mix.mix(int(at * RATE), 1)[0, 1] for at in (10, 10.2, 14, 16))
    assert before == after > 3 * under > muted == 0
    half, whole = SoundKit(music_volume=0.5), SoundKit()
    assert np.array_equal(half.samples("sting") * 2, whole.samples("sting"))
    assert np.array_equal(half.samples("card"), whole.samples("card"))


def test_a_roughly_cut_file_replaces_a_bed_and_loops_without_a_click(tmp_path):
    with wave.open(str(tmp_path / "bed.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.linspace(0, 16_000, RATE).astype("<i2").tobytes())
    mix = LiveMix(SoundKit({"question_bed": str(tmp_path / "bed.wav")}))
    mix.push({**updates(DEALT)[-1], "cues": []}, 0)
    sound = mix.mix(5 * RATE, 3 * RATE)
    assert np.array_equal(sound[:RATE], sound[-RATE:]) and sound.max() > 0.3
    assert np.abs(np.diff(sound, axis=0)).max() < 0.005


def test_the_music_keeps_to_the_clock_on_a_device_that_runs_slow():
    clock = HeldClock()
    music = DeviceMusic(SoundCache(FlatKit()), clock)
    music.passages = [Passage("question_bed", clock.now, clock.now, clock.now + 99)]
    for _ in range(3300):
        clock.now += 0.03 * 1.0005
        music.pull(1440)
    assert 0.04 < clock.now + 0.03 - music._position / RATE < 0.08


def test_the_limiter_holds_a_peak_that_falls_between_samples():
    wave_ = np.sin(np.pi / 2 * np.arange(9000) + np.pi / 4) * 0.9  # its samples reach only 0.64
    out = limited(np.repeat(wave_[:, None], 2, axis=1).astype(np.float32))
    assert len(out) == 9000 - 2 * LIMITER_REACH
    assert 20 * math.log10(out.max() * math.sqrt(2)) == pytest.approx(CEILING_DB, abs=0.1)


@pytest.mark.slow
def test_ffmpeg_finds_a_programmes_soundtrack_within_ebu_r128():
    game = updates(f"{GAME};roll open;card 9S;card 4S;card 5S;ask;buzz 1;correct;roll credits")
    clip = cut([TimedUpdate(0, each) for each in game], paced=True)
    sound = Soundtrack(clip, SoundKit()).piece(0, round(clip.seconds * RATE))
    meter = "ffmpeg -nostats -f f32le -ar 48000 -ac 2 -i - -af ebur128=peak=true -f null -"
    report = subprocess.run(meter.split(), input=sound.tobytes(), capture_output=True).stderr
    lufs, peak = re.findall(rb"(?:I|Peak): +(\S+)", report.partition(b"Summary")[2])
    assert float(lufs) == pytest.approx(-23, abs=0.3)
    assert float(peak) < -2
