"""Writes the tables of docs/commands.md from the table of commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from catch21_control.rules.command_table import (
    COMMANDS,
    CommandType,
    DeviceSignal,
    GameCommand,
    HardwareCommand,
    LinkCommand,
    ProcedureCommand,
    RetractionCommand,
    ScriptCommand,
    SenderKind,
    StartCommand,
    StorageCommand,
    StudioCommand,
)

PAGE = Path(__file__).with_name("commands.md")
MARK = "<!-- From here on, written by `python -m docs.make_command_reference`. -->\n"

_HEADINGS = {
    StartCommand: "Playing",
    GameCommand: "Playing",
    RetractionCommand: "Undo and corrections",
    ProcedureCommand: "Held cards, holds and signing off",
    StudioCommand: "Director and crew",
    ScriptCommand: "Scripts",
    HardwareCommand: "[Hardware](hardware.md)",
    DeviceSignal: "[Hardware](hardware.md)",
    LinkCommand: "[Links](interfaces.md#links)",
    StorageCommand: "[Storage](recovery.md)",
}


def reference() -> str:
    sections: dict[str, list[CommandType]] = {heading: [] for heading in _HEADINGS.values()}
    for command in COMMANDS.values():
        handler = RetractionCommand if command.spec.correction else type(command)
        sections[_HEADINGS[handler]].append(command)
    return "".join(f"\n## {heading}\n\n{_table(rows)}" for heading, rows in sections.items())


def _table(commands: Iterable[CommandType]) -> str:
    lines = ["| Command | Meaning | When | From |", "|---|---|---|---|"]
    for command in commands:
        spec = command.spec
        usage = spec.usage.replace("FULL_", "").replace("|", "\\|")
        senders = ", ".join(kind for kind in get_args(SenderKind) if kind in spec.senders)
        lines.append(f"| `{usage}` | {spec.summary} | {spec.when.value} | {senders} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    introduction = PAGE.read_text("utf-8").partition(MARK)[0]
    PAGE.write_text(introduction + MARK + reference(), "utf-8")
