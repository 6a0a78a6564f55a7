"""Finding questions in the bank."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, Pool, QuestionUse, Status
from catch21_questions.storage.bank import QUESTION_COLUMNS, Bank, from_row
from catch21_questions.validation import clean_text

# These scripts put no spaces between words, so the index cannot find a word inside a sentence.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PREFIX = 3
_MAX_WORDS = 20
_LARGEST_NUMBER = 2**62


@dataclass(frozen=True)
class QuestionFilter:
    words: str = ""  # all must be there; the last may be unfinished
    category: str | None = None
    difficulty: str | None = None
    status: Status | None = None
    pool: Pool | None = None
    used: bool | None = None
    flagged: bool = False
    import_id: int | None = None
    needs_media: bool = False
    approval: int | None = None


class BankEntry(NamedTuple):
    number: int
    question: BankQuestion
    resembles: int | None  # the question that it may be a near-duplicate of
    stack: str | None


class ImportRecord(NamedTuple):
    id: int
    file: str
    format: str
    at: str
    questions: int


def filter_sql(wanted: QuestionFilter) -> tuple[str, str, list[object]]:
    """A FROM and WHERE clause, the column to order it by, and its values."""
    source, order = "questions", "id"
    conditions, values = ["1"], list[object]()
    text = clean_text(wanted.words)
    words = _WORD.findall(text)[:_MAX_WORDS]
    if indexed := [word for word in words if not _UNSPACED.search(word)]:
        # CROSS JOIN keeps the index in the outer loop, where a LIMIT can cut it short.
        source = "(SELECT rowid AS hit FROM questions_fts(?)) CROSS JOIN questions ON id = hit"
        order = "hit"
        star = "*" if len(indexed[-1]) >= _SHORTEST_PREFIX else ""
        values.append(" ".join(f'"{word}"' for word in indexed) + star)
    for piece in [word for word in words if word not in indexed] if words else text.split()[:1]:
        conditions.append("(instr(text, ?) OR instr(answer, ?))")
        values += [piece, piece]
    for column, value in (
        ("category", wanted.category),
        ("difficulty", wanted.difficulty),
        ("status", wanted.status),
        ("pool", wanted.pool),
        ("spent", wanted.used),
        ("import_id", wanted.import_id),
    ):
        if value is not None:
            # A unary + stops SQLite from choosing the index on pool, which rules out few rows.
            conditions.append("+pool = ?" if column == "pool" else f"{column} = ?")
            values.append(value)
    if wanted.flagged:
        conditions.append("resembles IS NOT NULL")
    if wanted.needs_media:
        conditions.append("needs_media")
    if wanted.approval is not None:
        conditions.append("id IN (SELECT question FROM approved WHERE approval = ?)")
        values.append(wanted.approval)
    return f"FROM {source} WHERE {' AND '.join(conditions)}", order, values


def search(bank: Bank, wanted: QuestionFilter, most: int = 100, after: int = 0) -> list[BankEntry]:
    """In the bank's order. For the next page, pass the last number as `after`."""
    clause, order, values = filter_sql(wanted)
    sql = f"SELECT id {clause} AND {order} > ? ORDER BY {order} LIMIT ?"
    return [entry(bank, number) for (number,) in list(bank.rows(sql, *values, after, most))]


def entry(bank: Bank, number: int) -> BankEntry:
    sql = (
        "SELECT resembles, spent,"
        " (SELECT name FROM slots JOIN stacks ON stacks.id = stack WHERE question = questions.id),"
        f" {QUESTION_COLUMNS} FROM questions WHERE id = ?"
    )
    rows = list(bank.rows(sql, number)) if abs(number) < _LARGEST_NUMBER else []
    if not rows:
        raise BankError(f"The bank has no question {number}.")
    resembles, spent, stack, *row = rows[0]
    return BankEntry(number, from_row(row, bank.uses_of(number) if spent else ()), resembles, stack)


def all_questions(bank: Bank, wanted: QuestionFilter) -> list[BankQuestion]:
    uses: dict[int, list[QuestionUse]] = defaultdict(list)
    for number, where, at in bank.rows(
        "SELECT coalesce(id, question), place, at FROM uses"
        " LEFT JOIN questions USING (key) LEFT JOIN former_keys USING (key) ORDER BY at, place"
    ):
        uses[number].append(QuestionUse(where, at))
    clause, order, values = filter_sql(wanted)
    rows = bank.rows(f"SELECT id, {QUESTION_COLUMNS} {clause} ORDER BY {order}", *values)
    return [from_row(row[1:], tuple(uses.get(row[0], ()))) for row in rows]


def categories(bank: Bank) -> list[str]:
    found = bank.rows("SELECT DISTINCT category FROM questions WHERE category != '' LIMIT 1000")
    return sorted((category for (category,) in found), key=str.casefold)


def imports(bank: Bank) -> list[ImportRecord]:
    found = bank.rows(
        "SELECT id, file, format, at, (SELECT count(*) FROM questions WHERE import_id = imports.id)"
        " FROM imports ORDER BY id"
    )
    return [ImportRecord(*row) for row in found]
