"""Sprites: declared as functions, painted on first use, and then only copied."""

import ctypes
import sys
import zlib
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import NamedTuple, Self, TypeVarTuple, cast

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from catch21_graphics.geometry import Box
from catch21_graphics.paint.image_filters import FORMAT
from catch21_graphics.paint.sprite_canvas import Sprite, SpriteCanvas, SpriteKey
from catch21_graphics.theme import Theme

Args = TypeVarTuple("Args")

BUDGET_BYTES = 16_000_000
"""The cache of transient and decompressed sprites, at 1080p. It must hold any one frame's."""
_COMPRESSED: set[Callable[..., None]] = set()
_TRANSIENT: set[Callable[..., None]] = set()


class Placement(NamedTuple):
    """One sprite on one frame. A frame is a list of these, back to front."""

    art: SpriteKey
    x: float
    y: float
    alpha: float = 1.0
    scale: float = 1.0
    squash: float = 1.0  # of its height alone
    angle: float = 0.0  # degrees clockwise
    turn: float = 0.0  # degrees about its upright axis, in perspective


def sprite(paint: Callable[[SpriteCanvas, *Args], None]) -> Callable[[*Args], SpriteKey]:
    """Turn `paint(easel, *args)` into a function of `args` that names the sprite.

    Once painted it is kept, so `args` must come from a small, fixed set.
    """

    @wraps(paint)
    @lru_cache(maxsize=256)
    def name(*args: *Args) -> SpriteKey:
        return SpriteKey(paint, args)

    return cast("Callable[[*Args], SpriteKey]", name)


def compressed_sprite(paint: Callable[[SpriteCanvas, *Args], None]) -> Callable[[*Args], SpriteKey]:
    """As `sprite`, for one that is seldom shown: it is stored compressed until it is needed."""
    _COMPRESSED.add(paint)
    return sprite(paint)


def transient_sprite(paint: Callable[[SpriteCanvas, *Args], None]) -> Callable[[*Args], SpriteKey]:
    """As `sprite`, for a cheap one with endless variants, such as a name: it may be evicted."""
    _TRANSIENT.add(paint)
    return sprite(paint)


def is_transient(art: SpriteKey) -> bool:
    return art.paint in _TRANSIENT


class _Compressed(NamedTuple):
    pixels: bytes
    size: QSize
    left: int
    top: int

    @classmethod
    def of(cls, whole: Sprite) -> Self:
        return cls(zlib.compress(whole.image.constBits(), 3), whole.image.size(), *whole[1:])

    def decompressed(self) -> Sprite:
        width, height = self.size.width(), self.size.height()
        pixels = zlib.decompress(self.pixels, bufsize=4 * width * height)
        return Sprite(QImage(pixels, width, height, FORMAT), self.left, self.top)


class SpriteStore:
    """The sprites of one theme at one scale."""

    def __init__(self, theme: Theme, scale: float) -> None:
        self.theme, self.scale = theme, scale
        self._kept: dict[SpriteKey, Sprite] = {}
        self._compressed: dict[SpriteKey, _Compressed] = {}
        self._recent: OrderedDict[SpriteKey, Sprite] = OrderedDict()
        self._free_bytes = BUDGET_BYTES * max(scale, 0.5) ** 2
        self._freed = 0  # since memory was last handed back

    def has(self, art: SpriteKey) -> bool:
        """Whether it has been painted and is still stored."""
        return art in self._kept or art in self._compressed or art in self._recent

    def prepare(self, art: SpriteKey) -> None:
        """Paint it now if it has not been. A compressed sprite is stored compressed only."""
        if art.paint in _COMPRESSED and not self.has(art):
            self._compressed[art] = _Compressed.of(self._paint(art))
        elif not self.has(art):
            self.get(art)

    def get(self, art: SpriteKey) -> Sprite:
        if found := self._kept.get(art):
            return found
        if found := self._recent.get(art):
            self._recent.move_to_end(art)
            return found
        if compressed := self._compressed.get(art):
            return self._cache_recent(art, compressed.decompressed())
        made = self._paint(art)
        if art.paint in _COMPRESSED:
            self._compressed[art] = _Compressed.of(made)
        elif art.paint not in _TRANSIENT:
            self._kept[art] = made
            return made
        return self._cache_recent(art, made)

    def _cache_recent(self, art: SpriteKey, made: Sprite) -> Sprite:
        self._recent[art] = made
        self._free_bytes -= made.image.sizeInBytes()
        while self._free_bytes < 0:
            freed = self._recent.popitem(last=False)[1].image.sizeInBytes()
            self._free_bytes, self._freed = self._free_bytes + freed, self._freed + freed
        if self._freed > BUDGET_BYTES / 2:
            self._freed = 0
            release_freed_memory()
        return made

    def _paint(self, art: SpriteKey) -> Sprite:
        easel = SpriteCanvas(self.theme, self.scale, self.get)
        try:
            art.paint(easel, *art.args)
        finally:
            if easel.painter.isActive():
                easel.painter.end()
        return easel.sprite


@lru_cache(maxsize=2)
def store_for(theme: Theme, scale: float) -> SpriteStore:
    """Pictures of the same theme and size share their sprites."""
    return SpriteStore(theme, scale)


def release_freed_memory() -> None:
    """Return the memory of evicted images to the system; glibc would otherwise keep it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def sized(width: float, height: float) -> Box:
    """A box around a sprite's origin."""
    return Box(0, 0, width, height)
