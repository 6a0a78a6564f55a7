"""`catch21 render`: stills of a script, and a logged game for the edit suite."""

from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from catch21_control.engine.scripts import play_script
from catch21_graphics.export.clip import HANDLE_S, TimedUpdate, cut
from catch21_graphics.frames.picture import Picture, still
from catch21_graphics.pacing import RATES
from catch21_graphics.sound.synth import RATE
from catch21_graphics.theme import load_theme
from catch21_ui.cli import main
from tests.graphics_out.harness import decoded, probed, rgb, sealed_environment, updates_of
from tests.studio import new_show, play, run_catch21

SMALL = ("--size", "320x180")
SIZE = QSize(320, 180)
DEAL = "# a comment\ngame season2 Ana Ben Cy\n\ncard 10S\ncard AH\nnote what/a\\name?\n"


@pytest.fixture
def render(qapp, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["render", *map(str, words)])
        return status, capsys.readouterr().err

    return run


@pytest.fixture
def log(tmp_path):
    """Game 1 has a buzz 20 s in that is taken back. Gives each command's entry."""
    with closing(new_show(tmp_path / "show.db")) as show:
        entries = {}
        story = ["game season2 Ana Ben Cy", "card 10S", "card AH", "card 6D", "ask", "buzz 1"]
        for command in [*story, "undo", "buzz 2", "abandon lunch", "solitaire Dee"]:
            play(show, command)
            entries[command] = show.journal.head[0]
            play(show, "wait 4")
    return entries


def names(folder):
    return [path.stem.partition("-")[2] for path in sorted(folder.iterdir())]


def test_with_no_display_each_command_gets_a_finished_full_hd_still_in_order(qapp, tmp_path):
    no_display = sealed_environment(QT_QPA_PLATFORM="xcb")
    done = run_catch21("render", "-", "--out", tmp_path / "new/out", input=DEAL, env=no_display)
    assert (done.returncode, done.stderr) == (0, "")
    assert names(tmp_path / "new/out") == ["game-season2", "card-10s", "card-ah", "note-what"]
    last = QImage(str(max((tmp_path / "new/out").iterdir())))
    wanted = still(list(play_script(DEAL))[-1].update, load_theme(), QSize(1920, 1080))
    assert np.abs(rgb(last) - rgb(wanted)).max() <= 1


def test_a_refused_command_is_named_by_its_line_and_the_rest_is_still_drawn(render, tmp_path):
    (tmp_path / "game.txt").write_text(f"{DEAL}card AH\ncard 2C\nkeep\n")
    status, said = render("game.txt", "--out", "out", *SMALL)
    assert (status, said.count("\n")) == (1, 1)
    assert said.startswith("Line 7: ") and "1 more refused" in said
    assert len(names(tmp_path / "out")) == 7


def test_a_log_is_drawn_as_aired_or_as_corrected_and_the_last_game_by_default(
    render, tmp_path, log
):
    render("show.db", "--out", "last", *SMALL)
    render("show.db", "--game", 1, "--from", log["ask"], "--out", "aired", *SMALL)
    render("show.db", "--from", log["ask"], "--corrected", "--out", "corrected", *SMALL)
    assert names(tmp_path / "last") == ["solitaire-dee"]
    assert names(tmp_path / "aired") == ["ask", "buzz-1", "undo", "buzz-2", "abandon-lunch"]
    assert names(tmp_path / "corrected") == ["ask", "buzz-2", "abandon-lunch"]


def test_a_range_keeps_its_real_timing_with_sound_and_picture_together(render, tmp_path, log):
    (tmp_path / "calm.toml").write_text('[studio]\nmotion = "still"')
    span = ("--from", log["buzz 1"], "--to", log["buzz 2"], "--theme", "calm.toml")
    assert render("show.db", *span, "--video", "cut.mp4", "--rate", "25", *SMALL) == (0, "")
    picture, sound = probed(tmp_path / "cut.mp4")
    assert (picture["codec_name"], picture["avg_frame_rate"]) == ("h264", "25/1")
    assert float(sound["duration"]) == pytest.approx(float(picture["duration"]), abs=0.05)

    samples = decoded(tmp_path / "cut.mp4", np.float32, "-ac", "1", "-f", "f32le")
    loud = np.flatnonzero(np.abs(samples) > 0.05)
    heard = loud[np.diff(loud, prepend=-RATE) > RATE] / RATE
    assert heard == pytest.approx([1, 9], abs=0.01)

    frames = decoded(tmp_path / "cut.mp4", np.uint8, "-pix_fmt", "gray", "-f", "rawvideo")
    change = np.abs(np.diff(frames.reshape(-1, 180 * 320).astype(int), axis=0))
    moving = np.flatnonzero((change > 30).sum(axis=1) > 50) + 1
    assert (moving[np.diff(moving, prepend=-99) > 25] / 25).tolist() == [1, 5, 9]


def test_an_overlay_keeps_its_alpha_in_prores_and_png_and_takes_chroma_in_mp4(
    render, tmp_path, log
):
    span = ("--from", log["card 6D"], "--to", log["card 6D"], "--layout", "overlay", *SMALL)
    assert render("show.db", *span, "--video", "a.MOV", "--frames", "seq", "--fps", "23.98")[0] == 0
    render("show.db", *span, "--video", "green.mp4", "--chroma", "green", "--silent")
    as_rgba = ("-map", "0:v", "-pix_fmt", "rgba", "-f", "rawvideo")
    film = decoded(tmp_path / "a.MOV", np.uint8, *as_rgba).reshape(-1, 180, 320, 4)
    pngs = decoded(tmp_path / "seq/frame-%07d.png", np.uint8, *as_rgba).reshape(-1, 180, 320, 4)
    assert film.shape == pngs.shape
    assert np.abs(film[..., 3].astype(int) - pngs[..., 3]).max() <= 2
    assert (pngs[-1, 70, 160, 3], pngs[-1, ..., 3].max()) == (0, 255)
    green = decoded(tmp_path / "green.mp4", np.uint8, *as_rgba).reshape(-1, 180, 320, 4)
    assert green[-1, 70, 160].tolist() == pytest.approx([0, 255, 0, 255], abs=4)
    assert len(probed(tmp_path / "green.mp4")) == 1


def test_a_long_pause_is_not_painted_again_and_can_be_shortened(qapp):
    first, second = updates_of("televised-episode")[1:3]
    beats = [TimedUpdate(0, first), TimedUpdate(600, second)]
    frames = list(cut(beats).frames(Picture(load_theme(), SIZE), RATES["25"]))
    assert len(frames) > 600 * 25
    assert sum(frame is not None for frame in frames) < 6 * 25
    assert cut(beats, longest_gap_s=5).beats[-1].seconds == HANDLE_S + 5


def test_a_script_is_paced_so_that_each_card_lands_before_the_next():
    reel = cut(
        [TimedUpdate(0, update) for update in updates_of("televised-episode")[1:4]], paced=True
    )
    landings = [hit.at for hit in reel.hits() if hit.sound == "card"]
    assert len(landings) == 3 and min(np.diff(landings)) > 1


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("gone.txt", "--out", "out"), "gone.txt cannot be read"),
        (("empty.txt", "--out", "out"), "no commands"),
        (("game.txt", "--out", "game.txt"), "is a file"),
        (("game.txt", "--video", "film.avi"), ".mp4 or .mov"),
        (("game.txt", "--corrected", "--out", "out"), "is a script"),
        (("show.db", "--game", 99, "--out", "out"), "has no game"),
        (("show.db", "--game", 1, "--from", 900, "--out", "out"), "runs from entry 1 to"),
        (("cut-short.db", "--out", "out"), "cannot be read"),
        (("slow.txt", "--video", "film.mp4"), "limit of 6 hours"),
    ],
)
def test_what_cannot_be_rendered_is_refused_and_writes_nothing(render, tmp_path, log, words, why):
    (tmp_path / "empty.txt").write_text("# nothing\n")
    (tmp_path / "game.txt").write_text(DEAL)
    (tmp_path / "slow.txt").write_text(DEAL + "wait 3600\n" * 7)
    (tmp_path / "cut-short.db").write_bytes((tmp_path / "show.db").read_bytes()[:200])
    status, said = render(*words)
    assert (status, said.count("\n")) == (1, 1)
    assert why in said
    assert not [*tmp_path.glob("out"), *tmp_path.glob("film*")]


def test_with_nothing_to_write_it_is_wrong_usage(render):
    with pytest.raises(SystemExit, match="2"):
        render("game.txt")
