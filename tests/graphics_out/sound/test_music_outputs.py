"""The music reaches a real sound server and a browser's page, and obeys its mute in both."""

from contextlib import closing

import numpy as np
import pytest

from catch21_graphics.outputs.browser.sound_stream import SoundStream
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.sound.synth import RATE
from tests.graphics_out.footage import updates
from tests.graphics_out.harness import HeldClock, sound_server
from tests.studio import wait_until

BREAK = "game season2 Ana Ben Cy;roll break"
LONG_MS = 90_000


def test_a_device_plays_the_music_until_it_is_muted(qtbot, monkeypatch):
    with sound_server() as server:
        wait_until(server.answers)
        server.plug("Desk")
        for name in ("PULSE_SERVER", "ALSA_CONFIG_PATH"):
            monkeypatch.setenv(name, server.env[name])
        with closing(SoundController(device="Desk")) as sound, server.recording("Desk") as desk:
            sound.play(updates(BREAK)[-1])
            qtbot.waitUntil(lambda: bool((abs(desk()) > 0.05).sum() > RATE), timeout=LONG_MS)
            sound.music_mute = True
            qtbot.waitUntil(lambda: not desk()[-RATE:].any(), timeout=LONG_MS)
            assert sound.health.detail.endswith("(music muted)")


@pytest.mark.slow
def test_a_page_is_sent_the_music_until_it_is_muted():
    def loudest_after(seconds):
        clock.now += seconds
        sent.clear()
        for _ in range(30):
            stream.work()
        pcm = b"".join(part for part in sent if isinstance(part, bytes))
        return np.frombuffer(pcm, "<i2").max(initial=0)

    clock, sent = HeldClock(), []
    stream = SoundStream(clock)
    stream.open(1, sent.extend)
    stream.play(updates(BREAK)[-1], clock.now)
    assert loudest_after(40) > 3000
    stream.set_music_mute(True)
    assert loudest_after(5) == 0
