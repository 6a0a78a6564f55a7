"""The large keys. Each action has one place, and is lit when the engine says that it is legal."""

from collections.abc import Callable
from functools import partial

from catch21_control.protocol.booth import Action, BoothView
from catch21_control.rules.command_table import (
    CommandType,
    GameCommand,
    ProcedureCommand,
    RetractionCommand,
)
from catch21_control.rules.commands import type_of
from catch21_ui.console.bindings import Keymap
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import Area, FixedLayoutWidget, split
from catch21_ui.console.short_names import shorten_names
from catch21_ui.widgets.style import AMBER, BLUE, GOLD, GREEN, ICE, RED, VIOLET

_COLOURS: dict[CommandType | None, str] = {
    None: BLUE,  # the console's own key, to the result
    **dict.fromkeys((GameCommand.ASK, GameCommand.ARM, GameCommand.NEXT), BLUE),
    **dict.fromkeys((GameCommand.CHOOSE, GameCommand.PLACE, GameCommand.PASS), BLUE),
    **dict.fromkeys((GameCommand.CORRECT, GameCommand.KEEP, ProcedureCommand.RESUME), GREEN),
    **dict.fromkeys((GameCommand.TIMEOUT, GameCommand.BUZZ, ProcedureCommand.REVEAL), AMBER),
    **dict.fromkeys((GameCommand.FREEZE, GameCommand.STOP), ICE),
    **dict.fromkeys((ProcedureCommand.DRAW, GameCommand.DISCARD), VIOLET),
    GameCommand.WRONG: RED,
    GameCommand.CHIP: GOLD,
}
_BLANK = KeyLegend(enabled=False)


def result_action(view: BoothView) -> list[Action]:
    """The console's own key to the Day page, while no game is under way."""
    if not is_between_games(view):
        return []
    label = "Result" if view["stage"] else "Set up"
    return [
        Action(command="result", label=label, enabled=True, why_not=None, outcome="", costly=False)
    ]


def is_between_games(view: BoothView) -> bool:
    return view["stage"] is None or view["seal"] is not None


class ActionKeys:
    def __init__(self, board: FixedLayoutWidget, press: Callable[[str], object]) -> None:
        self._owner, self._press = board, press
        self._places: dict[Keycap, tuple[str, ...]] = {}
        self._commands: dict[Keycap, str] = {}
        self._columns: list[Keycap] = []
        self._seats: list[Keycap] = []
        self._seat_row: Area = (0, 0, 0, 0)

    def add_row(self, area: Area, places: str, size: int = 21) -> None:
        """`places` is as in "ask|result, arm": a comma between keys, a bar between shared uses."""
        row = [tuple(place.strip().split("|")) for place in places.split(",")]
        for commands, part in zip(row, split(area, len(row)), strict=True):
            self._add(part, commands, size)

    def add_seat_row(self, area: Area) -> None:
        """Two keys under each podium, or one under each column."""
        self._seat_row = area
        for seat, under in enumerate(split(area, 3), start=1):
            left, right = split(under, 2)
            self._seats.append(self._add(left, (f"buzz {seat}", f"choose {seat} first"), 19))
            self._seats.append(self._add(right, (f"pass {seat}", f"choose {seat} second"), 19))
        for column, under in enumerate(split(area, 4), start=1):
            self._columns.append(self._add(under, (f"place {column}",), 21))
            self._columns[-1].hide()

    def keycap(self, command: str) -> Keycap:
        return next(cap for cap, commands in self._places.items() if command in commands)

    def follow(self, view: BoothView, keymap: Keymap, *, connected: bool) -> None:
        actions = {action["command"]: action for action in view["actions"] + result_action(view)}
        for cap, commands in self._places.items():
            action = next((actions[command] for command in commands if command in actions), None)
            self._commands[cap] = action["command"] if action else ""
            cap.display(_legend(action, view, keymap, connected) if action else _BLANK)
        count = sum(type_of(command) is GameCommand.PLACE for command in actions)
        for cap in self._seats:
            cap.setVisible(not count)
        for index, cap in enumerate(self._columns):
            if index < count:
                self._owner.place(cap, split(self._seat_row, count)[index])
            cap.setVisible(index < count)

    def _add(self, area: Area, commands: tuple[str, ...], size: int) -> Keycap:
        cap = Keycap(lambda: self._press(self._commands[cap]), _BLANK, size)
        self._places[cap] = commands
        self._owner.place(cap, area)
        return cap


def _legend(action: Action, view: BoothView, keymap: Keymap, connected: bool) -> KeyLegend:
    command, short = action["command"], partial(shorten_names, view=view)
    kind = type_of(command)
    label, outcome = short(action["label"]), action["outcome"] and f"→ {short(action['outcome'])}"
    if isinstance(kind, RetractionCommand):
        label, _, step = label.partition(" ")
        outcome = step if len(step) <= 40 else step[:38] + "…”"
    return KeyLegend(
        label,
        keymap.printed(command),
        RED if action["costly"] else _COLOURS.get(kind, ""),
        action["enabled"] and connected,
        outcome,
        action["why_not"] or "",
        spoken=action["label"],
    )
