"""Flushes a log's -wal file from outside SQLite, so that the next insert need not wait for it."""

import errno
import os
import sys
from pathlib import Path

_BLOCK_BYTES = 1 << 20


def flush_wal(log: Path, *, rewrite: bool) -> None:
    """Raises `OSError`. SQLite keeps no locks on this file, so closing it here drops none.

    After a failed flush, Linux counts the pages as written and the next flush passes them over.
    `rewrite` writes them all again; nothing else may write to the log meanwhile.
    """
    with Path(f"{log}-wal").open("r+b", buffering=0) as wal:
        while rewrite and (block := wal.read(_BLOCK_BYTES)):
            wal.seek(-len(block), os.SEEK_CUR)
            wal.write(block)
        flush_to_disk(wal.fileno())


def flush_to_disk(file: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)  # its fsync leaves the data in the drive's cache
        except OSError as error:
            if error.errno == errno.EIO:
                raise
            os.fsync(file)  # shares and some file systems have no such call
    elif sys.platform == "linux":
        os.fdatasync(file)
    else:
        os.fsync(file)
