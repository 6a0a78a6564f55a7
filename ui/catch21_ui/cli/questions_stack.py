"""`catch21 questions stack` and `catch21 questions cards`."""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

from catch21_control.rules.narration import counted
from catch21_questions.question import POOLS
from catch21_questions.storage import stacks
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_ui.bank.summaries import one_line, stack_summary

_Change = Callable[[Bank, argparse.Namespace], object]


def whole_number(word: str) -> int:
    if not (word.isdecimal() and len(word) < 10):
        raise argparse.ArgumentTypeError(f"{word} is not a whole number")
    return int(word)


def add_arguments(parser: argparse.ArgumentParser, shared: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(required=True, metavar="VERB")
    verbs.add_parser("list", help="every stack", parents=[shared]).set_defaults(action=_list)

    def verb(name: str, summary: str, change: _Change) -> argparse.ArgumentParser:
        command = verbs.add_parser(name, help=summary, description=summary, parents=[shared])
        command.add_argument("name", metavar="STACK")
        command.set_defaults(action=_change_stack, change=change)
        return command

    build = verb("build", "draw a balanced stack of approved, unused questions", _build)
    build.add_argument("--questions", type=whole_number, default=StackRecipe.questions, metavar="N")
    build.add_argument("--spares", type=whole_number, default=StackRecipe.spares, metavar="N")
    build.add_argument(
        "--choices", type=int, choices=(0, 2, 3, 4, 5, 6), default=3, help="0 for open answers"
    )
    build.add_argument("--category", action="append", default=[], help="only these; repeatable")
    build.add_argument("--pool", choices=POOLS, default="main")
    build.add_argument("--seed", type=int, help="to draw the same stack again")

    verb("show", "its questions, in order", _show)
    move = verb("move", "give a question another place", _move)
    move.add_argument("place", metavar="FROM", help="7, or S2 for the second spare")
    move.add_argument("new_place", metavar="TO")
    add = verb("add", "add questions by their numbers in the bank", _add)
    add.add_argument("numbers", nargs="+", type=whole_number, metavar="NUMBER")
    add.add_argument("--spare", action="store_true")
    verb("remove", "take a question out", _remove).add_argument("place", metavar="PLACE")
    verb("lock", "fix it for a show", lambda bank, args: stacks.lock_stack(bank, args.name))
    verb("unlock", "allow changes", lambda bank, args: stacks.unlock_stack(bank, args.name))
    spend = verb("spend", "record the questions that a host read from cards", _spend)
    spend.add_argument("places", nargs="+", metavar="PLACE", help="the last one read: 41, S2")
    verb("delete", "free its questions", _show).set_defaults(action=_delete)


def add_card_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="STACK")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("letter", "a4"), default="letter")


def print_cards(args: argparse.Namespace) -> None:
    # Imported here so that the other actions never load Qt.
    from catch21_ui.bank.host_cards import write_host_cards
    from catch21_ui.widgets.application import start_app

    with Bank(args.bank) as bank:
        stack = stacks.load_stack(bank, args.name)
    start_app(offscreen=True)
    write_host_cards(stack, args.out, args.paper)
    print(f"Wrote {counted(len(stack.slots), 'card')} to {args.out}.")


def _list(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        for name in stacks.stack_locks(bank):
            _summarise(bank, name)


def _change_stack(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        args.change(bank, args)
        _summarise(bank, args.name)


def _delete(args: argparse.Namespace) -> None:
    with Bank(args.bank) as bank:
        stacks.delete_stack(bank, args.name)
    print(f"Deleted the stack {args.name}.")


def _summarise(bank: Bank, name: str) -> None:
    stack = stacks.load_stack(bank, name)
    print(f"{stack.name}: {stack_summary(stack)}.")


def _build(bank: Bank, args: argparse.Namespace) -> None:
    recipe = StackRecipe(args.questions, args.spares, args.choices, args.pool, args.category)
    build_stack(bank, args.name, recipe, random.Random(args.seed))


def _show(bank: Bank, args: argparse.Namespace) -> None:
    stack = stacks.load_stack(bank, args.name)
    for slot in stack.slots:
        question = slot.question
        remarks = (f"number {slot.number}", question.category, question.difficulty)
        remark = "; ".join(filter(None, (*remarks, "used" if slot.spent else "")))
        wording = one_line(f"{question.text} → {question.answer}")
        print(f"{stack.label(slot):>4}  {wording}  [{remark}]")


def _move(bank: Bank, args: argparse.Namespace) -> None:
    stacks.move_in_stack(bank, args.name, args.place, args.new_place)


def _add(bank: Bank, args: argparse.Namespace) -> None:
    stacks.add_to_stack(bank, args.name, args.numbers, spare=args.spare)


def _remove(bank: Bank, args: argparse.Namespace) -> None:
    stacks.remove_from_stack(bank, args.name, args.place)


def _spend(bank: Bank, args: argparse.Namespace) -> None:
    with bank.writing():
        for place in args.places:
            stacks.spend_through(bank, args.name, place)
