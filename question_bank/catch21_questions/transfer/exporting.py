"""Writing questions out as JSON, CSV or XLSX that reads back unchanged."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from catch21_questions.errors import BankError, as_bank_errors
from catch21_questions.file_text import SQLITE_MARK
from catch21_questions.question import BankQuestion
from catch21_questions.spreadsheets.delimited import escape_formula

_DETAILS = ("category", "difficulty", "source", "licence", "note", "status", "pool")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def as_record(question: BankQuestion) -> dict[str, object]:
    return {
        "question": question.text,
        "answer": question.answer,
        "wrong": question.wrong,
        "accepted": question.accepted,
        **{name: getattr(question, name) for name in _DETAILS},
        "needs_choices": question.needs_choices,
        "needs_media": question.needs_media,
        "used": [use._asdict() for use in question.uses],
    }


def write_json(questions: Sequence[BankQuestion], out: BinaryIO) -> None:
    out.write(b"[")
    for at, question in enumerate(questions):
        record = json.dumps(as_record(question), ensure_ascii=False)
        out.write(f"{',' if at else ''}\n{record}".encode())
    out.write(b"\n]\n")


def write_csv(questions: Sequence[BankQuestion], out: BinaryIO) -> None:
    # Without the byte-order mark, Excel would take it for the local code page.
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    # Quoting every cell keeps one whole in a spreadsheet that splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows(map(escape_formula, row) for row in _rows(questions))
    text.detach()


def write_xlsx(questions: Sequence[BankQuestion], out: BinaryIO) -> None:
    # Imported here because openpyxl is slow to load, and the other formats do without it.
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCDE", (70, 28, 24, 24, 24), strict=True):
        sheet.column_dimensions[column].width = width

    def as_text(value: str) -> Cell | None:
        if not value:
            return None
        cell = WriteOnlyCell(sheet, _LOOKS_ESCAPED.sub("_x005F_", value))
        cell.data_type = "s"  # never a formula
        cell.number_format = "@"  # and still text after someone edits it
        return cell

    for row in _rows(questions):
        sheet.append([as_text(value) for value in row])
    book.save(out)


WRITERS: dict[str, Callable[[Sequence[BankQuestion], BinaryIO], None]] = {
    "json": write_json,
    "csv": write_csv,
    "xlsx": write_xlsx,
}


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is complete. Refuses to replace a database."""
    with as_bank_errors(path):
        if path.exists() and not path.is_file():  # a pipe or a device
            with path.open("wb") as out:
                yield out
            return
        if path.exists():
            with path.open("rb") as old:
                if old.read(len(SQLITE_MARK)) == SQLITE_MARK:
                    raise BankError(f"{path} is a bank or a log, and will not be overwritten.")
        draft = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as out:
                yield out
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _rows(questions: Sequence[BankQuestion]) -> Iterator[list[str]]:
    wrong = max(2, max((len(each.wrong) for each in questions), default=0))
    accepted = max(1, max((len(each.accepted) for each in questions), default=0))
    yield [
        "question",
        "answer",
        *(f"wrong {number + 1}" for number in range(wrong)),
        *(f"accepted {number + 1}" for number in range(accepted)),
        *_DETAILS,
        "needs_choices",
        "needs_media",
        "used",
    ]
    for question in questions:
        used = [use._asdict() for use in question.uses]
        yield [
            question.text,
            question.answer,
            *question.wrong,
            *[""] * (wrong - len(question.wrong)),
            *question.accepted,
            *[""] * (accepted - len(question.accepted)),
            *(getattr(question, name) for name in _DETAILS),
            "yes" if question.needs_choices else "no",
            "yes" if question.needs_media else "no",
            json.dumps(used, ensure_ascii=False) if used else "",
        ]
