"""The launcher's patience with a starting engine runs from its last write."""

from catch21_ui.processes.startup_watch import StartupWatch


def test_an_engine_that_is_still_writing_is_not_stuck(tmp_path, monkeypatch):
    now = 0.0
    monkeypatch.setattr("time.monotonic", lambda: now)
    watch = StartupWatch(tmp_path / "show.db")
    for size in range(1, 5):
        now += 100
        (tmp_path / "show.db-wal").write_bytes(bytes(size))
        assert watch.stuck_s() == 0
    now += 130
    (tmp_path / "other.txt").touch()
    assert watch.stuck_s() == 130
