"""The process that does the editor's long jobs, so that the console beside it never stutters.

It reads one pickled job from standard input, and writes lines that `job_runner.py` reads.
"""

import base64
import os
import pickle
import sys
from pathlib import Path
from typing import NamedTuple

from catch21_control.diagnostics import recording
from catch21_questions.errors import BankError
from catch21_questions.readers.detect import sheets_to_map
from catch21_questions.readers.layout import SheetLayout, preview_sheet
from catch21_questions.spreadsheets.sheets import Rows
from catch21_questions.storage import editing, queries
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter
from catch21_questions.transfer.exporting import WRITERS, atomic_write


class JobProgress(NamedTuple):
    stage: str
    done: int
    total: int


def send_to_editor(*message: object) -> None:
    print(base64.b64encode(pickle.dumps(message)).decode(), flush=True)


def report_progress(stage: str, done: int, total: int) -> None:
    send_to_editor("progress", JobProgress(stage, done, total))


def preview_file(path: Path, encoding: str | None) -> tuple[str, Rows, SheetLayout]:
    return preview_sheet(sheets_to_map(path, encoding))


def export_questions(bank_path: Path, wanted: QuestionFilter, path: Path, kind: str) -> int:
    with Bank(bank_path) as bank:
        questions = queries.all_questions(bank, wanted)
    with atomic_write(path) as out:
        WRITERS[kind](questions, out)
    return len(questions)


def approve_questions(bank_path: Path, wanted: QuestionFilter, by: str | None = None) -> int:
    with Bank(bank_path) as bank:
        return editing.approve_all(bank, wanted, by)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # a show may be running on this machine
    job = pickle.loads(sys.stdin.buffer.read())
    try:
        send_to_editor("done", job())
    except BankError as error:
        send_to_editor("failed", error)


if __name__ == "__main__":
    with recording("bank-job", brief=True):
        main()
