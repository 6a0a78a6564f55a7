"""How the command line and the editor put the bank's facts into words."""

from catch21_control.rules.narration import counted
from catch21_questions.question import edition_words
from catch21_questions.storage.stacks import Stack
from catch21_questions.transfer.importing import ImportReport


def one_line(text: str) -> str:
    return " ".join(text.split())


def import_summary(report: ImportReport, *, preview: bool) -> str:
    parts = [f"{'Would import' if preview else 'Imported'} {counted(report.imported, 'question')}"]
    if report.flagged:
        parts.append(f"{report.flagged:,} flagged as near-duplicates")
    if report.needs_media:
        parts.append(f"{report.needs_media:,} held back for want of a picture or a sound")
    if report.duplicates:
        parts.append(f"{counted(report.duplicates, 'duplicate')} left out")
    if report.rejected:
        parts.append(f"{len(report.rejected):,} rejected")
    return f"{'; '.join(parts)} (read as {report.format})."


def approval_question(questions: int, by: str) -> str:
    return f"Approve {questions:,} questions for shows, on the record as checked by {by}?"


def stack_summary(stack: Stack) -> str:
    parts = [
        f"{counted(stack.questions, 'question')} and {counted(stack.spares, 'spare')}",
        edition_words(stack.choices),
    ]
    if stack.pool == "rehearsal":
        parts.append("for rehearsals")
    if used := sum(slot.spent for slot in stack.slots):
        parts.append(f"{used} used")
    if stack.locked_hash is None:
        parts.append("not locked")
    elif stack.locked_hash == stack.hash:
        parts.append(f"locked as {stack.hash[:12]}")
    else:
        parts.append("CHANGED since it was locked")
    return ", ".join(parts)
