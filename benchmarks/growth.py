"""Whether a long log and a long game cost in proportion to their length.

Method. One certified show is appended again and again, and the manual's "What is owed" query is
timed on that log. Then one game is lengthened with corrections, undos and redos. We weigh a fold
of it with tracemalloc (the engine keeps two), and time a `pickup` of its middle entry.
"""

import argparse
import re
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

from catch21_control.journal.store import Journal
from catch21_control.taping.state import Taping
from tests.episode import tape_episode
from tests.studio import new_show, play

MANUAL = Path(__file__).parents[1] / "docs" / "log-format.md"


def what_is_owed(games: int) -> float:
    query = re.findall(r"```sql\n(-- What is owed.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[0]
    with closing(tape_episode(new_show())) as show:
        rows = [row for row in show.journal.rows() if row.game]
    with Journal() as log:
        for game in range(1, games + 1):
            log.append([row._replace(game=game) for row in rows])
        began = time.perf_counter()
        owed = log.connection.execute(query).fetchall()
        seconds = time.perf_counter() - began
    assert len({game for game, *_ in owed}) == games
    return seconds


def long_game(entries: int) -> tuple[float, float]:
    """Megabytes for one fold, and seconds for a pick-up."""
    with closing(play(new_show(), "game season2 Ana Ben Cy; draw; draw; draw")) as show:
        play(show, ("adjust 1 points 1 why;" * 8 + "undo; redo;") * (entries // 10))
        logged = show.journal.entries(1)
        tracemalloc.start()
        taping = Taping.of(logged)
        megabytes = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        assert len(taping.lines) >= entries
        began = time.perf_counter()
        play(show, f"pickup {entries // 2}")
        return megabytes, time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of each size")
    scale = 10 if parser.parse_args().quick else 1
    for games in (300 // scale, 3000 // scale):
        print(f"What is owed, {games:,} certified games: {what_is_owed(games):.2f} s")
    for entries in (500 // scale, 10_000 // scale):
        megabytes, seconds = long_game(entries)
        print(f"A game of {entries:,} entries: {megabytes:.1f} MB a fold, pickup {seconds:.2f} s")


if __name__ == "__main__":
    main()
