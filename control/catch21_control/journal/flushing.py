"""Flushes a log's -wal file from outside SQLite, so that the next insert need not wait for it."""

import os
from pathlib import Path

from catch21_control.disk import flush_to_disk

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
