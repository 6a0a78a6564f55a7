"""A long game and a long log cost in proportion to their length. Nothing here is timed."""

import copy
import gc
import pickle
import random
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from catch21_control.audit.verify import verify
from catch21_control.journal.store import Journal, LogReader
from catch21_control.taping.shared_list import SharedList
from catch21_control.taping.state import Taping
from tests.control.stories import story
from tests.studio import new_show, play

FIXTURES = Path(__file__).parents[2] / "fixtures"
OWED = "SELECT game, name, sum(cash) FROM payouts GROUP BY game, seat"


def test_a_shared_list_reads_like_a_tuple():
    rng, pairs = random.Random(1), [(SharedList(), ())]
    for item in range(300):
        shared, plain = pairs[-1] if rng.random() < 0.9 else rng.choice(pairs)
        shared, plain = shared.plus(item), (*plain, item)
        pairs.append((shared, plain))
        ends = [rng.choice([None, rng.randint(-60, 60)]) for _ in range(2)]
        part, index = slice(*ends, rng.choice([1, 1, 2, -1])), rng.randrange(len(plain))
        assert (shared, shared[part], hash(shared)) == (plain, plain[part], hash(plain))
        assert (shared[index], shared[~index]) == (plain[index], plain[~index])
        other, other_plain = rng.choice(pairs)
        assert shared.shared_with(other) == len(set(plain) & set(other_plain))
        assert shared + other_plain == plain + other
        with pytest.raises(IndexError):
            shared[len(plain)]


def test_a_long_one_can_be_copied_and_freed():
    long = SharedList.of(range(50_000))
    assert pickle.loads(pickle.dumps(long)) == copy.deepcopy(long) == tuple(range(50_000))


@pytest.mark.slow
def test_a_games_memory_grows_with_its_length():
    entries = story("adjust 1 points 1 why; " * 1000).journal.entries(1)

    def size(count):
        gc.collect()  # empties the free lists, which tracemalloc cannot see into
        tracemalloc.start()
        taping = Taping.of(entries[:count])
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert len(taping.line) == count
        return used

    assert size(1000) < 2.5 * size(500)


@pytest.mark.slow
def test_every_view_takes_steps_in_proportion_to_the_games():
    show = new_show()
    connection = show.journal.connection
    views = connection.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall()

    def steps(sql):
        taken = []
        connection.set_progress_handler(lambda: taken.append(1), 20)
        connection.execute(sql).fetchall()
        return len(taken)

    def after(games):
        game = "game season2 A B C; card AS; card 4H; card 9D; ask; buzz 1; correct; card QS; keep"
        play(show, f"{game}; abandon why; certify Ruth;" * games)
        return {sql: steps(sql) for sql in (OWED, *(f"SELECT * FROM {v}" for (v,) in views))}

    few, many = after(30), after(90)
    assert [sql for sql in few if many[sql] > 4.4 * few[sql]] == []


def test_the_first_releases_log_gets_the_new_views_and_keeps_its_own(tmp_path):
    log = shutil.copy(FIXTURES / "v1" / "show.db", tmp_path / "show.db")
    with LogReader.read(log) as old:
        rows, games = list(old.rows()), old.connection.execute("SELECT * FROM games").fetchall()
    with closing(sqlite3.connect(log)) as user:
        user.execute("CREATE VIEW ours AS SELECT * FROM games")
    with Journal(log) as new:
        assert list(new.rows()) == rows
        ours = new.connection.execute("SELECT * FROM ours")
        assert [row[: len(games[0])] for row in ours] == games  # new columns come last
        (sql,) = new.connection.execute("SELECT sql FROM sqlite_master WHERE name = 'games'")
        assert "+kind = 'certify'" in sql[0]


def test_a_log_of_the_third_migration_still_opens(tmp_path):
    log = shutil.copy(FIXTURES / "m003" / "show.db", tmp_path / "show.db")
    with closing(new_show(log)) as show:
        assert show.journal.connection.execute(OWED).fetchall()[0][2] == 6500
    assert verify(log).ok
