"""Solitaire on screen, and where its clicks land."""

from itertools import pairwise

import pytest

from catch21_graphics.frames.picture import Picture
from catch21_graphics.scenes.solitaire_layout import COLUMNS, DISCARD, DRAWN, target_at
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import LAYOUTS, SIZE, STUDIO, dial, words

TWENTY = "solitaire Ana;card KS;place 2;card QH;place 2;card 5D"
COUNT, CLOCK, SCORE = (246, 248), (1674, 248), (1674, 424)


def game_to(kind):
    return footage.up_to(footage.known_game(footage.SOLITAIRE), kind)


def test_the_table_shows_totals_the_count_the_clock_and_the_score():
    timeline = footage.just_played(footage.updates(TWENTY))
    assert [dial(timeline, 9, box.x, 246) for box in COLUMNS["full"]] == ["0", "20", "0", "0"]
    assert (dial(timeline, 9, *COUNT), dial(timeline, 9, *SCORE)) == ("49", "0")
    assert (dial(timeline, 0, *CLOCK), dial(timeline, 61.5, *CLOCK)) == ("5:00", "3:59")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_chip_lies_on_each_column_that_can_take_the_card(layout):
    timeline = footage.just_played(footage.updates(TWENTY))
    chips = camera.placed(timeline, 9, "chip", Picture(STUDIO, SIZE, layout))
    assert [target_at(chip.x, chip.y, layout) for chip in chips] == [1, 3, 4]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_clicks_find_the_columns_the_discard_pile_or_nothing(layout):
    assert [target_at(box.x, box.top, layout) for box in COLUMNS[layout]] == [1, 2, 3, 4]
    assert target_at(*DISCARD[layout][:2], layout) == "discard"
    for point in (DRAWN[layout][:2], (0, 0), (960, 60), (-5, 2000)):
        assert target_at(*point, layout) is None


def test_a_black_jack_flashes_slowly_and_then_stays_lit():
    timeline = footage.just_played(game_to("wild"))
    lamps = [camera.placed(timeline, 0.5 + n / 50, "lit_plate") for n in range(150)]
    lit = [bool(lamp) and lamp[0].alpha > 0.5 for lamp in lamps]
    assert 4 <= sum(one != other for one, other in pairwise(lit)) <= 7
    assert "BLACKJACK ATTACK" in words(timeline, 99)
    assert "BLACKJACK ATTACK" not in words(timeline, 0.1)


def test_each_clear_has_its_own_animation_and_leaves_the_column_empty():
    motions = []
    for kind, word, points in (
        ("21", "TWENTY-ONE", 50),
        ("attack", "BLACKJACK ATTACK", 75),
        ("charlie", "FIVE CARD CHARLIE", 100),
    ):
        game = game_to(kind)
        timeline, hits = footage.just_played(game), footage.impact(game, kind)
        cue, score = game[-1]["cues"][-1], game[-1]["view"]["solitaire"]["score"]
        assert len(camera.placed(timeline, hits - 0.01, "lying")) >= len(cue["cards"])
        assert dial(timeline, hits - 0.01, *SCORE) == str(score - points)
        assert word in words(timeline, hits + 0.4)
        shown = Picture(STUDIO, SIZE).placements(timeline, hits + 0.3)
        motions.append(frozenset(each.art.paint.__name__ for each in shown))
        assert dial(timeline, 9, COLUMNS["full"][cue["column"] - 1].x, 246) == "0"
        assert dial(timeline, 9, *SCORE) == str(score)
    assert len(set(motions)) == 3


def test_an_illegal_move_nudges_that_column_and_leaves_no_trace():
    game = footage.updates(TWENTY)
    nudge = game[-1]["cues"][0] | {"kind": "nudge", "column": 2, "impact_ms": 0, "card": None}
    timeline = footage.just_played([game[-1], game[-1] | {"cues": [nudge]}])
    moved = [each.x for each in camera.placed(timeline, 0.04, "stand")]
    assert [x != box.x for x, box in zip(moved, COLUMNS["full"], strict=True)] == [0, 1, 0, 0]
    assert "OVER 21" in words(timeline, 0.3)
    assert "OVER 21" not in words(timeline, timeline.settled_at())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_start_says_how_to_play_and_the_end_breaks_the_score_down(layout):
    game, picture = footage.known_game(footage.SOLITAIRE), Picture(STUDIO, SIZE, layout)
    assert STUDIO.wording.how_to_play in words(footage.just_played(game[:2]), 9, picture)
    end = set(words(footage.just_played(game), 99, picture))
    assert {"DECK COMPLETE", "FIVE CARD CHARLIE  ×2", "200", "TIME BONUS", "666"} <= end
    late = footage.just_played(footage.known_game("solitaire-out-of-time"))
    assert "TIME'S UP" in words(late, 99, picture)
