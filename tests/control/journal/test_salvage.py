"""Whatever can still be read of a damaged log comes out of it, and the show still starts."""

import os
import random
import shutil
from contextlib import closing

import pytest

from catch21_control.audit.verify import verify
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.home import default_log
from catch21_control.journal.store import Journal, LogReader
from catch21_control.recovery.salvage import assemble, remains_of
from catch21_control.recovery.startup import open_show
from tests.disks import EPISODE, PAGE, page_of, rows_in, scribble, write_games
from tests.studio import commands, new_show, play

FINISHED = commands("season1-freezes-and-jackpot")
LONG_NOTE = "note " + "李明 spills over a page " * 150


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    log = tmp_path_factory.mktemp("sound") / "show.db"
    write_games(log, FINISHED, [*EPISODE[:4], LONG_NOTE, *EPISODE[4:]])
    return log


@pytest.fixture
def log(sound, tmp_path):
    return shutil.copy(sound, tmp_path / "show.db")


def started(log):
    return closing(open_show(log, Show))


@pytest.mark.parametrize("length", [16, 100, PAGE])
def test_a_broken_header_loses_nothing(log, sound, length):
    scribble(log, 0, length)
    assert assemble(remains_of(log)).rows == rows_in(sound)


def test_entries_still_in_the_wal_are_found_with_the_shoes_order(tmp_path):
    with closing(new_show(tmp_path / "live.db")) as show:
        play(show, "game season2 Ana Ben Cleo; draw; draw")
        rows, secrets = rows_in(tmp_path / "live.db"), list(show.journal.tail.secrets.values())
        shutil.copy(tmp_path / "live.db-wal", tmp_path / "emptied.db-wal")
    (tmp_path / "emptied.db").touch()
    with started(tmp_path / "emptied.db") as show:
        assert rows_in(show.journal.path)[: len(rows)] == rows
        assert show.journal.secrets_of(rows) == secrets != []


def test_a_lost_page_in_an_old_game_spares_the_game_being_played(log, sound):
    rows = rows_in(sound)
    scribble(log, page_of(log, rows[30]), PAGE)
    damaged = log.read_bytes()
    with started(log) as show:
        assert show.view()["players"][0]["total"] == 21
        assert "left as it was" in show.desk.alarms["salvage"]
        assert "catch21 audit salvage" in show.desk.alarms["salvage"]
        play(show, "next")
        new = show.journal.path
    assert log.read_bytes() == damaged
    assert {row for row in rows if row.game == 2} <= set(rows_in(new))
    assert not verify(new).ok  # the gap is not papered over
    with LogReader.read(new) as reader:
        assert reader.connection.execute("SELECT count(*) FROM salvaged_loose").fetchone()[0]
    with started(log) as show:
        assert (show.journal.path, show.view()["stage"]) == (new, "round3")


def test_a_game_resumes_from_before_its_first_bad_entry(log, sound):
    rows = rows_in(sound)
    log.write_bytes(log.read_bytes().replace(rows[-10].at.encode(), b"X" * len(rows[-10].at)))
    with started(log) as show:
        salvaged = rows_in(show.journal.path)
        assert salvaged[: len(rows) - 10] == rows[:-10]
        assert salvaged[len(rows) - 10].kind == "restart"
        assert f"without {rows[-10].id} to {rows[-1].id}" in show.desk.alarms["salvage"]
    assert verify(show.journal.path).ok


def test_a_game_that_is_chained_but_makes_no_sense_is_set_aside(log, sound):
    with closing(Journal(log)) as journal:
        journal.append([rows_in(sound)[-1]._replace(kind="redo")])
    with started(log) as show:
        assert (show.view()["game"], show.view()["stage"]) == (1, "over")


@pytest.mark.parametrize("seed", range(25))
def test_any_damage_leaves_a_show_that_starts_with_only_true_entries(log, sound, seed):
    rng, size = random.Random(seed), log.stat().st_size
    with log.open("r+b") as file:
        for _ in range(rng.randint(1, 6)):
            file.seek(rng.choice([rng.randrange(size), rng.randrange(size // PAGE) * PAGE]))
            file.write(rng.randbytes(rng.choice([1, 8, 300, PAGE])))
    if rng.random() < 0.2:
        os.truncate(log, rng.randrange(PAGE, size))
    damaged, true_rows = log.read_bytes(), set(rows_in(sound))
    with started(log) as show:
        play(show, "note carrying on")
        if show.journal.path != log:
            old = [row for row in rows_in(show.journal.path) if row.source == "script"][:-1]
            assert set(old) <= true_rows
            assert log.read_bytes() == damaged


def test_someone_elses_file_is_not_taken_for_a_damaged_log(tmp_path):
    (tmp_path / "notes.txt").write_text("Call the caterers\n" * 99)
    with pytest.raises(Problem, match="is not a Catch 21 log"):
        open_show(tmp_path / "notes.txt", Show)
    assert not list(tmp_path.glob("*salvaged*"))


def test_the_usual_log_starts_afresh_beside_itself_when_nothing_is_left():
    default_log().write_bytes(b"\xff" * 9000)
    with started(default_log()) as show:
        play(show, EPISODE[0])
        assert "No game could be read" in show.desk.alarms["salvage"]
    assert default_log().read_bytes() == b"\xff" * 9000
