"""The SQL views agree with the engine's own fold, after any undo or correction."""

import json
import random
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from catch21_control.audit.listing import list_games
from catch21_control.journal.store import LogReader
from catch21_control.rules import events as e
from catch21_control.taping.play_history import events_in
from catch21_control.taping.state import Taping
from tests.episode import FORMULA, ZOE, episode_log, tape_episode
from tests.random_games import play_random_game
from tests.studio import new_show

GAMES = 8


@pytest.fixture(scope="module")
def log():
    rng = random.Random(8)
    with closing(tape_episode(new_show())) as show:
        for _ in range(GAMES - 1):
            show.submit("abandon out of time")
            play_random_game(show, rng, trouble=0.25, most=250)
        yield show.journal


def select(log, columns, view, game):
    order = "position" if view == "plays" else "1"
    sql = f"SELECT {columns} FROM {view} WHERE game = ? ORDER BY {order}"
    return log.connection.execute(sql, (game,)).fetchall()


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, GAMES + 1))
def test_the_views_show_what_stands(log, number):
    taping = Taping.of(log.entries(number))
    game, line = taping.game, taping.line
    assert select(log, "entry, command", "plays", number) == [(k.entry, k.command) for k in line]
    assert select(log, "seal, finished, abandoned, champion", "games", number) == [
        (taping.seal, game.finished, game.abandoned, game.champion and game.name(game.champion))
    ]
    assert select(log, "seat, name, points, cash", "contestants", number) == [
        (player.seat, player.name, player.points, player.cash) for player in game.players
    ]
    winners = [seat for _, seat in select(log, "stage, winner_seat", "rounds", number) if seat]
    assert tuple(winners) == game.round_winners
    paid = sum(cash for (cash,) in select(log, "cash", "payouts", number))
    assert paid == sum(player.cash for player in game.players)
    asked = select(log, "entry, stands, answered_by_seat", "questions", number)
    assert sum(stands for _, stands, _ in asked) == game.asked
    right = [answer.seat for answer in events_in(line, e.Answered)]
    assert [seat for *_, seat in asked if seat] == right
    assert len(select(log, "entry", "presses", number)) == len(taping.presses)


@pytest.mark.slow
def test_an_episode_reads_plainly(log):
    assert select(log, "entry, name, why, cash", "payouts", 1) == [
        (41, ZOE, "first 21", 500),
        (72, ZOE, "champion", 1000),
        (84, ZOE, "bonus", 5000),
    ]
    assert select(log, "stage, winner, with_21", "rounds", 1)[1] == ("round2", FORMULA, 1)
    assert (30, "taken back") in select(log, "entry, outcome", "questions", 1)
    presses = select(log, "entry, outcome, margin_us, resolution_us", "presses", 1)
    assert presses[1] == (12, "late", 1840, 74)
    _, reason, crew = select(log, "entry, reason, crew", "corrections", 1)[0]
    assert (reason, json.loads(crew)["judge"]) == ("the judge misheard", "Ruth Adler")
    first = list_games(log)[0]
    assert (first.result, first.certified_by) == (f"{ZOE} wins $6,500", "Imani Brooks")


def test_the_manual_names_every_view_and_its_examples_work(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "log-format.md").read_text("utf-8")
    path = episode_log(tmp_path / "show.db")
    with LogReader.read(path) as log:
        views = log.connection.execute("SELECT name FROM sqlite_master WHERE type = 'view'")
        assert all(f"| `{name}` |" in manual for (name,) in views)
        for query in re.findall(r"```sql\n(.*?)```", manual, re.DOTALL):
            assert log.connection.execute(query).fetchall()
    (checker,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert b"is whole" in subprocess.check_output([sys.executable, "-c", checker, path])
