"""The log's tables, as migrations. A later format adds one; none may rewrite a journal row."""

from pathlib import Path

from sqlite_utils import Database, Migrations

migrations = Migrations("catch21_log")


@migrations()
def m001_journal(db: Database) -> None:
    for statement in (
        """CREATE TABLE journal (
            id INTEGER PRIMARY KEY,
            game INTEGER,
            at TEXT NOT NULL,
            clock_us INTEGER NOT NULL,
            timecode TEXT NOT NULL,
            kind TEXT NOT NULL,
            command TEXT NOT NULL,
            source TEXT NOT NULL,
            crew TEXT NOT NULL,
            question TEXT,
            data TEXT NOT NULL,
            hash TEXT NOT NULL
        )""",
        "CREATE INDEX journal_game ON journal (game)",
        "CREATE INDEX journal_kind ON journal (kind)",
        "CREATE INDEX journal_question ON journal (question) WHERE question IS NOT NULL",
        """CREATE TRIGGER journal_no_update BEFORE UPDATE ON journal
            BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
        """CREATE TRIGGER journal_no_delete BEFORE DELETE ON journal
            BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
        # INSERT OR REPLACE skips delete triggers unless the connection asks for them.
        """CREATE TRIGGER journal_no_replace BEFORE INSERT ON journal
            WHEN EXISTS (SELECT 1 FROM journal WHERE id = NEW.id)
            BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END""",
        "CREATE TABLE shoe_secrets (commitment TEXT PRIMARY KEY, shuffle TEXT NOT NULL)",
    ):
        db.execute(statement)


@migrations()
def m002_views(db: Database) -> None:
    _replace_views(db)


@migrations()
def m003_linear_views(db: Database) -> None:
    _replace_views(db)


def _replace_views(db: Database) -> None:
    """With this release's. Any view that a user has added is left alone."""
    for statement in view_statements():
        db.execute(f"DROP VIEW IF EXISTS {statement.split()[2]}")
        db.execute(statement)


def view_statements() -> list[str]:
    _heading, *statements = Path(__file__).with_name("views.sql").read_text("utf-8").split("\n\n")
    return statements
