"""The browser source through a real engine and its renderer."""

import asyncio
import contextlib
import json

import aiohttp
import pytest

from catch21_control.links import link_server, picture_pages, renderer_process
from catch21_control.links.renderer_process import RendererProcess
from catch21_control.protocol.outputs import BROWSERS_ONLY
from catch21_control.protocol.renderer import PacketKind
from tests.picture_client import PictureClient, renderers
from tests.studio import Engine, wait_until

DEAL = "game season1 Ana Ben Cy;card 10S;card AH;card 6D"


def link(engine, role):
    return engine.request("/links")[1][role]


def reports(engine):
    return engine.booth()["parts"]["outputs"]["graphics"]


def details(engine, part="screen"):
    return " ".join(report[part]["detail"] for report in reports(engine))


@pytest.fixture
def told(monkeypatch):
    """All that the engine tells a renderer, which is never started."""
    packets = []
    monkeypatch.setattr(RendererProcess, "start", lambda self: self._started())
    monkeypatch.setattr(
        RendererProcess, "send", lambda _, *args, body=b"": packets.append((*args, body))
    )
    return packets


async def say(url, *messages, until=None):
    """Gives the code that the socket is closed with."""
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as ws:
        with contextlib.suppress(ConnectionError):
            for message in messages:
                await ws.send_str(message if isinstance(message, str) else json.dumps(message))
        if until:
            return await asyncio.to_thread(wait_until, until)
        async for _ in ws:
            pass
        return ws.close_code


def test_the_renderer_is_told_the_public_feed_and_nothing_else(told, engine):
    async def feed():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{engine.url}/feed") as ws,
        ):
            return await ws.receive_json()

    engine.play("game season1 Ana Ben Cy reveal=manual")
    with PictureClient(link(engine, "podium1")):
        wait_until(lambda: any(packet[0] is PacketKind.OPEN for packet in told))
        engine.play("draw;reveal;draw;reveal;draw;reveal;ask")
        coming = engine.booth()["next_question"]["text"]
        engine.play("buzz 1;wrong;note a word in private;buzz 2;correct;draw;peek to check it")
        held = engine.booth()["peeked"]
    everything = b"".join(packet[-1] for packet in told).decode()
    for secret in (f'"{held}"', "in private", json.dumps(coming, ensure_ascii=False)):
        assert secret not in everything
    updates = [json.loads(packet[-1]) for packet in told if packet[0] is PacketKind.UPDATE]
    asked = [update["view"]["question"] for update in updates if update["view"]["question"]]
    assert {question["answer"] for question in asked if question["status"] == "open"} == {None}
    assert updates[-1]["view"] == asyncio.run(feed())["view"] == engine.state()
    assert {key for update in updates for key in update} == set(asyncio.run(feed()))


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        ([{"type": "command", "text": "hold"}], 1003),
        ([{"type": "press", "t": 1}], 1003),
        ([{"type": "health", "picture": "<b>words of its own</b>"}], 1003),
        ([{"type": "size", "height": -1}], 1003),
        (["x" * 5000], 1009),
        ([{"type": "mark", "sent": 1}] * 3000, 1008),
    ],
)
def test_a_picture_s_link_takes_nothing_but_its_own_messages(told, engine, messages, code):
    engine.play(f"{DEAL};ask")
    before = engine.state()
    assert asyncio.run(say(f"{link(engine, 'overlay')}/ws", *messages)) in (code, 1006)
    assert engine.state() == before


def test_a_link_opens_only_so_many_pages(told, engine, monkeypatch):
    monkeypatch.setattr(link_server, "SOCKETS_A_LINK", 1)
    with PictureClient(link(engine, "overlay")):
        wait_until(lambda: reports(engine))
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            asyncio.run(say(f"{link(engine, 'overlay')}/ws"))


def test_a_revoked_picture_is_closed_at_once(told, engine):
    with PictureClient(link(engine, "overlay")) as page:
        wait_until(lambda: reports(engine))
        engine.play("revoke overlay")
        assert page.closed.wait(30)
        wait_until(lambda: not reports(engine))


@pytest.mark.slow
def test_the_console_hears_of_a_page_that_is_silenced_or_hangs(told, engine, monkeypatch):
    with PictureClient(link(engine, "podium1")), PictureClient(link(engine, "programme")) as page:
        page.health["sound"] = "blocked"
        wait_until(lambda: "until someone clicks" in details(engine, "sound"))
        assert [(each["client"], each["screen"]["ok"]) for each in reports(engine)] == [
            ("browser programme", True)
        ]
        monkeypatch.setattr(picture_pages, "FROZEN_AFTER_PINGS", 1)
        page.health = None
        wait_until(lambda: "programme page at 127.0.0.1 has stopped answering" in details(engine))


def test_with_no_window_it_is_a_fault_that_no_browser_shows_the_picture(told, engine):
    well = {"ok": True, "detail": BROWSERS_ONLY}

    def with_and_without():
        if not reports(engine):
            return None
        alone = reports(engine)[0]["screen"]["ok"]
        with PictureClient(link(engine, "programme")):
            wait_until(lambda: len(reports(engine)) == 2)
            return alone, reports(engine)[0]["screen"]["ok"]

    async def report():
        token = {"Authorization": f"Bearer {engine.token}"}
        async with aiohttp.ClientSession(headers=token) as session:
            ws = await session.ws_connect(f"{engine.url}/feed")
            await ws.send_json({"client": "graphics", "screen": well, "sound": well})
            return await asyncio.to_thread(wait_until, with_and_without)

    assert asyncio.run(report()) == (False, True)


@pytest.mark.slow
def test_the_renderer_starts_when_needed_follows_the_settings_and_is_replaced(
    tmp_path, monkeypatch
):
    settings = tmp_path / "settings.toml"
    settings.write_text("")

    def starts_again(page, change):
        before = len(page.of("start"))
        change()
        return wait_until(lambda: page.of("start")[before:], 120)[0]

    def freeze():
        [renderer] = renderers()
        renderer.suspend()
        monkeypatch.setattr(renderer_process, "HUNG_S", 1)
        wait_until(lambda: not renderer.is_running())
        monkeypatch.setattr(renderer_process, "HUNG_S", 60)

    with Engine(tmp_path / "show.db", "--settings", settings, on_thread=True) as engine:
        assert not renderers()
        with PictureClient(link(engine, "programme"), query="?sound=off") as page:
            page.confirms = False  # which spares the renderer its painting
            assert wait_until(lambda: page.of("start"), 120)[0]["opaque"]
            assert renderers()[0].nice() >= 10
            overlay = '[output]\nlayout = "overlay"\n'
            assert not starts_again(page, lambda: settings.write_text(overlay))["opaque"]
            starts_again(page, renderers()[0].kill)
            starts_again(page, freeze)
    assert not renderers()
