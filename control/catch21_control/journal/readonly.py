"""Opens a log for reading without creating or changing any file beside it.

SQLite's plain read-only mode makes `-wal` and `-shm` files, and fails in a read-only folder.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from catch21_control.disk import sqlite_uri


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Raises `sqlite3.Error`. A log that no engine has open is read as it stands now."""
    path = path.resolve()
    wal, index = (path.with_name(path.name + ending) for ending in ("-wal", "-shm"))
    if wal.exists() and index.exists():
        with suppress(sqlite3.OperationalError):  # its engine may have closed it meanwhile
            return _connect(path, "mode=ro&readonly_shm=1")
    with suppress(FileNotFoundError):
        if wal.stat().st_size:
            return _private_copy(path, wal)
    return sqlite3.connect(f"{sqlite_uri(path)}?immutable=1", uri=True)


def _connect(path: Path, how: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{sqlite_uri(path)}?{how}", uri=True)
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _private_copy(path: Path, wal: Path) -> sqlite3.Connection:
    """For a log copied with its `-wal` file alone, which SQLite cannot read where it lies."""
    with tempfile.TemporaryDirectory() as folder:
        for file in (path, wal):
            shutil.copyfile(file, Path(folder) / file.name)
        private = sqlite3.connect("")
        with closing(sqlite3.connect(Path(folder) / path.name)) as copy:
            copy.backup(private)
    return private
