"""Winners' forms, the day's payouts and the hand-off to the edit, from the command line."""

import csv
import json
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal

import av
import openpyxl
import pytest

from catch21_control.views.booth import booth_view
from catch21_ui.cli import main
from tests.edit_suite import read_markers
from tests.studio import commands, new_show, play

PLAYS = commands("season1-freezes-and-jackpot")[1:]
SHOW = "mode=show reveal=auto"
TO_THE_BONUS = PLAYS[: max(at for at, line in enumerate(PLAYS[:-1]) if line == "next") + 1]
DAY = [
    [
        f"game season1 Ana Ben Cy {SHOW} episode=1 'legal1=Ana Ash' 'legal2==1+1' prize=Kettle"
        " prize_value=599.99 consolation=Cards consolation_value=€9.99 consolation_cash=250.50",
        *PLAYS,
        "adjust-cash 1 -0.75 a fee",
        "adjust-prize 2 Cards none declined",
        "adjust-prize 3 Cards €12.25 the invoice",
        "certify Sam",
    ],
    [f"game season1 Dee Eli Fay {SHOW} episode=2", *TO_THE_BONUS, "abandon a fire alarm"],
    [f"game season1 Dee Eli Fay {SHOW} episode=2 currency=GBP", *PLAYS],
    ["game season1 Dee Eli Fay mode=rehearsal reveal=auto episode=2", *PLAYS],
]
CASH = {"USD": 2_599_925 + 2 * 25_050 + 100_000, "GBP": 2_600_000}
PRIZES = {"USD": 59_999, "EUR": 1225}


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """The log, and the payouts that the console showed for its shows."""
    log, shown = tmp_path_factory.mktemp("day") / "show.db", []
    with closing(new_show(log)) as show:
        for game in DAY:
            view = booth_view(play(show, "\n".join(game)))
            shown += view["payouts"] if view["mode"] == "show" else []
    return log, shown


@pytest.fixture
def audit(capsys, day):
    def run(action, *words, status=0):
        assert main(["audit", action, str(day[0]), *map(str, words)]) == status
        return "".join(capsys.readouterr())

    return run


def totals(rows):
    cash, prizes = Counter(), Counter()
    for currency, paid, worth in rows:
        cash[currency] += paid
        prizes[currency] += worth
    return dict(+cash), dict(+prizes)


def test_every_total_agrees_everywhere(day, audit, tmp_path):
    log, shown = day
    wanted = (CASH, PRIZES)
    assert totals((p["currency"], p["cash_cents"], p["value_cents"]) for p in shown) == wanted
    with closing(sqlite3.connect(log)) as db:
        shows = "WHERE mode = 'show'"
        owed = db.execute(f"SELECT currency, cash_cents, prize_value_cents FROM payouts {shows}")
        assert totals(owed) == wanted
        seats = db.execute(f"SELECT currency, cash_cents, 0 FROM contestants {shows}")
        assert totals(seats)[0] == CASH
        whole = [
            db.execute(f"SELECT sum(cash) FROM {view} {shows} AND currency = 'USD'").fetchone()[0]
            for view in ("payouts", "contestants")
        ]
    season = json.loads(audit("season", "--json"))["show"]
    assert (season["cash_cents"], season["prize_cents"]) == wanted
    assert whole == [season["cash"]] * 2 == [25_999 + 500 + 1000] * 2
    audit("payouts", "--out", tmp_path / "day.csv")
    rows = list(csv.DictReader((tmp_path / "day.csv").read_text("utf-8-sig").splitlines(True)))
    cents = [
        (row["Currency"], *(100 * Decimal(row[key]) for key in ("Cash", "Prize value")))
        for row in rows
    ]
    assert totals(cents) == wanted
    assert [row["Legal name"] for row in rows[:2]] == ["Ana Ash", "'=1+1"]
    for text in (audit("payouts"), audit("season")):
        assert "$27,500.25 + £26,000" in text and "$599.99 + €12.25" in text
    audit("report", "--episode", 1, "--out", tmp_path / "1.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "1.xlsx")["Summary"]
    (total,) = (row for row in sheet.iter_rows(values_only=True) if "Total" in row)
    assert total[5:7] == ("$599.99 + €12.25", 26_500.25)
    assert "whole" in audit("verify")


def test_a_script_of_the_game_pays_the_same(audit):
    again = play(new_show(), audit("script", "--episode", 1)).taping.game
    assert (again.cash_of(1), again.player(1).legal) == ("$25,999.25", "Ana Ash")


def test_each_winner_gets_a_form_with_their_own_winnings_alone(audit, tmp_path):
    audit("forms", "--episode", 1, "--out", tmp_path / "all.html")
    _, *forms = (tmp_path / "all.html").read_text().split("<header>")
    assert len(forms) == 3 and "Ana Ash" in forms[0] and "Ana" not in forms[1] + forms[2]
    assert "$25,999.25" in forms[0] and "Reason: a fee" in forms[0]
    audit("forms", "--episode", 1, "--out", tmp_path / "all.pdf")
    assert (tmp_path / "all.pdf").read_bytes().count(b"/Type /Page\n") == 3
    out = ("--out", tmp_path / "none.pdf")
    assert "Seat 2 has won nothing" in audit("forms", "--game", 3, "--seat", 2, *out, status=1)
    audit("forms", "--game", 4, "--out", tmp_path / "4.html")
    assert "REHEARSAL: nothing is owed" in (tmp_path / "4.html").read_text()


def test_an_episode_means_its_take_that_counts(audit):
    assert audit("markers", "--episode", "02").startswith("TITLE: Catch 21 game 3 (show)")
    assert "no episode “9”. Its latest are 1 and 2." in audit("markers", "--episode", 9, status=1)
    assert "no show on 2001-01-01" in audit("payouts", "--date", "2001-01-01", status=1)


@pytest.mark.slow
def test_the_hand_off_has_an_overlay_whose_timecode_matches_its_markers(tmp_path, capsys):
    log, folder = tmp_path / "show.db", tmp_path / "edit"
    with closing(new_show(log)) as show:
        play(show, "timecode 10:00:01:00; game season1 A B C episode=7/b; wait 0.5; card 2C")
    words = [log, "--episode", "7/b", "--out", folder, "--overlay", "--size=320x180", "--progress"]
    assert main(["audit", "handoff", *map(str, words)]) == 0
    said, warned = capsys.readouterr()
    assert "\n0%\n" in said and "\n50%\n" in said and not warned
    files = {path.name.removeprefix("episode-7-b-game-1-"): path for path in folder.iterdir()}
    assert sorted(files) == [
        *("markers-avid.txt", "markers-locators.edl", "markers-premiere.xml"),
        *("markers-resolve.edl", "overlay.mov", "report.pdf"),
    ]
    assert read_markers(files["markers-avid.txt"].read_bytes(), "avid")[0][0] == "10:00:01:00"
    with av.open(files["overlay.mov"]) as film:
        assert film.streams.data[0].metadata["timecode"] == "10:00:00;00"
        assert film.streams.video[0].codec_context.pix_fmt.startswith("yuva")
    video = ["--video", str(tmp_path / "a.mp4"), "--size=320x180", "--rate=59.94", "--silent"]
    assert main(["render", str(log), "--episode", "7/b", *video]) == 0
    with av.open(tmp_path / "a.mp4") as film:
        assert film.streams.data[0].metadata["timecode"] == "10:00:00;00"
