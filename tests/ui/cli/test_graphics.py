"""`catch21 graphics` as a real process, with a real engine, X server and sound server."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QSize

from catch21_graphics.frames.picture import still
from catch21_graphics.outputs.pixels import stored_bgra
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.synth import RATE
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import (
    rgb,
    running_catch21,
    sealed_environment,
    sound_server,
    x_desktop,
)
from tests.studio import run_catch21, wait_until

DEAL = "game season2 Ana Ben Cy; card 10S; card AH; card 6D"
SIZE = QSize(640, 360)


def lamp(engine, name):
    reports = engine.booth()["parts"]["outputs"]["graphics"]
    return tuple(reports[0][name].values()) if reports else (None, "")


def expected(engine, layout="full"):
    return still(engine.booth()["update"], load_theme(), SIZE, layout)


def wait_to_see(desktop, place, pixels):
    wait_until(lambda: np.abs(desktop.monitor(place) - pixels).max() <= 1, 60)


def windows(desktop):
    """Each of our windows that is showing, by title: its width, height and left edge."""
    tree = desktop.run("xwininfo", "-root", "-tree").decode()
    found = re.findall(r'"(Catch 21[^"]*)".* (\d+)x(\d+)\+(-?\d+)', tree)
    return {title: tuple(map(int, shape)) for title, *shape in found}


@pytest.mark.process
def test_the_picture_hides_with_its_monitor_returns_with_it_and_outlives_the_engine(
    qapp, engine, tmp_path
):
    (tmp_path / "calm.toml").write_text('[studio]\nmotion = "still"')  # so that it equals a still
    options = ("--engine", engine.url, "--screen", 2, "--theme", tmp_path / "calm.toml")
    engine.play(DEAL)
    with x_desktop(3) as desktop:
        desktop.plug("HDMI-1", 1)
        desktop.plug("HDMI-2", 2)
        scaled = desktop.env | {"QT_SCALE_FACTOR": "1.25"}
        with running_catch21("graphics", *options, env=scaled) as ours:
            wait_to_see(desktop, 1, rgb(expected(engine)))

            desktop.unplug("HDMI-1")
            wait_until(lambda: lamp(engine, "screen") == (False, "Screen HDMI-1 is missing"))
            wait_until(lambda: not windows(desktop))
            engine.play("ask; buzz 2")
            assert not desktop.monitor(0).any() and not desktop.monitor(2).any()

            desktop.plug("HDMI-1", 1)
            last = rgb(expected(engine))
            wait_to_see(desktop, 1, last)
            assert lamp(engine, "screen") == (True, "HDMI-1 640×360 at 60 Hz")
            assert windows(desktop) == {"Catch 21 programme": (640, 360, 640)}

            engine.kill()
            wait_to_see(desktop, 1, last)
            engine.start().play("undo")
            wait_to_see(desktop, 1, rgb(expected(engine)))
        assert ours.returncode == 0


def test_fill_and_key_monitors_recombine_and_the_key_closes_without_its_fill(qapp, engine):
    engine.play(DEAL)
    picture = expected(engine, "overlay")
    alpha = stored_bgra(picture)[..., 3:]
    with x_desktop(3) as desktop:
        desktop.plug("SDI-1", 1)
        desktop.plug("SDI-2", 2)
        options = ("--engine", engine.url, "--layout", "overlay", "--key-screen", "sdi-1")
        with running_catch21("graphics", *options, env=desktop.env):
            wait_to_see(desktop, 2, rgb(picture))
            wait_to_see(desktop, 1, alpha)
            desktop.unplug("SDI-2")
            wait_to_see(desktop, 1, 0)


def test_with_one_monitor_it_is_an_ordinary_window_until_a_spare_is_plugged_in(engine):
    with (
        x_desktop(2, 1024, 576) as desktop,
        running_catch21("graphics", "--engine", engine.url, env=desktop.env),
    ):
        wait_until(lambda: lamp(engine, "screen") == (True, "In a window"), 60)
        assert wait_until(lambda: windows(desktop))["Catch 21 programme"][:2] == (960, 540)
        desktop.plug("HDMI-1", 1)
        wait_until(lambda: windows(desktop) == {"Catch 21 programme": (1024, 576, 1024)}, 60)


def plays_in(recording, name):
    """How many times the start of that sound is in the recording."""
    sound = SoundKit().samples(name)[: RATE // 20, 0]
    size = len(recording) + len(sound)
    match = np.fft.irfft(np.fft.rfft(recording, size) * np.fft.rfft(sound[::-1], size), size)
    starts = np.flatnonzero(match > 0.9 * np.sum(sound**2))
    return int(np.sum(np.diff(starts, prepend=-RATE) > RATE // 4))


@pytest.mark.process
def test_a_cue_sounds_once_on_the_chosen_device_which_may_come_and_go(engine):
    engine.play(f"{DEAL}; ask")
    with sound_server() as server:
        wait_until(server.answers)
        server.plug("Booth")
        options = ("--engine", engine.url, "--size", "320x180", "--sound-device", "desk")
        with (
            running_catch21("graphics", *options, env=server.env),
            server.recording("Booth") as booth,
        ):
            wait_until(lambda: lamp(engine, "sound")[0] is False, 60)
            module = server.plug("Desk")
            wait_until(lambda: lamp(engine, "sound") == (True, "Desk"))
            with server.recording("Desk") as desk:

                def tone_heard():
                    engine.play("test-sound")
                    return np.abs(desk()).max(initial=0) > 0.1

                wait_until(tone_heard, 60)
                engine.play("switch mute on; switch mute off")
                wait_until(lambda: not desk()[-RATE // 5 :].any())
                start = len(desk())
                engine.play("buzz 1")
                wait_until(lambda: plays_in(desk()[start:], "buzz"))
                engine.kill()
                engine.start()
                wait_until(lambda: lamp(engine, "sound")[0])
                engine.play("wrong")
                wait_until(lambda: plays_in(desk()[start:], "wrong"))
                assert plays_in(desk()[start:], "buzz") == 1
                engine.play("switch mute on")
                wait_until(lambda: not desk()[-RATE // 5 :].any())
            server.unplug(module)
            wait_until(lambda: "desk is missing" in lamp(engine, "sound")[1])
            assert not booth().any()


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ((), "no display"),
        (("--size", "800x600"), "16:9"),
        (("--theme", "neon"), "no theme called"),
        (("--key-screen", "2", "--chroma", "green"), "either a key screen or a chroma"),
        (("--screen", "none"), "goes nowhere"),
    ],
)
def test_what_cannot_work_is_refused_in_one_sentence(options, why):
    environment = sealed_environment(QT_QPA_PLATFORM="")
    done = run_catch21("graphics", *options, env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert why in done.stderr


def test_it_lists_monitors_primary_first():
    with x_desktop(2) as desktop:
        desktop.plug("HDMI-1", 1)
        listed = run_catch21("graphics", "--list", env=desktop.env).stdout
    assert re.findall(r"Screen (\d): (\S+)", listed) == [("1", "BOOTH"), ("2", "HDMI-1")]
