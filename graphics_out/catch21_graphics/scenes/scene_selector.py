"""Chooses the scene for a view, and what the director's `air` leaves of it."""

from catch21_graphics.scenes import banners, bonus, question, rounds, slates, solitaire
from catch21_graphics.scenes.easing import ease
from catch21_graphics.scenes.shot import Shot

DISSOLVE = 0.18


def compose(shot: Shot) -> None:
    view = shot.view
    what_if = view["stage"] == "bonus" and view["what_if"] is not None
    banners.draw_backdrop(shot, real=not what_if or shot.air in ("question", "clear"))
    _leave_last_stage(shot)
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
    elif view["stage"] == "over":
        (slates.winnings if view["champion"] else slates.holding)(shot)
    elif view["stage"] == "bonus":
        bonus.draw(shot)
    elif view["stage"] == "solitaire":
        solitaire.draw(shot)
    else:
        rounds.draw(shot)


def _question_alone(shot: Shot) -> None:
    asked, shown = question.presence(shot)
    with shot.moved(alpha=1 - shown):
        slates.emblem(shot)
    if asked and shown:
        with shot.moved(alpha=shown):
            banners.header(shot)
        question.draw(shot, asked, shown)


def _leave_last_stage(shot: Shot) -> None:
    """The scene that was on fades away before a new stage arrives."""
    beat = shot.beat("stage")
    if beat is None or shot.air not in ("full", "scores") or shot.now >= beat.start + DISSOLVE:
        return
    last = Shot(shot.theme, shot.layout, beat.prior, shot.air)
    _scene(last)
    with shot.moved(alpha=1 - ease(shot.now - beat.start, DISSOLVE)):
        for placement in last.finished():
            shot.put(*placement)
