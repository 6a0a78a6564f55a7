"""The browser source from end to end: a real engine, its renderer, and Chromium."""

import pytest
from PySide6.QtCore import QSize

from catch21_graphics.frames.picture import Picture
from catch21_graphics.theme import load_theme
from catch21_graphics.timeline import Timeline
from tests.browser import browser, open_page  # noqa: F401
from tests.graphics_out import footage
from tests.graphics_out.browser.test_same_picture import difference
from tests.picture_client import renderers
from tests.studio import wait_until

GAME = "game season1 Ana <b>Ben</b> Cy;card 10S;card AH;card 6D"
# For each stretch that is played, the share of its power that is at 1 kHz.
RECORDER = """
window.pitches = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  let [sine, cosine, power] = [0, 0, 0];
  this.buffer.getChannelData(0).forEach((sample, n) => {
    const phase = (2 * Math.PI * 1000 * n) / this.buffer.sampleRate;
    sine += sample * Math.sin(phase);
    cosine += sample * Math.cos(phase);
    power += sample ** 2;
  });
  pitches.push((2 * (sine ** 2 + cosine ** 2)) / (power * this.buffer.length) || 0);
  start.call(this, when);
};
"""


def shows(page, script):
    """The living set's glints come and go, so this is not true at every moment."""
    timeline = Timeline()
    timeline.push(footage.updates(script)[-1] | {"cues": []}, 0)
    frame = Picture(load_theme(), QSize(960, 540), "overlay").frame(timeline, 0)
    error = difference(page.screenshot(omit_background=True), frame)
    return error.reshape(18, 30, 32, 30, 4).mean(axis=(1, 3, 4)).max() < 6


def plays_the_tone(engine, page):
    """A sound that is late is dropped, so on a busy machine it may take several tries."""
    engine.play("test-sound")
    page.wait_for_timeout(1000)
    return max(page.evaluate("pitches"), default=0) > 0.5


@pytest.mark.process
def test_it_shows_and_sounds_the_game_and_holds_its_frame_without_an_engine(
    qapp,
    engine,
    open_page,  # noqa: F811
):
    engine.play(GAME)
    page = open_page(engine.request("/links")[1]["overlay"], 960, 540)
    page.evaluate(f"() => {{ {RECORDER} }}")
    page.mouse.click(1, 1)
    wait_until(lambda: shows(page, GAME), 120)

    def sound():
        return engine.booth()["parts"]["outputs"]["graphics"][0]["sound"]["detail"]

    wait_until(lambda: "plays the sound" in sound())
    wait_until(lambda: plays_the_tone(engine, page), 120)

    [renderer] = renderers()
    engine.kill()
    wait_until(lambda: not renderer.is_running() or renderer.status() == "zombie")
    assert shows(page, GAME)
    engine.start()
    engine.play("undo")
    wait_until(lambda: shows(page, GAME.rpartition(";")[0]), 120)

    engine.play("revoke overlay;redo")
    page.wait_for_timeout(500)
    assert shows(page, GAME.rpartition(";")[0])
    assert page.inner_text("body") == ""
