"""The director's part of the booth view: the segment clock, and the roll that comes next."""

from catch21_control.onair import PublicView
from catch21_control.protocol.booth import Action, SegmentView
from catch21_control.rules.act_lengths import act_seconds
from catch21_control.taping.state import Taping

_LABELS = {
    "open": "Titles",
    "meet": "Meet them",
    "break": "Break",
    "back": "Back",
    "prize": "Prize",
    "credits": "Credits",
    "off": "Roll off",
}


def segment_view(taping: Taping, now_us: int) -> SegmentView:
    acts, plan = taping.acts, act_seconds(taping.game.options.acts)
    done, act_s = len(acts.done_us), taping.act_us(now_us) / 1e6
    planned_s = plan[done] if done < len(plan) else 0
    carried_s = sum(acts.done_us) / 1e6 - sum(plan[:done])
    # An act that is under way may yet fill its time, so only its overrun counts.
    this_s = act_s - sum(plan[done:]) if acts.ended else max(0.0, act_s - planned_s)
    return SegmentView(
        act=done + 1,
        acts=len(plan),
        act_s=act_s,
        planned_s=planned_s if plan else None,
        over_s=carried_s + this_s if plan else None,
        running=acts.running and not taping.hold,
    )


def next_roll(
    taping: Taping, view: PublicView, on: str, segment: SegmentView
) -> tuple[Action, bool]:
    """The roll to offer, and whether this is the moment for it. `on` is the one that is on air."""
    what, due = _next(taping, view, on, segment)
    action = Action(
        command=f"roll {what}",
        label=_LABELS[what],
        enabled=True,
        why_not=None,
        outcome="",
        costly=not due and not on,
    )
    return action, due and not taping.hold


def _next(taping: Taping, view: PublicView, on: str, segment: SegmentView) -> tuple[str, bool]:
    acts, game = taping.acts, taping.game
    if on == "break":
        return "back", not view["stage_done"]  # so that it comes back to the next stage
    if on == "credits":
        return "off", not game.finished
    if game.finished:
        return "credits", not game.abandoned and "credits" not in acts.rolled
    if len(taping.line) == 1 and "meet" not in acts.rolled:
        return "meet" if acts.rolled else "open", True
    what, due = _in_play(taping, view, segment)
    return ("off", True) if on and not due else (what, due)


def _in_play(taping: Taping, view: PublicView, segment: SegmentView) -> tuple[str, bool]:
    acts, game = taping.acts, taping.game
    if not view["stage_done"] or view["stage"] == "bonus":
        overrun = segment["act"] < segment["acts"] and segment["act_s"] >= _planned(segment)
        return "break", overrun and not (view["question"] or view["offered"] or view["control"])
    has_prize = view["first_21"] and view["edition"] and view["edition"]["prize"]
    if has_prize and "prize" not in acts.rolled:
        return "prize", True
    in_plan = segment["act"] < segment["acts"] and 2 * segment["act_s"] >= _planned(segment)
    return "break", acts.broke_after != game.stage and (in_plan or not segment["acts"])


def _planned(segment: SegmentView) -> float:
    return segment["planned_s"] or 0
