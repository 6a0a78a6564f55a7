"""Turns updates into paced frames, for any number of windows and senders."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Protocol, TypeGuard

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QRegion

from catch21_control.onair import Update, blank_update
from catch21_graphics.frames.picture import Picture
from catch21_graphics.pacing import Clock, FrameClock, steady_clock
from catch21_graphics.paint.compositor import Compositor
from catch21_graphics.pictures import PICTURES
from catch21_graphics.timeline import Timeline

WARM_REST_MS = 50
"""Sprites are painted ahead one at a time, and only once the picture has been still this long."""
PICTURE_POLL_S = 0.2
PLAN_FRAMES, PLAN_FOR_S = 15, 0.003
"""Frames are planned in short bursts. Each then costs about half as much, because the processor's
caches go cold between ticks."""


class FrameSource(Protocol):
    """A `Picture` or a `PodiumPicture`."""

    @property
    def damage(self) -> QRegion: ...
    def warming(self) -> Iterator[None]: ...
    def frame(self, timeline: Timeline, now: float) -> QImage: ...


def next_change(source: FrameSource, timeline: Timeline, now: float) -> float | None:
    """When the next frame is needed. A `Picture` may have a living set, which never stops."""
    if isinstance(source, Picture):
        return source.next_change(timeline, now)
    return timeline.next_change(now)


def _is_plain(source: FrameSource) -> TypeGuard[Picture]:
    """Whether its compositor paints all of it. Anyone else's `frame` may add to the image."""
    return type(source) is Picture and "frame" not in vars(source)


class Playout(QObject):
    """Holds the current frame in `image`, and says by `painted` which part of it changed.

    Until something needs `image`, a plain `Picture` is painted only onto its window, by `paint`.
    """

    painted = Signal(QRegion)

    def __init__(
        self,
        make_painter: Callable[[QSize], FrameSource],
        rate: Fraction = Fraction(60),
        clock: Clock = steady_clock,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self.keeps_image = False  # whether every frame is painted into `image`
        self._frame: QImage | Compositor = QImage()  # a `Compositor` while it is in no image
        self.warms = True  # whether sprites are painted ahead of need
        self.timeline = Timeline()
        self.timeline.push(blank_update(), clock())
        self._make_source = make_painter
        self._source: FrameSource | None = None
        self._size = QSize()
        self._clock = clock
        self._all_changed = True
        self._shown_at = clock()
        self._pushes_shown = 0
        self._warming: Iterator[None] | None = None
        self._warm_step = QTimer(self, singleShot=True)
        self._warm_step.timeout.connect(self._warm_one)
        self._frames = FrameClock(rate, clock, self)
        self._frames.tick.connect(self._tick)

    @property
    def image(self) -> QImage:
        """Once it has been asked for, it is kept up to date."""
        self.keeps_image = True
        return self.image_for_now()

    @image.setter
    def image(self, image: QImage) -> None:
        self._frame = image

    def image_for_now(self) -> QImage:
        """As `image`, but later frames may pass it by."""
        if isinstance(self._frame, Compositor):
            self._frame = self._frame.image
        return self._frame

    @property
    def frame_size(self) -> QSize:
        frame = self._frame
        return frame.rect.size() if isinstance(frame, Compositor) else frame.size()

    def paint(self, painter: QPainter, region: QRegion) -> None:
        """Replace `region` of a surface of the frame's size with that part of the frame.

        Give it a fresh painter, and paint nothing else with that one.
        """
        if isinstance(self._frame, Compositor):
            self._frame.paint(painter, region)
            return
        painter.setClipRegion(region)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.drawImage(0, 0, self._frame)

    @property
    def idle(self) -> bool:
        return self._frames.idle

    @property
    def warm(self) -> bool:
        """Whether there is nothing left to paint ahead."""
        return self._source is not None and self._warming is None

    def show_update(self, update: Update) -> None:
        PICTURES.preload(update)
        self.timeline.push(update, self._clock())
        self.refresh()

    def refresh(self) -> None:
        """Paint whatever has changed, as soon as the event loop is free."""
        self._frames.interrupt()

    def resize(self, size: QSize) -> None:
        """Paint at this size in device pixels from now on, beginning at once."""
        if size != self._size:
            self._size = size
            self._source = self._make_source(size)
            self._warming = self._source.warming() if self.warms else None
            self.repaint()

    def paint_with(self, make_painter: Callable[[QSize], FrameSource]) -> None:
        """Another look for the same game, beginning at once."""
        size, self._size, self._make_source = self._size, QSize(), make_painter
        self.resize(size)

    def release(self) -> None:
        """Stop painting and free the sprites until the next `resize`. Updates are still kept."""
        self.image_for_now()  # a compositor would hold on to its sprites
        self._source, self._warming, self._size = None, None, QSize()
        self._frames.stop()

    def repaint(self) -> None:
        self._all_changed = True
        self._paint(self._clock())

    def _warm_one(self) -> None:
        """Paint one sprite ahead, and let the event loop run before the next."""
        for _ in self._warming or ():
            self._warm_step.start(0)
            return
        self._warming = None

    def _has_overlays(self) -> bool:
        return False

    def _add_overlays(self, picture: QImage, damage: QRegion) -> QImage:
        """The image to send out. A subclass may draw over the picture, or replace it."""
        return picture

    def _tick(self, now: float) -> None:
        self._paint(now)
        source, timeline = self._source, self.timeline
        # Planning would keep an update's first frame from the screen.
        is_news, self._pushes_shown = timeline.pushes != self._pushes_shown, timeline.pushes
        if is_news or not isinstance(source, Picture) or source.has_a_plan or PICTURES.busy:
            return
        until = self._clock() + PLAN_FOR_S
        for coming in self._frames.coming(PLAN_FRAMES):
            if timeline.next_change(coming) != coming or self._clock() > until:
                break
            source.plan(timeline, coming)

    def _paint(self, now: float) -> None:
        if self._source is None:
            return
        now = self._shown_at = max(now, self._shown_at)  # a repaint between ticks never steps back
        awaited = PICTURES.busy
        damage = self._go_to_frame(self._source, now)
        if (change := next_change(self._source, self.timeline, now)) is not None:
            self._frames.wake(change)
        if awaited:
            self._frames.wake(now + PICTURE_POLL_S)
        # The living set's steps are no reason to put warming off, or it would never be done.
        if self._warming and (
            self.timeline.next_change(now) == now or not self._warm_step.isActive()
        ):
            self._warm_step.start(WARM_REST_MS)
        if not damage.isEmpty():
            self.painted.emit(damage)

    def _go_to_frame(self, source: FrameSource, now: float) -> QRegion:
        """Returns what changed."""
        all_changed, self._all_changed = self._all_changed, False
        if not self.keeps_image and not self._has_overlays() and _is_plain(source):
            source.advance(self.timeline, now)
            self._frame = source.compositor
            return QRegion(source.compositor.rect) if all_changed else source.damage
        picture = source.frame(self.timeline, now)
        damage = QRegion(picture.rect()) if all_changed else source.damage
        self._frame = self._add_overlays(picture, damage)
        return damage
