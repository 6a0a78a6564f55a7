"""How long `catch21 audit verify` takes over a log of 1,000 games.

Method. Twenty seeded games, of every edition and of solitaire, are played to their end through the
engine from the built-in shoe, with some undos and corrections. They are then appended again and
again, renumbered and chained like any other entries, until the log has 1,000. The real command
verifies that log in a process of its own, and we time it from start to exit. Verification keeps
nothing from one game to the next, so repeated games cost what different ones would.
"""

import argparse
import itertools
import random
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from catch21_control.journal.store import Journal
from catch21_control.taping.entries import Row
from tests.random_games import play_random_game
from tests.studio import new_show, run_catch21

DIFFERENT_GAMES = 20
TARGET_S = 30


def make_log(path: Path, games: int, seed: int = 21) -> int:
    """Write a new log of finished games that verifies. Gives the number of its entries."""
    played = [_one_game(seed + number) for number in range(min(games, DIFFERENT_GAMES))]
    with closing(Journal(path)) as journal:
        for number, rows in zip(range(1, games + 1), itertools.cycle(played)):
            journal.append(list(_renumbered(rows, number, journal.head[0])))
        return journal.head[0]


def _one_game(seed: int) -> list[Row]:
    with closing(new_show(seed=seed)) as show:
        play_random_game(show, random.Random(seed), trouble=0.03, most=2000)
        assert show.taping.game.finished
        return list(show.journal.rows())


def _renumbered(rows: list[Row], game: int, offset: int) -> Iterator[Row]:
    def moved(command: str) -> str:
        return re.sub(r"^rewind (\d+)", lambda old: f"rewind {int(old[1]) + offset}", command)

    for row in rows:
        data = row.entry().data
        plays = tuple(replace(p, entry=p.entry and p.entry + offset) for p in data.plays)
        data = replace(data, plays=plays)
        if data.press and data.press.question:
            data = replace(data, press=replace(data.press, question=data.press.question + offset))
        text = msgspec.json.encode(data).decode()
        yield row._replace(game=row.game and game, command=moved(row.command), data=text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="100 games")
    games = 100 if parser.parse_args().quick else 1000
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "season.db"
        entries = make_log(log, games)
        began = time.perf_counter()
        verified = run_catch21("audit", "verify", log)
        seconds = time.perf_counter() - began
        assert verified.returncode == 0, verified.stderr
        print(f"{games:,} games, {entries:,} entries, {log.stat().st_size / 1e6:.0f} MB")
        print(f"verify: {seconds:.1f} s (target: under {TARGET_S} s for 1,000 games)")


if __name__ == "__main__":
    main()
