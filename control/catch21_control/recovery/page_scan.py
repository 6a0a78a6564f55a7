"""Finds rows in the raw pages of a SQLite file, for when SQLite itself will not open it.

It follows sqlite.org/fileformat2.html, but trusts neither the file's header nor its tree: any
page that looks like a leaf of a table is read. What it finds is checked by hash afterwards.
"""

import contextlib
import struct
from collections.abc import Iterator
from pathlib import Path

Record = tuple[int, list[object]]  # a row's number, and its values

_PAGE_SIZES = [1 << power for power in range(9, 17)]
_USUAL_PAGE = 4096
_TABLE_LEAF = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_LONGEST_RECORD = 1 << 24


def records(path: Path) -> Iterator[Record]:
    """Every readable row of every table, from the file and its -wal. Some come more than once."""
    pages = _Pages(*(_read_with_gaps(Path(f"{path.resolve()}{side}")) for side in ("", "-wal")))
    for page in pages:
        if len(page) > 8 and page[0] == _TABLE_LEAF:
            yield from _leaf(page, pages)


class _Pages:
    def __init__(self, main: bytes, wal: bytes) -> None:
        stated = int.from_bytes(main[16:18]) if main[:16] == b"SQLite format 3\0" else 0
        self.size = stated if stated in _PAGE_SIZES else _USUAL_PAGE
        self._main, self._wal = main, wal
        self._frames = self._committed_frames()
        self._newest = dict(self._frames)

    def __iter__(self) -> Iterator[bytes]:
        for _, start in reversed(self._frames):
            yield self._wal[start : start + self.size]
        for start in range(0, len(self._main), self.size):
            yield self._main[start : start + self.size]

    def numbered(self, number: int) -> bytes:
        if start := self._newest.get(number):
            return self._wal[start : start + self.size]
        return self._main[(number - 1) * self.size : number * self.size]

    def _committed_frames(self) -> list[tuple[int, int]]:
        """Each frame's page number and place, up to the last that ends a transaction."""
        wal = self._wal
        salts = (wal[16:24], wal[40:48])  # the header's, and the first frame's in case it is lost
        frames: list[tuple[int, int]] = []
        committed = 0
        for start in range(32, len(wal) - self.size - 23, self.size + 24):
            number, ends, salt = struct.unpack_from(">II8s", wal, start)
            if salt in salts:
                frames.append((number, start + 24))
                committed = len(frames) if ends else committed
        return frames[:committed]


def _read_with_gaps(path: Path) -> bytes:
    """The file's bytes, with zeros for any block that the disk cannot read."""
    if not path.is_file():
        return b""
    blocks = []
    with path.open("rb", buffering=0) as file:
        for start in range(0, path.stat().st_size, _USUAL_PAGE):
            try:
                file.seek(start)
                blocks.append(file.read(_USUAL_PAGE))
            except OSError:
                blocks.append(bytes(_USUAL_PAGE))
    return b"".join(blocks)


def _leaf(page: bytes, pages: _Pages) -> Iterator[Record]:
    cells = min(int.from_bytes(page[3:5]), (len(page) - 8) // 2)
    for place in struct.unpack_from(f">{cells}H", page, 8):
        with contextlib.suppress(IndexError, ValueError):
            length, place = _varint(page, place)
            number, place = _varint(page, place)
            yield number, _values(_payload(page, place, length, pages))


def _payload(page: bytes, place: int, length: int, pages: _Pages) -> bytes:
    if length <= pages.size - 35:
        return page[place : place + length]
    if length > _LONGEST_RECORD:
        raise ValueError
    least = (pages.size - 12) * 32 // 255 - 23
    here = least + (length - least) % (pages.size - 4)
    here = here if here <= pages.size - 35 else least
    payload, next_page = (
        bytearray(page[place : place + here]),
        page[place + here : place + here + 4],
    )
    while len(payload) < length:
        overflow = pages.numbered(int.from_bytes(next_page))
        if len(overflow) <= 4:
            raise ValueError
        payload += overflow[4:]
        next_page = overflow[:4]
    return bytes(payload[:length])


def _values(payload: bytes) -> list[object]:
    """Nulls, integers and text, which is all that a log stores."""
    header_end, place = _varint(payload, 0)
    values: list[object] = []
    body = header_end
    while place < header_end:
        kind, place = _varint(payload, place)
        if kind in (0, 8, 9):
            values.append(kind - 8 if kind else None)
        elif width := _INTEGER_BYTES.get(kind):
            values.append(int.from_bytes(payload[body : body + width], signed=True))
            body += width
        elif kind >= 13 and kind % 2:
            values.append(payload[body : body + (kind - 13) // 2].decode())
            body += (kind - 13) // 2
        else:
            raise ValueError
    return values


def _varint(raw: bytes, place: int) -> tuple[int, int]:
    value = 0
    for index in range(place, place + 8):
        value = value << 7 | raw[index] & 0x7F
        if raw[index] < 0x80:
            return value, index + 1
    raise ValueError  # a nine-byte varint: no log holds a number so large
