"""What the window shows over the game, and the buttons on each of its screens."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catch21_graphics.geometry import MIDDLE, Box
from catch21_ui.solitaire.scores import Score

Screen = Literal["table", "result", "help", "scores", "name", "player"]
"""`name` corrects this game's name; `player` asks who plays the next one."""
OverlayAction = Literal["help", "scores", "name", "player", "again", "back", "accept", "sound"]

BUTTON_ROW = 984
NAME_PLATE = Box(900, 94, 760, 64)


class OverlayButton(NamedTuple):
    deed: OverlayAction
    key: str
    words: str
    box: Box
    chief: bool = False  # the default, which is lit


@dataclass
class Overlay:
    screen: Screen = "table"
    player: str = ""
    seed: int | None = None
    playing: bool = True
    fresh: bool = True  # no move has been made yet
    muted: bool = False
    typed: str = ""
    caret: int = 0
    complaint: str = ""  # about the name
    fault: str = ""  # of the log
    table: list[Score] = field(default_factory=list)
    rank: int | None = None
    pointed_at: OverlayAction | None = None

    def buttons(self) -> list[OverlayButton]:
        """Their keys are far from 1 to 4 and D, so that a mistyped move presses none of them."""
        if self.screen == "table":
            corners = [
                OverlayButton("help", "H", "How to play", Box(246, 976, 300, 72)),
                OverlayButton("scores", "L", "High scores", Box(1674, 976, 300, 72)),
            ]
            return (
                [*corners, OverlayButton("name", "N", self.player, NAME_PLATE)]
                if self.fresh
                else corners
            )
        listed = self._listed()
        width = min(400, 1728 / len(listed))
        return [
            OverlayButton(
                *each,
                Box(MIDDLE + (n - (len(listed) - 1) / 2) * width, BUTTON_ROW, width - 20, 72),
                n == 0,
            )
            for n, each in enumerate(listed)
        ]

    def _listed(self) -> list[tuple[OverlayAction, str, str]]:
        if self.screen in ("name", "player"):
            go = "Play" if self.screen == "player" else "That’s me"
            return [("accept", "Enter", go), ("back", "Esc", "Cancel")]
        others: list[tuple[OverlayAction, str, str]] = [("player", "P", "New player")]
        if self.screen != "scores":
            others += [("scores", "L", "High scores")]
        if self.screen == "help":
            others += [("sound", "M", "Sound on" if self.muted else "Sound off")]
        else:
            others += [("name", "N", "Change name")]
        if self.playing:
            return [("back", "Enter", "Carry on"), ("again", "F2", "New game"), *others]
        last: tuple[OverlayAction, str, str] = ("back", "Esc", "Back")
        if self.screen == "result":
            last = ("help", "H", "How to play")
        return [("again", "Enter", "Play again"), *others, last]
