"""Any CSV, TSV, XLSX or ODS file as rows of text."""

from pathlib import Path

from catch21_questions.errors import BankError
from catch21_questions.file_text import decode, read_bytes
from catch21_questions.progress import Progress, no_progress
from catch21_questions.spreadsheets.cells import UnreadableCell
from catch21_questions.spreadsheets.delimited import split_rows
from catch21_questions.unpacking import is_zipped

Rows = list[list[str]]
"""Trimmed cells. Blank rows are kept, so `rows[6]` is what a spreadsheet calls row 7."""


def is_workbook(data: bytes) -> bool:
    return is_zipped(data)


def split_sheets(
    data: bytes, name: str, encoding: str | None = None, progress: Progress = no_progress
) -> dict[str, Rows]:
    """The sheets that hold anything, by title; a text file is one sheet with no title."""
    if is_workbook(data):
        # Imported here because openpyxl takes longer to load than most CSV files do to read.
        from catch21_questions.spreadsheets.workbook import read_workbook

        sheets = read_workbook(data, name, progress)
    else:
        sheets = {"": split_rows(decode(data, name, encoding))}
    return filled_sheets(sheets, name)


def filled_sheets(sheets: dict[str, Rows], name: str) -> dict[str, Rows]:
    filled = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if not filled:
        raise BankError(f"{name} is empty.")
    return filled


def read_sheets(path: Path, encoding: str | None = None) -> dict[str, Rows]:
    return split_sheets(read_bytes(path), path.name, encoding)


def read_rows(path: Path) -> Rows:
    """The first sheet that holds anything. `fault_in` tells if a row could not be read."""
    return next(iter(read_sheets(path).values()))


def fault_in(cells: list[str]) -> str | None:
    """Why these cells do not hold what their writer typed, if they do not."""
    return next((cell.reason for cell in cells if isinstance(cell, UnreadableCell)), None)
