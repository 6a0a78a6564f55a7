"""Telling what kind of question file this is from its content, and reading it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from catch21_questions.errors import BankError, naming_file
from catch21_questions.file_text import decode, read_bytes
from catch21_questions.progress import Progress, no_progress, with_progress
from catch21_questions.question import BankQuestion
from catch21_questions.readers.aiken import looks_like_aiken, read_aiken
from catch21_questions.readers.documents import Document
from catch21_questions.readers.draft import FileDrafts, ImportHints, Rejection, to_question
from catch21_questions.readers.gift import looks_like_gift, read_gift
from catch21_questions.readers.layout import find_layout, guess_layout
from catch21_questions.readers.markdown import has_table, looks_like_markdown, markdown_blocks
from catch21_questions.readers.moodle import looks_like_xml, read_xml
from catch21_questions.readers.opentriviaqa import looks_like_opentriviaqa, read_opentriviaqa
from catch21_questions.readers.plain_json import looks_like_json, read_json, read_records
from catch21_questions.readers.side_by_side import split_blocks
from catch21_questions.readers.swapped import settle_sides
from catch21_questions.readers.table import read_tables
from catch21_questions.readers.typed.lines import text_lines
from catch21_questions.readers.typed.reader import TypedText
from catch21_questions.readers.word import word_blocks
from catch21_questions.readers.yaml_file import looks_like_yaml, parse_yaml
from catch21_questions.spreadsheets.delimited import SEPARATORS, find_separator, split_rows
from catch21_questions.spreadsheets.sheets import Rows, filled_sheets
from catch21_questions.unpacking import Package, is_zipped, open_package

_HEAD_CHARS = 100_000  # enough to tell the format
_MOST_LINES = 1_100_000  # and one more for every eight characters
_MARKDOWN = (".md", ".markdown")
# A list from a program, with bare keys or single quotes, is also YAML.
_SCRIPT = re.compile(r"\A\s*+(?:[\w .]{1,60}= *+)?(\[)(?=\s*+\{)")
_BEYOND_AIKEN = re.compile(
    r"^(?:#+ |\*\*|[-=_*]{3}|(?:round \w+|category|topic|difficulty|source) ?(?:[:–-]|$))"
    r"|^\(?a[.)] .* \(?b\) |^answer: *+\(?[a-h](?: [-–(]|[.)] )",
    re.IGNORECASE | re.MULTILINE,
)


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
    hints = hints or ImportHints()
    format_name, drafts, notes = _read_drafts(path, hints, progress)
    mapped = hints.swap is None and "question" in hints.columns
    notes += settle_sides(drafts, False if mapped else hints.swap)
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
    with naming_file(path.name):
        if is_zipped(data):
            with open_package(data, progress) as package:
                if package.kind == "docx":
                    return Document(word_blocks(package), hints).read("docx")
                sheets = _sheets_of(package, path.name)
            return read_tables(sheets, package.kind, hints)
        text = decode(data, path.name, hints.encoding)
        del data
        if max(text.count("\n"), text.count(",") // 8) > _MOST_LINES + len(text) // 8:
            raise BankError(
                "It is nearly all blank lines or cells, far past the limit for its size."
            )
        return _read_text(text, path, hints)


def sheets_to_map(path: Path, encoding: str | None = None) -> dict[str, Rows]:
    """The rows that a mapping of this file refers to. Typed text has a row for each question."""
    data, hints = read_bytes(path), ImportHints()
    with naming_file(path.name):
        if is_zipped(data):
            with open_package(data) as package:
                if package.kind == "docx":
                    return Document(word_blocks(package), hints).sheets()
                return _sheets_of(package, path.name)
        text = decode(data, path.name, encoding)
        first_rows, separator = _first_rows(text[:_HEAD_CHARS])
        if not find_layout(first_rows, hints) and (typed := _typed(text, path, first_rows, hints)):
            return typed[0].sheets()
        return filled_sheets({"": split_rows(text, separator)}, path.name)


def _sheets_of(package: Package, name: str) -> dict[str, Rows]:
    # Imported here because openpyxl takes longer to load than most CSV files do to read.
    from catch21_questions.spreadsheets.workbook import sheets_of

    return filled_sheets(sheets_of(package), name)


def _read_text(text: str, path: Path, hints: ImportHints) -> FileDrafts:
    head, suffix = text[:_HEAD_CHARS], path.suffix.lower()
    if looks_like_json(head):
        return read_json(text, hints)
    if looks_like_xml(head):
        return read_xml(text, hints)
    if suffix in (".yaml", ".yml"):
        return _read_yaml(text, hints)
    first_rows, separator = _first_rows(head)
    headed = find_layout(first_rows, ImportHints()) is not None
    # A cell may quote any of the other formats, so a .csv file with a header is a table.
    if not (headed and suffix in (".csv", ".tsv")):
        if read := _read_named_format(text, path, hints):
            return read
        if (not headed or has_table(head)) and (typed := _typed(text, path, first_rows, hints)):
            return typed[0].read(typed[1])
    told = headed or hints.columns or hints.header_row is not None
    if len(text) > _HEAD_CHARS and not told and not split_blocks(first_rows):
        guess_layout(first_rows)  # so that a big file of something else is refused at once
    rows = first_rows if len(text) <= _HEAD_CHARS else split_rows(text, separator)
    return read_tables({"": rows}, "csv", hints)


def _read_named_format(text: str, path: Path, hints: ImportHints) -> FileDrafts | None:
    head = text[:_HEAD_CHARS]
    if looks_like_opentriviaqa(head):
        topic = path.stem.removeprefix("opentriviaqa-").replace("-", " ").replace("_", " ")
        return read_opentriviaqa(text, topic.capitalize())
    if looks_like_gift(head):
        return read_gift(text)
    if looks_like_aiken(head) and _is_plain_aiken(head):
        return read_aiken(text)
    if path.suffix.lower() not in _MARKDOWN and (looks_like_yaml(head) or _SCRIPT.match(head)):
        # Labelled text often has the same look, and is then read as text.
        with suppress(BankError):
            read = _read_yaml(_SCRIPT.sub(lambda it: it[1], text, 1).rstrip("; \n"), hints)
            return read if any(each.answer for each in read.entries) else None
    return None


def _read_yaml(text: str, hints: ImportHints) -> FileDrafts:
    return read_records(parse_yaml(text), "yaml", hints)


def _is_plain_aiken(head: str) -> bool:
    """Whether it has no numbers, headings or other labels, which Aiken would put on air."""
    pattern = TypedText(text_lines(head)).pattern
    if pattern is None:
        return True
    return pattern.opener not in ("label", "number", "heading") and not _BEYOND_AIKEN.search(head)


def _first_rows(head: str) -> tuple[Rows, str]:
    """Split by the separator that gives a header, or else by the one that fits most rows."""
    likeliest = find_separator(head.split("\n"))
    for separator in dict.fromkeys((likeliest, *SEPARATORS)):
        if separator in head and find_layout(rows := split_rows(head, separator), ImportHints()):
            return rows, separator
    return split_rows(head, likeliest), likeliest


def _typed(
    text: str, path: Path, first_rows: Rows, hints: ImportHints
) -> tuple[Document, str] | None:
    """The file as a document, with its format's name, unless it is more like a table."""
    head = text[:_HEAD_CHARS]
    marked_up = looks_like_markdown(head) and (has_table(head) or not _is_tabular(first_rows))
    if marked_up or path.suffix.lower() in _MARKDOWN:
        return Document(markdown_blocks(text), hints), "markdown"
    typed = TypedText(text_lines(head))
    if typed.pattern is None or (_is_tabular(first_rows) and not typed.explicit):
        return None
    return Document(text_lines(text), hints), "aiken" if looks_like_aiken(head) else "text"


def _is_tabular(rows: Rows) -> bool:
    """Whether most rows have several cells, and their questions end with a cell."""
    filled = [row for row in rows if any(row)]
    wide = [row for row in filled if len(row) > 1]
    if len({len(row) for row in wide}) > 1 and all(row[-2].endswith("?") for row in wide):
        return False  # its questions have commas, and no quotes around them
    cut = sum(bool(re.search(r"\?\s+\S", cell)) for row in wide for cell in row[:2])
    whole = sum(cell.endswith("?") for row in wide for cell in row)
    return (
        len(wide) >= max(0.7 * (len(filled) - 3), len(filled) / 2 + 0.1)
        and cut <= whole + len(wide) / 2
    )
