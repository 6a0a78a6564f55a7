"""A log that has lost its end gets it back from the mirror, or is told that the mirror has it."""

import shutil
import threading
from pathlib import Path

import pytest

from catch21_control.audit.verify import verify
from catch21_control.recovery import mirror_segments, other_writers, restore
from catch21_control.recovery.takeover import SpareMachineFiles, take_over
from tests.studio import Engine, wait_until

GAME = "game season2 Ana Ben Cy; draw; draw; draw"


def engine_on(log):
    return Engine(log, "--mirror", log.parents[1] / "usb", on_thread=True)


def mirrored(engine):
    wait_until(lambda: not engine.booth()["parts"]["storage"]["mirror_behind"])


def points(engine):
    return engine.state()["players"][0]["points"]


def alarms(engine):
    return " ".join(alarm["text"] for alarm in engine.booth()["alarms"])


@pytest.fixture
def killed(tmp_path):
    """The files as a kill would leave them, with 500 points that are only in the `-wal`."""
    (tmp_path / "live").mkdir()
    with engine_on(tmp_path / "live" / "show.db") as engine:
        engine.play(f"{GAME}; adjust 1 points 200 why; adjust 1 points 300 why")
        mirrored(engine)
        shutil.copytree(tmp_path / "live", tmp_path / "killed")
    return tmp_path / "killed" / "show.db"


def cut_wal(log, by):
    wal = Path(f"{log}-wal")
    wal.write_bytes(wal.read_bytes()[:-by])
    Path(f"{log}-shm").unlink()


@pytest.mark.parametrize("by", [100, 10**9])
def test_lost_entries_come_back_from_the_mirror_under_a_hold(killed, by):
    cut_wal(killed, by)
    with engine_on(killed) as engine:
        assert (points(engine), engine.state()["hold"]) == (500, True)
        assert "restored from the mirror" in alarms(engine)
        engine.play("resume; ask; buzz 1; correct; draw")
        assert len(engine.booth()["alarms"]) == 1
    assert verify(killed).ok
    assert len(mirror_segments.histories(killed.parents[1] / "usb")) == 1


def test_a_hung_mirror_does_not_stop_the_start(killed, monkeypatch):
    cut_wal(killed, 100)
    unstuck = threading.Event()
    monkeypatch.setattr(restore, "RESTORE_PATIENCE_S", 0.01)
    monkeypatch.setattr(mirror_segments, "segments_in", lambda _: unstuck.wait() and [])
    with engine_on(killed) as engine:
        assert (points(engine), engine.state()["hold"]) == (200, True)
        assert "lost" in alarms(engine)
        unstuck.set()


def test_with_no_record_of_the_loss_it_holds_and_takeover_cures_it(killed, monkeypatch):
    monkeypatch.setattr(other_writers, "WATCH_S", 0)
    usb = killed.parents[1] / "usb"
    cut_wal(killed, 100)
    Path(f"{killed}.confirmed").unlink()
    with engine_on(killed) as engine:
        wait_until(lambda: f"catch21 takeover {usb}" in alarms(engine) and engine.state()["hold"])
        assert points(engine) == 200
        mirrored(engine)
    files = SpareMachineFiles(killed, killed.with_name("bank.db"), killed.with_name("s.toml"))
    list(take_over(usb, files))
    with engine_on(killed) as engine:
        assert points(engine) == 500
        assert "lacks" not in alarms(engine)
