"""Correcting an earlier game's money after the next has begun."""

import json

import pytest

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.script import as_script
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import verify
from catch21_control.engine import signing
from catch21_control.feed.playback import aired, corrected
from catch21_control.journal.takes import takes
from catch21_control.reports.marked_moments import markers_of
from catch21_control.reports.record import corrections
from catch21_control.reports.season import read_season
from catch21_control.rules.commands import parse
from catch21_control.taping.payouts import payouts_of
from catch21_control.views.booth import booth_view
from catch21_control.views.previews import preview
from catch21_ui.day.game_results import GameResults
from tests.control.stories import refused
from tests.studio import commands, new_show, play

TAXI = "amend 1 adjust-cash 2 12.50 taxi, receipt #4"


def in_the_second_show(log=None):
    show = play(new_show(log), "game season1 Ana Ben Cy mode=show reveal=auto")
    play(show, "\n".join(commands("season1-freezes-and-jackpot")[1:]))
    return play(show, "game season1 Dee Eli Fay mode=show; card 2S; card 3S; card 4S; ask")


def test_every_total_follows_and_the_live_game_is_untouched(tmp_path):
    show, results = in_the_second_show(tmp_path / "show.db"), GameResults()
    before = results.of(1, booth_view(show))
    live = (show.view(), show.revision, len(show.taping.undo))
    assert preview(show, TAXI).get("changes") == ["In game 1: Ben gains $12.50, now $12.50"]
    assert show.submit(TAXI).ok
    play(show, 'amend 1 adjust-prize 3 "A trip" €600 promised; amend 1 legal-name 2 Ben Quill')
    assert (show.view(), show.revision, len(show.taping.undo)) == live

    first, view = read_story(show.journal, 1), booth_view(show)
    assert [str(line.amount) for line in payouts_of(first.taping)][-2:] == ["$12.50", "€600"]
    assert read_season(show.journal).owed["show"].cash == {"USD": 2_601_250}
    assert next(takes(show.journal)).standing.cash == (26_000, 12, 0)
    sql = "SELECT cash_cents FROM contestants WHERE game = 1 AND seat = 2"
    assert show.journal.connection.execute(sql).fetchone()[0] == 1250
    results.follow(view)
    assert len(results.of(1, view)["payouts"]) == len(before["payouts"]) + 2
    told = [each.detail for each in irregularities(first) if each.what == "Amended later"]
    assert told[0].endswith("Reason: taxi, receipt #4") and len(corrections(first).rows) == 3
    assert play(new_show(), as_script(first, {})).taping.game.players == first.game.players

    play(show, "buzz 1; certify-game 1 Sam")
    second = read_story(show.journal, 2)
    assert not second.broken_at and second.game == show.taping.game
    assert "certified" in refused(show, TAXI)
    seal = read_story(show.journal, 1).taping.seal
    show.close()
    assert verify(tmp_path / "show.db", [seal]).ok
    assert "was changed after it" in verify(tmp_path / "show.db", [before["seal"]]).fault
    again = new_show(tmp_path / "show.db")
    assert again.taping.game == second.game
    again.close()


def test_it_reaches_no_picture_or_marker_and_a_legal_name_reaches_no_view():
    def for_the_edit():
        story = read_story(show.journal, 1)
        return list(aired(story.entries)), list(corrected(story.entries)), markers_of(story)

    show = in_the_second_show()
    before = for_the_edit()
    play(show, "wait 3600; amend 1 adjust-cash 1 -5 fee; amend 1 legal-name 2 Ben Quill")
    refused(show, "amend 1 legal-name 7 Ben Quill")
    assert for_the_edit() == before
    assert "Quill" not in json.dumps(booth_view(show))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("amend 1 undo", "only with “adjust-cash”"),
        ("amend 1 adjust-cash 2 -1 fee", "below 0"),
        ("amend 1 adjust-cash 2 5", "needs a reason"),
        ("amend 2 adjust-cash 2 5 taxi", "is the latest"),
        ("amend 3 adjust-cash 2 5 taxi", "no game 3"),
    ],
)
def test_refusals(command, why):
    assert why in refused(in_the_second_show(), command)


def test_verify_refuses_an_amendment_that_pays_more_than_it_says(tmp_path, monkeypatch):
    show = in_the_second_show(tmp_path / "show.db")
    monkeypatch.setattr(signing, "correction_in", lambda _: parse("adjust-cash 2 999 taxi"))
    assert show.submit(TAXI).ok
    show.close()
    assert "rules do not give" in verify(tmp_path / "show.db").fault
