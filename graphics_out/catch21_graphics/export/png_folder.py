"""Writes numbered PNG files, with straight alpha."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from types import TracebackType
from typing import Self

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from catch21_control.errors import Problem

_THREADS = 2
_MARK = "Catch 21"


class PngFolder:
    """Encodes on threads, and on success deletes the PNGs that an earlier render left.

    `kind` is written into each file, which tells those leftovers from the user's own files.
    """

    def __init__(self, folder: Path, kind: str) -> None:
        if folder.exists() and not folder.is_dir():
            raise Problem(f"{folder} is a file, not a folder for pictures.")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._mark = f"{_MARK} {kind}"
        self._encoders = ThreadPoolExecutor(_THREADS)
        self._queue: deque[tuple[Path, Future[bytes]]] = deque()
        self._written: set[Path] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._encoders.shutdown()
        if error is None:
            self._write_queue(keep=0)
            for path in set(self._folder.glob("*.png")) - self._written:
                if QImageReader(str(path)).text("Software") == self._mark:
                    path.unlink()

    def add(self, name: str, image: QImage | None) -> None:
        """None repeats the last image without encoding it again."""
        if image is None:
            encoded = self._queue[-1][1]
        else:
            shape = QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else image.format()
            encoded = self._encoders.submit(self._encode, image.convertToFormat(shape))
        self._queue.append((self._folder / name, encoded))
        self._write_queue(keep=_THREADS)

    def _encode(self, image: QImage) -> bytes:
        file = QBuffer()
        writer = QImageWriter(file, b"png")
        writer.setText("Software", self._mark)
        writer.setQuality(75)  # for PNG this is the effort: light compression, never any loss
        writer.write(image)
        return bytes(file.data().data())

    def _write_queue(self, keep: int) -> None:
        while len(self._queue) > keep:
            path, encoded = self._queue.popleft()
            path.write_bytes(encoded.result())
            self._written.add(path)
