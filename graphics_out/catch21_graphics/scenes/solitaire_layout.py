"""Where things are on the solitaire table, for the scene that draws it and a window's clicks."""

from typing import Literal

from catch21_graphics.geometry import CARD_HEIGHT, CARD_WIDTH, MIDDLE, Box, CardPose, Layout

Target = int | Literal["discard"]

COLUMNS: dict[Layout, list[Box]] = {
    "full": [Box(MIDDLE + (index - 1.5) * 276, 530, 256, 760) for index in range(4)],
    "overlay": [Box(MIDDLE + (index - 1.5) * 438, 944, 412, 168) for index in range(4)],
}
PILE: dict[Layout, CardPose] = {"full": CardPose(246, 440, 0.8), "overlay": CardPose(226, 366, 0.5)}
DRAWN: dict[Layout, CardPose] = {
    "full": CardPose(246, 742, 1.0),
    "overlay": CardPose(226, 582, 0.8),
}
DISCARD: dict[Layout, CardPose] = {
    "full": CardPose(1674, 730, 0.8),
    "overlay": CardPose(1694, 570, 0.5),
}


def target_at(x: float, y: float, layout: Layout = "full") -> Target | None:
    """What a point of the 1920x1080 frame is on: column 1 to 4, the discard pile, or nothing."""
    for number, column in enumerate(COLUMNS[layout], 1):
        if column.grown(10).holds(x, y):
            return number
    pile = DISCARD[layout]
    with_caption = Box(pile.x, pile.y + 24, CARD_WIDTH * pile.scale, CARD_HEIGHT * pile.scale + 48)
    return "discard" if with_caption.grown(20).holds(x, y) else None
