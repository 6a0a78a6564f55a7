"""What a command would do, worked out by the same plan that would carry it out."""

from catch21_control.engine.origin import Origin
from catch21_control.engine.show import Show
from catch21_control.protocol.booth import Action, Preview
from catch21_control.rules import events as e
from catch21_control.rules.apply import present
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import total
from catch21_control.rules.command_table import PartCommand, ProcedureCommand, RetractionCommand
from catch21_control.rules.commands import Command, parse
from catch21_control.rules.facts import differences
from catch21_control.rules.narration import AWARD_NAMES, counted, narrate
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Draft
from catch21_control.taping.play_history import extend
from catch21_control.taping.state import Taping
from catch21_control.views.buttons import buttons

_CONSOLE = Origin("console", console=True)
_GO_BACK = (RetractionCommand.REWIND, RetractionCommand.REPLAY, RetractionCommand.VOID)


def actions(show: Show) -> list[Action]:
    """Every action of this stage, allowed now or not, always in the same order."""
    if not show.taping:
        return []
    return [_action(show, show.taping, *choice) for choice in buttons(show.taping)]


def preview(show: Show, text: str) -> Preview:
    try:
        command = parse(text)
        if isinstance(command.type, PartCommand):
            return Preview(ok=True, error=None, changes=[show.prepare(command, _CONSOLE).effect])
        drafts = show.plan(command, _CONSOLE, preview=True)
    except Refusal as refusal:
        return Preview(ok=False, error=str(refusal), changes=[])
    taping, change = show.taping, _visible_change(command, drafts)
    changes = []
    if change and change.kind == "start":
        changes = narrate(None, change.data.plays[0].events)
    elif change and change.kind == "amendment":
        changes = [f"In game {change.game}: {change.data.details['effect']}"]
    elif change and taping:
        keep, plays = present(change.data.keep), change.data.plays
        if keep == len(taping.line) and change.kind in ("play", "correction") and len(plays) == 1:
            changes = narrate(taping.game, plays[0].events)
        else:
            changes = _differences(taping.game, _after(taping, change))
            if command.type in _GO_BACK:
                changes.insert(0, f"Takes back {counted(len(taping.line) - keep, 'step')}")
    if change:
        changes += change.data.details.get("raises", {}).values()
    if change and any(draft.kind == "hold" for draft in drafts):
        changes.append("The show goes on hold")
    return Preview(ok=True, error=None, changes=changes)


def _visible_change(command: Command, drafts: list[Draft]) -> Draft | None:
    """None for a card that nobody has seen: its outcome would give away its face."""
    if command.type in (ProcedureCommand.DRAW, ProcedureCommand.REVEAL):
        return None
    return next((draft for draft in drafts if draft.data.keep is not None), None)


def _after(taping: Taping, change: Draft) -> Game:
    line = extend(taping.line[: change.data.keep], change.data.plays, 0)
    return taping.on_the_clock(line[-1].game)


def _action(show: Show, taping: Taping, command: Command, label: str) -> Action:
    text = " ".join([command.word, *command.args])
    action = Action(command=text, label=label, enabled=True, why_not=None, outcome="", costly=False)
    try:
        if show.fault:
            raise Refusal("The log cannot be written.")
        change = _visible_change(command, show.plan(command, _CONSOLE, preview=True))
    except Refusal as refusal:
        return {**action, "enabled": False, "why_not": str(refusal)}
    if command.type is ProcedureCommand.DRAW and _would_mix_decks(taping):
        return {**action, "outcome": "not a real card", "costly": True}
    if change and change.kind == "play":
        events = change.data.plays[0].events
        after = _after(taping, change)
        action["outcome"] = ", ".join(filter(None, (_gist(event, after) for event in events)))
        action["costly"] = e.BoardDecided("bust") in events and not after.what_if
    return action


def _would_mix_decks(taping: Taping) -> bool:
    options = taping.game.options
    return taping.real_cards and options.shoe == "any" and options.mode != "casual"


def _gist(event: e.Event, after: Game) -> str:
    match event:
        case e.CardTaken(seat=seat) | e.Froze(seat=seat):
            return str(after.player(seat).total)
        case e.CardPlaced(column=column):
            return str(in_play(after).totals[column - 1])
        case e.CardStacked(column=column):
            return str(total(present(after.tableau).columns[column - 1]) or "")
        case e.ColumnCleared(awards=awards):
            return ", ".join(f"{AWARD_NAMES[award]} +{points}" for award, points in awards)
        case e.Busted():
            return "BUST"
        case e.BoardDecided(result=result) if result != "stopped":
            return result.upper()
        case e.Scored(points=points, why="answer"):
            return f"+{points:,}"
        case e.Paid(seat=seat, why="bonus"):
            return after.cash_of(seat)
        case e.ChipPlayed():
            return f"{in_play(after).chips} left"
        case e.QuestionDied():
            return "question dead"
        case e.DrawsAlone(seat=seat):
            return f"{after.name(seat)} draws alone"
        case e.RoundWon(seat=seat):
            return f"{after.name(seat)} wins"
        case e.Eliminated(seat=int(seat)):
            return f"{after.name(seat)} is out"
        case e.StageStarted():
            return after.stage_title
    return ""


def _differences(before: Game, after: Game) -> list[str]:
    return [f"{what}: {old} → {new}" for what, old, new in differences(before, after)]
