"""`catch21 audit salvage` and `catch21 audit compare`."""

import argparse
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.compare import compare, rows_of
from catch21_control.recovery.salvage import Remains, assemble, remains_of, write_log
from catch21_control.taping.entries import Row

_LISTED = 40


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    text = "write what can be read of a damaged log to a new one"
    parser = subparsers.add_parser("salvage", help=text, description=text)
    parser.add_argument("file", type=Path, metavar="FILE", help="it is only read")
    text = "backups of the same log, or its mirror's folder, to fill the gaps from"
    parser.add_argument("others", type=Path, nargs="*", metavar="COPY", help=text)
    parser.add_argument("--out", type=Path, required=True, metavar="NEW", help="the new log")
    parser.set_defaults(func=_salvage)

    text = "show where two copies of a log part, and what only one of them has"
    parser = subparsers.add_parser("compare", help=text, description=text)
    parser.epilog = "Exits 0 if they are the same, and 1 if not."
    parser.add_argument("first", type=Path, metavar="FILE", help="a log, or a mirror's folder")
    parser.add_argument("second", type=Path, metavar="OTHER", help="the same")
    parser.add_argument("--all", action="store_true", help=f"list more than {_LISTED} entries")
    parser.set_defaults(func=_compare)


def _salvage(args: argparse.Namespace) -> int:
    remains = Remains()
    for source in (args.file, *args.others):
        remains += _remains_in(source, remains)
    salvage = assemble(remains)
    if not (salvage.rows or salvage.loose):
        raise Problem(f"No entry of a Catch 21 log can be read in {args.file}.")
    write_log(salvage, args.out)
    print(f"Wrote {args.out}. {salvage.summary()}")
    if salvage.loose:
        print(f"{len(salvage.loose):,} that follow a gap are in its table salvaged_loose.")
    return 0


def _remains_in(source: Path, so_far: Remains) -> Remains:
    known = {row.hash for row in so_far.rows}
    if source.is_dir():
        found = mirror_segments.closest(source, known)
    elif source.is_file():
        found = remains_of(source)
    else:
        raise Problem(f"There is no log or mirror at {source}.")
    ours, theirs = ({row.id for row in each.rows} for each in (so_far, found))
    if ours & theirs and not any(row.hash in known for row in found.rows):
        raise Problem(f"{source} is not a copy of the same log.")
    return found


def _compare(args: argparse.Namespace) -> int:
    first, second = args.first, args.second
    result = compare(rows_of(first, like=second), rows_of(second, like=first))
    if result.same:
        print(f"They are the same: {result.shared:,} entries.")
        return 0
    if agreed := result.last_agreed:
        print(f"They agree up to entry {agreed.id}, and part after it:\n{_line(agreed)}")
    elif result.shared:
        print(f"They differ from their first entry, but have {result.shared:,} in common.")
    else:
        print("They have no entry in common.")
    for name, rows in ((first, result.only_first), (second, result.only_second)):
        print(f"Only in {name}: {len(rows):,} {'entry' if len(rows) == 1 else 'entries'}")
        for row in rows if args.all else rows[:_LISTED]:
            print(_line(row))
        if len(rows) > _LISTED and not args.all:
            print(f"and {len(rows) - _LISTED:,} more, which --all lists")
    return 1


def _line(row: Row) -> str:
    text = f"{row.id:>7}  {row.at}  {row.kind!s:<10} {row.command}  ({row.source})"
    return "".join(mark if mark.isprintable() else "\ufffd" for mark in text)
