"""The errors raised when the bank or a question file is at fault. Users read their messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class BankError(Exception):
    """Its message is one plain sentence naming the cause."""


class BankBusy(BankError):
    """Another program is writing to the bank; the same call may work later."""


class NeedsMapping(BankError):
    """A sheet can be read in more than one way, and a column mapping must say which."""


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    """Put the file's name before a refusal that does not have it."""
    try:
        yield
    except BankError as error:
        sentence = str(error)
        if sentence.startswith((f"{name} ", f"{name}:")):
            raise
        raise type(error)(f"{name}: {sentence[0].lower()}{sentence[1:]}") from error.__cause__


@contextmanager
def as_bank_errors(path: object) -> Iterator[None]:
    """Turn what SQLite and the system raise about `path` into a `BankError`."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise BankBusy(f"Another program is writing to {path}; try again shortly.") from error
        if name == "SQLITE_NOTADB":
            raise BankError(f"{path} is not a question bank.") from error
        raise BankError(f"The bank {path} cannot be used: {error}.") from error
    except OSError as error:
        raise BankError(f"{path}: {error.strerror or error}.") from error
