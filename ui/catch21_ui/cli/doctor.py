"""`catch21 doctor`: checks this machine, and packs a bug report.

It leaves `options` alone, which needs libraries that may be the very thing that is broken.
"""

import argparse
from collections import Counter
from pathlib import Path

from catch21_ui.doctor.bundle import about_this_machine, check_target, write_bundle
from catch21_ui.doctor.findings import Files
from catch21_ui.doctor.runner import CHECKS, run_check, section_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It opens no window and plays no sound. The status is 1 if it finds a fault."
    parser.add_argument("--settings", type=Path, metavar="FILE", help="the studio's settings file")
    parser.add_argument("--db", type=Path, metavar="FILE", help="the log, whose disk is timed")
    text = f"run this check alone; may be repeated ({', '.join(CHECKS)})"
    parser.add_argument("--only", action="append", choices=CHECKS, metavar="CHECK", help=text)
    text = "also zip the findings, versions, settings and diagnostic logs, without their secrets"
    parser.add_argument("--bundle", type=Path, metavar="FILE", help=text)


def run(args: argparse.Namespace) -> int:
    if args.bundle:
        check_target(args.bundle)
    files, shareable = Files(args.settings, args.db), [about_this_machine()]
    levels: Counter[str] = Counter()
    print(about_this_machine(), end="\n\n", flush=True)
    for name in dict.fromkeys(args.only or CHECKS):
        findings = run_check(name, files)
        levels.update(finding.level for finding in findings)
        shareable.append(section_text(name, findings, private=False))
        print(section_text(name, findings, private=True), flush=True)
    print(f"\nFaults: {levels['fault']}. Warnings: {levels['warning']}.")
    if args.bundle:
        for sentence in write_bundle(args.bundle, "\n".join(shareable) + "\n", files):
            print(sentence)
        print(f"Wrote {args.bundle}. It holds no token, answer or unseen card.")
    return 1 if levels["fault"] else 0
