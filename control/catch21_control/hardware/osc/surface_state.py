"""What a control surface may show of the game, as plain values by name."""

from collections.abc import Collection, Iterator
from itertools import product

from catch21_control.engine.show import Show
from catch21_control.hardware.routing.devices import SEATS, station_of
from catch21_control.rules.command_table import GameCommand, ProcedureCommand, RetractionCommand
from catch21_control.views.booth import host_view
from catch21_control.views.previews import actions

Values = dict[str, int | str]
_FILLINGS = {"SEAT": SEATS, "COLUMN": ("1", "2", "3", "4"), "first|second": ("first", "second")}


def _plain_commands() -> Iterator[str]:
    """All that need no typing. Each is always sent, so that none is left lit by an old stage."""
    for command in (*GameCommand, *ProcedureCommand, *RetractionCommand):
        slots = [slot for slot in command.slots if not slot.startswith("[")]
        for words in product(*(_FILLINGS.get(slot, ()) for slot in slots)):
            yield " ".join((command.word, *words))


_ACTIONS = tuple(_plain_commands())


class SurfaceState:
    """Built field by field, so that it can hold no answer and no hidden card."""

    def __init__(self, show: Show) -> None:
        offered = actions(show)
        view = host_view(show, offered)
        self._lit = {action["command"] for action in offered if action["enabled"]}
        self._top_line = view["waiting"]
        self._public: Values = {
            "stage": view["stage_title"],
            "armed": int(view["armed"]),
            "hold": int(view["hold"]),
        }
        players = {str(player["seat"]): player for player in view["players"]}
        for seat in SEATS:
            player = players.get(seat)
            self._public |= {
                f"name/{seat}": player["name"] if player else "",
                f"total/{seat}": player["total"] if player else 0,
                f"score/{seat}": player["points"] if player else 0,
                f"status/{seat}": player["status"] if player else "",
                f"floor/{seat}": int(str(view["floor"]) == seat),
            }

    def for_booth(self) -> Values:
        return self._public | {"line": self._top_line} | self._lights(_ACTIONS)

    def for_stations(self, stations: Collection[str]) -> Values:
        own = [command for command in _ACTIONS if station_of(command.split()) in stations]
        return self._public | self._lights(own)

    def _lights(self, commands: Collection[str]) -> Values:
        return {f"lit/{each.replace(' ', '/')}": int(each in self._lit) for each in commands}
