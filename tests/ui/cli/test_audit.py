"""`catch21 audit`, as a standards officer runs it."""

import csv
import json
import random
import subprocess
import sys

import pytest

from catch21_control.taping.entries import Row
from catch21_ui.cli import main
from tests.episode import ZOE, episode_log
from tests.forgery import tampered
from tests.studio import GAMES, run_catch21


@pytest.fixture(scope="module")
def episode(tmp_path_factory):
    return episode_log(tmp_path_factory.mktemp("episode") / "show.db")


@pytest.fixture
def audit(capsys):
    def run(*words):
        status = main(["audit", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_a_played_game_comes_back_as_a_script_that_ends_the_same(tmp_path):
    log = tmp_path / "show.db"
    first = run_catch21("play", GAMES / "season1-freezes-and-jackpot.txt", "--db", log, "--json")
    again = run_catch21("play", "-", "--json", input=run_catch21("audit", "script", log).stdout)
    assert again.returncode == 0
    played, replayed = (json.loads(run.stdout.splitlines()[-1])["state"] for run in (first, again))
    assert played == replayed


def test_verify_takes_the_seal_that_list_gives(audit, episode):
    (game,) = json.loads(audit("list", episode, "--json")[1])
    assert f"{ZOE} wins $6,500  {game['seal']} certified" in audit("list", episode)[1]
    status, out, _ = audit("verify", episode, "--seal", game["seal"])
    assert status == 0 and "matches entry 88 of game 1" in out
    assert audit("verify", episode, "--seal", "0" * 20)[0] == 1


def test_a_bad_entry_is_named_in_one_sentence(audit, episode, tmp_path):
    log = tampered(episode, tmp_path, "UPDATE journal SET command = 'wrong' WHERE id = 14")
    status, out, error = audit("verify", log, "--json")
    assert (status, json.loads(out)["bad_entry"]) == (1, 14)
    assert error.startswith("Entry 14 ") and error.count("\n") == 1
    status, _, error = audit("report", log, "--out", tmp_path / "report.HTML")
    assert status == 1 and "Entry 14" in error and (tmp_path / "report.HTML").exists()


@pytest.mark.parametrize("ending", ["html", "pdf", "xlsx"])
def test_season_figures_in_each_format(audit, episode, tmp_path, ending):
    assert audit("season", episode, "--out", tmp_path / f"season.{ending}")[0] == 0
    assert (tmp_path / f"season.{ending}").stat().st_size > 1000


def test_a_season_as_csv_is_a_plain_table_of_games(audit, episode, tmp_path):
    audit("season", episode, "--out", tmp_path / "season.csv")
    (game,) = csv.DictReader((tmp_path / "season.csv").read_text("utf-8-sig").splitlines())
    assert (game["Mode"], game["Cash"], game["Irregularities"]) == ("show", "6500", "12")


def test_season_and_markers_go_to_the_terminal(audit, episode):
    assert "$6,500" in audit("season", episode)[1]
    assert audit("markers", episode)[1].startswith("TITLE: Catch 21 game 1")


@pytest.mark.parametrize("action", ["verify", "list", "script", "markers", "season", "browse"])
def test_a_missing_log_is_not_created(audit, tmp_path, action):
    status, _, error = audit(action, tmp_path / "missing.db")
    assert (status, error.startswith("There is no log"), list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize("game", [0, 2, -1, 10**30])
def test_a_game_that_is_not_there(audit, episode, game):
    assert audit("script", episode, "--game", game) == (
        1,
        "",
        f"The log {episode} has no game {game}.\n",
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_no_tampering_ends_in_a_traceback(audit, episode, tmp_path, seed):
    rng = random.Random(seed)
    column = rng.choice([*Row._fields[1:], *["data"] * 8])
    old, new = rng.choice(
        [('"seat":', '"seat":9'), ('"card":"', '"card":"Z'), ('"keep":', '"keep":-'), ("1", "7")]
    )
    value = rng.choice([f"replace({column}, ?, ?)"] * 3 + ["x'ff'", "CAST(x'ff' AS TEXT)", "'{}'"])
    where = f"id {rng.choice('=>')} {rng.randint(1, 88)}"
    log = tampered(
        episode, tmp_path, f"UPDATE journal SET {column} = {value} WHERE {where}", old, new
    )
    out = ("--out", tmp_path / f"report.{rng.choice(['html', 'csv', 'xlsx', 'pdf'])}")
    for action, *more in (["list"], ["script"], ["markers"], ["season"], ["report", *out]):
        status, _, error = audit(action, log, *more)
        assert error.count("\n") == status


def test_only_the_browser_needs_qt(episode, tmp_path):
    words = ["audit", "report", str(episode), "--out", str(tmp_path / "report.pdf")]
    code = f"import sys, catch21_ui.cli as c; c.main({words}); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
