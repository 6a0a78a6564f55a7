"""Markers for the edit suite, and figures across games."""

import re

from catch21_control.audit.story import read_story
from catch21_control.engine.clock import Clock
from catch21_control.engine.show import Show
from catch21_control.reports.markers import as_edl
from catch21_control.reports.season import read_season
from tests.episode import ZOE, tape_episode
from tests.studio import new_show, play, script


def markers(show, style="resolve"):
    return as_edl(read_story(show.journal), style)


def test_a_marker_is_one_frame_long_across_a_dropped_label():
    show = play(new_show(), "timecode 10:00:59:29; game season2 Ana Ben Cy; note a|b")
    assert markers(show).split("\r\n")[1:5] == [
        "FCM: DROP FRAME",
        "",
        "001  001      V     C        10:00:59;29 10:01:00;02 10:00:59;29 10:01:00;02",
        " |C:ResolveColorBlue |M:Season 2, casual: Ana, Ben and Cy / Note: a/b |D:1",
    ]


def test_markers_follow_the_frame_rate_of_the_show():
    show = Show(clock=Clock(running=False), timecode_rate="25")
    edl = markers(play(show, "timecode 10:00:00:24; solitaire Ana"), "locators")
    assert "FCM: NON-DROP FRAME" in edl and "10:00:00:24 10:00:01:00" in edl
    assert "* LOC: 10:00:00:24 BLUE    Solitaire" in edl


def test_the_editor_is_told_of_notes_and_of_what_was_taken_back():
    found = re.findall(r"Color(\w+) \|M:(.*) \|D", markers(tape_episode(new_show())))
    assert ("Yellow", "Note: great reaction from seat 1") in found
    assert ("Red", "Do not use, taken back at entry 31: Question 3") in found


def test_a_season_counts_shows_marks_casual_games_and_leaves_out_rehearsals():
    show = new_show()
    for mode in ("show", "rehearsal", "show"):
        tape_episode(show, mode)
    play(show, script("televised-episode"))
    play(show, "abandon the script stops here; solitaire Ana; draw; wait 300")
    season = read_season(show.journal).as_record()
    figures = [season["show"][key] for key in ("games", "cash", "stopped", "seat1", "questions")]
    assert figures == [2, 13_000, 2, 2, 10]
    assert [season["casual"][key] for key in ("games", "incomplete", "solitaire")] == [0, 1, 1]
    modes = [(game["game"], game["mode"]) for game in season["games"]]
    assert modes == [(1, "show"), (3, "show"), (4, "casual"), (5, "casual")]
    zoe = season["contestants"][0]
    assert (zoe["name"], zoe["wins"], zoe["cash"], season["rehearsals"]) == (ZOE, 2, 13_000, 1)
