"""Notices another engine on the same mirror, and entries there that this log does not have."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from catch21_control.journal.store import LogReader
from catch21_control.recovery import mirror_segments
from catch21_control.taping.entries import Row

WATCH_S = 1.6  # two signs of life, and the second for which a share may cache them
_FAT_STEP_S = 2


class Divergence(NamedTuple):
    warning: str
    hold: bool  # this log may well be the wrong one to play on


def mark_alive(folder: Path) -> None:
    """A running engine touches its log's folder twice a second."""
    with contextlib.suppress(OSError):
        os.utime(folder)


def is_alive(folder: Path) -> bool:
    """Waits for a change, since two machines' clocks cannot be compared."""
    before = folder.stat().st_mtime_ns
    coarse = before % 1_000_000_000 == 0
    deadline = time.monotonic() + WATCH_S + _FAT_STEP_S * coarse
    while folder.stat().st_mtime_ns == before:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


class OtherWriters:
    """Watches one log's folder in the mirror."""

    def __init__(self, folder: Path, open_log: Callable[[], LogReader]) -> None:
        self._folder, self._open_log = folder, open_log
        self._sizes: dict[Path, int] | None = None

    def look(self, own: Path | None = None) -> Divergence | None:
        """What others added since the last look; at first, since the last play or takeover."""
        segments = [each for each in mirror_segments.segments_in(self._folder) if each != own]
        sizes, seen = {segment: segment.stat().st_size for segment in segments}, self._sizes
        changed = [each for each in segments if seen is None or seen.get(each) != sizes[each]]
        found = self._divergence(changed, segments, first_look=seen is None) if changed else None
        self._sizes = sizes
        return found

    def _divergence(
        self, changed: list[Path], segments: list[Path], *, first_look: bool
    ) -> Divergence | None:
        with self._open_log() as log:
            chosen = filter(None, map(log.latest, ("start", "play", "takeover")))
            since = max((entry.at for entry in chosen), default="") if first_look else ""
            tips = [row for row in _foreign_ends(changed, -1, log) if row.at > since]
            if not tips:
                return None
            taken_over = any(row.kind == "takeover" for row in _foreign_ends(segments, 0, log))
            is_spare = log.latest("takeover") is not None
        mirror, last = self._folder.parent, max(row.id for row in tips)
        if taken_over:
            return Divergence(
                "A spare has taken over this show: stop this machine. To bring the show back"
                f" here, stop the spare too, and run: catch21 takeover {mirror}",
                hold=True,
            )
        if not first_look:
            return Divergence(
                "Another engine is writing this show to the mirror: switch one machine off."
                " catch21 audit compare lists what each has.",
                hold=not is_spare,
            )
        return Divergence(
            f"The mirror has entries, up to {last}, that this log lacks: check the game on screen."
            f" To go on from the mirror’s, close the booth and run: catch21 takeover {mirror}",
            hold=True,
        )


def _foreign_ends(segments: Iterable[Path], end: int, log: LogReader) -> list[Row]:
    """The first (0) or last (-1) entry of each segment, where the log does not have it."""
    rows = (ends[end].row for ends in map(mirror_segments.ends_of, segments) if ends)
    return [row for row in rows if log.hash_of(row.id) != row.hash]
