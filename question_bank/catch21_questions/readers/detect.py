"""Telling what kind of question file this is from its content, and reading it."""

from pathlib import Path
from typing import NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.file_text import decode, read_bytes
from catch21_questions.progress import Progress, no_progress, with_progress
from catch21_questions.question import BankQuestion
from catch21_questions.readers.aiken import looks_like_aiken, read_aiken
from catch21_questions.readers.draft import FileDrafts, ImportHints, Rejection, to_question
from catch21_questions.readers.gift import looks_like_gift, read_gift
from catch21_questions.readers.layout import find_layout, guess_layout
from catch21_questions.readers.opentriviaqa import looks_like_opentriviaqa, read_opentriviaqa
from catch21_questions.readers.plain_json import looks_like_json, read_json
from catch21_questions.readers.table import read_tables
from catch21_questions.spreadsheets.delimited import split_rows
from catch21_questions.spreadsheets.sheets import is_workbook, split_sheets

_HEAD_CHARS = 100_000  # enough to tell the format


class ParsedFile(NamedTuple):
    format: str
    questions: list[BankQuestion]
    rejected: list[Rejection]
    notes: list[str]


def read_questions(
    path: Path, hints: ImportHints | None = None, progress: Progress = no_progress
) -> ParsedFile:
    """Everything in a file, or a `BankError` if it is not understood."""
    progress("Reading", 0, 0)
    format_name, drafts, notes = _read_drafts(path, hints or ImportHints(), progress)
    parsed = ParsedFile(format_name, [], [], notes)
    drafts.reverse()
    for _ in with_progress(range(len(drafts)), "Checking", len(drafts), progress):
        # Each draft is freed as it is converted, so that a big file is not in memory twice.
        entry = to_question(drafts.pop(), path.name)
        if isinstance(entry, Rejection):
            parsed.rejected.append(entry)
        else:
            parsed.questions.append(entry)
    return parsed


def _read_drafts(path: Path, hints: ImportHints, progress: Progress) -> FileDrafts:
    data = read_bytes(path)
    sheets = split_sheets(data, path.name, progress=progress) if is_workbook(data) else None
    text = "" if sheets else decode(data, path.name, hints.encoding)
    del data
    try:
        return read_tables(sheets, "xlsx", hints) if sheets else _read_text(text, path, hints)
    except BankError as error:
        sentence = str(error)
        raise type(error)(f"{path.name}: {sentence[0].lower()}{sentence[1:]}") from None


def _read_text(text: str, path: Path, hints: ImportHints) -> FileDrafts:
    head = text[:_HEAD_CHARS]
    if looks_like_json(head):
        return read_json(text, hints)
    first_rows = split_rows(head)
    # A cell may quote any of the other formats, so a .csv file with a header is a table.
    if not (path.suffix.lower() in (".csv", ".tsv") and find_layout(first_rows, hints)):
        if looks_like_opentriviaqa(head):
            topic = path.stem.removeprefix("opentriviaqa-").replace("-", " ").replace("_", " ")
            return read_opentriviaqa(text, topic.capitalize())
        if looks_like_gift(head):
            return read_gift(text)
        if looks_like_aiken(head):
            return read_aiken(text)
    if len(text) <= _HEAD_CHARS:
        return read_tables({"": first_rows}, "csv", hints)
    if find_layout(first_rows, hints) is None:
        guess_layout(first_rows)  # so that a big file of something else is refused at once
    return read_tables({"": split_rows(text)}, "csv", hints)
