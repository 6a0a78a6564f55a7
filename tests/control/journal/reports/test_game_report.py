"""What a game's report says, and that each format says it safely."""

import csv
import random
import re
import shutil
import subprocess
from contextlib import closing
from html.parser import HTMLParser

import openpyxl
import pytest

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import Verdict
from catch21_control.engine.origin import Origin
from catch21_control.errors import Problem
from catch21_control.reports import buzzes, record, result, write_report
from catch21_control.reports.game import game_report
from catch21_control.reports.pdf_fonts import markup
from catch21_control.rules.cards import pretty
from tests.episode import FORMULA, LI, SHOE, ZOE, episode_log, press
from tests.forgery import tampered
from tests.random_games import play_random_game
from tests.studio import new_show, play, script

FORMATS = ("html", "pdf", "xlsx", "csv")
DEALT = "game season2 Ana Ben Cy {}; card 2C; card 3C; card 4C"


@pytest.fixture(scope="module")
def episode(tmp_path_factory):
    return episode_log(tmp_path_factory.mktemp("episode") / "show.db")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.words, self.tags = [], []
        self.feed(path.read_text("utf-8").partition("</head>")[2])

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


def cells_in(path):
    return [cell for sheet in openpyxl.load_workbook(path) for row in sheet.rows for cell in row]


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def text_in(path, *pages):
    if path.suffix == ".pdf":
        words = [subprocess.check_output(["pdftotext", "-raw", *pages, path, "-"]).decode()]
    elif path.suffix == ".xlsx":
        words = [str(cell.value) for cell in cells_in(path) if cell.value is not None]
    elif path.suffix == ".csv":
        words = [value for row in rows_in(path) for value in row.values()]
    else:
        words = Page(path).words
    return " ".join(" ".join(words).split())


def reported(log, tmp_path, ending, game=None):
    write_report(log, tmp_path / f"report.{ending}", game)
    return tmp_path / f"report.{ending}"


def everything_said(show):
    report = game_report(read_story(show.journal), Verdict(), "show.db")
    rows = [row for section in (*report.front, *report.back) for row in section.rows]
    return "\n".join(str(cell) for row in rows for cell in row.cells)


def found_in(show):
    return [(each.what, each.detail) for each in irregularities(read_story(show.journal))]


@pytest.mark.slow
@pytest.mark.parametrize("ending", FORMATS)
def test_every_format_has_the_whole_record(episode, tmp_path, ending):
    text = text_in(reported(episode, tmp_path, ending))
    for words in (ZOE, FORMULA, LI, "Verified", "$6,500", "City Food Bank", "1.84 ms later"):
        assert words in text
    assert "Entry 25: The 8♣ is turned" in text and "Entry 25: The 8♠ is turned" in text


def test_the_first_page_is_a_result_sheet(episode, tmp_path):
    page = text_in(reported(episode, tmp_path, "pdf"), "-l", "1")
    assert re.search(r"Seal ([0-9A-F]{4}-){4}[0-9A-F]{4}", page)
    for words in (
        *("Show: counts in results", "Ruth Adler (judge)", "Standards officer: Imani Brooks"),
        *("$500", "$1,000", "$5,000", "for City Food Bank", "Buzzer 3 was not checked"),
        *("Tie", "Undo", "Alarm", "Peek", "Restart", "Close buzz", "the shoe misread it"),
    ):
        assert words in page


@pytest.mark.slow
def test_the_result_sheet_shrinks_to_keep_its_irregularities(tmp_path):
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, DEALT.format("") + "".join(f"; adjust 1 points 1 no. {n}" for n in range(32)))
    page = text_in(reported(tmp_path / "show.db", tmp_path, "pdf"), "-l", "1")
    assert "no. 31" in page and "Signature" in page


def test_a_prize_in_kind_is_listed_with_its_value():
    show = play(new_show(), script("televised-episode"))
    prize = result.payouts(read_story(show.journal)).rows[0]
    assert prize.cells[3:] == ("David", "The first 21: an Oreck vacuum cleaner (in kind)", 599, "")


def test_html_is_self_contained_and_names_are_not_markup(episode, tmp_path):
    path = reported(episode, tmp_path, "html")
    tags = Page(path).tags
    assert not {tag for tag, _ in tags} & {"script", "link", "img", "iframe"}
    assert all(attributes.get("href", "#").startswith("#") for _, attributes in tags)
    assert "& <b>" not in path.read_text("utf-8")
    assert "10♠" in [attributes.get("aria-label") for _, attributes in tags]


def test_no_cell_is_a_formula_and_money_is_a_number(episode, tmp_path):
    cells = cells_in(reported(episode, tmp_path, "xlsx"))
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {FORMULA, 6500} <= {cell.value for cell in cells}
    rows = rows_in(reported(episode, tmp_path, "csv"))
    assert not any(value.startswith(tuple("=+-@")) for row in rows for value in row.values())
    assert [row["amount"] for row in rows if row["section"] == "Payouts"][-1] == "6500"


def test_what_cannot_be_printed_is_given_by_its_number(tmp_path):
    assert markup("<😀ש") == "&lt;[U+1F600][U+05E9]"
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, "game season2 A\u202eB \uffff _x0041_")
    for ending in FORMATS:
        text = text_in(reported(tmp_path / "show.db", tmp_path, ending))
        assert "A[U+202E]B" in text and "[U+FFFF]" in text


@pytest.mark.parametrize("ending", FORMATS)
def test_a_log_that_fails_says_so_at_the_top(episode, tmp_path, ending):
    log = tampered(episode, tmp_path, "UPDATE journal SET data = x'ff' WHERE id = 60")
    text = text_in(reported(log, tmp_path, ending))
    assert "THIS LOG FAILS VERIFICATION. Entry 60" in text[:300]
    assert "Verified" not in text


@pytest.mark.slow
@pytest.mark.parametrize("ending", FORMATS)
def test_an_unruly_game_and_solitaire_are_reported(tmp_path, ending):
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, script("solitaire-whole-deck"))
        start = f"game revival {'W' * 64} Ben Cy"
        play_random_game(show, random.Random(2), start, trouble=0.4, most=60)
        play(show, "rewind 106 " + "why " * 1000)
    assert "Ana scores 991" in text_in(reported(tmp_path / "show.db", tmp_path, ending, game=1))
    assert "Unfinished, in Round 1" in text_in(reported(tmp_path / "show.db", tmp_path, ending))


def test_a_report_never_replaces_a_log_or_guesses_a_format(episode, tmp_path):
    disguised = shutil.copy(episode, tmp_path / "log.csv")
    for out in (disguised, tmp_path / "report.docx", tmp_path / "nowhere" / "report.pdf"):
        with pytest.raises(Problem):
            write_report(disguised, out)
    assert list(tmp_path.iterdir()) == [disguised]
    assert disguised.read_bytes() == episode.read_bytes()


def test_nothing_still_to_come_is_given_away():
    show = play(new_show(), "game season2 Ana Ben Cy seed=987654; draw; draw; draw; ask")
    order = show.journal.secret(next(iter(show.taping.shuffles))).order
    for card in order[3:5]:  # the first is held, and the second refused
        show.submit(f"card {card}", SHOE)
    play(show, "peek just checking")
    show.submit("game season2 Ana Ben Cy seed=987654")
    said = everything_said(show)
    assert "987654" not in said and "Withheld" in said
    assert not any(re.search(rf"\b({card}\b|{pretty(card)})", said) for card in order[3:])
    play(show, "abandon enough")
    assert " ".join(map(pretty, order)) in everything_said(show)


def test_a_play_restored_is_no_longer_marked_as_taken_back():
    show = play(new_show(), DEALT.format("") + "; fix 4C 5C misread; undo; undo; undo; redo")
    assert read_story(show.journal).fates == {4: "taken back at entry 7"}
    play(show, "rename 1 Anna")
    was, now = record.was_and_now(read_story(show.journal).beats[-1])
    assert was == ["Seat 1: Ana"] and now[-1] == "Seat 1: Anna"


def test_each_race_for_the_floor_has_its_own_chart():
    show = play(new_show(), DEALT.format("arm=manual") + "; ask")
    press(show, 3)
    play(show, "wait 1; arm")
    press(show, 1, 100), press(show, 1, 300), press(show, 2, 40)
    play(show, "wrong; wait 1; arm; buzz 2")
    show.submit("buzz 3")
    play(show, "correct; card 5C; keep; ask; arm; buzz 1")
    timed, untimed = buzzes.contested(read_story(show.journal)).charts
    assert [lane.verdict for lane in timed.lanes] == [
        "Won the floor",
        "Too early: locked out for 250 ms",
        "60 µs earlier: reported after the floor was given",
    ]
    assert 0 <= timed.lanes[2].at < timed.lanes[0].at == timed.zero <= 1
    assert untimed.lanes[1].verdict == "Came later; no margin is claimed" and not untimed.ticks


def test_a_check_lasts_through_a_rehearsal_but_not_into_the_next_episode():
    show = play(new_show(), "checked buzzer1 ok; checked buzzer2 ok; checked buzzer3 failed stuck")
    play(show, "game season2 A B C mode=rehearsal; abandon done; game season2 A B C mode=show")
    assert found_in(show) == [("Check failed", "buzzer3: stuck")]
    play(show, "abandon done; game season2 A B C mode=show")
    assert found_in(show) == [
        ("Not checked", "Buzzers 1, 2 and 3 were not checked before this episode")
    ]


def test_old_alarms_paper_entries_and_unknown_kinds_are_irregular():
    show = new_show()
    show.raise_alarm("disk", "The disk is nearly full.")
    play(show, "solitaire Ana")
    play(show, "card 2C", Origin("console", paper=True))
    show.record("novelty", "Something that a later release logs")
    assert [what for what, _ in found_in(show)] == ["Alarm", "From paper", "Novelty"]
