"""Sprites as PNG files, encoded once for all the pages of one size."""

from collections import OrderedDict
from typing import NamedTuple

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter

from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.paint.sprites import SpriteStore

BUDGET_BYTES = 48_000_000
_QUICK = 15  # of Qt's 100, which is zlib's level 1


class SpriteFile(NamedTuple):
    png: bytes
    left: int
    top: int
    decoded_bytes: int


class SpriteFiles:
    def __init__(self, store: SpriteStore) -> None:
        self.scale, self._store = store.scale, store
        self._files: OrderedDict[SpriteKey, SpriteFile] = OrderedDict()
        self._bytes = 0

    def get(self, art: SpriteKey) -> SpriteFile:
        if art not in self._files:
            self._files[art] = self._encode(art)
            self._bytes += len(self._files[art].png)
        self._files.move_to_end(art)
        while self._bytes > BUDGET_BYTES and len(self._files) > 1:
            self._bytes -= len(self._files.popitem(last=False)[1].png)
        return self._files[art]

    def _encode(self, art: SpriteKey) -> SpriteFile:
        image, left, top = self._store.get(art)
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"png")
        writer.setCompression(_QUICK)
        writer.write(image)
        return SpriteFile(bytes(buffer.data().data()), left, top, image.sizeInBytes())
