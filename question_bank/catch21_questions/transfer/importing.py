"""Importing a question file: all or nothing, and nothing new the second time."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from catch21_questions.progress import Progress, no_progress, with_progress
from catch21_questions.question import BankQuestion, Pool
from catch21_questions.readers.detect import ParsedFile, read_questions
from catch21_questions.readers.draft import ImportHints, Rejection
from catch21_questions.storage.approvals import record_approval
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.deduplication import add_questions, start_import
from catch21_questions.validation import clean_text

_log = logging.getLogger(__name__)

_SAMPLE_QUESTIONS = 200


@dataclass(frozen=True)
class ImportLabels:
    """Given to every question of an import, in place of what the file says."""

    category: str | None = None
    source: str | None = None
    licence: str | None = None
    pool: Pool | None = None
    approve: bool = False
    approved_by: str | None = None  # the login name, unless it is given


@dataclass(frozen=True)
class ImportReport:
    format: str
    imported: int
    duplicates: int
    flagged: int  # imported, but much like another question
    rejected: list[Rejection]
    notes: list[str]
    import_id: int | None  # none for a preview, or when nothing was new
    sample: list[BankQuestion]  # the first few, as they were read
    needs_media: int = 0  # imported, but held back for want of a picture or a sound


def import_file(
    path: Path,
    bank_path: Path,
    hints: ImportHints | None = None,
    labels: ImportLabels | None = None,
    *,
    preview: bool = False,
    progress: Progress = no_progress,
) -> ImportReport:
    """Import a file's questions. A preview does the same work, then rolls it back."""
    with _gc_paused():
        parsed = read_questions(path, hints, progress)
    labels = labels or ImportLabels()
    _apply_labels(parsed.questions, labels)
    new = not bank_path.exists()
    with Bank(None if preview and new else bank_path, create=True) as bank:
        try:
            return _store(bank, parsed, clean_text(path.name), preview, progress, labels)
        except BaseException:
            if new and not preview:
                _discard_if_empty(bank, bank_path)
            raise


@contextmanager
def _gc_paused() -> Iterator[None]:
    """A big file makes millions of objects and no cycles, so collecting only wastes seconds."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _apply_labels(questions: list[BankQuestion], labels: ImportLabels) -> None:
    if labels == ImportLabels():
        return
    for at, question in enumerate(questions):
        approve = labels.approve and question.status == "draft"
        questions[at] = replace(
            question,
            category=clean_text(labels.category or question.category),
            source=clean_text(labels.source or question.source),
            licence=clean_text(labels.licence or question.licence),
            pool=labels.pool or question.pool,
            status="approved" if approve else question.status,
        )


def _store(
    bank: Bank,
    parsed: ParsedFile,
    name: str,
    preview: bool,
    progress: Progress,
    labels: ImportLabels,
) -> ImportReport:
    questions = parsed.questions
    with bank.writing(keep=not preview) as connection:
        import_id = start_import(bank, name, parsed.format)
        storing = with_progress(
            questions, "Comparing" if preview else "Storing", len(questions), progress
        )
        added = add_questions(bank, storing, import_id)
        new = "SELECT id FROM questions WHERE import_id = ? AND"
        approved = [number for (number,) in bank.rows(f"{new} status = 'approved'", import_id)]
        signer = labels.approved_by if labels.approve else f"as exported, in {name[:80]}"
        record_approval(bank, signer, approved)
        held = len(list(bank.rows(f"{new} needs_media", import_id)))
        if not added.numbers:
            connection.execute("DELETE FROM repeats WHERE import_id = ?", (import_id,))
            connection.execute("DELETE FROM imports WHERE id = ?", (import_id,))
    return ImportReport(
        format=parsed.format,
        imported=len(added.numbers),
        duplicates=added.duplicates,
        flagged=added.flagged,
        rejected=parsed.rejected,
        notes=parsed.notes,
        import_id=import_id if added.numbers and not preview else None,
        sample=questions[:_SAMPLE_QUESTIONS],
        needs_media=held,
    )


def _discard_if_empty(bank: Bank, path: Path) -> None:
    try:
        if not bank.value("SELECT count(*) FROM questions"):
            bank.close()
            path.unlink()
    except Exception:  # so as not to hide the import's own error
        _log.info("An empty bank could not be removed", exc_info=True)
