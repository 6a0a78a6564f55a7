"""`catch21 questions import`."""

import argparse
import json
from pathlib import Path

from tqdm import tqdm

from catch21_questions.question import POOLS
from catch21_questions.readers.draft import ANSWER_STYLES, ImportHints
from catch21_questions.readers.headings import MAPPABLE
from catch21_questions.transfer.exporting import as_record
from catch21_questions.transfer.importing import ImportLabels, ImportReport, import_file
from catch21_ui.bank.summaries import import_summary, one_line
from catch21_ui.cli.questions_approve import add_sign_off_arguments, confirm, will_ask

_PREVIEWED = 10
_BAR = "{l_bar}{bar}| {elapsed}<{remaining}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="its format is detected")
    parser.add_argument("--preview", action="store_true", help="say what it would do, and stop")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    parser.add_argument(
        "--progress", action="store_true", help="show the progress bar even off a terminal"
    )
    reading = parser.add_argument_group("when the file does not explain itself")
    reading.add_argument(
        "--map",
        type=_mapping,
        action="append",
        default=[],
        metavar="ROLE=COLUMN[,COLUMN]",
        help=f"a column by its heading, letter or number; the roles are {', '.join(MAPPABLE)}",
    )
    reading.add_argument("--answers", choices=ANSWER_STYLES, help="how an answer names its choice")
    reading.add_argument("--header-row", type=int, metavar="N", help="0 for none")
    reading.add_argument("--sheet", metavar="TITLE", help="only this sheet of a workbook")
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    reading.add_argument(
        "--swap",
        action=argparse.BooleanOptionalAction,
        help="whether the questions and answers have changed places",
    )
    labels = parser.add_argument_group("for every question imported")
    labels.add_argument("--category")
    labels.add_argument("--source", help="default: what the file says, or its name")
    labels.add_argument("--licence")
    labels.add_argument("--pool", choices=POOLS)
    labels.add_argument("--approve", action="store_true", help="approve them for shows at once")
    add_sign_off_arguments(parser)


def run(args: argparse.Namespace) -> None:
    columns: dict[str, list[str]] = {}
    for role, names in args.map:
        columns.setdefault(role, []).extend(names)
    hints = ImportHints(
        columns, args.answers, args.header_row, args.encoding, args.sheet, args.swap
    )
    labels = ImportLabels(
        args.category, args.source, args.licence, args.pool, args.approve, args.by
    )
    if args.approve and not args.preview and will_ask(args) and args.file.is_file():
        confirm(import_file(args.file, args.bank, hints, labels, preview=True).imported, args)
    with tqdm(bar_format=_BAR, leave=False, disable=False if args.progress else None) as bar:
        current = ""

        def show(stage: str, done: int, total: int) -> None:
            nonlocal current
            if stage != current:
                current = stage
                bar.set_description(stage, refresh=False)
                bar.reset(total)
            bar.total = total or None
            bar.update(done - bar.n)

        report = import_file(
            args.file, args.bank, hints, labels, preview=args.preview, progress=show
        )
    if args.json:
        print(json.dumps(_as_json(report, args.preview), ensure_ascii=False))
    else:
        _tell(report, args.preview, args.approve)


def _mapping(word: str) -> tuple[str, list[str]]:
    role, _, columns = word.partition("=")
    role = role.strip().lower()
    names = [name.strip() for name in columns.split(",")]
    if role not in MAPPABLE or not all(names):
        raise argparse.ArgumentTypeError(f"write ROLE=COLUMN, with one of {', '.join(MAPPABLE)}")
    return role, names


def _as_json(report: ImportReport, preview: bool) -> dict[str, object]:
    result: dict[str, object] = {
        "imported": report.imported,
        "duplicates": report.duplicates,
        "rejected": [each._asdict() for each in report.rejected],
        "flagged": report.flagged,
        "needs_media": report.needs_media,
        "format": report.format,
        "notes": report.notes,
        "import": report.import_id,
    }
    if preview:
        result["sample"] = [as_record(question) for question in report.sample]
    return result


def _tell(report: ImportReport, preview: bool, approved: bool) -> None:
    if preview:
        for question in report.sample[:_PREVIEWED]:
            wrong = f"  (not {' | '.join(question.wrong)})" if question.wrong else ""
            print(f"{one_line(question.text)}\n    → {one_line(question.answer + wrong)}")
    for where, reason in report.rejected:
        print(f"Rejected {where}: {one_line(reason)}")
    for note in report.notes:
        print(note)
    print(import_summary(report, preview=preview))
    if report.import_id:
        print(
            f"Casual games can play them again and again with questions=import:{report.import_id}"
        )
    if report.import_id and not approved:
        print(
            f"For shows, approve them with: catch21 questions approve --import {report.import_id}"
        )
