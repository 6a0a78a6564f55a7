"""What differs between systems in using a file: flushing it, and naming it to SQLite."""

import errno
import os
import sys
from pathlib import PurePath


def flush_to_disk(file: int) -> None:
    """Raises `OSError`. macOS's own `fsync` leaves the data in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        except OSError as error:
            # Shares and some file systems have no such call.
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise
        else:
            return
    os.fsync(file)


def sqlite_uri(path: PurePath) -> str:
    r"""For a full path. SQLite takes no host, so that of `\\nas\share` goes in the URI's path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else "file:////" + uri.removeprefix("file://")
