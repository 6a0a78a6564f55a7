"""The type checker makes each kind of cue state its length. This checks that it is drawn too."""

from functools import cache
from typing import get_args

import pytest

from catch21_control.engine.scripts import play_script
from catch21_control.onair import CueKind
from catch21_graphics.frames.picture import Picture
from catch21_graphics.timeline import PLAYS_FOR, ROLL_CUES
from tests.graphics_out import footage
from tests.graphics_out.camera import SIZE, STUDIO

OVERFULL_COLUMN = "solitaire Ana\ncard KS\nplace 1\ncard QH\nplace 1\ncard 9D\nplace 1"


@cache
def all_games():
    """The known games, and one with a refused move, which they lack."""
    refused = [played.update for played in play_script(OVERFULL_COLUMN)]
    return [*map(footage.known_game, footage.KNOWN_GAMES), refused]


def examples(kind):
    """Each game, up to each update that has a cue of this kind."""
    for game in all_games():
        for index, update in enumerate(game):
            if any(cue["kind"] == kind for cue in update["cues"]):
                yield game[: index + 1]


def is_drawn(game, kind):
    """Whether the picture would differ, at some moment, without the last update's cue."""
    others = [cue for cue in game[-1]["cues"] if cue["kind"] != kind]
    timelines = footage.just_played(game), footage.just_played(game, cues=others)
    picture, end = Picture(STUDIO, SIZE), footage.impact(game, kind) + PLAYS_FOR[kind]
    for now in (end * step / 20 for step in range(20)):
        with_cue, without = (picture.placements(timeline, now) for timeline in timelines)
        if with_cue != without:
            return True
    return False


@pytest.mark.parametrize("kind", [kind for kind in get_args(CueKind) if kind not in ROLL_CUES])
def test_every_kind_of_cue_changes_the_picture(kind):
    games = list(examples(kind))
    assert games, f"no script in tests/games leads to a {kind} cue"
    assert any(is_drawn(game, kind) for game in games), f"no scene draws the {kind} cue"
