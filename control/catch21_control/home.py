"""Where this user's log, bank, settings and tokens live unless told otherwise."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs


def home() -> Path:
    """`CATCH21_HOME`, or the system's folder for application data."""
    chosen = os.environ.get("CATCH21_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("catch21", appauthor=False)


@contextlib.contextmanager
def using_home(folder: Path) -> Iterator[None]:
    """So that neither this process nor its children can come upon the user's own files."""
    before = os.environ.get("CATCH21_HOME")
    os.environ["CATCH21_HOME"] = str(folder)
    try:
        yield
    finally:
        del os.environ["CATCH21_HOME"]
        if before is not None:
            os.environ["CATCH21_HOME"] = before


def default_log() -> Path:
    return home() / "show.db"


def default_bank() -> Path:
    return home() / "questions.db"


def diagnostics_folder() -> Path:
    return home() / "logs"


def default_settings() -> Path:
    return home() / "settings.toml"
