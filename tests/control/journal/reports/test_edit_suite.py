"""What the edit suite is told, and that OpenTimelineIO reads it back."""

from fractions import Fraction

import pytest

from catch21_control.audit.story import read_story
from catch21_control.engine.clock import Clock
from catch21_control.engine.show import Show
from catch21_control.reports.marked_moments import entries_around, markers_of
from catch21_control.reports.markers import ENDINGS, marker_file
from catch21_control.smpte import RATES, film_label
from tests.edit_suite import read_markers
from tests.episode import tape, tape_episode
from tests.studio import new_show, play


def marked(show, game=1):
    story = read_story(show.journal, game)
    return markers_of(story, entries_around(show.journal, story))


@pytest.mark.parametrize("rate", RATES)
def test_every_marker_is_read_back_at_its_timecode_in_every_format(rate):
    show = tape_episode(Show(clock=Clock(running=False), timecode_rate=rate))
    tape(show, "timecode 09:00:59:20; pickup 20; pickup go; pickup end")  # earlier than the game
    story = read_story(show.journal)
    wanted = [(each.timecode.replace(";", ":"), each.text) for each in marked(show)]
    assert len(wanted) > 30
    for form in ENDINGS:
        written = marker_file(story, form, entries_around(show.journal, story))
        assert read_markers(written, form, rate) == wanted, form


def test_a_sequence_runs_on_through_midnight():
    show = play(new_show(), "timecode 23:59:58:00; game season1 A B C; wait 5; note late")
    found = read_markers(marker_file(read_story(show.journal), "premiere"), "premiere")
    assert [text for _, text in found] == ["Season 1, casual: A, B and C", "Note: late"]


def test_a_columns_21_is_marked_but_not_one_in_the_what_if():
    texts = [each.text for each in marked(tape_episode(new_show())) if each.colour == "Green"]
    columns = [text for text in texts if "column" in text and "What if" not in text]
    assert columns == ["The A♠ goes on column 1: 21", "The A♥ goes on column 2: 21"]


def test_a_pick_up_shot_after_certifying_and_in_a_later_game_names_what_it_replaces():
    show = tape_episode(new_show())
    beat = next(each for each in read_story(show.journal).beats if "column 2: 21" in each.text)
    old = beat.entry.timecode
    tape(show, f"game season1 A B C; pickup {beat.entry.id}; pickup go")
    shot = show.journal.latest("pickup").timecode
    texts = {each.timecode: each.text for each in marked(show)}
    assert texts[shot] == f"Pick-up, replaces {old}: The A♥ goes on column 2: 21"
    assert texts[old] == f"The A♥ goes on column 2: 21 / Picked up at {shot}"
    assert marked(show, 2)[-1].text.startswith("Pick-up for another game")


@pytest.mark.parametrize(
    ("label", "rate", "film", "first"),
    [
        ("10:01:01;02", "29.97df", Fraction(30000, 1001), "10:01:00;02"),
        ("10:00:01;10", "29.97df", Fraction(60000, 1001), "10:00:00;20"),
        ("10:00:01;29", "29.97df", Fraction(25), "10:00:00:24"),
        ("00:00:00:10", "25", Fraction(25), "23:59:59:10"),
    ],
)
def test_a_film_starts_a_second_before_its_first_moment(label, rate, film, first):
    assert film_label(label, rate, 1.0, film) == first


def test_rolls_are_marked_in_the_game_that_they_were_shot_for():
    show = new_show()
    tape(show, "roll open; game season1 A B C; roll meet; abandon no time; certify Sam")
    tape(show, "roll credits; roll open; game season1 D E F")
    rolls = [[each.text for each in marked(show, game) if "Roll" in each.text] for game in (1, 2)]
    assert rolls == [["Roll: open", "Roll: meet", "Roll: credits"], ["Roll: open"]]
