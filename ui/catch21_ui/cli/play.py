"""`catch21 play`: run a script with no window."""

import argparse
import json
import sys
from contextlib import closing
from pathlib import Path

from catch21_control.engine.clock import Clock
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.scripts import read_script
from catch21_control.engine.show import Show
from catch21_control.journal.store import Journal
from catch21_control.rules.commands import script_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", help="one command a line; - is stdin")
    parser.add_argument("--db", type=Path, metavar="FILE", help="log to FILE; else store nothing")
    parser.add_argument("--bank", type=Path, metavar="FILE", help="default: the starter set")
    parser.add_argument("--json", action="store_true", help="print each command's result as JSON")
    parser.add_argument("--keep-going", action="store_true", help="carry on after a refusal")


def run(args: argparse.Namespace) -> int:
    lines = script_lines(read_script(args.script))
    questions = QuestionSource(args.bank)
    status = 0
    with closing(Show(Journal(args.db), questions, Clock(running=False))) as show:
        for number, line in lines:
            logged = show.journal.head[0]
            outcome = show.submit(line)
            if args.json:
                result = {"line": number, "ok": outcome.ok, "error": outcome.error}
                print(json.dumps({**result, "state": show.view()}), flush=args.db is not None)
            elif outcome.ok:
                for told in show.recent:
                    if told["entry"] > logged:
                        print(f"{told['entry']:>5}  {told['text']}")
            if not outcome.ok:
                print(f"Line {number}: {outcome.error}", file=sys.stderr)
                status = 1
                if not args.keep_going or outcome.status == "not saved":
                    break
    return status
