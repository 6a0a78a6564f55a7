"""Each cue sounds once, at its impact, and only while it is still true."""

from contextlib import closing

import numpy as np
import psutil
import pytest

from catch21_graphics.sound import player_process
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.sound.cue_sheet import CueSheet, ScheduledSound, sound_for
from catch21_graphics.sound.player import Mixer
from tests.graphics_out.harness import PATIENCE_MS, HeldClock, cue, sealed_environment, update

BUST = update(1, cue("card", 400), cue("bust", 650))


def test_the_bust_waits_until_the_card_has_landed_and_is_handed_out_once():
    sheet = CueSheet()
    sheet.push(BUST, 10)
    sheet.push(BUST, 10.1)
    assert sheet.take(10.39) == []
    assert sheet.take(10.64) == [ScheduledSound(10.4, "card")]
    assert sheet.take(99) == [ScheduledSound(10.65, "bust")]
    assert sheet.take(99) == []


def test_an_undo_drops_what_has_not_sounded():
    sheet = CueSheet()
    sheet.push(BUST, 10)
    sheet.push(update(2, offered="KH"), 10.5)
    assert sheet.take(99) == [ScheduledSound(10.4, "card")]


@pytest.mark.parametrize(
    "following", [update(2, cue("level"), floor=1), update(2, armed=True), update(2, hold=True)]
)
def test_a_quick_next_command_does_not(following):
    sheet = CueSheet()
    sheet.push(BUST, 10)
    sheet.push(following, 10.1)
    assert [hit.sound for hit in sheet.take(99)] == ["card", "bust"]


@pytest.mark.parametrize("kind", ["21", "jackpot", "stop", "bust"])
def test_a_what_if_never_borrows_the_real_sound(kind):
    assert sound_for(cue(kind)) == kind
    assert sound_for(cue(kind, what_if=True)).startswith("what_if")


@pytest.fixture
def controller(qapp):
    clock = HeldClock()
    controller = SoundController(device="none", clock=clock, delay_ms=20)
    controller.clock, controller.heard = clock, []
    controller.fired.connect(controller.heard.append)
    yield controller
    controller.close()


def test_the_controller_fires_after_its_delay_and_drops_a_cue_that_is_stale(qtbot, controller):
    controller.play(update(1, cue("buzz")))
    assert controller.heard == []
    controller.clock.now += 0.021
    qtbot.waitUntil(lambda: controller.heard == ["buzz"], timeout=PATIENCE_MS)
    controller.play(update(2, cue("right", 10), cue("winner", 1500)))
    controller.clock.now += 1.6
    qtbot.waitUntil(lambda: controller.heard == ["buzz", "winner"], timeout=PATIENCE_MS)


def test_what_falls_during_a_mute_is_not_saved_for_later(controller):
    controller.mute = True
    controller.play(update(1, cue("buzz")))
    controller.clock.now += 0.1
    controller.play(update(2))
    controller.mute = False
    controller.play(update(3))
    assert controller.heard == []


def test_the_mixer_overlaps_sounds_never_overloads_and_can_be_silenced():
    mixer = Mixer()
    stream = mixer.stream()
    next(stream)

    def pull(count):
        return np.frombuffer(stream.send(count), np.float32)[::2].tolist()

    mixer.add(np.full((3, 2), 0.75, np.float32))
    assert pull(2) == [0.75, 0.75]
    mixer.add(np.full((9, 2), 0.5, np.float32))
    assert pull(3) == [1, 0.5, 0.5]
    mixer.silence()
    assert pull(2) == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["kill", "suspend"])
def test_a_player_that_dies_or_hangs_is_replaced(qtbot, monkeypatch, fate):
    def player():
        return controller._speaker._player.processId()

    monkeypatch.setattr(player_process, "RESTART_MS", 10)
    for name in ("PULSE_SERVER", "ALSA_CONFIG_PATH"):
        monkeypatch.setenv(name, sealed_environment()[name])
    with closing(SoundController(device="Unplugged")) as controller:
        missing = (False, "The sound device Unplugged is missing")
        qtbot.waitUntil(lambda: controller.health == missing, timeout=PATIENCE_MS)
        first = psutil.Process(player())
        getattr(first, fate)()
        controller._speaker._watchdog.setInterval(500)
        qtbot.waitUntil(lambda: player() not in (0, first.pid), timeout=PATIENCE_MS)
        second = psutil.Process(player())
    assert not first.is_running() and not second.is_running()
