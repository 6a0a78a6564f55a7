"""Chooses the scene for a view's stage and the director's `air`."""

from collections.abc import Callable
from typing import assert_never, get_args

from catch21_control.onair import Stage
from catch21_graphics.scenes import banners, bonus, question, rounds, slates, solitaire
from catch21_graphics.scenes.easing import ease
from catch21_graphics.scenes.shot import Shot

DISSOLVE = 0.18


def compose(shot: Shot) -> None:
    view = shot.view
    what_if = view["stage"] == "bonus" and view["what_if"] is not None
    banners.draw_backdrop(shot, real=not what_if or shot.air in ("question", "clear"))
    _fade_out_last_stage(shot)
    _scene(shot)
    if shot.placements or shot.air != "clear":
        banners.rehearsal_tape(shot)


def _scene(shot: Shot) -> None:
    view = shot.view
    if shot.air == "clear":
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


def _fade_out_last_stage(shot: Shot) -> None:
    """The scene that was on fades away before a new stage arrives."""
    timed = shot.latest("stage")
    if timed is None or shot.air not in ("full", "scores") or shot.now >= timed.start + DISSOLVE:
        return
    last = Shot(shot.theme, shot.layout, timed.prior, shot.air)
    _scene(last)
    with shot.moved(alpha=1 - ease(shot.now - timed.start, DISSOLVE)):
        for placement in last.finished():
            shot.put(*placement)
