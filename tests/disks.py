"""Disks that really fill up, and logs with real damage."""

import contextlib
import subprocess
from functools import cache
from pathlib import Path

import psutil
import pytest

from catch21_control.journal.store import LogReader
from tests.studio import Engine, commands, new_show, play

PAGE = 4096
EPISODE = commands("televised-episode")
removes_an_open_file = pytest.mark.linux_rig("Windows lets nobody delete or rename an open file")


def rows_in(log):
    with LogReader.read(log) as reader:
        return list(reader.rows())


def write_games(log, *scripts):
    """Each script is a list of commands. Gives the log's rows."""
    with contextlib.closing(new_show(log)) as show:
        for script in scripts:
            play(show, "\n".join(script) + "\n")
    return rows_in(log)


def scribble(path, start, length):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xa5" * length)


def page_of(log, row):
    """Where the page that holds this row begins. Stale copies of it are zeroed by SQLite."""
    return log.read_bytes().rindex(row.hash.encode()) // PAGE * PAGE


@cache
def can_mount():
    with contextlib.suppress(OSError):
        mount = ["unshare", "-rm", "mount", "-t", "tmpfs", "none", "/mnt"]
        return subprocess.run(mount, capture_output=True).returncode == 0
    return False


class EngineOnASmallDisk(Engine):
    """Its log's folder is a tmpfs in a mount namespace of its own, where the system allows that.

    Elsewhere, a limit on the size of its files stands in for the full disk.
    """

    def start(self, **how):
        if can_mount():
            mount = 'mount -t tmpfs -o size=4m none "$0" && exec "$@"'
            self.wrapper = ["unshare", "-rm", "sh", "-c", mount, str(self.log.parent)]
        return super().start(**how)

    @property
    def _filler(self):
        return Path(f"/proc/{self.process.pid}/root{self.log.parent}/filler")

    def fill(self):
        if can_mount():
            with contextlib.suppress(OSError):
                self._filler.write_bytes(bytes(5_000_000))
        else:
            self._limit(self.log.with_name(f"{self.log.name}-wal").stat().st_size)

    def make_room(self):
        if can_mount():
            self._filler.unlink()
        else:
            self._limit(psutil.RLIM_INFINITY)

    def _limit(self, size):
        psutil.Process(self.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))
