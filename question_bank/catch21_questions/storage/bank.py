"""The bank file: opening it, transactions, and converting questions to and from rows."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from catch21_questions.errors import BankError, as_bank_errors
from catch21_questions.question import BankQuestion, QuestionUse
from catch21_questions.storage.schema import APPLICATION_ID, migrations
from catch21_questions.storage.similarity import answer_fingerprint, text_fingerprint

QUESTION_COLUMNS = (
    "text, answer, wrong, accepted, category, difficulty, source, licence, note, status, pool,"
    " needs_choices, needs_media"
)
"""What `from_row` reads."""
STORED_COLUMNS = f"key, {QUESTION_COLUMNS}, decoys, stands_alone, text_likeness, answer_likeness"
"""What `to_row` gives."""

_as_json = json.JSONEncoder(ensure_ascii=False).encode  # quick for a string, slow for a list


class Bank:
    """One connection to a bank, for one thread. It sees what other programs commit."""

    def __init__(self, path: Path | None, *, create: bool = False, wait_s: float = 5) -> None:
        """With no path, an empty bank that is thrown away on closing."""
        self.path = path
        with as_bank_errors(path):
            if path is not None:
                _prepare_path(path, create)
            # The engine opens its bank on one thread, and from then on uses it on another.
            connection = sqlite3.connect(path or "", wait_s, check_same_thread=False)
            self.db = Database(connection, execute_plugins=False)
            try:
                self._migrate(create or path is None)
            except BaseException:
                self.db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with as_bank_errors(self.path):
            self.db.close()

    def wait_at_most(self, milliseconds: int) -> None:
        """Set how long to wait for another program's write before raising `BankBusy`."""
        self.value(f"PRAGMA busy_timeout = {milliseconds:d}")

    def rows(self, sql: str, *values: object) -> Iterator[Any]:
        with as_bank_errors(self.path):
            yield from self.db.conn.execute(sql, values)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        with as_bank_errors(self.path):
            row = self.db.conn.execute(sql, values).fetchone()
        return row[0] if row else None

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction, rolled back unless `keep`. A nested call joins the outer one."""
        connection = self.db.conn
        if connection.in_transaction:
            yield connection
            return
        with as_bank_errors(self.path):
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                if keep:
                    connection.commit()
            finally:
                connection.rollback()

    def keys_of(self, number: int) -> list[str]:
        """The key of every wording that a question has had."""
        found = self.rows(
            "SELECT key FROM questions WHERE id = ?1"
            " UNION ALL SELECT key FROM former_keys WHERE question = ?1",
            number,
        )
        return [key for (key,) in found]

    def number_of(self, key: str) -> int | None:
        """The question that has, or once had, this key."""
        number: int | None = self.value(
            "SELECT id FROM questions WHERE key = ?1"
            " UNION ALL SELECT question FROM former_keys WHERE key = ?1",
            key,
        )
        return number

    def uses_of(self, number: int) -> tuple[QuestionUse, ...]:
        found = (
            QuestionUse(*row)
            for key in self.keys_of(number)
            for row in self.rows("SELECT place, at FROM uses WHERE key = ?", key)
        )
        return tuple(sorted(found, key=lambda use: (use.at, use.where)))

    def record_use(self, key: str, use: QuestionUse) -> None:
        with self.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO uses VALUES (?, ?, ?)", (key, *use))
            connection.execute(
                "UPDATE questions SET spent = 1 WHERE id = ?", (self.number_of(key),)
            )

    def _migrate(self, create: bool) -> None:
        ours = self.value("PRAGMA application_id") == APPLICATION_ID
        if not ours and (not create or self.value("SELECT count(*) FROM sqlite_master")):
            raise BankError(f"{self.path} is not a question bank.")
        if not ours:
            # So that the engine can read while an import writes.
            self.db.enable_wal()
        if migrations.pending(self.db):
            with self.writing():
                migrations.apply(self.db)
        with Database(memory=True, execute_plugins=False) as blank:
            known = {migration.name for migration in migrations.pending(blank)}
        if any(migration.name not in known for migration in migrations.applied(self.db)):
            raise BankError(f"{self.path} was written by a newer version of this program.")


def to_row(question: BankQuestion) -> tuple[object, ...]:
    return (
        question.key,
        question.text,
        question.answer,
        f"[{', '.join(map(_as_json, question.wrong))}]",
        f"[{', '.join(map(_as_json, question.accepted))}]",
        question.category,
        question.difficulty,
        question.source,
        question.licence,
        question.note,
        question.status,
        question.pool,
        question.needs_choices,
        question.needs_media,
        len(question.decoys),
        question.stands_alone,
        text_fingerprint(question.text),
        answer_fingerprint(question.answer),
    )


def from_row(row: Sequence[Any], uses: tuple[QuestionUse, ...] = ()) -> BankQuestion:
    text, answer, wrong, accepted, category, difficulty, source, licence, note = row[:9]
    status, pool, needs_choices = row[9:12]
    try:
        wrong, accepted = tuple(json.loads(wrong)), tuple(json.loads(accepted))
    except (ValueError, TypeError) as error:
        raise BankError("The bank is damaged: a question's choices cannot be read.") from error
    return BankQuestion(
        text=text,
        answer=answer,
        wrong=wrong,
        accepted=accepted,
        category=category,
        difficulty=difficulty,
        source=source,
        licence=licence,
        note=note,
        status=status,
        pool=pool,
        needs_choices=bool(needs_choices),
        uses=uses,
        needs_media=any(row[12:]),
    )


def suits_sql(choices: int) -> str:
    """`BankQuestion.suits`, as SQL."""
    fits = f"decoys >= {choices - 1:d}" if choices else "stands_alone"
    return f"({fits} AND NOT needs_media)"


def _prepare_path(path: Path, create: bool) -> None:
    if path.is_dir():
        raise BankError(f"{path} is a folder, not a question bank.")
    if not path.exists():
        if not create:
            raise BankError(f"There is no question bank at {path}.")
        path.parent.mkdir(parents=True, exist_ok=True)
