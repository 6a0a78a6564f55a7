"""The demo's director, who presses the roll key whenever it is lit."""

import json

from catch21_control.onair import roll_seconds
from catch21_control.protocol.booth import BoothView
from catch21_control.rules.commands import Command
from catch21_ui.processes.launcher import Launcher

NAMES = ("Ana", "Ben", "Cleo")
_TOWNS = ("Heartsville", "Spade City", "Diamond Bay")
_ABOUT = (
    "A simulated contestant, who has never lost at snap",
    "A simulated contestant, who counts cards in his sleep",
    "A simulated contestant, and quick on the buzzer",
)
_CREW = {
    "Host": "The simulator",
    "Dealer": "A seeded shoe",
    "Director": "The lit key",
    "Questions": "The starter set",
    "Contestants": "Simulated, all three",
    "Cards and set": "Drawn by the program",
    "Music": "The built-in band",
}
_WIPE_S = 2.0


def opening_command(edition: str, stack: str) -> str:
    settings = {"questions": stack}
    for seat, (town, about) in enumerate(zip(_TOWNS, _ABOUT, strict=True), 1):
        settings |= {f"town{seat}": town, f"about{seat}": about}
    given = (f"{name}={value}" for name, value in settings.items())
    return str(Command("game", (edition, *NAMES, *given)))


def play_due_rolls(launcher: Launcher, pace: float) -> None:
    """Each is left on for as long as it takes to be seen."""
    while not launcher.stop.is_set() and (view := _booth(launcher)):
        action = view["next_roll"]
        if not (action and view["roll_due"]):
            return
        for role, name in _CREW.items() if action["command"] == "roll credits" else ():
            launcher.ask("/command", str(Command("crew", (role, name))))
        status, _ = launcher.ask("/command", action["command"]) or (0, b"")
        if status != 200 or not (view := _booth(launcher)):
            return
        roll = view["update"].get("roll")
        launcher.stop.wait(pace * (roll_seconds(roll) if roll else _WIPE_S))


def _booth(launcher: Launcher) -> BoothView | None:
    status, body = launcher.ask("/booth") or (0, b"")
    return json.loads(body) if status == 200 else None
