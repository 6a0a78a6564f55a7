"""HTTP and WebSocket, against a running engine."""

import asyncio
import contextlib
import os
import socket

import aiohttp
import pytest

from catch21_control.server.tokens import host_token, token_file
from tests.studio import Engine, commands, wait_until

GAME = "game season2 Ana Ben Cy; card KS; card 9H; card 8D"


def watch(engine, route, during=lambda: None, count=1, **how):
    async def listen():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(engine.url + route, **how) as ws,
        ):
            heard = [await ws.receive_json(timeout=30)]
            during()
            return heard + [await ws.receive_json(timeout=30) for _ in range(count - 1)]

    return asyncio.run(listen())


@pytest.mark.process
def test_a_televised_episode_over_http_survives_a_kill(engine):
    engine.play(commands("televised-episode"))
    before = engine.state()
    engine.kill()
    assert engine.start().state() == before
    assert [player["points"] for player in before["players"]] == [1400, 200, 300]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("ask", "No game"),
        ("wait 1", "Only a script"),
        ("game /etc/rules.toml Ana Ben Cy", "script or the console"),
        (b"note \xff\xfe", "plain text"),
        ("note " + "x" * 50_000, "4 KB"),
        ("\ufeffnote " + "x" * 5000, "4 KB"),
    ],
    ids=range(6),
)
def test_a_refusal_is_409_with_its_reason_and_the_state(engine, body, why):
    status, reply = engine.request("/command", body)
    assert (status, reply["ok"], reply["state"]["stage"]) == (409, False, None)
    assert why in reply["error"]


def test_a_body_that_cannot_be_unpacked_is_the_senders_fault(engine):
    status, reply = engine.request("/command", "note hello", {"Content-Encoding": "gzip"})
    assert (status, reply["ok"]) == (400, False)


def test_each_token_opens_only_its_own_routes(engine):
    def statuses(token):
        headers = {"Authorization": f"Bearer {token}"}
        calls = [("/state", None), ("/host", None), ("/booth", None), ("/command", "note hi")]
        return [engine.request(route, body, headers)[0] for route, body in calls]

    assert statuses("wrong") == [200, 401, 401, 401]
    assert statuses(host_token(engine.token)) == [200, 200, 401, 401]
    assert statuses(engine.token) == [200, 200, 200, 200]


def test_a_web_page_cannot_touch_the_game(engine):
    pages = [{"Origin": origin} for origin in ("http://example.com", "null", "http://localhost:1")]
    for headers in [*pages, {"Host": "example.com"}, {"Host": "127.0.0.1.example.com"}]:
        assert engine.request("/command", "solitaire Ana", headers)[0] == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            watch(engine, "/ws", headers=headers)
    assert engine.state()["stage"] is None


def test_the_socket_sends_the_view_on_connect_and_on_each_change(engine):
    views = watch(engine, "/ws", lambda: engine.play(f"note no change; {GAME}"), count=5)
    assert [view["stage"] for view in views] == [None, *["round1"] * 4]
    assert views[-1] == engine.state()


def test_junk_from_a_socket_client_is_ignored(engine):
    async def chatter():
        async with aiohttp.ClientSession() as session, session.ws_connect(engine.url + "/ws") as ws:
            await ws.receive_json(timeout=30)
            for junk in ("game season2 Al Bo Di", '{"deep":' + "[" * 4000):
                await ws.send_str(junk)
            engine.play("note by now it has heard them; solitaire Ana")
            return await ws.receive_json(timeout=30)

    assert asyncio.run(chatter())["stage"] == "solitaire"


def test_the_feed_replays_no_cue_on_connecting(engine):
    engine.play(GAME)
    first, desk, asked = watch(engine, "/feed", lambda: engine.play("ask"), count=3)
    assert (first["cues"], desk["desk"]["mute"]) == ([], False)
    assert [cue["kind"] for cue in asked["cues"]] == ["question"]
    assert asked["seq"] > first["seq"]


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(engine):
    engine.play(GAME)
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", engine.port))
        stuck.sendall(
            b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )

        def dropped():
            engine.play("undo; redo; undo; redo")
            try:
                stuck.send(b"\x8a\x80\0\0\0\0")  # an empty pong
            except OSError:
                return True
            return False

        assert wait_until(dropped, 120)


def test_the_65th_connection_is_told_the_limit(engine):
    with contextlib.ExitStack() as opened:
        for _ in range(64):
            opened.enter_context(socket.create_connection(("127.0.0.1", engine.port)))
        status, reply = engine.request("/state")
        assert (status, "limit of 64" in reply["error"]) == (503, True)
    assert wait_until(lambda: engine.request("/state")[0] == 200)


def test_without_a_token_the_engine_keeps_one_that_only_its_user_can_read(tmp_path):
    with Engine(tmp_path / "log.db", token=None) as engine:
        engine.token = token_file().read_text()
        assert engine.request("/booth")[0] == 200
    assert os.name == "nt" or token_file().stat().st_mode & 0o077 == 0
