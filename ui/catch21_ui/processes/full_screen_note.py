"""Whether the picture has been made to fill the console's screen, kept across their restarts.

That screen is then in front of the audience, and the console shows the answers.
"""

import contextlib
import os
from pathlib import Path

FULL_SCREEN_NOTE = "CATCH21_FULL_SCREEN_NOTE"  # the launcher names the file in the environment


def picture_is_full_screen() -> bool:
    with contextlib.suppress(KeyError, OSError):
        return Path(os.environ[FULL_SCREEN_NOTE]).exists()
    return False


def note_full_screen(full: bool) -> None:
    if name := os.environ.get(FULL_SCREEN_NOTE):
        with contextlib.suppress(OSError):
            Path(name).touch() if full else Path(name).unlink()
