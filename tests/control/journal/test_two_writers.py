"""One mirror and two machines: no takeover beside a live engine, and never the shorter copy."""

import os
import shutil

import pytest

from catch21_control.errors import Problem
from catch21_control.recovery import other_writers
from catch21_control.recovery.mirror_place import MirrorPlace
from catch21_control.recovery.takeover import SpareMachineFiles, take_over
from tests.control.journal.test_mirror import brisk, histories, log, mirrored, session, usb
from tests.disks import EPISODE, rows_in, write_games
from tests.studio import play, wait_until

__all__ = ["brisk", "log", "usb"]


@pytest.fixture
def spare(tmp_path):
    (tmp_path / "spare").mkdir()
    return SpareMachineFiles(*(tmp_path / "spare" / name for name in ("s.db", "b.db", "s.toml")))


def test_a_takeover_beside_a_live_engine_needs_force_and_then_both_warn(
    log, usb, spare, monkeypatch
):
    monkeypatch.setattr(other_writers, "WATCH_S", 30)
    with mirrored(log, usb) as (old, old_mirror):
        play(old, ";".join(EPISODE[:5]))
        wait_until(lambda: old_mirror.lag() == (0, 0))
        with pytest.raises(Problem, match="still running"):
            list(take_over(usb, spare))
        assert not spare.log.exists()
        list(take_over(usb, spare, force=True))
        with mirrored(spare.log, usb) as (_, new_mirror):
            found = wait_until(lambda: old_mirror.divergence)
            assert ("spare has taken over" in found.warning, found.hold) == (True, True)
            wait_until(lambda: new_mirror._others._sizes is not None)
            assert not new_mirror.divergence
            play(old, "note still here")
            found = wait_until(lambda: new_mirror.divergence)
            assert ("Another engine" in found.warning, found.hold) == (True, False)


def test_takeover_prefers_the_copy_that_was_played_further(log, usb, spare, monkeypatch):
    monkeypatch.setattr(other_writers, "WATCH_S", 0)
    session(log, usb, EPISODE[:4])
    shutil.copy(log, spare.log)
    session(log, usb, EPISODE[4:6])
    session(spare.log, usb, ["note newer, and with more entries"] * 9)
    session(log.with_name("empty.db"), usb, ["note a log that lost everything"])
    list(take_over(usb, spare))
    assert rows_in(spare.log)[:-1] == rows_in(log)


def test_takeover_does_not_replace_a_log_that_was_played_further(log, usb, spare):
    session(log, usb, EPISODE[:4])
    shutil.copy(log, spare.log)
    session(log, usb, ["note a fork"])
    write_games(spare.log, EPISODE[4:9])
    with pytest.raises(Problem, match="played further"):
        list(take_over(usb, spare))


def test_a_blank_disk_gets_the_mirrors_folder_and_catches_up(log, usb):
    usb.mkdir()
    with mirrored(log, usb / "mirror") as (show, mirror):
        play(show, ";".join(EPISODE[:9]))
        wait_until(lambda: mirror.lag() == (0, 0))
        usb.rename(usb.with_name("pocket"))
        wait_until(lambda: mirror.trouble)
        usb.mkdir()
        wait_until(lambda: not mirror.trouble)
    assert histories(usb / "mirror") == [rows_in(log)]


def test_an_empty_mount_point_is_no_blank_disk(usb, monkeypatch):
    mounted, folder = {usb}, usb / "shows" / "mirror"
    monkeypatch.setattr(os.path, "ismount", mounted.__contains__)
    folder.parent.mkdir(parents=True)
    place = MirrorPlace(folder)
    place.ensure(log_disk=-1)
    shutil.rmtree(folder.parent)
    mounted.clear()
    with pytest.raises(FileNotFoundError):
        place.ensure(log_disk=-1)
    mounted.add(usb)
    place.ensure(log_disk=-1)
    assert folder.is_dir()
