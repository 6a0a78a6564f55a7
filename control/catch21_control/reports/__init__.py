"""Reports on a log, as HTML, PDF, XLSX or CSV. Each says whether the log verifies."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from catch21_control.audit.chain import BAD_ENTRY_ERRORS
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import Verdict, verify_open
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.reports.document import Document
from catch21_control.reports.game import game_report
from catch21_questions.errors import BankError
from catch21_questions.transfer.exporting import atomic_write

Writer = Callable[[Document, BinaryIO], None]

# By name, because the PDF and spreadsheet libraries are slow to load.
_WRITERS = {
    ".html": ("as_html", "write"),
    ".htm": ("as_html", "write"),
    ".pdf": ("as_pdf", "write"),
    ".xlsx": ("as_sheets", "write_xlsx"),
    ".csv": ("as_sheets", "write_csv"),
}


def write_report(log: Path, out: Path, game: int | None = None) -> Verdict:
    """Report on the last game, or on `game`, in the format of `out`'s ending. Raises `Problem`.

    A log that fails verification is still reported on, under a warning.
    """
    write = writer_for(out)
    with verified(log) as (reader, verdict):
        report = game_report(read_story(reader, game), verdict, log.name)
        with saving(out) as file:
            write(report, file)
    return verdict


def writer_for(out: Path) -> Writer:
    if out.suffix.lower() not in _WRITERS:
        raise Problem(f"A report’s name must end in .html, .pdf, .xlsx or .csv, unlike {out}.")
    module, function = _WRITERS[out.suffix.lower()]
    write: Writer = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return write


@contextmanager
def verified(log: Path) -> Iterator[tuple[LogReader, Verdict]]:
    """The log and the verdict on it. Forged entries that make no sense become a `Problem`."""
    with LogReader.read(log) as reader:
        verdict = verify_open(reader)
        try:
            yield reader, verdict
        except BAD_ENTRY_ERRORS:
            if verdict.ok:
                raise
            raise Problem(f"The log is too damaged to be read. {verdict.summary}") from None


@contextmanager
def saving(out: Path) -> Iterator[BinaryIO]:
    """`out` is replaced only by a whole file, and never if it is a log or a bank."""
    try:
        with atomic_write(out) as file:
            yield file
    except BankError as error:
        raise Problem(str(error)) from None
