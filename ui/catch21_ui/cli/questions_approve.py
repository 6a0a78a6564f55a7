"""`catch21 questions approve` and `approvals`."""

import argparse
import sys

from catch21_control.errors import Problem
from catch21_control.rules.narration import counted
from catch21_questions.storage import editing, queries
from catch21_questions.storage.approvals import LARGE_BATCH, approvals, login_name
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter
from catch21_ui.bank.summaries import approval_question


def add_sign_off_arguments(parser: argparse.ArgumentParser) -> None:
    signing = parser.add_argument_group("when approving")
    signing.add_argument("--by", metavar="NAME", help="who approves (default: your login name)")
    signing.add_argument("--yes", action="store_true", help="do not ask about a large batch")


def will_ask(args: argparse.Namespace) -> bool:
    """A script has nobody to answer, and has said what it wants."""
    return not args.yes and sys.stdin is not None and sys.stdin.isatty()


def confirm(questions: int, args: argparse.Namespace) -> None:
    if questions > LARGE_BATCH and will_ask(args):
        question = approval_question(questions, args.by or login_name())
        print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise Problem("Nothing was changed.")


def approve(args: argparse.Namespace, wanted: QuestionFilter) -> None:
    if bool(args.numbers) == (args.all or wanted != QuestionFilter()):
        raise Problem("Say what to approve: questions' numbers, or else --import N or --all.")
    with Bank(args.bank) as bank:
        if wanted.import_id not in (None, *(each.id for each in queries.imports(bank))):
            raise Problem(f"The bank has no import {wanted.import_id}.")
        confirm(len(args.numbers or editing.drafts_among(bank, wanted)), args)
        if args.numbers:
            approved = editing.set_status(bank, args.numbers, "approved", args.by)
        else:
            approved = editing.approve_all(bank, wanted, args.by)
    print(f"Approved {counted(approved, 'question')}.")


def list_approvals(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        if args.number is not None:
            queries.entry(bank, args.number)
        found = approvals(bank, args.number)
    for each in found:
        print(f"{each.id:>4}  {each.at}  {counted(each.questions, 'question')}  {each.by}")
    if not found:
        print("No approval is on record.")
