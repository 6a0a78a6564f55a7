"""Tells an engine that is starting slowly, on a slow disk, from one that is stuck."""

import contextlib
import time
from pathlib import Path


class StartupWatch:
    """An engine is getting on for as long as files beside its log keep changing."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._files: set[tuple[str, int, int]] = set()
        self._looked_at = self._changed_at = time.monotonic()

    def stuck_s(self) -> float:
        now = time.monotonic()
        if now - self._looked_at >= 1:
            self._looked_at = now
            with contextlib.suppress(OSError):
                if (files := self._look()) != self._files:
                    self._files, self._changed_at = files, now
        return now - self._changed_at

    def _look(self) -> set[tuple[str, int, int]]:
        """The log, its side files, and any copy that is being salvaged from it."""
        ours = (file for file in self._log.parent.iterdir() if self._log.stem in file.name)
        stats = ((file.name, file.stat()) for file in ours)
        return {(name, found.st_size, found.st_mtime_ns) for name, found in stats}
