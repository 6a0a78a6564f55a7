"""Tells a blank disk in the mirror's place from no disk at all."""

import os
from pathlib import Path


class MirrorPlace:
    """Making the folder while its disk is unplugged would put the mirror on the wrong disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._mount: Path | None = None  # where its disk is mounted; None until it has been seen
        self._own_disk = False
        self._parent = (0, 0)

    def ensure(self, log_disk: int | None) -> int:
        """The device that the folder is on, made anew on a new disk. Raises `OSError`."""
        if not self._folder.exists() and self._is_new_disk():
            self._folder.mkdir(parents=self._own_disk, exist_ok=True)
        disk = self._folder.stat().st_dev
        parent = _identity(self._folder.parent)
        if not self._mount or parent != self._parent:
            real = self._folder.resolve()
            self._mount = next(filter(os.path.ismount, (real, *real.parents)), real)
            self._own_disk = disk != log_disk and self._mount != Path("/")
            self._parent = parent
        return disk

    def _is_new_disk(self) -> bool:
        if not self._mount:
            return True
        if not os.path.ismount(self._mount):
            return False
        parent = self._folder.parent
        return self._own_disk or _identity(parent) != self._parent or not any(parent.iterdir())


def _identity(folder: Path) -> tuple[int, int]:
    found = folder.stat()
    return found.st_dev, found.st_ino
