"""What the phones, the judge and the remote are shown. Each is picked field by field."""

from collections.abc import Mapping
from typing import Any

from catch21_control.onair import PlayerView, PublicView
from catch21_control.protocol.booth import Action, BoothView, HostView
from catch21_control.protocol.links import SeatState, SeatView
from catch21_control.rules.command_table import SenderKind
from catch21_control.rules.commands import type_of

_ALSO_SEES: Mapping[SenderKind, tuple[str, ...]] = {
    "judge": ("revision", "press_details", "next_question", "answers_given", "answer_aired"),
    "remote": ("revision", "card_due", "exposed", "seen"),
}


def seat_view(view: PublicView, seat: int) -> SeatView:
    players = {} if view["stage"] == "solitaire" else {p["seat"]: p for p in view["players"]}
    player, rival = players.get(seat), players.get(view["floor"] or 0)
    has_points = view["edition"] is not None and view["edition"]["points"]
    return SeatView(
        seat=seat,
        name=player["name"] if player else "",
        title=view["stage_title"] if player else "",
        state=_seat_state(view, player) if player else "waiting",
        rival=rival["name"] if rival and rival is not player else "",
        cards=player["cards"] if player else [],
        total=player["total"] if player else 0,
        points=player["points"] if player and has_points else None,
        chips=player["chips"] if player else 0,
    )


def crew_view(booth: BoothView, sender: SenderKind) -> dict[str, Any]:
    """The host's view, with what that sender needs of the booth's, and the actions it may send."""
    whole: Mapping[str, Any] = booth
    keys = (*HostView.__annotations__, *_ALSO_SEES[sender])
    actions = [action for action in booth["actions"] if _may_send(sender, action)]
    return {key: whole[key] for key in keys} | {"actions": actions}


def _may_send(sender: SenderKind, action: Action) -> bool:
    command = type_of(action["command"])
    return command is not None and sender in command.spec.senders


def _seat_state(view: PublicView, player: PlayerView) -> SeatState:
    seat, tiebreak = player["seat"], view["tiebreak"]
    if seat in (view["champion"], view["winner"]):
        return "won"
    if player["status"] == "out" or view["champion"]:
        return "out"
    if view["stage"] == "tiebreak" and tiebreak and seat not in tiebreak["seats"]:
        return "waiting"
    if player["status"] != "live":
        return player["status"]
    if view["hold"]:
        return "hold"
    if view["floor"] == seat:
        return "first"
    if seat in (view["control"], view["drawing_alone"]):
        return "control"
    if seat in view["locked_out"]:
        return "locked"
    if view["floor"]:
        return "late"
    return "armed" if view["armed"] else "waiting"
