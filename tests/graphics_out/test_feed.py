"""The link to the engine survives whatever happens at the other end."""

import socket

import pytest

from catch21_graphics import feed as feed_module
from catch21_graphics.feed import Feed
from tests.graphics_out.harness import PATIENCE_MS, StandInFeed


@pytest.fixture
def listen(qapp):
    feeds = []

    def start(url, token=None):
        feed = Feed(url, token)
        feeds.append(feed)
        events = []
        feed.received.connect(events.append)
        feed.connected.connect(events.append)
        return feed, events

    yield start
    for feed in feeds:
        feed.close()


def test_it_reconnects_to_an_engine_that_restarts(qtbot, listen):
    engine = StandInFeed([{"seq": 1}])
    _, events = listen(engine.url)
    qtbot.waitUntil(lambda: events == [True, {"seq": 1}], timeout=PATIENCE_MS)
    engine.close()
    qtbot.wait(2 * feed_module.RETRY_MS)
    engine = StandInFeed([{"seq": 2}], engine.port)
    qtbot.waitUntil(lambda: events[2:] == [False, True, {"seq": 2}], timeout=PATIENCE_MS)


def test_it_carries_the_token_and_messages_up_and_skips_what_is_not_json(qtbot, listen):
    engine = StandInFeed()
    feed, events = listen(engine.url, "secret")
    qtbot.waitUntil(lambda: bool(events and engine.clients), timeout=PATIENCE_MS)
    assert engine.clients[0].request().rawHeader("Authorization") == b"Bearer secret"
    assert engine.clients[0].origin() == ""
    engine.clients[0].sendTextMessage("{not json")
    engine.send({"name": "李明"})
    feed.send({"client": "graphics"})
    qtbot.waitUntil(lambda: len(events) == 2 and bool(engine.heard), timeout=PATIENCE_MS)
    assert (events[1], engine.heard) == ({"name": "李明"}, [{"client": "graphics"}])


def test_it_gives_up_on_a_peer_that_never_answers_and_tries_again(qtbot, listen, monkeypatch):
    monkeypatch.setattr(feed_module, "SILENCE_S", 0.05)
    monkeypatch.setattr(feed_module, "PING_MS", 20)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.setblocking(False)
        listen(f"ws://127.0.0.1:{mute.getsockname()[1]}/feed")
        callers = []

        def called_twice():
            try:
                callers.append(mute.accept()[0])
            except BlockingIOError:
                return False
            return len(callers) == 2

        qtbot.waitUntil(called_twice, timeout=PATIENCE_MS)
        for caller in callers:
            caller.close()


def test_a_closed_feed_stays_closed(qtbot, listen):
    engine = StandInFeed()
    feed, events = listen(engine.url)
    qtbot.waitUntil(lambda: events == [True], timeout=PATIENCE_MS)
    feed.close()
    qtbot.wait(2 * feed_module.RETRY_MS)
    assert (events, len(engine.clients)) == ([True], 1)
