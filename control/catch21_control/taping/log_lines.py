"""An entry in words, for the console and reports. A card not yet on air is never named."""

from typing import TypedDict

from catch21_control.rules.cards import pretty
from catch21_control.rules.commands import Command, parse
from catch21_control.rules.narration import narrate
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry
from catch21_control.taping.state import Step, Taping


class LogLine(TypedDict):
    entry: int
    timecode: str
    kind: str
    source: str
    text: str


_FIXED = {
    "held": "A card is ready, and held back",
    "burnt": "The held card is burnt",
    "shuffle": "The built-in shoe is shuffled, and committed to",
    "shoe": "The built-in shoe’s order is logged",
    "resume": "The show resumes",
    "restart": "The engine restarted: buzzers are disarmed",
    "time": "Time is up",
}
_STEPS = {"correct": "right", "timeout": "no answer", "next": "next stage", "chip": "Power Chip"}


def log_line(entry: Entry, before: Game | None, taping: Taping | None) -> LogLine:
    text = in_words(entry, before, taping)
    return LogLine(
        entry=entry.id, timecode=entry.timecode, kind=entry.kind, source=entry.source, text=text
    )


def in_words(entry: Entry, before: Game | None, taping: Taping | None) -> str:
    """`before` is the game before the entry, and `taping` has absorbed it."""
    return _FIXED.get(entry.kind) or _tell(entry, before, taping) or entry.kind.capitalize()


def step_name(step: Step) -> str:
    """What `undo` or `redo` calls a step, in the words of the key that made it."""
    command, game = parse(step.label), step.before[-1].game
    match command.word:
        case "card":
            return f"card {pretty(command.args[0])}"
        case "buzz":
            return f"{game.name(command.number())} buzzes"
        case "pass":
            return f"pass to {game.name(command.number())}"
        case "choose":
            return f"{game.name(command.number())} calls {command.args[1]}"
        case "place":
            return f"column {command.args[0]}"
    return _STEPS.get(command.word, step.label)


def _tell(entry: Entry, before: Game | None, taping: Taping | None) -> str:
    data = entry.data
    reason = f": {data.text}" if data.text else ""
    match entry.kind:
        case "start" | "play":
            return ". ".join(narrate(before, data.plays[0].events)) or "Buzzers armed"
        case "undo" if taping:
            return f"Took back “{step_name(taping.redo[-1])}”{reason}"
        case "redo" if taping:
            return f"Restored “{step_name(taping.undo[-1])}”"
        case "refusal":
            word = entry.command.partition(" ")[0]
            shown = word if word.lower() in ("card", "tag") else entry.command[:60]
            return f"Refused “{shown}”{reason}" if shown else f"Refused{reason}"
        case "press" | "alarm":
            return data.text
        case "hold" | "note":
            return entry.kind.capitalize() + reason
        case "correction" if before:
            done = _correction(parse(entry.command), entry, before)
            return f"{done}. Reason: {data.text}" if data.text else done
        case "peek":
            return f"The booth looks at the held card. Reason: {data.text}"
        case "certify":
            return f"Certified by {data.text}"
        case "crew":
            return f"{data.details['name']} joins the crew as {data.details['role']}"
        case "air":
            return f"The output is switched to “{data.text}”"
        case "timecode":
            return f"The timecode is set to {data.text}"
    return entry.command or data.text


def _correction(command: Command, entry: Entry, before: Game) -> str:
    match command.word:
        case "fix":
            return "The {} is corrected to the {}".format(*map(pretty, command.args[:2]))
        case "rewind":
            return f"The game goes back to just after entry {command.args[0]}"
        case "replay":
            return f"{before.stage_title} is started again"
        case "void":
            return f"Question {before.asked} is thrown out"
        case "floor":
            return f"{before.name(command.number())} is given the floor"
        case "rename":
            return f"{before.name(command.number())} is renamed {command.args[1]}"
    return ". ".join(narrate(before, entry.data.plays[-1].events))
