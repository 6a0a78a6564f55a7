"""Turns updates into frames for every open page, from the scenes that the windows show."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, QTimer

from catch21_control.onair import Update
from catch21_graphics.art import cards
from catch21_graphics.frames import prewarm
from catch21_graphics.frames.picture import Picture
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.geometry import HEIGHT, MIDDLE, WIDTH, Box, Layout
from catch21_graphics.outputs import lineup
from catch21_graphics.outputs.browser import messages
from catch21_graphics.outputs.browser.messages import Send
from catch21_graphics.outputs.browser.page_stream import MARK_EVERY_BYTES, PageStream
from catch21_graphics.outputs.browser.sprite_files import SpriteFiles
from catch21_graphics.pacing import RATES, Clock, FrameClock, steady_clock
from catch21_graphics.paint.sprite_canvas import SpriteCanvas, SpriteKey
from catch21_graphics.paint.sprites import Placement, transient_sprite
from catch21_graphics.pictures import PICTURES
from catch21_graphics.theme import Theme
from catch21_graphics.timeline import Timeline

HEIGHTS = (540, 720, 1080, 2160)
"""Each size has sprites of its own, so a page gets the next of these, and scales it."""
BEHIND_BYTES = 1_000_000
"""A page that is this far behind skips frames until it has caught up."""
AHEAD_BYTES = 4 * MARK_EVERY_BYTES
"""Sprites that are not needed yet wait for a page's link to be this clear."""
_PHOTO_WAIT_S = 0.1


class Look(NamedTuple):
    theme: Theme
    layout: Layout = "full"
    rate: str = "60"


class Wanted(NamedTuple):
    """The picture that a page shows."""

    height: int
    layout: Layout | None = None  # none for the look's
    seat: int | None = None  # for a podium's screen


@dataclass
class _Page:
    send: Send
    wanted: Wanted
    picture: Picture
    stream: PageStream
    ahead: Iterator[SpriteKey] | None
    faces_left: int = len(cards.DECK)


class PictureStream(QObject):
    def __init__(
        self, look: Look, clock: Clock = steady_clock, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self._look, self._clock = look, clock
        self._timeline = Timeline()
        self._pages: dict[int, _Page] = {}
        self._pictures: dict[Wanted, Picture] = {}
        self._files: dict[int, SpriteFiles] = {}
        self._bars = self._guides = False
        self._shown_at = clock()
        self._frames = self._frame_clock()
        self._ahead_soon = QTimer(self, singleShot=True, interval=0)
        self._ahead_soon.timeout.connect(self._send_ahead)
        self._each_second = QTimer(self, interval=1000)
        self._each_second.timeout.connect(self._tell_the_time)
        self._each_second.start()

    def open(self, page: int, send: Send, wanted: Wanted) -> None:
        """Also for a page that is open already: it starts again."""
        height = next((each for each in HEIGHTS if each * 1.15 >= wanted.height), HEIGHTS[-1])
        wanted = wanted._replace(height=height)
        picture = self._pictures.get(wanted) or self._new_picture(wanted)
        files = self._files.setdefault(height, SpriteFiles(picture.compositor.sprites))
        stream = PageStream(send, files, self._clock(), opaque=picture.layout == "full")
        self._pictures[wanted] = picture
        ahead = prewarm.sprites(picture.placements)
        self._pages[page] = _Page(send, wanted, picture, stream, ahead)
        self._forget_unused()
        self._ahead_soon.start()

    def close(self, page: int) -> None:
        self._pages.pop(page, None)
        self._forget_unused()

    def confirm(self, page: int, mark: int) -> None:
        if found := self._pages.get(page):
            was_behind = found.stream.unconfirmed_bytes > BEHIND_BYTES
            found.stream.confirm(mark)
            if was_behind:
                self._frames.wake(self._clock())
            self._ahead_soon.start()

    def show_update(self, update: Update, at: float) -> None:
        PICTURES.preload(update)
        self._timeline.push(update, at)
        self._frames.interrupt()

    def line_up(self, *, bars: bool, guides: bool) -> None:
        self._bars, self._guides = bars, guides
        self._frames.interrupt()

    def change_look(self, look: Look) -> None:
        self._look, self._pictures, self._files = look, {}, {}
        self._frames.stop()
        self._frames.deleteLater()
        self._frames = self._frame_clock()
        for number, page in list(self._pages.items()):
            self.open(number, page.send, page.wanted)

    def _frame_clock(self) -> FrameClock:
        frames = FrameClock(RATES[self._look.rate], self._clock, self)
        frames.tick.connect(self._send_frames)
        return frames

    def _new_picture(self, wanted: Wanted) -> Picture:
        size = QSize(wanted.height * WIDTH // HEIGHT, wanted.height)
        if wanted.seat:
            return PodiumPicture(self._look.theme, size, wanted.seat)
        return Picture(self._look.theme, size, wanted.layout or self._look.layout, living=True)

    def _forget_unused(self) -> None:
        """The newest size's files stay, for a source that is only being reloaded."""
        if used := {page.wanted for page in self._pages.values()}:
            self._pictures = {key: each for key, each in self._pictures.items() if key in used}
            heights = {wanted.height for wanted in used}
            self._files = {key: each for key, each in self._files.items() if key in heights}

    def _send_frames(self, now: float) -> None:
        now = self._shown_at = max(now, self._shown_at)
        if PICTURES.busy:
            self._frames.wake(now + _PHOTO_WAIT_S)
        frames: dict[Wanted, list[Placement]] = {}
        for page in self._pages.values():
            if page.faces_left or page.stream.unconfirmed_bytes > BEHIND_BYTES:
                continue
            if (change := page.picture.next_change(self._timeline, now)) is not None:
                self._frames.wake(change)
            if page.wanted not in frames:
                frames[page.wanted] = self._placements(page, now)
            page.stream.show(frames[page.wanted], now)
        self._ahead_soon.start()

    def _placements(self, page: _Page, now: float) -> list[Placement]:
        if page.wanted.seat:
            return page.picture.placements(self._timeline, now)
        bars = [Placement(_bars(self._look.rate), 0, 0)]
        picture = bars if self._bars else page.picture.placements(self._timeline, now)
        return [*picture, Placement(_guides(), 0, 0)] if self._guides else picture

    def _send_ahead(self) -> None:
        """One sprite for each page, in an order that owes nothing to the game.

        The 52 faces go before the first frame. The rest wait until nothing is moving.
        """
        now = self._clock()
        moving = self._timeline.next_change(now) == now
        for page in self._pages.values():
            may_send = page.faces_left or (page.stream.shown is not None and not moving)
            if page.ahead and may_send and page.stream.unconfirmed_bytes < AHEAD_BYTES:
                self._send_next(page, page.ahead)
                self._ahead_soon.start()

    def _send_next(self, page: _Page, ahead: Iterator[SpriteKey]) -> None:
        page.ahead = None
        for art in islice(ahead, 1):
            page.ahead = ahead
            page.stream.send_sprite(art)
        if page.faces_left:
            page.faces_left -= 1
            self._frames.wake(self._clock())

    def _tell_the_time(self) -> None:
        for page in self._pages.values():
            page.stream.send(messages.Clock(self._clock()))


_FRAME = Box(MIDDLE, HEIGHT / 2, WIDTH, HEIGHT)


@transient_sprite
def _bars(easel: SpriteCanvas, rate: str) -> None:
    easel.open(_FRAME)
    easel.painter.resetTransform()
    size, logo = easel.sprite.image.size(), easel.theme.logo
    ident = f"{logo.word} {logo.number}   {size.width()}×{size.height()}".upper()
    easel.painter.drawImage(0, 0, lineup.bars(size, f"{ident}   {rate}p"))


@transient_sprite
def _guides(easel: SpriteCanvas) -> None:
    easel.open(_FRAME)
    easel.painter.resetTransform()
    easel.painter.drawImage(0, 0, lineup.guides(easel.sprite.image.size()))
