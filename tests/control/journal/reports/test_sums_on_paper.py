"""A printed sum is never broken across lines."""

import subprocess

import pytest

from catch21_control.audit.story import read_story
from catch21_control.audit.verify import Verdict
from catch21_control.reports import as_pdf
from catch21_control.reports.game import game_report
from catch21_control.reports.prize_papers import payouts_sheet, winners_forms
from catch21_control.reports.season import read_season, season_report
from tests.studio import new_show, play


@pytest.mark.parametrize("amount", ["38,033.50", "999,999,999.99"])
def test_every_paper_has_the_whole_sum_wherever_it_is_printed(tmp_path, amount):
    show = play(new_show(), f"game season1 A B C mode=show; adjust-cash 1 {amount} x; abandon y")
    story, path = read_story(show.journal), tmp_path / "paper.pdf"
    for paper in (
        game_report(story, Verdict(), "log"),
        winners_forms(story, Verdict(), "log", None),
        payouts_sheet([story], Verdict(), "log"),
        season_report(read_season(show.journal), Verdict(), "log"),
    ):
        with path.open("wb") as file:
            as_pdf.write(paper, file)
        words = subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode()
        assert words.count(f"${amount[:2]}") == words.count(f"${amount}") > 0, paper.title
