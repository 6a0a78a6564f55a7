"""The programme picture: one frame for a timeline and a moment."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import astuple
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QRegion

from catch21_control.onair import Update
from catch21_graphics.frames import prewarm
from catch21_graphics.geometry import WIDTH
from catch21_graphics.geometry import Layout as Layout
from catch21_graphics.paint import lettering
from catch21_graphics.paint.compositor import Compositor
from catch21_graphics.paint.sprites import Placement, release_freed_memory, store_for
from catch21_graphics.scenes import living_set, prize, scene_selector
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.theme import Theme
from catch21_graphics.timeline import Timeline


class Picture:
    """Paints frames of one size, which must be 16:9."""

    def __init__(
        self, theme: Theme, size: QSize, layout: Layout = "full", *, living: bool = False
    ) -> None:
        """An output that goes to air asks for the `living` set. The theme may keep it still."""
        self.theme, self.size, self.layout = theme, size, layout
        self.living = living and theme.studio.motion == "living"
        for file in astuple(theme.fonts):
            lettering.face(file)  # a damaged font is refused here, before anything is on air
        self.compositor = Compositor(store_for(theme, size.width() / WIDTH), size)
        self.damage = QRegion()
        """What the last `frame` or `advance` changed."""
        self._planned: dict[tuple[Timeline, int, float], list[Placement]] = {}

    def warm(self) -> None:
        """Paint the costly sprites now, so that no frame on air has to wait for one."""
        for _ in self.warming():
            pass

    def warming(self) -> Iterator[None]:
        """`warm`, a sprite at a time, for a caller that has frames to paint meanwhile."""
        sprites = self.compositor.sprites
        for art in chain(prewarm.sprites(self.placements), prize.framing(self.layout)):
            if not sprites.has(art):
                sprites.prepare(art)
                release_freed_memory()
                yield

    def frame(self, timeline: Timeline, now: float) -> QImage:
        """The frame at `now`, with premultiplied alpha. The next call reuses the same image."""
        self.advance(timeline, now)
        return self.compositor.image

    def advance(self, timeline: Timeline, now: float) -> None:
        """Go to the frame at `now` without painting it: `compositor.paint` does that."""
        placements = self._planned.pop((timeline, timeline.pushes, now), None)
        if placements is None:
            self._planned.clear()
            placements = self.placements(timeline, now)
        self.damage = self.compositor.advance(placements)

    @property
    def has_a_plan(self) -> bool:
        return bool(self._planned)

    def plan(self, timeline: Timeline, now: float) -> None:
        """Do all but paint a coming frame. An update, or a frame out of turn, drops the plan."""
        placements = self._planned[timeline, timeline.pushes, now] = self.placements(timeline, now)
        self.compositor.plan(placements)

    def next_change(self, timeline: Timeline, now: float) -> float | None:
        """As `Timeline.next_change`, with the steps of the living set."""
        change = timeline.next_change(now)
        if not self.living:
            return change
        step = living_set.next_step(timeline, now)
        return step if change is None else min(change, step)

    def placements(self, timeline: Timeline, now: float) -> list[Placement]:
        """The frame as a list of sprites, back to front."""
        update, playing, left = timeline.update, timeline.playing(now), timeline.seconds_left(now)
        view, air, living = update["view"], update["air"], timeline if self.living else None
        shot = Shot(self.theme, self.layout, view, air, playing, now, left, timeline.roll, living)
        with shot.moved(alpha=timeline.brightness(now)):
            self._compose(shot)
        return shot.finished()

    def _compose(self, shot: Shot) -> None:
        scene_selector.compose(shot)


def still(update: Update, theme: Theme, size: QSize, layout: Layout = "full") -> QImage:
    """The picture of one update, with its animations finished."""
    timeline = Timeline()
    timeline.push({**update, "cues": []}, 0.0)
    return Picture(theme, size, layout).frame(timeline, timeline.settled_at())
