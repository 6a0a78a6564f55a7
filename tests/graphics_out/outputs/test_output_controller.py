"""The graphics process follows the director's switches and reports its health."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize

from catch21_graphics.feed import Feed
from catch21_graphics.outputs.output_controller import OutputController
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.window import OutputWindow
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import PATIENCE_MS, StandInFeed, cue, rgb, update, updates_of


def switches_message(**switches):
    return {"desk": {"mute": False, "bars": False, "guides": False, "test_sound": 7} | switches}


@pytest.fixture
def studio(qtbot):
    """Started on bars, with its screen missing."""
    engine = StandInFeed([update(1), switches_message()])
    programme, sound = Programme(load_theme()), SoundController(device="none")
    programme.warms = False
    programme.resize(QSize(320, 180))
    feed, window = Feed(engine.url), OutputWindow(None, "Programme", "HDMI-9")
    controller = OutputController(feed, programme, [window], sound, bars=True)
    heard, arrived = [], []
    sound.fired.connect(heard.append)
    feed.received.connect(arrived.append)

    def send(*messages):
        expected = len(arrived) + len(messages)
        for message in messages:
            engine.send(message)
        qtbot.waitUntil(lambda: len(arrived) == expected, timeout=PATIENCE_MS)

    def reconnect():
        arrived.clear()
        engine.drop_clients()
        qtbot.waitUntil(lambda: len(arrived) == 2, timeout=PATIENCE_MS)

    qtbot.waitUntil(lambda: len(arrived) == 2, timeout=PATIENCE_MS)
    yield SimpleNamespace(
        engine=engine, programme=programme, heard=heard, send=send, reconnect=reconnect
    )
    for part in (feed, window, sound, engine):
        part.close()
    programme.release()
    controller.deleteLater()


def on_bars(programme):
    return tuple(rgb(programme.image)[10, 160]) == (0, 191, 0)


def test_health_is_reported_on_each_connection_and_each_change(qtbot, studio):
    report = {
        "client": "graphics",
        "screen": {"ok": False, "detail": "Screen HDMI-9 is missing"},
        "sound": {"ok": True, "detail": "Off"},
    }
    qtbot.waitUntil(lambda: studio.engine.heard == [report], timeout=PATIENCE_MS)
    studio.reconnect()
    studio.send(switches_message(mute=True))
    qtbot.waitUntil(lambda: len(studio.engine.heard) == 3, timeout=PATIENCE_MS)
    assert studio.engine.heard[1] == report
    assert studio.engine.heard[2]["sound"]["detail"].endswith("(muted)")


def test_a_switch_set_at_start_up_holds_until_the_director_moves_it(studio):
    assert on_bars(studio.programme)
    studio.send(switches_message(bars=True), switches_message(bars=False))
    assert not on_bars(studio.programme)


def test_the_test_tone_plays_when_its_counter_rises_and_never_on_reconnect(studio):
    studio.send(switches_message(test_sound=8), switches_message(test_sound=8, guides=True))
    studio.engine.greeting[1] = switches_message(test_sound=12)
    studio.reconnect()
    assert studio.heard == ["test"]


def test_mute_silences_cues_and_strange_messages_are_ignored(studio):
    studio.send(
        switches_message(mute=True), update(2, cue("wrong")), [1], {"desk": 3}, {"later": "release"}
    )
    studio.send(switches_message(), update(3, cue("buzz")))
    assert studio.heard == ["buzz"]


def test_the_solitaire_clock_stops_with_the_engine(qtbot, studio):
    playing = updates_of("solitaire-whole-deck")[1]
    studio.send(playing | {"clock": {"left_s": 200.0, "running": True}})
    studio.engine.close()
    timeline = studio.programme.timeline
    qtbot.waitUntil(lambda: not timeline.update["clock"]["running"], timeout=PATIENCE_MS)
    assert timeline.update["view"] == playing["view"]
    assert 100 < timeline.update["clock"]["left_s"] < 200
