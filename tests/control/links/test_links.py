"""What each link opens, how it is revoked, and its limits, over real sockets."""

import asyncio
import json
import re
import time
import urllib.error
import urllib.request
from functools import wraps
from pathlib import Path

import aiohttp
import pytest

from catch21_control.home import home
from catch21_control.links import device_network
from catch21_control.protocol.links import LINK_ROLES
from catch21_control.rules.command_table import COMMANDS
from tests.control.engine.test_command_table import example
from tests.control.hardware.bench import DEAL, Bench, osc
from tests.control.links.clients import PageClient, PhoneClient, until
from tests.studio import wait_until

GAME = f"game season2 Ana Ben Cy; {DEAL}"
FIXTURES = Path(__file__).parents[2] / "fixtures"
_HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def engine(tmp_path, private_home):
    with Bench(tmp_path, "# kept\n", on_thread=True) as running:
        yield running


def in_a_loop(test):
    @wraps(test)
    def run(*args, **fixtures):
        asyncio.run(test(*args, **fixtures))

    return run


def links(engine):
    return engine.request("/links")[1]


def part(engine):
    return engine.booth()["parts"]["links"]


def get(url, **headers):
    try:
        reply = _HTTP.open(urllib.request.Request(url, headers=headers), timeout=30)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.headers, reply.read()


def restart(engine):
    engine.__exit__()
    engine.start()


def test_only_the_booth_is_given_the_links(engine):
    urls = links(engine)
    assert list(urls) == list(LINK_ROLES)
    assert all(url.startswith(engine.url + "/") for url in urls.values())
    secrets = [url.rpartition("/")[2] for url in urls.values()]
    assert len(set(secrets)) == len(urls)
    for token in ("", engine.request("/host/token")[1]["token"], *secrets):
        assert get(engine.url + "/links", Authorization=f"Bearer {token}")[0] == 401
    for route in ("/booth", "/host"):
        assert get(engine.url + route, Authorization=f"Bearer {secrets[5]}")[0] == 401


def test_a_secret_opens_its_own_role_alone(engine):
    urls = links(engine)
    for role in ("seat1", "host", "judge", "remote"):
        assert get(urls[role])[0] == 200
        for other in set(LINK_ROLES) - {role}:
            assert get(urls[role].replace(role, other))[0] == 403


def test_pages_load_only_our_own_files_under_a_strict_policy(engine):
    urls = links(engine)
    for url in (engine.url, *(urls[role] for role in ("seat1", "host", "judge", "remote"))):
        status, headers, body = get(url)
        policy = headers["Content-Security-Policy"]
        assert status == 200 and "default-src 'none'" in policy and "unsafe" not in policy
        assert headers["Referrer-Policy"] == "no-referrer"
        for path in re.findall(r'(?:href|src)="([^"]+)"', body.decode()):
            assert get(engine.url + path)[0] == 200
    assert b"/link/" not in get(engine.url)[2]
    for name in ("..%2Fmanager.py", "seat.html", "views.d.ts"):
        assert get(f"{engine.url}/static/{name}")[0] == 404


@pytest.mark.slow
@in_a_loop
async def test_the_judge_and_the_remote_can_send_only_what_their_rows_say(engine):
    play = "card ask arm buzz correct wrong timeout skip keep pass freeze choose place chip stop"
    rows = {
        "judge": {"correct", "wrong", "timeout", "hold", "answer-given", "pass-over"},
        "remote": {*play.split(), "discard", "next", "draw", "reveal"}
        | {"put-back", "undo", "redo", "hold", "resume", "roll"},
        "host": set(),
    }
    engine.play(GAME)
    for role, row in rows.items():
        allowed, words = set(), list(COMMANDS)
        for some in (words[at : at + 40] for at in range(0, len(words), 40)):  # within the rate
            async with PageClient(links(engine)[role]) as page:
                for word in some:
                    why = await page.command(str(example(COMMANDS[word]))) or ""
                    if not re.search("cannot be sent|can only read|Only a script|OSC device", why):
                        allowed.add(word)
        assert allowed == row & set(COMMANDS)


@in_a_loop
async def test_the_remote_can_take_back_a_held_card_that_it_mistyped(engine):
    engine.play("game season2 Ana Ben Cy reveal=manual")
    async with PageClient(links(engine)["remote"]) as remote:
        assert await remote.command("card 9C") is None
        assert "put-back" in [each["command"] for each in remote.view["actions"] if each["enabled"]]
        assert "9C" not in str(remote.view)
        assert await remote.command("put-back") is None
    assert not engine.booth()["card_held"]


@in_a_loop
async def test_a_command_from_a_stale_page_is_refused(engine):
    engine.play(f"{GAME}; ask; buzz 1")
    async with PageClient(links(engine)["judge"]) as judge:
        stale = (await until(lambda: judge.view))["revision"]
        engine.play("wrong; buzz 2")
        assert "moved on" in await judge.command("correct", stale)
        assert await judge.command("correct") is None
    assert engine.entries()[-1].source == "judge 127.0.0.1"


@in_a_loop
async def test_a_phone_can_only_press_for_its_own_seat(engine):
    engine.play(f"{GAME}; ask")
    url = links(engine)["seat2"]
    for message in (
        {"type": "command", "text": "skip", "revision": engine.booth()["revision"]},
        {"type": "press", "t": 1, "seat": 1},
        {"type": "press", "t": 1e99},
    ):
        async with PhoneClient(url, "the same phone") as phone:
            await phone.send(**message)
            assert await phone.closed() == 1003
    assert engine.state()["armed"]
    async with PhoneClient(url, "the same phone") as phone:
        await phone.press()
        await phone.shows("first")
    assert [(press.seat, press.device) for press in engine.presses()] == [(2, "phone 127.0.0.1")]


@in_a_loop
async def test_nothing_that_is_off_air_reaches_a_seat_or_beyond_its_row_the_crew(engine):
    urls = links(engine)
    async with (
        PhoneClient(urls["seat1"]) as phone,
        PageClient(urls["host"]) as host,
        PageClient(urls["remote"]) as remote,
    ):
        engine.play(f"game season2 Ana Ben Cy reveal=manual; {DEAL.replace(';', '; reveal;')}")
        engine.play("reveal; ask")
        answer = engine.booth()["host_card"]["answer"]
        await phone.shows("armed")
        engine.play("buzz 2")
        await phone.shows("late")
        engine.play("correct; card QS")
        await until(lambda: host.view and host.view["control"])
        await asyncio.sleep(0.05)
        told = len(phone.of_type("view"))
        engine.play("peek a look; note off air")
        engine.command("buzz 3")
        engine.play("hold")
        await phone.shows("hold")
        await until(lambda: remote.view["hold"])
    assert len(phone.of_type("view")) == told + 1
    assert {message["type"] for message in phone.heard} <= {"view", "ping", "alive", "look"}
    assert json.dumps(answer) not in json.dumps(phone.heard)
    assert "QS" not in json.dumps([phone.heard, host.heard, remote.heard])
    assert host.view.keys() == engine.request("/host")[1].keys()
    assert not {"parts", "log", "peeked", "next_question", "odds"} & remote.view.keys()


@in_a_loop
async def test_a_revoked_link_is_dead_at_once_and_stays_dead(engine):
    engine.play(f"{GAME}; ask")
    old, edition = links(engine), part(engine)["edition"]
    async with PhoneClient(old["seat1"]) as phone, PageClient(old["remote"]) as remote:
        await phone.shows("armed")
        engine.play("revoke seat1; revoke remote")  # this loop has not seen the sockets close
        await phone.press()
        await remote.send(type="command", text="hold", revision=0)
        await phone.closed(), await remote.closed()
    assert engine.presses() == [] and not engine.state()["hold"]
    assert engine.hardware()["seats"][0]["lamp"]["state"] == "unmonitored"
    new = links(engine)
    assert [role for role in new if new[role] != old[role]] == ["seat1", "remote"]
    assert part(engine)["edition"] != edition
    restart(engine)
    assert links(engine) == new
    assert [get(url)[0] for url in (old["seat1"], new["seat1"], old["judge"])] == [403, 200, 200]
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await PageClient(old["remote"]).__aenter__()
    async with PhoneClient(new["seat1"]) as another:
        await another.shows("waiting")
    kept = b"".join(
        p.read_bytes() for p in (*engine.log.parent.glob("show.db*"), home() / "links.json")
    )
    kept += json.dumps(engine.booth()).encode()
    for url in (*old.values(), *new.values()):
        assert url.rpartition("/")[2].encode() not in kept


def test_a_stored_links_file_opens_and_a_damaged_one_revokes_everything(engine):
    (home() / "links.json").write_bytes((FIXTURES / "links" / "links-1.json").read_bytes())
    restart(engine)
    before = links(engine)
    assert before["judge"].endswith("/link/judge/7x2yergxdbmipzkcmgfk7f3r")
    (home() / "links.json").write_text("{")
    restart(engine)
    assert not set(links(engine).values()) & set(before.values())
    assert "damaged" in engine.alarms()[0]


@in_a_loop
async def test_a_second_phone_needs_the_operators_yes(engine):
    engine.play(f"{GAME}; ask")
    url = links(engine)["seat1"]
    async with PhoneClient(url) as first:
        await first.shows("armed")
        async with PhoneClient(url) as second:
            await until(lambda: second.of_type("waiting"))
            await second.press()
            assert part(engine)["links"][0]["waiting"] == "phone 127.0.0.1"
            assert "second phone" in engine.alarms()[0]
            engine.play("phone 1 refuse")
            assert await second.closed() == 4002
        assert engine.presses() == [] and engine.alarms() == [] and second.view is None
        async with PhoneClient(url) as third:
            await until(lambda: third.of_type("waiting"))
            engine.play("phone 1 allow")
            assert await first.closed() == 4001
            await third.press()
            await third.shows("first")
    assert "No second phone" in engine.command("phone 1 allow")["error"]
    restart(engine)
    async with PhoneClient(url, first.name) as former, PhoneClient(url, third.name) as holder:
        await until(lambda: former.of_type("waiting") and holder.view)
        assert former.view is None


@in_a_loop
async def test_a_doctored_time_is_bounded_and_flagged_to_the_judge(engine):
    engine.play(f"{GAME}; ask")
    urls = links(engine)
    async with PhoneClient(urls["seat1"]) as phone, PageClient(urls["judge"]) as judge:
        await phone.synchronised(pings=20)
        assert engine.hardware()["seats"][0]["link"]["resolution_ms"] > 0
        await phone.press(time.monotonic_ns() - 60 * 10**9)
        await until(lambda: judge.view and judge.view["press_details"])
    (press,) = engine.presses()
    assert press.timed.arrived_ns - press.at_ns == 250_000_000
    assert judge.view["press_details"][0]["flag"] == press.flag == "clamped"


@in_a_loop
async def test_a_client_past_a_limit_is_refused(engine):
    urls = links(engine)
    async with PageClient(urls["remote"]) as page:
        await page.send(type="command", text="x" * 5000, revision=0)
        assert await page.closed() == 1009
    async with PageClient(urls["judge"]) as page:
        for _ in range(200):
            await page.send(type="alive")
        assert await page.closed() == 1008
    pages = [await PageClient(urls["host"]).__aenter__() for _ in range(6)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await PageClient(urls["host"]).__aenter__()
    for page in pages:
        await page.__aexit__()


async def take_seat(url):
    async with PhoneClient(url) as phone:
        await phone.shows("waiting")


def test_one_switch_lets_devices_in_follows_the_address_and_shuts_them_out(tmp_path, monkeypatch):
    networks = [{"name": "wlan0", "address": "127.0.0.21", "kind": "Wi-Fi"}]
    monkeypatch.setattr(device_network, "list_networks", lambda: [dict(n) for n in networks])
    with Bench(tmp_path, "# kept\n", on_thread=True) as engine:
        outside = f"http://127.0.0.21:{engine.port}"
        with pytest.raises(OSError):
            get(outside)
        assert "not let in" in part(engine)["help"][0]
        assert "wlan0 (127.0.0.21)" in engine.command("devices eth9")["error"]
        asyncio.run(take_seat(links(engine)["seat1"]))
        wait_until(lambda: not part(engine)["links"][0]["connected"])
        engine.play("devices auto")
        asyncio.run(take_seat(links(engine)["seat1"]))  # a trial on this computer is forgotten
        assert links(engine)["seat1"].startswith(outside) and get(links(engine)["seat1"])[0] == 200
        assert get(outside, Origin="http://example.invalid")[0] == 403
        advice = str(wait_until(lambda: part(engine)["help"]))
        assert all(word in advice for word in ("same Wi-Fi", "firewall", "Guest"))
        assert engine.settings.read_text().startswith("# kept")
        box = engine.box()
        box.socket.connect(("127.0.0.21", engine.osc_port))
        box.send(osc("sync/hello"))
        assert box.socket.recv(99).startswith(b"/catch21/sync/ping")

        networks[0]["address"] = "127.0.0.22"
        restart(engine)
        assert "from 127.0.0.21 to 127.0.0.22" in wait_until(engine.alarms)[0]
        url = links(engine)["host"]
        assert "127.0.0.22" in url and get(url)[0] == 200
        engine.play("devices off")
        with pytest.raises(OSError):
            get(url)
        assert get(engine.url, Host=f"127.0.0.22:{engine.port}")[0] == 403
        assert "devices" not in engine.settings.read_text() and engine.alarms() == []
