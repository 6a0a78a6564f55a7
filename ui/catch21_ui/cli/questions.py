"""`catch21 questions`: import, export, search, approve, stack, print and edit questions."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.home import default_bank, default_settings
from catch21_control.rules.narration import counted
from catch21_questions.errors import BankError
from catch21_questions.question import POOLS, STATUSES
from catch21_questions.serving.set_reader import SetReader
from catch21_questions.storage import editing, queries
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter
from catch21_questions.storage.starter import new_bank, starter_set
from catch21_questions.transfer.exporting import WRITERS, as_record, atomic_write
from catch21_ui.bank.summaries import one_line
from catch21_ui.cli import questions_approve, questions_import, questions_stack

Action = Callable[[argparse.Namespace], None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--bank", type=Path, help="the question bank (default: your own)")

    def action(name: str, summary: str, does: Action) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary, parents=[shared])
        command.set_defaults(action=does)
        return command

    questions_import.add_arguments(
        action("import", "add the questions in a file", questions_import.run)
    )
    action("imports", "list the imports so far", _imports)
    action("sets", "list what a casual game can play again and again", _sets)
    action("starter", "add the model-written starter set", _starter)

    export = action("export", "write questions to a file", _export)
    export.add_argument(
        "--format", type=str.lower, choices=WRITERS, help="default: by --out's ending, or json"
    )
    export.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    _add_filters(export)

    search = action("search", "find questions", _search)
    search.add_argument("words", nargs="*", metavar="WORD")
    search.add_argument("--limit", type=questions_stack.whole_number, default=50, metavar="N")
    search.add_argument("--json", action="store_true")
    _add_filters(search)

    approve = action("approve", "approve questions for shows", _approve)
    approve.add_argument("numbers", nargs="*", type=int, metavar="NUMBER")
    approve.add_argument("--all", action="store_true", help="every draft")
    questions_approve.add_sign_off_arguments(approve)
    _add_filters(approve)
    signed = action("approvals", "list who approved questions", questions_approve.list_approvals)
    signed.add_argument("number", nargs="?", type=int, metavar="NUMBER", help="of one question")
    playable = action("playable", "clear the flag of needing a picture or a sound", _playable)
    playable.add_argument("numbers", nargs="+", type=int, metavar="NUMBER")
    retire = action("retire", "take questions out of use", _retire)
    retire.add_argument("numbers", nargs="+", type=int, metavar="NUMBER")

    questions_stack.add_arguments(
        actions.add_parser("stack", help="build, reorder and lock episode stacks"), shared
    )
    questions_stack.add_card_arguments(
        action("cards", "print a stack as host cards", questions_stack.print_cards)
    )
    action("edit", "open the editor", _edit)


def run(args: argparse.Namespace) -> int:
    args.bank = args.bank or default_bank()
    try:
        args.action(args)
    except BankError as error:
        raise Problem(one_line(str(error))) from error
    return 0


def _add_filters(parser: argparse.ArgumentParser) -> None:
    only = parser.add_argument_group("only some questions")
    only.add_argument("--import", dest="import_id", type=questions_stack.whole_number, metavar="N")
    only.add_argument("--category")
    only.add_argument("--difficulty")
    only.add_argument("--status", choices=STATUSES)
    only.add_argument("--pool", choices=POOLS)
    only.add_argument("--used", action="store_const", const=True)
    only.add_argument("--unused", dest="used", action="store_const", const=False)
    only.add_argument("--flagged", action="store_true", help="near-duplicates awaiting review")
    only.add_argument(
        "--needs-media", action="store_true", help="those that need a picture or sound"
    )
    only.add_argument("--approval", type=questions_stack.whole_number, metavar="N")


def _filter(args: argparse.Namespace) -> QuestionFilter:
    return QuestionFilter(
        words=" ".join(getattr(args, "words", ())),
        category=args.category,
        difficulty=args.difficulty,
        status=args.status,
        pool=args.pool,
        used=args.used,
        flagged=args.flagged,
        import_id=args.import_id,
        needs_media=args.needs_media,
        approval=args.approval,
    )


def _imports(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        for each in queries.imports(bank):
            print(f"{each.id:>4}  {each.at}  {counted(each.questions, 'question')}  {each.file}")


def _sets(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        for each in SetReader(bank).summaries():
            file = f"  {each.label}" if each.set.kind == "import" else ""
            print(one_line(f"{each.set}  ({counted(each.questions, 'question')}){file}"))


def _starter(args: argparse.Namespace) -> None:
    new_bank(args.bank)
    print(f"The bank holds the {len(starter_set())} model-written starter questions.")


def _export(args: argparse.Namespace) -> None:
    ending = args.out.suffix.lower().lstrip(".") if args.out else ""
    kind = args.format or (ending if ending in WRITERS else "json")
    with Bank(args.bank) as bank:
        questions = queries.all_questions(bank, _filter(args))
    if args.out:
        with atomic_write(args.out) as out:
            WRITERS[kind](questions, out)
        print(f"Wrote {counted(len(questions), 'question')} to {args.out}.")
    elif kind == "xlsx" and sys.stdout.isatty():
        raise Problem("A workbook cannot be shown in a terminal; name a file with --out.")
    else:
        WRITERS[kind](questions, sys.stdout.buffer)


def _search(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        found = queries.search(bank, _filter(args), args.limit + 1)
    shown = found[: args.limit]
    if args.json:
        records = [
            {"number": each.number, "resembles": each.resembles, "stack": each.stack}
            | as_record(each.question)
            for each in shown
        ]
        print(json.dumps(records, ensure_ascii=False))
        return
    for number, question, resembles, stack in shown:
        remarks: list[str] = [question.status]
        remarks += [f"used in {use.where}" for use in question.uses]
        remarks += [f"in {stack}"] if stack else []
        remarks += [f"like {resembles}"] if resembles else []
        remarks += ["needs a picture or a sound"] if question.needs_media else []
        wording = one_line(f"{question.text} → {question.answer}")
        print(f"{number:>6}  {wording}  [{'; '.join(remarks)}]")
    if len(found) > len(shown):
        print("There are more; narrow the search, or raise --limit.")
    elif not found:
        print("No question matches.")


def _approve(args: argparse.Namespace) -> None:
    questions_approve.approve(args, _filter(args))


def _playable(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank, bank.writing():
        for number in args.numbers:
            editing.clear_media_flag(bank, number)
    print(f"Games may now ask {counted(len(args.numbers), 'question')} without a picture.")


def _retire(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        print(f"Retired {counted(editing.set_status(bank, args.numbers, 'retired'), 'question')}.")


def _edit(args: argparse.Namespace) -> None:
    # Imported here so that the other actions never load Qt.
    from catch21_ui.bank.editor import run_editor
    from catch21_ui.cli.learnt_keys import pass_on_learnt_keys

    run_editor(args.bank, lambda window: pass_on_learnt_keys(window, default_settings()))
