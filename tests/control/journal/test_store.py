"""One writer for each log, and no commit to a file that is no longer there."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from catch21_control.engine.questions import QuestionSource
from catch21_control.errors import Problem
from catch21_control.journal.forwarding import follow, leave_note
from catch21_control.journal.store import DamagedLog, Journal
from catch21_questions.errors import BankError
from tests.disks import EPISODE, page_of, removes_an_open_file, rows_in, scribble, write_games
from tests.studio import new_show, play


@pytest.fixture
def log(tmp_path):
    return tmp_path / "booth" / "show.db"


@pytest.fixture
def show(log):
    with closing(new_show(log)) as running:
        yield play(running, ";".join(EPISODE[:5]))


def by_symlink(log):
    log.with_name("link.db").symlink_to(log)
    return log.with_name("link.db")


def by_hard_link(log):
    log.with_name("twin.db").hardlink_to(log)
    return log.with_name("twin.db")


def with_its_lock_file_deleted(log):
    log.with_name("show.db.lock").unlink()
    return log


@pytest.mark.slow
@pytest.mark.parametrize(
    "spell",
    [
        lambda log: log,
        lambda log: log.parent / ".." / "booth" / log.name,
        lambda log: log.relative_to(log.cwd()),
        pytest.param(lambda log: log.rename(log.with_name("new.db")), marks=removes_an_open_file),
        pytest.param(by_symlink, marks=pytest.mark.linux_rig("Wine makes no symbolic links")),
        by_hard_link,
        pytest.param(with_its_lock_file_deleted, marks=removes_an_open_file),
    ],
)
def test_a_second_writer_is_refused_however_the_path_is_spelled(show, log, spell, monkeypatch):
    monkeypatch.chdir(log.parent.parent)
    with pytest.raises(Problem, match="Another engine is already running"):
        Journal(spell(log))


def replace(log):
    other = log.with_name("other.db")
    write_games(other, ["note someone else's"])
    other.replace(log)


def write_over(log):
    log.write_bytes(b"not a log any more" * 300)


def empty_its_wal(log):
    log.with_name("show.db-wal").write_bytes(b"")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        pytest.param(lambda log: log.unlink(), "deleted", marks=removes_an_open_file),
        pytest.param(
            lambda log: shutil.rmtree(log.parent), "disk is gone", marks=removes_an_open_file
        ),
        (lambda log: log.chmod(0o444), "read-only"),
        pytest.param(replace, "another file has taken its place", marks=removes_an_open_file),
        (empty_its_wal, "written over"),
    ],
)
def test_nothing_is_acknowledged_once_the_log_is_not_safe(show, log, harm, cause):
    before = show.taping.game
    harm(log)
    for _ in range(2):
        outcome = show.submit("buzz 3")
        assert outcome.status == "not saved"
        assert cause in outcome.error
    assert show.taping.game == before
    assert show.view()["hold"]
    assert not show.view()["armed"]


def test_a_log_that_is_written_over_is_not_written_to_again(log):
    write_games(log, EPISODE[:5])
    with closing(new_show(log)) as show:
        write_over(log)
        found = log.read_bytes()
        assert show.submit("note lost").status == "not saved"
    assert log.read_bytes() == found


def test_a_restart_survives_a_log_and_a_bank_that_both_refuse_writes(log, monkeypatch):
    def refuse(*_):
        raise BankError("The bank's disk is full.")

    write_games(log, EPISODE[:5])
    monkeypatch.setattr(QuestionSource, "spend", refuse)
    log.chmod(0o444)
    with closing(new_show(log)) as show:
        assert show.view()["hold"]
        assert show.submit("arm").status == "not saved"


@removes_an_open_file
def test_play_goes_on_when_the_log_is_put_back(show, log):
    away = log.rename(log.with_name("away"))
    assert show.submit("note lost").status == "not saved"
    away.rename(log)
    play(show, "arm; buzz 3")
    assert [row.kind for row in rows_in(log)[-3:]] == ["recovered", "play", "play"]


def test_play_goes_on_when_the_disk_is_plugged_back_in(show, log, tmp_path):
    unplugged = log.parent.rename(tmp_path / "unplugged")
    assert show.submit("note lost").status == "not saved"
    shutil.copytree(unplugged, log.parent)  # the same bytes, but not the files that are open
    play(show, "arm; buzz 3")
    assert rows_in(log)[-1].command == "buzz 3"


@removes_an_open_file
def test_tidying_away_the_side_files_loses_nothing(show, log):
    kept = rows_in(log)
    for side in ("-wal", "-shm"):
        log.with_name(log.name + side).unlink()
    assert show.submit("note lost").status == "not saved"
    play(show, "note saved")
    assert rows_in(log)[: len(kept)] == kept
    assert rows_in(log)[-1].command == "note saved"


def test_another_program_may_read_and_checkpoint(show, log):
    with closing(sqlite3.connect(log)) as browser:
        browser.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    play(show, "buzz 3")
    assert rows_in(log)[-1].command == "buzz 3"


@pytest.mark.parametrize("where", ["header", "page", "one letter", "cut short"])
def test_a_damaged_log_is_refused_and_left_as_it_is(log, where):
    rows = write_games(log, EPISODE)
    if where == "one letter":
        log.write_bytes(log.read_bytes().replace(b"pass 3", b"pass 1"))
    elif where == "cut short":
        os.truncate(log, log.stat().st_size // 2)
    else:
        scribble(log, 0 if where == "header" else page_of(log, rows[20]), 200)
    damaged = log.read_bytes()
    with pytest.raises(DamagedLog):
        Journal(log)
    assert log.read_bytes() == damaged


def test_the_wal_of_a_deleted_log_is_kept_when_a_new_one_begins(log):
    log.parent.mkdir()
    log.with_name("show.db-wal").write_bytes(b"the last entries")
    Journal(log).close()
    assert log.with_suffix(".left-behind").read_bytes() == b"the last entries"


def test_moves_are_followed_to_their_end_and_back_again(tmp_path):
    first, second, third = (tmp_path / f"{name}.db" for name in "abc")
    third.touch()
    leave_note(first, second)
    leave_note(second, third)
    assert follow(first) == third
    first.touch()
    leave_note(third, first)
    assert follow(first) == follow(second) == first


def test_the_stale_log_is_not_resumed_while_the_new_ones_disk_is_out(log, tmp_path):
    write_games(log, EPISODE[:5])
    leave_note(log, tmp_path / "usb" / "show.db")
    with pytest.raises(Problem, match="which is not there: connect its disk"):
        Journal(log)
    assert not (tmp_path / "usb").exists()
