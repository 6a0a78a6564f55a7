"""The demo plays a whole game over real OSC, apart from everything of the user's."""

import re

from PySide6.QtGui import QImage

from catch21_control.audit.verify import verify
from catch21_control.home import default_settings, home
from tests.disks import rows_in
from tests.graphics_out.harness import sealed_environment, x_desktop
from tests.studio import run_catch21


def plays(log):
    return [(row.command, row.question) for row in rows_in(log) if row.kind == "play"]


def test_a_seed_plays_the_same_game_offscreen_and_in_windows(tmp_path):
    default_settings().write_text("these settings would stop anything that read them")
    words = ["demo", "--edition", "revival", "--out", tmp_path]
    offscreen = run_catch21(*words, "--seed", 3, env=sealed_environment(QT_QPA_PLATFORM=""))
    assert (offscreen.returncode, offscreen.stderr) == (0, "")
    result = re.search(r"\w+ is the champion.*\$[\d,]+\.", offscreen.stdout)[0]
    log = tmp_path / "demo.db"
    assert f"Log: {log}\nStills: {tmp_path / 'stills'}\n" in offscreen.stdout
    assert verify(log).ok
    assert all("osc" in row.source.lower() for row in rows_in(log) if row.kind == "play")
    assert len(list(tmp_path.glob("stills/console-*.png"))) >= 3
    assert QImage(str(next(tmp_path.glob("stills/output-*-winnings.png")))).width() == 1920

    with x_desktop(1) as desktop:
        windowed = run_catch21(*words, "--seed", 3, "--pace", 0, env=desktop.env)
    assert windowed.returncode == 0, windowed.stderr
    assert result in windowed.stdout
    assert plays(tmp_path / "demo-2.db") == plays(log)
    assert list(home().iterdir()) == [default_settings()]


def test_an_unknown_edition_is_one_sentence(tmp_path):
    ended = run_catch21("demo", "--edition", "season9", "--out", tmp_path / "out")
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.startswith("There is no edition “season9”")
    assert not (tmp_path / "out").exists()
