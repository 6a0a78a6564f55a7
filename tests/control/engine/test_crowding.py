"""Strangers and stuck clients can neither shut the booth out nor fool its lamps."""

import asyncio
import contextlib
import socket
import time
from types import SimpleNamespace

import aiohttp
import msgspec
import pytest

from catch21_control.diagnostics import ProgramError
from catch21_control.server import connection_rooms, subscribers
from catch21_control.server.tokens import host_token
from tests.control.hardware.bench import Bench, counted, osc
from tests.studio import wait_until

GREEN = {"ok": True, "detail": "Fine"}
REPORT = {"client": "graphics", "screen": GREEN, "sound": GREEN}


@pytest.fixture
def connect(engine):
    with contextlib.ExitStack() as opened:

        def one(route=None):
            client = opened.enter_context(socket.create_connection(("127.0.0.1", engine.port), 30))
            if route:
                client.sendall(f"GET {route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            return client

        yield one


def alarms(engine):
    return [alarm["key"] for alarm in engine.booth()["alarms"]]


def outputs(engine):
    return engine.booth()["parts"]["outputs"]


@pytest.mark.parametrize("strangers", [64, 130])
def test_idle_strangers_raise_an_alarm_and_leave_room_for_tokens(engine, connect, strangers):
    for _ in range(strangers):
        connect()
    engine.play("note the operator still gets in")
    host = {"Authorization": f"Bearer {host_token(engine.token)}"}
    assert engine.request("/host", None, host)[0] == 200
    assert engine.request("/booth", None, {"Authorization": "Bearer wrong"})[0] == 503
    assert wait_until(lambda: alarms(engine)) == ["connections"]


def test_a_refused_stranger_is_hung_up_on(connect):
    for route, status in (("/booth", b"401"), ("/nothing", b"404")):
        with connect(route).makefile("rb") as reply:
            assert status in reply.read()[:20]


def test_a_long_idle_stranger_gives_way_to_a_new_one(engine, connect, monkeypatch):
    idle = [connect("/state") for _ in range(64)]
    assert all(b"200" in client.recv(20) for client in idle)
    assert engine.request("/state")[0] == 503
    now = connection_rooms.time.monotonic
    monkeypatch.setattr(connection_rooms, "time", SimpleNamespace(monotonic=lambda: now() + 11))
    assert engine.request("/state")[0] == 200


def test_a_listed_osc_device_gets_in_past_silent_connections(tmp_path):
    settings = '[[osc.senders]]\naddress = "127.0.0.2"\nrole = "buzzers"\n'
    with Bench(tmp_path, settings, on_thread=True) as bench:
        bench.new_game(then="card 5H; card 6D; card 7C; ask")
        silent = [bench.box(tcp=True) for _ in range(64)]
        bench.box("127.0.0.2", tcp=True).send(counted(osc("buzz", 2)))
        assert wait_until(lambda: bench.state()["floor"]) == 2
        assert silent[0].is_hung_up_on()
        assert bench.box(tcp=True).is_hung_up_on()
        assert wait_until(lambda: alarms(bench)) == ["osc-connections"]


def on_the_feed(engine, token, then):
    async def output():
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{engine.url}/feed?launched"
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(url, headers=headers, autoping=False) as ws,
        ):
            assert "view" in await ws.receive_json(timeout=30)
            error = ProgramError("graphics", "Forged", "", time.time(), time.time())
            await ws.send_json({"errors": [msgspec.to_builtins(error)]})
            await ws.send_json(REPORT)
            await then(ws)

    # Windows' own loop sends a second message only when it next runs, and the checks block it.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(output())


@pytest.mark.parametrize("token", [None, "wrong"])
def test_a_client_without_a_token_gets_the_feed_but_lights_no_lamp(engine, token):
    async def check(ws):
        seen = wait_until(lambda: (now := outputs(engine))["without_token"] and now)
        assert (seen["graphics"], seen["launched_answering"]) == ([], False)
        assert "Forged" not in str(seen["errors"])

    on_the_feed(engine, token, check)


def test_a_frozen_output_turns_red_until_it_answers_again(engine, monkeypatch):
    monkeypatch.setattr(subscribers, "PING_S", 0.01)

    async def check(ws):
        wait_until(lambda: "stopped answering" in str(outputs(engine)["graphics"]))
        seen = outputs(engine)
        assert not any([seen["launched_answering"], seen["graphics"][0]["sound"]["ok"]])
        assert "Forged" in str(seen["errors"])
        monkeypatch.setattr(subscribers, "PING_S", 60)
        await ws.pong()
        wait_until(lambda: outputs(engine)["graphics"] == [REPORT])
        assert outputs(engine)["launched_answering"]

    on_the_feed(engine, host_token(engine.token), check)


def test_a_client_that_is_backed_up_still_gets_mute(engine, monkeypatch):
    sent, send = [], subscribers.SubscriberGroup.send
    monkeypatch.setattr(
        subscribers.SubscriberGroup, "send", lambda *a, **k: sent.append((a, k)) or send(*a, **k)
    )
    engine.play("solitaire Ana; switch mute on; card AS; place 1")
    wait_until(lambda: len([a for a, _ in sent if '"cues"' in str(a[1])]) == 3)
    stuck = SimpleNamespace(
        get_write_buffer_size=lambda: 1,
        get_extra_info=lambda _: SimpleNamespace(setsockopt=lambda *_: None),
    )
    client = subscribers.Subscriber(None, stuck)
    feed = next(group for (group, text), _ in sent if '"desk"' in str(text))
    for (group, *message), how in sent:
        if group is feed:
            client.queue(*message, **how)
    switches, view = (text for _, text in client._waiting)
    assert ('"mute":true' in switches, '"cues"' in view) == (True, True)


@pytest.mark.parametrize(("urgent_for", "asked"), [(0, 1), (3, 4), (1000, 8)])
def test_a_slow_view_gives_way_to_the_floor_but_not_for_ever(urgent_for, asked):
    calls = []
    asyncio.run(subscribers.give_way(lambda: calls.append(1) or len(calls) <= urgent_for))
    assert len(calls) == asked
