"""Reads the file of a photograph or a prize's picture, and no other kind of file."""

import os
import re
from pathlib import Path

from catch21_control.errors import Problem

PICTURE_LIMIT_BYTES = 25 * 1024 * 1024
_SIGNATURES = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n\x1a\n|GIF8[79]a|RIFF....WEBP|BM....\0{4}", re.S
)


def read_picture_file(name: str) -> bytes:
    """Raises `Problem`. It is not decoded here, so it may yet prove damaged."""
    if not os.path.isfile(name):  # noqa: PTH113 (it never raises; a pipe would never end)
        raise Problem(f"The picture {name} is not there.")
    try:
        with Path(name).open("rb") as file:
            data = file.read(PICTURE_LIMIT_BYTES + 1)
    except OSError as error:
        raise Problem(f"The picture {name} cannot be read: {error.strerror}.") from None
    if not _SIGNATURES.match(data):
        raise Problem(f"The picture {name} is not a JPEG, PNG, WebP, GIF or BMP file.")
    if len(data) > PICTURE_LIMIT_BYTES:
        raise Problem(f"The picture {name} is over the limit of 25 MB.")
    return data
