"""An entry in words, for the console and reports. A card not yet on air is never named."""

import re
from typing import TypedDict

from catch21_control.rules.cards import pretty
from catch21_control.rules.command_table import (
    CommandType,
    GameCommand,
    HardwareCommand,
    RetractionCommand,
)
from catch21_control.rules.commands import Command, parse, type_of
from catch21_control.rules.narration import narrate, narrate_play
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry
from catch21_control.taping.kinds import EntryKind, of_a_later_release
from catch21_control.taping.state import Step, Taping


class LogLine(TypedDict):
    entry: int
    timecode: str
    kind: EntryKind
    source: str
    text: str


_LEGAL = re.compile(r"^\s*(amend\s.*)?legal.?name|\blegal\d=", re.IGNORECASE)
_STEP_NAMES: dict[CommandType, str] = {
    GameCommand.CORRECT: "right",
    GameCommand.TIMEOUT: "no answer",
    GameCommand.NEXT: "next stage",
    GameCommand.CHIP: "Power Chip",
    GameCommand.LEGAL_NAME: "legal name",
}


def log_line(entry: Entry, before: Game | None, taping: Taping | None) -> LogLine:
    text = in_words(entry, before, taping)
    return LogLine(
        entry=entry.id, timecode=entry.timecode, kind=entry.kind, source=entry.source, text=text
    )


def in_words(entry: Entry, before: Game | None, taping: Taping | None) -> str:
    """`before` is the game before the entry, and `taping` has absorbed it."""
    return (
        _tell(entry, before, taping) or entry.command or entry.data.text or entry.kind.capitalize()
    )


def step_name(step: Step) -> str:
    """What `undo` or `redo` calls a step, in the words of the key that made it."""
    command, game = parse(step.label), step.before[-1].game
    match command.type:
        case GameCommand.CARD:
            return f"card {pretty(command.args[0])}"
        case GameCommand.BUZZ:
            return f"{game.name(command.number())} buzzes"
        case GameCommand.PASS:
            return f"pass to {game.name(command.number())}"
        case GameCommand.CHOOSE:
            return f"{game.name(command.number())} calls {command.args[1]}"
        case GameCommand.PLACE:
            return f"column {command.args[0]}"
    return _STEP_NAMES.get(command.type, step.label)


def _tell(entry: Entry, before: Game | None, taping: Taping | None) -> str | None:
    """None where the entry's own command or text says it best."""
    data = entry.data
    reason = f": {data.text}" if data.text else ""
    match entry.kind:
        case "start" | "play":
            return narrate_play(before, data.plays[0].events)
        case "undo":
            return f"Took back “{step_name(taping.redo[-1])}”{reason}" if taping else None
        case "redo":
            return f"Restored “{step_name(taping.undo[-1])}”" if taping else None
        case "refusal":
            kind = type_of(entry.command)
            secret = kind in (GameCommand.CARD, HardwareCommand.TAG)
            if _LEGAL.search(entry.command):  # its reason may quote the name too
                return f"Refused “{kind.word if kind else 'a command'}”, which held a legal name"
            shown = kind.word if kind and secret else entry.command[:60]
            return f"Refused “{shown}”{reason}" if shown else f"Refused{reason}"
        case "press" | "alarm":
            return data.text
        case "hold" | "note":
            return entry.kind.capitalize() + reason
        case "correction":
            if not before:
                return None
            done = _correction(parse(entry.command), entry, before)
            return f"{done}. Reason: {data.text}" if data.text else done
        case "amendment":
            own = taping is not None and entry.game == taping.number
            done = narrate_play(before, data.plays[0].events) if own else data.details["effect"]
            why = f". Reason: {data.text}" if data.text else ""
            return f"Game {entry.game} is amended: {done}{why}"
        case "peek":
            return f"The booth looks at the held card. Reason: {data.text}"
        case "certify":
            earlier = taping is not None and entry.game != taping.number
            return f"{f'Game {entry.game} is certified' if earlier else 'Certified'} by {data.text}"
        case "passed":
            return (
                f"The next question ({data.details['title'].lower()}) is passed over: {data.text}"
            )
        case "answer":
            who = before.name(data.details["seat"] or 0) if before else "A contestant"
            return f"{who} answered “{data.text}”"
        case "returned":
            return "The held card is put back, as it was typed or drawn by mistake"
        case "crew":
            return f"{data.details['name']} joins the crew as {data.details['role']}"
        case "air":
            return f"The output is switched to “{data.text}”"
        case "tell":
            return f"To the host: {data.text}" if data.text else "The host’s message is taken down"
        case "roll":
            fault = data.details.get("left_out")
            return f"Roll: {data.text}" + (f", with the crew alone. {fault}" if fault else "")
        case "timecode":
            return f"The timecode is set to {data.text}"
        case "held":
            return "A card is ready, and held back"
        case "burnt":
            return "The held card is burnt"
        case "shuffle":
            return "The built-in shoe is shuffled, and committed to"
        case "shoe":
            return "The built-in shoe’s order is logged"
        case "resume":
            return "The show resumes"
        case "restart":
            return "The engine restarted: buzzers are disarmed"
        case "wait":
            return f"{data.details['wait_us'] / 1e6:g} s pass, on paper"
        case "time":
            return "Time is up"
        case (
            "pickup"
            | "switch"
            | "check"
            | "dismiss"
            | "flood"
            | "spare"
            | "learnt"
            | "link"
            | "backup"
            | "mirror"
            | "moved"
            | "recovered"
            | "takeover"
        ):
            pass
        case later:
            of_a_later_release(later)
    return None


def _correction(command: Command, entry: Entry, before: Game) -> str:
    match command.type:
        case RetractionCommand.FIX:
            return "The {} is corrected to the {}".format(*map(pretty, command.args[:2]))
        case RetractionCommand.REWIND:
            return f"The game goes back to just after entry {command.args[0]}"
        case RetractionCommand.REPLAY:
            return f"{before.stage_title} is started again"
        case RetractionCommand.VOID:
            return f"Question {before.asked} is thrown out"
        case GameCommand.FLOOR:
            return f"{before.name(command.number())} is given the floor"
        case GameCommand.RENAME:
            return f"{before.name(command.number())} is renamed {command.args[1]}"
    return ". ".join(narrate(before, entry.data.plays[-1].events))
