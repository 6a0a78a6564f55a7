"""Adding questions to a bank: duplicates are left out and near-duplicates flagged."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from catch21_questions.question import BankQuestion
from catch21_questions.storage.bank import STORED_COLUMNS, Bank, to_row
from catch21_questions.storage.similarity import near_duplicates

_INSERT = (
    f"INSERT OR IGNORE INTO questions ({STORED_COLUMNS}, import_id)"
    f" VALUES ({'?, ' * len(STORED_COLUMNS.split(','))}?)"
)


class AddedQuestions(NamedTuple):
    numbers: range
    duplicates: int
    flagged: int


def start_import(bank: Bank, file: str, format_name: str) -> int:
    """Record an import, and return the id by which its questions are found and approved."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with bank.writing() as connection:
        connection.execute(
            "INSERT INTO imports (file, format, at) VALUES (?, ?, ?)", (file, format_name, now)
        )
        return int(bank.value("SELECT max(id) FROM imports"))


def add_questions(
    bank: Bank, questions: Iterable[BankQuestion], import_id: int | None = None
) -> AddedQuestions:
    with bank.writing() as connection:
        connection.execute("PRAGMA cache_size = -48000")
        first = bank.value("SELECT coalesce(max(id), 0) + 1 FROM questions")
        reworded = {key for (key,) in bank.rows("SELECT key FROM former_keys")}
        offered = added = 0
        for question in questions:
            offered += 1
            row = to_row(question)
            if row[0] not in reworded and connection.execute(_INSERT, (*row, import_id)).rowcount:
                added += 1
            elif import_id is not None and (known := bank.number_of(question.key) or first) < first:
                repeat = (import_id, known, first + added - 1)
                connection.execute("INSERT OR IGNORE INTO repeats VALUES (?, ?, ?)", repeat)
            for use in question.uses:
                bank.record_use(question.key, use)
        connection.execute(
            "UPDATE questions SET spent = 1 WHERE key IN (SELECT key FROM uses) AND id >= ?",
            (first,),
        )
        connection.execute(
            "INSERT INTO questions_fts (rowid, text, answer, wrong, accepted, category, note)"
            " SELECT id, text, answer, wrong, accepted, category, note FROM questions"
            " WHERE id >= ?",
            (first,),
        )
        return AddedQuestions(
            range(first, first + added), offered - added, _flag_near_duplicates(bank, first)
        )


def _flag_near_duplicates(bank: Bank, first: int) -> int:
    # Only questions that stand alone: "Which of these is a fruit?" can recur with other choices.
    same_wording = bank.rows(
        "SELECT new.id, (SELECT min(id) FROM questions WHERE text_likeness = new.text_likeness)"
        " FROM questions AS new WHERE new.id >= ? AND new.stands_alone",
        first,
    )
    resembles_earlier = {number: earlier for number, earlier in same_wording if earlier != number}
    by_answer = bank.rows(
        "SELECT answer_likeness, id, text FROM questions WHERE answer_likeness IN"
        " (SELECT answer_likeness FROM questions GROUP BY 1 HAVING count(*) > 1 AND max(id) >= ?)"
        " ORDER BY answer_likeness, id",
        first,
    )
    for _, group in groupby(by_answer, key=lambda row: row[0]):
        resembles_earlier.update(
            pair for pair in near_duplicates(row[1:] for row in group) if pair[0] >= first
        )
    with bank.writing() as connection:
        connection.executemany(
            "UPDATE questions SET resembles = ? WHERE id = ?",
            ((earlier, number) for number, earlier in resembles_earlier.items()),
        )
    return len(resembles_earlier)
