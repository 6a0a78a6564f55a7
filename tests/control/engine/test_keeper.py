"""A real engine whose disk fails: the alarm, the held show, and the move to another disk."""

import random
import shlex
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from catch21_control.audit.verify import verify
from catch21_control.home import default_settings, home
from catch21_control.recovery import mirror_segments
from catch21_control.settings import load_settings
from tests.disks import (
    EPISODE,
    PAGE,
    EngineOnASmallDisk,
    page_of,
    removes_an_open_file,
    rows_in,
    scribble,
    write_games,
)
from tests.kills import KillTrial
from tests.studio import Engine, commands, run_catch21, wait_until

FINISHED = commands("season1-freezes-and-jackpot")


@pytest.fixture
def log(tmp_path):
    (tmp_path / "booth").mkdir()
    return tmp_path / "booth" / "show.db"


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "Zoë's disk").mkdir()
    return tmp_path / "Zoë's disk"


def storage(engine):
    return engine.booth()["parts"]["storage"]


def alarms(engine):
    return {alarm["key"]: alarm["text"] for alarm in engine.booth()["alarms"]}


def order(engine, word, folder):
    engine.play([shlex.join([word, str(folder)])])
    wait_until(lambda: not storage(engine)["busy"])


def test_kills_at_random_moments_lose_nothing(log):
    trial = KillTrial(log, random.Random(21))
    trial.run(kills=6)
    assert len(trial.acknowledged) >= 5


def test_no_cue_is_fired_again_after_a_kill(log):
    with socket.socket(type=socket.SOCK_DGRAM) as lights:
        lights.bind(("127.0.0.1", 0))
        lights.settimeout(30)
        desk = f'host = "127.0.0.1"\nport = {lights.getsockname()[1]}'
        cues = [f'[[cues.osc]]\non = "{on}"\naddress = "/{on}"\n{desk}' for on in ("buzz", "right")]
        default_settings().write_text("\n".join(cues))
        with Engine(log) as engine:
            engine.play(EPISODE[:6])
            assert lights.recv(99).startswith(b"/buzz")
        with engine:
            engine.play("correct")
            assert lights.recv(99).startswith(b"/right")


@pytest.mark.linux_rig("a small disk in a mount namespace")
def test_a_full_disk_holds_the_show_until_there_is_room_or_the_log_is_moved(log, usb):
    default_settings().write_text("[storage]\nlow_space_mb = 1_000_000_000\n")
    with EngineOnASmallDisk(log) as engine:
        engine.play(EPISODE[:5])
        assert storage(engine)["disk"]["state"] == "warning"
        assert "MB left" in alarms(engine)["disk"]
        engine.fill()
        status, reply = engine.request("/command", "buzz 3")
        assert (status, reply["state"]["floor"], reply["state"]["hold"]) == (503, None, True)
        assert "log" in alarms(engine)
        assert storage(engine)["disk"]["state"] == "alarm"
        engine.make_room()
        wait_until(lambda: "log" not in alarms(engine))
        engine.play(["arm", *EPISODE[5:9]])
        engine.fill()
        assert engine.request("/command", "ask")[0] == 503
        if not engine.wrapper:  # a limit on file size follows the log to any disk
            log.chmod(0o444)
            engine.make_room()
        order(engine, "move-log", usb)
        engine.play(EPISODE[9:])
        state = engine.state()
    assert verify(usb / "show.db").ok
    with Engine(log) as engine:
        assert engine.booth()["log_path"] == str(usb / "show.db")
        assert engine.state() == state


@pytest.mark.process
def test_a_program_that_locks_the_log_holds_the_show_only_until_it_lets_go(engine):
    engine.play("game season2 Ana Ben Cleo; draw")
    with closing(sqlite3.connect(engine.log)) as browser:
        browser.execute("BEGIN EXCLUSIVE")
        assert [engine.request("/command", "draw")[0] for _ in range(2)] == [503, 503]
        assert "locked" in alarms(engine)["log"]
    engine.play("draw")
    assert verify(engine.log).ok


@removes_an_open_file
def test_a_deleted_log_is_noticed_unprompted_and_moved_whole(log, usb):
    before = write_games(log, FINISHED)
    with Engine(log) as engine:
        engine.play(EPISODE[:9])
        shutil.rmtree(log.parent)
        wait_until(lambda: "log" in alarms(engine))
        assert engine.request("/command", "ask")[0] == 503
        order(engine, "move-log", usb)
        assert not alarms(engine)
        engine.play(EPISODE[9:])
        second = run_catch21("engine", "--db", log, "--port", 0, "--osc-port", 0)
        assert (second.returncode, "Another engine" in second.stderr) == (1, True)
    assert rows_in(usb / "show.db")[: len(before)] == before
    assert verify(usb / "show.db").ok


@pytest.mark.parametrize("with_mirror", [True, False])
def test_the_game_outlives_a_log_that_can_no_longer_be_read(log, usb, tmp_path, with_mirror):
    write_games(log, FINISHED, ["game season2 Ana Ben Cleo", "draw"])
    mirror = ["--mirror", tmp_path / "mirror"] * with_mirror
    with Engine(log, *mirror) as engine:
        wait_until(lambda: not storage(engine)["mirror_behind"])
        log.write_bytes(bytes(log.stat().st_size))
        wait_until(lambda: "log" in alarms(engine))
        order(engine, "move-log", usb)
        engine.play("draw; draw")
        assert ("move" in alarms(engine)) != with_mirror
    rows = rows_in(usb / "show.db")
    assert verify(usb / "show.db").ok == with_mirror
    assert [row.kind for row in rows if row.game == 2].count("shuffle") == 1  # the same deck


@pytest.mark.process
def test_a_sound_log_moves_in_mid_question_without_a_break(engine, usb, tmp_path):
    engine.play(EPISODE[:5])
    (usb / "show.db").write_text("taken")
    for place in (usb / "show.db", usb / "no" / "such", usb / ("x" * 300), "relative", "/a\x00b"):
        assert engine.request("/command", shlex.join(["move-log", str(place)]))[0] == 409
    order(engine, "mirror", tmp_path / "mirror")
    order(engine, "move-log", usb)
    engine.play(EPISODE[5:])
    order(engine, "backup", usb)
    wait_until(lambda: not storage(engine)["mirror_behind"])
    assert storage(engine)["mirror_lag_s"] == 0
    rows = rows_in(usb / "show-2.db")
    assert (usb / "show.db").read_text() == "taken"
    assert mirror_segments.histories(tmp_path / "mirror")[0].remains.rows == rows
    assert rows_in(next(usb.glob("catch21-*/show.db"))) == rows[:-1]
    assert load_settings(default_settings()).storage.mirror == str(tmp_path / "mirror")
    shutil.rmtree(home() / "moved")  # as for another user, who has only the note beside the log
    engine.kill()
    assert engine.start().booth()["log_path"] == str(usb / "show-2.db")


def test_a_missing_mirror_raises_an_alarm_that_clears_when_it_comes(log, tmp_path):
    with Engine(log, "--mirror", tmp_path / "share" / "mirror") as engine:
        engine.play(EPISODE[:9])
        assert "cannot be written" in wait_until(lambda: alarms(engine).get("mirror"))
        (tmp_path / "share" / "mirror").mkdir(parents=True)
        wait_until(lambda: not alarms(engine) and not storage(engine)["mirror_behind"])
        assert "same disk" in storage(engine)["mirror"]["text"]
        engine.play("mirror off")
        assert storage(engine)["mirror"]["state"] == "off"


@pytest.mark.slow
def test_old_damage_in_a_large_log_is_found_in_the_background(log, usb):
    rows = write_games(log, FINISHED, [f"note {'x' * 4000}"] * 1000, EPISODE[:9])
    scribble(log, page_of(log, rows[30]), PAGE)
    with Engine(log) as engine:
        wait_until(lambda: "damage" in alarms(engine))
        order(engine, "move-log", usb)
        wait_until(lambda: list(alarms(engine)) == ["move"])
        engine.play(EPISODE[9:])
