"""Verification catches and locates every kind of tampering, and leaves a sound log alone."""

import random
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from catch21_control.audit.verify import verify
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.taping.entries import Row, commitment_to
from catch21_control.taping.state import Taping
from tests.episode import episode_log
from tests.forgery import at, forge, tampered, unguarded
from tests.studio import GAMES, new_show, play, script

SHOE_GAME = "game season2 Ana Ben Cy; draw; draw; draw; undo; draw"  # entry 2 is the shuffle


@pytest.fixture(scope="module")
def episode(tmp_path_factory):
    return episode_log(tmp_path_factory.mktemp("episode") / "show.db")


def logged(tmp_path, text):
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, text)
    return tmp_path / "show.db"


def seal(log):
    with LogReader.read(log) as reader:
        return Taping.of(reader.entries(reader.last_game())).seal


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_every_known_game_verifies_in_one_log(tmp_path):
    games = sorted(GAMES.glob("*.txt"))
    with closing(new_show(tmp_path / "show.db")) as show:
        for game in games:
            for line in script(game.stem).splitlines():
                show.submit(line)
            show.submit("abandon the script ended")
    verdict = verify(tmp_path / "show.db")
    assert (verdict.fault, verdict.games) == (None, len(games))


@pytest.mark.parametrize("column", Row._fields[1:])
@pytest.mark.parametrize(
    "change",
    ["coalesce({}, '') || 'x'", "CAST(coalesce({}, '') AS BLOB)", "CAST(x'ff80' AS TEXT)", "0.5"],
)
def test_a_change_to_any_column_is_located(episode, tmp_path, column, change):
    sql = f"UPDATE journal SET {column} = {change.format(column)} WHERE id = 24"
    verdict = verify(tampered(episode, tmp_path, sql))
    assert verdict.bad_entry == 24
    assert verdict.summary.startswith("Entry 24 ")


INSERT_COPY = (
    "INSERT INTO journal SELECT {}, " + ", ".join(Row._fields[1:]) + " FROM journal WHERE id = 9"
)


@pytest.mark.parametrize(
    ("sql", "first_bad"),
    [
        ("DELETE FROM journal WHERE id = 1", 1),
        ("DELETE FROM journal WHERE id = 30", 30),
        ("DELETE FROM journal WHERE id = 30; UPDATE journal SET id = id - 1 WHERE id > 30", 30),
        ("UPDATE journal SET game = NULL WHERE id = 30", 30),
        ("UPDATE journal SET id = 999 WHERE id = 30", 30),
        ("UPDATE journal SET source = 'judge' WHERE id = 88", 88),
        (INSERT_COPY.format(0), 0),
        (INSERT_COPY.format(-5), -5),
        (INSERT_COPY.format(89), 89),
        (INSERT_COPY.format(500), 89),
        (
            "UPDATE journal SET id = -id - 1 WHERE id >= 30;"
            "UPDATE journal SET id = -id WHERE id < 0;" + INSERT_COPY.format(30),
            30,
        ),
        (
            "UPDATE journal SET id = -id WHERE id IN (30, 31);"
            "UPDATE journal SET id = 61 + id WHERE id < 0",
            30,
        ),
    ],
)
def test_a_row_removed_inserted_or_moved_is_located(episode, tmp_path, sql, first_bad):
    assert verify(tampered(episode, tmp_path, sql)).bad_entry == first_bad


def test_a_number_turned_into_text_is_caught(episode, tmp_path):
    columns = ", ".join(Row._fields)
    sql = f"""CREATE TABLE loose ({columns}); INSERT INTO loose SELECT * FROM journal;
        DROP TABLE journal; CREATE TABLE journal ({columns});
        INSERT INTO journal SELECT * FROM loose;
        UPDATE journal SET game = '1' WHERE id = 12"""
    assert verify(tampered(episode, tmp_path, sql)).bad_entry == 12


def test_an_index_that_hides_rows_is_caught(episode, tmp_path):
    sql = """DROP INDEX journal_game; CREATE INDEX journal_game ON journal (game) WHERE id < 80;
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET sql = 'CREATE INDEX journal_game ON journal (game)'
        WHERE name = 'journal_game'"""
    assert "file is damaged" in verify(tampered(episode, tmp_path, sql)).fault


def test_a_damaged_file_gets_a_verdict_or_a_sentence(episode, tmp_path):
    rng, sound, log = random.Random(6), episode.read_bytes(), tmp_path / "damaged.db"
    with LogReader.read(episode) as reader:
        rows = list(reader.rows())
    for _ in range(60):
        start = rng.randrange(len(sound) - 64)
        log.write_bytes(sound[:start] + rng.randbytes(64) + sound[start + 64 :])
        try:
            verdict = verify(log)
        except Problem:
            continue
        if verdict.ok:  # the noise fell on unused space
            with LogReader.read(log) as reader:
                assert list(reader.rows()) == rows


def test_a_seal_catches_a_log_cut_short_or_rewritten_whole(episode, tmp_path):
    signed = seal(episode)
    assert verify(episode, [signed.lower().replace("-", " ").replace("0", "O")]).ok
    cut = tampered(episode, tmp_path, "DELETE FROM journal WHERE id > 80")
    assert verify(cut).ok
    assert "cut short" in verify(cut, [signed]).fault
    rewritten = forge(shutil.copy(episode, cut), at(7, lambda row: row.update(source="judge")))
    assert verify(rewritten).ok
    assert not verify(rewritten, [signed]).ok


def test_a_seal_outlives_later_notes_and_games_but_not_a_change_to_its_own(tmp_path):
    log = logged(tmp_path, "game season2 Ana Ben Cy; abandon fire drill")
    signed = seal(log)
    logged(tmp_path, "note a remark")
    assert verify(log, [signed]).ok
    reopened = shutil.copy(log, tmp_path / "reopened.db")
    logged(tmp_path, "certify Imani; solitaire Ana")
    assert verify(log, [signed]).ok
    with closing(new_show(reopened)) as show:
        play(show, "undo")
    assert "changed after it" in verify(reopened, [signed]).fault


def test_a_mistyped_seal_is_not_blamed_on_the_log(episode):
    with pytest.raises(Problem, match="is not a seal"):
        verify(episode, ["1234"])


def more_cash(row):
    for play_ in row["data"].get("plays", ()):
        for event in play_["events"]:
            if event.get("why") == "bonus":
                event["cash"] += 1
    if row["id"] >= 84 and "standing" in row["data"]:
        row["data"]["standing"]["cash"][0] += 1


@pytest.mark.parametrize(
    ("edit", "first_bad"),
    [
        (more_cash, 84),
        (at(14, lambda row: row["data"]["standing"].update(points=[900, 0, 0])), 14),
        (at(14, lambda row: row.update(command="wrong")), 14),
        (at(14, lambda row: row.update(kind="note")), 14),
        (at(14, lambda row: row.update(game=2)), 14),
        (at(11, lambda row: row["data"]["press"].update(seat=2)), 11),
        (at(21, lambda row: row["data"].update(keep=3)), 21),
        (at(27, lambda row: row.update(command="fix 8C 9S misread")), 27),
        (at(23, lambda row: row.update(kind="note")), 24),  # so play went on during a hold
        (at(47, lambda row: row["data"].update(card="4C")), 49),  # another card was burnt
        (at(79, lambda row: row["data"].update(card="2H")), 80),  # another was revealed
        (at(42, lambda row: row.update(kind="certify")), 42),
        (at(6, lambda row: row["data"].update(plays=[])), 6),
        (at(9, lambda row: row["data"].update(plays="none")), 9),
    ],
)
def test_a_forgery_with_fresh_hashes_fails_its_replay(episode, tmp_path, edit, first_bad):
    log = forge(shutil.copy(episode, tmp_path / "forged.db"), edit)
    assert verify(log).bad_entry == first_bad


def test_another_release_ruling_otherwise_is_a_difference_not_a_fault(episode, tmp_path):
    log = forge(shutil.copy(episode, tmp_path / "old.db"), more_cash)
    forge(log, lambda row: row["data"].get("details", {}).update(version="0.9"))
    verdict = verify(log)
    assert verdict.ok
    (difference,) = verdict.differences
    assert "release 0.9" in difference and "entry 84" in difference


def test_a_time_bonus_must_agree_with_the_clock(tmp_path):
    log = logged(tmp_path, script("solitaire-whole-deck"))
    last = verify(log).entries
    forge(log, at(last, lambda row: row.update(clock_us=row["clock_us"] + 60_000_000)))
    assert verify(log).bad_entry == last


def test_the_shoe_is_checked_before_its_order_is_shown_and_after(tmp_path):
    assert verify(logged(tmp_path, SHOE_GAME)).decks == 1
    assert verify(logged(tmp_path, "abandon enough")).decks == 1


def test_a_shoe_order_swapped_after_its_commitment_is_caught(tmp_path):
    log = logged(tmp_path, SHOE_GAME + "; abandon enough")
    forge(log, at(9, lambda row: row["data"]["shuffle"]["order"].reverse()))
    assert verify(log).summary == "Entry 9 has a shoe order that is not the one committed to."


def test_a_card_that_was_not_next_in_the_shoe_is_caught(tmp_path):
    log = logged(tmp_path, SHOE_GAME + "; abandon enough")
    with LogReader.read(log) as reader:
        honest = reader.latest("shoe").data.shuffle
    order = (honest.order[0], *reversed(honest.order[1:]))
    commitment = commitment_to(honest.salt, order)

    def restack(row):
        data = row["data"]
        data.update({"drawn_from": commitment} if "drawn_from" in data else {})
        data.get("shuffle", {}).update(commitment=commitment)
        data.get("shuffle", {}).update({"order": order} if row["kind"] == "shoe" else {})

    assert verify(forge(log, restack)).bad_entry == 4


def test_a_deck_whose_order_was_lost_is_said_to_be_unchecked(tmp_path):
    with unguarded(logged(tmp_path, SHOE_GAME)) as db:
        db.execute("DELETE FROM shoe_secrets")
    verdict = verify(tmp_path / "show.db")
    assert verdict.ok and "cannot be checked" in verdict.notes[0]


def test_reading_leaves_no_trace_and_needs_no_write_access(episode, tmp_path):
    log = shutil.copy(episode, tmp_path / ("a #1%3F.db" if sys.platform == "win32" else "a #1?.db"))
    before = files_in(tmp_path)
    tmp_path.chmod(0o555)
    changed_ns = tmp_path.stat().st_mtime_ns
    try:
        assert verify(log).ok
    finally:
        tmp_path.chmod(0o755)
    assert (files_in(tmp_path), tmp_path.stat().st_mtime_ns) == (before, changed_ns)


@pytest.mark.process
def test_a_live_log_verifies_and_so_does_what_a_killed_engine_left(engine):
    engine.play("game season2 Ana Ben Cy; draw; draw")
    assert verify(engine.log).entries == 4
    engine.play("draw")
    engine.kill()
    for _ in ("with its index", "copied without it"):
        before = files_in(engine.log.parent)
        assert verify(engine.log).summary.startswith("The log is whole: 5 entries")
        assert files_in(engine.log.parent) == before
        engine.log.with_name("show.db-shm").unlink(missing_ok=True)


def test_what_is_no_log_is_refused_and_never_created(tmp_path):
    (tmp_path / "notes.db").write_text("not a database, though it is long enough to pass for one")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE films (title)")
    for name in ("missing.db", "notes.db", "other.db", "."):
        with pytest.raises(Problem):
            verify(tmp_path / name)
    assert sorted(files_in(tmp_path)) == ["notes.db", "other.db"]
