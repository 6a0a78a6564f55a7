"""A command that is sent again with its Idempotency-Key acts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.disks import rows_in
from tests.studio import Engine, wait_until

ADJUST = "adjust 1 points 500 judges"


def send(engine, command, key, **headers):
    return engine.request("/command", command, {"Idempotency-Key": key, **headers})


def test_a_repeat_gets_the_first_entrys_number_across_a_restart(tmp_path):
    with Engine(tmp_path / "show.db", on_thread=True) as engine:
        engine.play("game season2 Ana Ben Cy mode=rehearsal")
        with ThreadPoolExecutor(4) as pool:
            replies = list(pool.map(lambda _: send(engine, ADJUST, "one"), range(4)))
    with engine:
        replies.append(
            send(engine, "ADJUST 1 points +500 judges", "one", **{"X-Catch21-Revision": "0"})
        )
        assert send(engine, "adjust 1 points 5 judges", "one")[0] == 422
        assert engine.state()["players"][0]["points"] == 500
    (entry,) = (row.entry() for row in rows_in(engine.log) if row.kind == "correction")
    assert [(status, reply["entry"]) for status, reply in replies] == [(200, entry.id)] * 5
    assert entry.data.details["idempotency_key"] == "one"


def test_a_refused_command_does_not_use_up_its_key(engine):
    assert send(engine, "draw", "one")[0] == 409
    engine.play("game season2 Ana Ben Cy")
    assert [send(engine, "draw", "one")[0] for _ in range(2)] == [200, 200]
    assert [len(player["cards"]) for player in engine.state()["players"]] == [1, 0, 0]


@pytest.mark.parametrize("command", ["spare 2", "tag AS"])
def test_a_parts_command_keeps_its_key_too(tmp_path, command):
    with Engine(tmp_path / "show.db", on_thread=True) as engine:
        engine.play("game season2 Ana Ben Cy")
        first = send(engine, command, "one")[1]["entry"]
    with engine:
        assert send(engine, command, "one")[1]["entry"] == first
    assert sum(row.kind in ("spare", "play") for row in rows_in(engine.log)) == 1


@pytest.mark.parametrize(("word", "kind"), [("backup", "backup"), ("move-log", "moved")])
def test_a_command_that_is_logged_when_it_ends_keeps_its_key(tmp_path, word, kind):
    (tmp_path / "usb").mkdir()
    command = f'{word} "{tmp_path / "usb"}"'
    with Engine(tmp_path / "show.db", on_thread=True) as engine:
        engine.play("game season2 Ana Ben Cy")
        assert send(engine, command, "one")[0] == 200
        (line,) = wait_until(lambda: [e for e in engine.booth()["log"] if e["kind"] == kind])
    with engine:
        status, reply = send(engine, command, "one")
        assert (status, reply["entry"]) == (200, line["entry"])
        assert send(engine, "note hello", "one")[0] == 422


@pytest.mark.parametrize("key", ["", "x" * 256, "é"])
def test_a_key_past_the_limit_is_refused(engine, key):
    status, reply = send(engine, "note hello", key)
    assert (status, "255 ASCII" in reply["error"]) == (400, True)


def test_a_command_that_saves_the_settings_keeps_its_key(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.touch()
    with Engine(tmp_path / "show.db", "--settings", str(settings)) as engine:
        first = send(engine, "devices off", "one")[1]["entry"]
    (entry,) = (row.entry() for row in rows_in(engine.log) if row.kind == "link")
    assert (entry.id, entry.data.details["idempotency_key"]) == (first, "one")
