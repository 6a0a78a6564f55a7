"""Consistent copies of the log, the bank and the settings, even during a show."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from catch21_control.disk import flush_to_disk
from catch21_control.errors import Problem
from catch21_control.journal.confirmations import forget_confirmation
from catch21_control.journal.forwarding import unused_name
from catch21_control.journal.readonly import connect_read_only

LOG_NAME, BANK_NAME, SETTINGS_NAME = "show.db", "questions.db", "settings.toml"


def back_up(folder: Path, log: Path, bank: Path | None, settings: Path | None) -> list[Path]:
    """Copy into a new folder, named for the time, inside `folder`. Returns the files written."""
    target = unused_name(folder / f"catch21-{datetime.now():%Y%m%d-%H%M%S}")
    target.mkdir(parents=True)
    try:
        written = [copy_database(log, target / LOG_NAME)]
    except Problem:
        target.rmdir()
        raise
    if bank and bank.exists():
        written.append(copy_database(bank, target / BANK_NAME))
    if settings and settings.exists():
        written.append(copy_file(settings, target / SETTINGS_NAME))
    return written


def copy_database(source: Path | sqlite3.Connection, out: Path, *, replace: bool = False) -> Path:
    """Copy a snapshot of a SQLite file to one file, and check it. Its writer is never blocked."""
    what = source if isinstance(source, Path) else "The log"
    with new_file(out, replace=replace) as draft, contextlib.ExitStack() as files:
        try:
            if isinstance(source, Path):
                source = files.enter_context(contextlib.closing(connect_read_only(source)))
            copy = files.enter_context(contextlib.closing(sqlite3.connect(draft)))
            # With exclusive locking SQLite needs no shared memory, which a network share lacks.
            copy.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it has a damaged page")
        except (sqlite3.Error, UnicodeError) as error:  # SQLite's message may quote the damage
            raise Problem(f"{what} cannot be copied to {out}: {error}.") from None
    return out


def copy_file(source: Path, out: Path, *, replace: bool = False) -> Path:
    with new_file(out, replace=replace) as draft:
        draft.write_bytes(source.read_bytes())
    return out


@contextlib.contextmanager
def new_file(out: Path, *, replace: bool = False) -> Iterator[Path]:
    """Yields a temporary path. Once written, it is flushed to disk and renamed to `out`."""
    if not replace and any(os.path.lexists(f"{out}{side}") for side in ("", "-wal")):
        raise Problem(f"{out} is there already, and will not be overwritten.")
    if not out.parent.is_dir():
        raise Problem(f"There is no folder at {out.parent}.")
    draft = out.with_name(f".{out.name}.{secrets.token_hex(4)}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            flush_to_disk(file.fileno())
        forget_confirmation(out)  # of an earlier log of that name
        draft.replace(out)
        flush_folder(out.parent)
    except OSError as error:
        raise Problem(f"{out} cannot be written: {error.strerror}.") from None
    finally:
        for side in ("", "-wal", "-shm", "-journal", ".lock", ".confirmed"):
            with contextlib.suppress(OSError):
                Path(f"{draft}{side}").unlink()


def flush_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows and some shares cannot, and need not."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(handle)
        finally:
            os.close(handle)
