"""Edits a log behind the engine's back, as someone with an SQLite tool could."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

from catch21_control.taping.entries import GENESIS, Row


@contextmanager
def unguarded(log):
    with closing(sqlite3.connect(log)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        for (name,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            db.execute(f"DROP TRIGGER {name}")
        yield db


def tampered(log, folder, sql, *values):
    """A copy of the log after some SQL."""
    copy = shutil.copy(log, folder / "tampered.db")
    with unguarded(copy) as db:
        for statement in sql.split(";"):
            db.execute(statement, values if "?" in statement else ())
    return copy


def forge(log, edit):
    """Let `edit` change each row, as a dict with its data decoded, then chain them all afresh."""
    with unguarded(log) as db:
        rows = [Row._make(row)._asdict() for row in db.execute("SELECT * FROM journal")]
        db.execute("DELETE FROM journal")
        previous = GENESIS
        for fields in rows:
            fields["data"] = json.loads(fields["data"])
            edit(fields)
            data = json.dumps(fields["data"], separators=(",", ":"), ensure_ascii=False)
            row = Row(**fields | {"data": data})
            previous = row.digest(previous)
            db.execute(f"INSERT INTO journal VALUES ({','.join('?' * 12)})", (*row[:-1], previous))
    return log


def at(entry, edit):
    return lambda row: edit(row) if row["id"] == entry else None
