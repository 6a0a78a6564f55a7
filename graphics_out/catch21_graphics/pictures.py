"""Photographs and prize pictures: read from the engine or the disk, checked, and kept small.

A picture that cannot be had is simply absent, and its scene draws something else.
"""

import logging
import threading
import time
import urllib.request
from collections import OrderedDict
from http.client import HTTPException
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader

from catch21_control.errors import Problem
from catch21_control.onair import Update
from catch21_control.picture_file import PICTURE_LIMIT_BYTES, read_picture_file

LONGEST_SIDE = 1000
JPEG_MEGAPIXELS, OTHER_MEGAPIXELS = 64, 13
"""A JPEG is reduced as it is decoded. Any other format is first held whole in memory."""
KEPT = 4
RETRY_S = 5.0
_TIMEOUT_S = 10.0
_log = logging.getLogger(__name__)


class Photo(NamedTuple):
    """Names one reading of a file, so that a sprite of it never outlives a newer reading."""

    name: str
    reading: int


def picture_fault(path: str | Path) -> str | None:
    """Why the picture would be left out of the programme, for a check before the show."""
    try:
        decode(read_picture_file(str(path)), str(path))
    except Problem as problem:
        return str(problem)
    return None


def decode(data: bytes, name: str) -> QImage:
    """Upright, in sRGB, and no longer than `LONGEST_SIDE`. Raises `Problem`."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size, jpeg = reader.size(), data.startswith(b"\xff\xd8")
    limit = JPEG_MEGAPIXELS if jpeg else OTHER_MEGAPIXELS
    if size.width() * size.height() > limit * 1_000_000:
        raise Problem(
            f"The picture {name} is {size.width():,} × {size.height():,} pixels, "
            f"over the limit of {limit} megapixels."
        )
    if max(size.width(), size.height()) > LONGEST_SIDE:
        smaller = size.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))  # a thin side would round to none
    # Qt fills the rest of a JPEG that was cut short with grey, and calls it sound.
    cut_short = jpeg and data.rfind(b"\xff\xd9") < data.find(b"\xff\xda", _first_table(data))
    image = QImage() if cut_short else reader.read()
    if image.isNull():
        raise Problem(f"The picture {name} is damaged.")
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    formats = QImage.Format
    return image.convertToFormat(
        formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB888
    )


def _first_table(jpeg: bytes) -> int:
    """Where the picture proper begins, after the application segments and their thumbnails."""
    at = 2
    while at + 4 <= len(jpeg) and jpeg[at] == 0xFF and 0xE0 <= jpeg[at + 1] <= 0xEF:
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return at


class PictureStore:
    """A live output calls `preload`, and so never waits. Any other reads a file on first use."""

    def __init__(self) -> None:
        self._engine: str | None = None
        self._lock = threading.Lock()
        self._images: OrderedDict[str, tuple[Photo, QImage]] = OrderedDict()
        self._tried: dict[str, tuple[int | None, float]] = {}  # for which game, and when
        self._loading: set[str] = set()
        self._readings = count()

    @property
    def busy(self) -> bool:
        return bool(self._loading)

    def fetch_from(self, engine: str | None) -> None:
        """Ask this engine first, as in `http://booth:2121`: the files are on its machine."""
        self._engine = engine

    def preload(self, update: Update) -> None:
        """Read the game's pictures on a thread: afresh for each game, and again if they failed."""
        game, now = update["view"]["game"], time.monotonic()
        with self._lock:
            names = [name for name in update.get("pictures", ()) if self._is_due(name, game, now)]
            self._tried |= dict.fromkeys(names, (game, now))
            self._loading |= set(names)
        if names:
            threading.Thread(target=self._load, args=names, name="pictures", daemon=True).start()

    def find(self, name: str | None) -> Photo | None:
        if name and name not in self._tried:
            self._tried[name] = (None, time.monotonic())
            self._load(name)
        found = self._images.get(name or "")
        return found[0] if found else None

    def image(self, photo: Photo) -> QImage:
        """A null image, if it has been dropped since it was found."""
        found = self._images.get(photo.name)
        return found[1] if found else QImage()

    def _is_due(self, name: str, game: int | None, now: float) -> bool:
        if name not in self._tried:
            return True
        for_game, at = self._tried[name]
        failed = name not in self._images and now - at > RETRY_S
        return name not in self._loading and (for_game != game or failed)

    def _load(self, *names: str) -> None:
        for name in names:
            try:
                self._keep(name, decode(self._read(name), name))
            except Problem as problem:
                _log.warning("A picture is left out: %s", problem)
                self._images.pop(name, None)
            finally:
                self._loading.discard(name)

    def _keep(self, name: str, image: QImage) -> None:
        with self._lock:
            self._images[name] = (Photo(name, next(self._readings)), image)
            self._images.move_to_end(name)
            while len(self._images) > KEPT:
                dropped, _ = self._images.popitem(last=False)
                if self._tried[dropped][0] is None:  # not preloaded, so `find` may read it again
                    del self._tried[dropped]

    def _read(self, name: str) -> bytes:
        if self._engine:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            url = f"{self._engine}/picture?{urlencode({'name': name})}"
            try:
                with direct.open(url, timeout=_TIMEOUT_S) as reply:
                    return bytes(reply.read(PICTURE_LIMIT_BYTES))
            except (OSError, HTTPException):
                _log.info("The engine did not give a picture", exc_info=True)
        return read_picture_file(name)


PICTURES = PictureStore()
"""The one store of this process, which all of its outputs share."""
