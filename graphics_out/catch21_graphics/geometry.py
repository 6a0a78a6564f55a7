"""The 1920x1080 frame that everything is designed in, whatever size it is shown at."""

from typing import Literal, NamedTuple

Layout = Literal["full", "overlay"]

WIDTH, HEIGHT = 1920, 1080
MIDDLE = WIDTH / 2
CARD_WIDTH, CARD_HEIGHT = 200, 280


class Box(NamedTuple):
    """A rectangle, by its centre and size."""

    x: float
    y: float
    w: float
    h: float

    @property
    def left(self) -> float:
        return self.x - self.w / 2

    @property
    def right(self) -> float:
        return self.x + self.w / 2

    @property
    def top(self) -> float:
        return self.y - self.h / 2

    @property
    def bottom(self) -> float:
        return self.y + self.h / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x, self.y, self.w + 2 * by, self.h + 2 * by)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def holds(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.w / 2 and abs(y - self.y) <= self.h / 2


class CardPose(NamedTuple):
    """A card's centre, scale and angle in degrees."""

    x: float
    y: float
    scale: float
    angle: float = 0.0


ACTION_SAFE = Box(MIDDLE, HEIGHT / 2, WIDTH * 0.93, HEIGHT * 0.93)
