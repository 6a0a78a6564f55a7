"""Chooses the scene for the stage, the director's `air` and any roll, and wipes between scenes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import assert_never, get_args

from catch21_control.onair import RollKind, RollView, Stage
from catch21_graphics.scenes import (
    banners,
    bonus,
    bumper,
    credits,
    introductions,
    living_set,
    opening,
    prize,
    question,
    rounds,
    slates,
    solitaire,
    wipes,
)
from catch21_graphics.scenes.easing import ease
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import TimedCue

DISSOLVE = 0.5
"""The last share of a wipe's travel, in which the overlay's old picture fades away."""
ROLL_IS_FULL = 3.5
"""By this age, everything that a roll begins with has arrived."""

_ROLLS: dict[RollKind, Callable[[Shot, RollView, float], None]] = {
    "open": lambda shot, _, age: opening.draw(shot, age),
    "meet": introductions.meet,
    "break": bumper.draw,
    "prize": prize.draw,
    "credits": credits.draw,
}


def compose(shot: Shot) -> None:
    view = shot.view
    what_if = view["stage"] == "bonus" and view["what_if"] is not None
    wipe = wipes.current(shot)
    roll = wipe.leaving.prior_roll if wipe and wipe.leaving else shot.roll
    if wipe and wipe.leaving:
        what_if = (
            wipe.leaving.prior["stage"] == "bonus" and wipe.leaving.prior["what_if"] is not None
        )
    real = not what_if or shot.air in ("question", "clear") or roll is not None
    banners.draw_backdrop(shot, real)
    if real and not (wipe and wipe.covered == 1):
        living_set.draw(shot)
    if wipe:
        _wiped(shot, wipe)
    else:
        _scene(shot)
        living_set.glint(shot)
    if shot.placements or shot.air != "clear":
        banners.rehearsal_tape(shot)


def _scene(shot: Shot) -> None:
    view = shot.view
    if shot.roll and (draw := _ROLLS.get(shot.roll.view["kind"])):
        draw(shot, shot.roll.view, shot.now - shot.roll.began)
    elif shot.air == "clear":
        slates.emblem(shot)
    elif shot.air == "question":
        _question_alone(shot)
    elif view["stage"] is None or view["abandoned"]:
        slates.holding(shot)
    else:
        # A later engine may send a stage that this picture does not know: show the podiums.
        _SCENES.get(view["stage"], rounds.draw)(shot)


def _game_over(shot: Shot) -> None:
    if shot.view["champion"]:
        slates.winnings(shot)
    else:
        slates.holding(shot)


def _scene_for(stage: Stage) -> Callable[[Shot], None]:
    match stage:
        case "round1" | "round2" | "tiebreak" | "round3":
            return rounds.draw
        case "bonus":
            return bonus.draw
        case "over":
            return _game_over
        case "solitaire":
            return solitaire.draw
        case _:
            assert_never(stage)


_SCENES = {stage: _scene_for(stage) for stage in get_args(Stage)}


def _question_alone(shot: Shot) -> None:
    asked, shown = question.presence(shot)
    with shot.moved(alpha=1 - shown):
        slates.emblem(shot)
    if asked and shown:
        with shot.moved(alpha=shown):
            banners.header(shot)
        question.draw(shot, asked, shown)


def _wiped(shot: Shot, wipe: wipes.Wipe) -> None:
    """The old picture until the doors meet, and then the new one."""
    behind = _old_picture(shot, wipe.leaving) if wipe.leaving else _alike(shot)
    full = shot.layout == "full"
    # The overlay's doors cover only the lower third, so the rest of it fades.
    shown = float(wipe.covered < 1) if full else 1 - ease(wipe.covered - 1 + DISSOLVE, DISSOLVE)
    if shown:
        _scene(behind)
    with shot.moved(alpha=shown):
        for placement in behind.finished():
            shot.put(*placement)
    _fetch_ahead(shot, wipe.newest)
    wipes.draw(shot, wipe)


def _alike(shot: Shot) -> Shot:
    return Shot(
        shot.theme,
        shot.layout,
        shot.view,
        shot.air,
        shot.playing,
        shot.now,
        shot.seconds_left,
        shot.roll,
        shot.living,
    )


def _old_picture(shot: Shot, wipe: TimedCue) -> Shot:
    """With the cues that were playing over it, so that a card in flight is not given away."""
    earlier = list(takewhile(lambda timed: timed is not wipe, shot.playing))
    return Shot(
        shot.theme,
        shot.layout,
        wipe.prior,
        shot.air,
        earlier,
        shot.now,
        shot.seconds_left,
        wipe.prior_roll,
        shot.living,
    )


def _fetch_ahead(shot: Shot, wipe: TimedCue) -> None:
    """Fetches the coming sprites, a few more on each frame that the doors are shut.

    Names and photographs are painted on first use. Left to the frame on which the doors open,
    they would all be painted at once, and it would be late.
    """
    lasts = wipes.opens_after(shot, wipe) - wipes.SHUT
    share = (shot.now - wipe.start - wipes.SHUT) / lasts if lasts else 1
    if not 0 < share < 1:
        return
    coming = _alike(shot)
    if shot.roll:
        coming.roll = replace(shot.roll, began=shot.now - ROLL_IS_FULL)
    _scene(coming)
    arts = list(dict.fromkeys(placement.art for placement in coming.finished()))
    for art in arts[: round(len(arts) * share * 1.1)]:
        shot.fetch(art)
