"""One frame being composed: what is known at this moment, and the sprites placed so far."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from typing import Self, TypeVarTuple

from catch21_control.onair import ROLL_MS, Air, CueKind, PublicView, blank_view
from catch21_graphics.art import titles
from catch21_graphics.geometry import Box, Layout
from catch21_graphics.paint import lettering
from catch21_graphics.paint.colour import Tone
from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.paint.sprites import Placement
from catch21_graphics.theme import Fonts, Theme
from catch21_graphics.timeline import TimedCue, TimedRoll, Timeline

Args = TypeVarTuple("Args")

ROLL = ROLL_MS / 1000
SHORT_NAME = 14
OFF_THE_FRAME = (-3000, -3000)
SETTLED = math.inf
"""The age of a cue that is not playing, at which every easing curve has finished."""
_UNMOVED = (0.0, 0.0, 1.0)
_new_tuple = tuple.__new__  # twice as quick as a named tuple's own constructor


class Shot:
    """Collects one frame's sprites as the scenes place them.

    `view` is the state after every animation. A scene uses each cue's `age` to draw the moments on
    the way there.
    """

    def __init__(
        self,
        theme: Theme,
        layout: Layout,
        view: PublicView,
        air: Air = "full",
        beats: list[TimedCue] | None = None,
        now: float = 0.0,
        seconds_left: float | None = None,
        roll: TimedRoll | None = None,
        living: Timeline | None = None,
    ) -> None:
        """`living` is the timeline that moves the set. Without one, the set is still."""
        self.roll, self.living = roll, living
        self.gold: list[Box] = []  # the gold frames on screen, for a glint to cross
        self.theme, self.words, self.layout = theme, theme.wording, layout
        self.view, self.air, self.now, self.seconds_left = view, air, now, seconds_left
        self.playing = beats or []
        self.placements: list[Placement] = []
        self._in_front: list[Placement] = []
        self._shifts = [_UNMOVED]
        self._known: PublicView | None = None
        self._latest: dict[tuple[CueKind, int | None], TimedCue] = {}
        for timed in self.playing:
            self._latest[timed.kind, None] = self._latest[timed.kind, timed.who] = timed

    def money(self, amount: int) -> str:
        return self.theme.money(amount, self.view["edition"])

    def latest(self, kind: CueKind, who: int | None = None) -> TimedCue | None:
        """The newest cue of this kind that is still playing, for one seat or column, or any."""
        return self._latest.get((kind, who))

    def age(self, kind: CueKind, who: int | None = None) -> float:
        """Seconds since that cue's impact: negative before it, `SETTLED` if there is none."""
        timed = self._latest.get((kind, who))
        return self.now - timed.impact if timed else SETTLED

    def known(self) -> PublicView:
        """The view from before any card that is still turning, flying or being counted.

        Scenes read results from it, so that nothing gives a card away early.
        """
        self._known = self._known or self._before_cards_in_play()
        return self._known

    def _before_cards_in_play(self) -> PublicView:
        for timed in self.playing:
            if timed.kind in ("turn", "card"):
                counted = timed.impact + (ROLL if timed.kind == "card" else 0)
                if self.now < counted and self.follows(timed.prior):
                    return timed.prior
        return self.view

    def follows(self, prior: PublicView) -> bool:
        """Whether `prior` is an earlier view of this same stage."""
        return (prior["game"], prior["stage"]) == (self.view["game"], self.view["stage"])

    def name(self, seat: int | None) -> str:
        return next((each["name"] for each in self.view["players"] if each["seat"] == seat), "")

    def moved(self, dx: float = 0, dy: float = 0, alpha: float = 1) -> Self:
        """For a `with` block: shift and fade everything that is placed inside it."""
        x, y, opacity = self._shifts[-1]
        self._shifts.append((x + dx, y + dy, opacity * alpha))
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._shifts.pop()

    @contextmanager
    def in_front(self) -> Iterator[None]:
        """What is placed inside goes over the rest of the scene."""
        below, self.placements = self.placements, self._in_front
        yield
        self.placements = below

    def finished(self) -> list[Placement]:
        return self.placements + self._in_front

    def put(
        self,
        art: SpriteKey,
        x: float,
        y: float,
        alpha: float = 1,
        scale: float = 1,
        squash: float = 1,
        angle: float = 0,
        turn: float = 0,
    ) -> None:
        dx, dy, opacity = self._shifts[-1]
        alpha *= opacity
        # Rounding lets the slow end of a move count as still, so that it is not repainted.
        if alpha != 1:
            alpha = round(alpha * 64) / 64 if alpha < 1 else 1
        if scale != 1 or squash != 1:
            scale, squash = round(scale, 3), round(squash, 3)
        if dx or dy:
            x, y = x + round(dx), y + round(dy)
        if alpha > 0 and scale > 0.01 and squash > 0.01:
            fields = art, x, y, alpha, scale, squash, angle, turn
            self.placements.append(_new_tuple(Placement, fields))

    def still(self, draw: Callable[["Shot", *Args], None], *args: *Args) -> None:
        """Call `draw`, or reuse what it placed on an earlier frame: most of a scene is at rest.

        It must go by `args`, the theme and the layout alone, for it is shown no game and no cues.
        """
        if self._shifts[-1] != _UNMOVED:
            draw(self, *args)
            return
        drawn = _drawn_alone(self.theme, self.layout, draw, *args)
        self.placements += drawn.placements
        self._in_front += drawn._in_front
        self.gold += drawn.gold

    def fetch(self, art: SpriteKey) -> None:
        """Place it off the frame, so that it is painted or unpacked before a busier moment."""
        self.placements.append(Placement(art, *OFF_THE_FRAME))

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        ink: titles.Ink = "text",
        face: titles.Face = "text",
    ) -> None:
        if text.strip():
            self.put(titles.label(text, box.w, box.h, size, ink, face), box.x, box.y)

    def gild(
        self, text: str, box: Box, size: float, tone: Tone = "gold", face: titles.Face = "display"
    ) -> None:
        if text.strip():
            self.put(titles.gilt(text, box.w, box.h, size, tone, face), box.x, box.y)

    def write_name(self, name: str, box: Box, ink: titles.Ink = "text") -> None:
        """A name that stands alone. For one of several, `write` it in `name_style`."""
        size, face = _name_style((name,), box.w, box.h, self.theme.fonts)
        self.write(name, box, size, ink, face)

    def name_style(self, box: Box) -> tuple[float, titles.Face]:
        """The one size and typeface in which every contestant's name fits `box`."""
        names = tuple(each["name"] for each in self.view["players"])
        return _name_style(names, box.w, box.h, self.theme.fonts)

    def headline(self, text: str, box: Box, tone: Tone, scale: float = 1) -> None:
        self.put(titles.headline(text, box.w, box.h, tone), box.x, box.y, scale=scale)

    def plate(self, box: Box, rim: Tone = "trim") -> None:
        self.put(titles.plate(box.w, box.h, rim), box.x, box.y)
        if rim == "gold":
            self.gleams(box)

    def marquee(self, box: Box, rim: Tone = "gold") -> None:
        self.put(titles.marquee(box.w, box.h, rim), box.x, box.y)
        if rim == "gold":
            self.gleams(box)

    def gleams(self, box: Box) -> None:
        """Offer a gold frame to the living set's glint."""
        dx, dy, opacity = self._shifts[-1]
        if opacity == 1:
            self.gold.append(box.moved(dx, dy))

    def lamp(self, box: Box, tone: Tone) -> None:
        self.put(titles.lit_plate(box.w, box.h, tone), box.x, box.y)

    def figure(
        self, text: str, box: Box, tone: Tone, widest: str, scale: float = 1, squash: float = 1
    ) -> None:
        """Tabular metal digits as high as `box`, condensed so that `widest` would fit in it."""
        for digit, offset in _lay_out_figure(
            text, widest, box.w, box.h, tone, self.theme.fonts.display
        ):
            self.put(digit, box.x + offset * scale, box.y, 1, scale, squash)


@lru_cache(maxsize=128)
def _drawn_alone(theme: Theme, layout: Layout, draw: Callable[..., None], *args: object) -> Shot:
    shot = Shot(theme, layout, blank_view())
    draw(shot, *args)
    return shot


@lru_cache(maxsize=64)
def _name_style(
    names: tuple[str, ...], w: float, h: float, fonts: Fonts
) -> tuple[float, titles.Face]:
    """A long name takes them all into the narrower face, where they can stay larger."""
    face: titles.Face = "display" if all(len(name) <= SHORT_NAME for name in names) else "text"
    font, box = lettering.face(getattr(fonts, face)), Box(0, 0, w, h)
    sizes = (lettering.fit(" ".join(name.split()), font, box, h * 0.82).size for name in names)
    return max(lettering.SMALLEST, min(sizes, default=0)), face


@lru_cache(maxsize=256)
def _lay_out_figure(
    text: str, widest: str, w: float, h: float, tone: Tone, font: str
) -> list[tuple[SpriteKey, float]]:
    """Each character's sprite, and how far it is from the middle."""
    widths = [lettering.advance(mark, font) * h for mark in text]
    room = sum(lettering.advance(mark, font) for mark in widest) * h
    narrow = min(1.0, math.floor(w / max(room, sum(widths), 1) * 50) / 50)
    return [
        (titles.digit(mark, h, narrow, tone), (right - width / 2 - sum(widths) / 2) * narrow)
        for mark, width, right in zip(text, widths, accumulate(widths), strict=True)
        if not mark.isspace()
    ]
