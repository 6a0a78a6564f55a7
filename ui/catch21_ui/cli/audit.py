"""`catch21 audit`: verify a log, and read it as scripts, reports, markers and figures."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import msgspec

from catch21_control import reports
from catch21_control.audit.listing import list_games
from catch21_control.audit.script import as_script
from catch21_control.audit.story import Story, read_story
from catch21_control.audit.text import legible
from catch21_control.audit.verify import WHAT_IT_PROVES, Verdict, verify
from catch21_control.engine.editions import editions
from catch21_control.errors import Problem
from catch21_control.home import default_log
from catch21_control.journal.forwarding import follow
from catch21_control.journal.store import LogReader
from catch21_control.reports import as_text
from catch21_control.reports.document import Section, TableColumn, TableRow
from catch21_control.reports.markers import as_edl
from catch21_control.reports.season import read_season, season_report
from catch21_ui.cli import audit_recovery, options

Action = Callable[[Path, argparse.Namespace], int]
_FORMATS = "a .html, .pdf, .xlsx or .csv file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, summary: str, does: Action, *flags: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        text = "the log (default: your own); it is only read"
        command.add_argument("file", type=Path, nargs="?", metavar="FILE", help=text)
        if "--game" in flags:
            command.add_argument("--game", type=int, metavar="ID", help="default: the last game")
        if "--json" in flags:
            command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(func=lambda args: does(args.file or follow(default_log()), args))
        return command

    command = action("verify", "check the chain, every ruling and the shoe", _verify, "--json")
    text = "a seal from a result sheet, which the log must have; give as many as you like"
    command.add_argument("--seal", action="append", default=[], help=text)
    command.epilog = WHAT_IT_PROVES
    action("list", "list the games", _list, "--json")
    command = action("report", "write a game’s result sheet and full record", _report, "--game")
    command.add_argument("--out", type=Path, required=True, metavar="REPORT", help=_FORMATS)
    action("script", "print a game as a script that ends in the same result", _script, "--game")
    command = action("markers", "write a game’s markers for the edit as an EDL", _markers, "--game")
    command.add_argument("--out", type=Path, metavar="EDL", help="default: standard output")
    text = "DaVinci Resolve’s timeline markers (the default), or Avid-style LOC comments"
    command.add_argument("--style", choices=("resolve", "locators"), default="resolve", help=text)
    command = action("season", "give figures across games", _season, "--json")
    command.add_argument("--out", type=Path, metavar="REPORT", help=_FORMATS)
    command = action("browse", "step through games, seeing each as it aired", _browse, "--game")
    options.add_settings(command)
    command.add_argument("--theme", metavar="NAME", help="a built-in theme, or a TOML file")
    audit_recovery.add_commands(actions)


def run(args: argparse.Namespace) -> int:
    status: int = args.func(args)
    return status


def _verify(log: Path, args: argparse.Namespace) -> int:
    verdict = verify(log, args.seal)
    if args.json:
        print(json.dumps({"ok": verdict.ok, "summary": verdict.summary, **asdict(verdict)}))
    elif verdict.ok:
        print(*map(legible, [verdict.summary, *verdict.differences, *verdict.notes]), sep="\n")
        if not args.seal:
            print("Only --seal can show that it was not cut short or rewritten whole.")
    if not verdict.ok:
        raise Problem(legible(verdict.summary))
    return 0


def _list(log: Path, args: argparse.Namespace) -> int:
    with LogReader.read(log) as reader:
        games = list_games(reader)
    if args.json:
        print(msgspec.json.encode(games).decode())
        return 0
    titles = ("Game", "Begun (UTC)", "Edition", "Mode", "Contestants", "Result", "Seal")
    rows = []
    for each in games:
        seal = (each.seal or "") + (" certified" if each.certified_by else "")
        played = (each.started[:16].replace("T", " "), each.edition, each.mode, each.names)
        rows.append(TableRow((each.game, *played, each.result, seal)))
    columns = tuple(TableColumn(title, 1) for title in titles)
    print(as_text.table(Section("Games", columns, rows, "The log has no games.")))
    return 0


def _report(log: Path, args: argparse.Namespace) -> int:
    verdict = reports.write_report(log, args.out, args.game)
    print(f"Wrote {args.out}.")
    return _status(verdict)


def _script(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        script = as_script(_whole_story(reader, args.game), editions())
    warning = "" if verdict.ok else f"# THIS LOG FAILS VERIFICATION. {legible(verdict.summary)}\n"
    sys.stdout.write(warning + script)
    return _status(verdict)


def _markers(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        edl = as_edl(_whole_story(reader, args.game), args.style).encode()
    if args.out:
        with reports.saving(args.out) as file:
            file.write(edl)
        print(f"Wrote {args.out}.")
    else:
        sys.stdout.buffer.write(edl)
    return _status(verdict)


def _season(log: Path, args: argparse.Namespace) -> int:
    write = reports.writer_for(args.out) if args.out else None
    with reports.verified(log) as (reader, verdict):
        season = read_season(reader)
    report = season_report(season, verdict, log.name)
    if write:
        with reports.saving(args.out) as file:
            write(report, file)
    if args.json:
        print(json.dumps({"verified": verdict.ok, **season.as_record()}))
    elif write:
        print(f"Wrote {args.out}.")
    else:
        print(f"{report.title}: {report.subtitle}", *map(": ".join, report.facts), sep="\n")
        for section in (*report.front, *report.back):
            print(f"\n{section.title.upper()}\n{as_text.table(section)}")
    return _status(verdict)


def _browse(log: Path, args: argparse.Namespace) -> int:
    # Imported here, so that every other action works without Qt.
    from catch21_ui.cli.picture_options import theme
    from catch21_ui.logbrowser.browser import LogBrowser
    from catch21_ui.widgets.application import run_app, start_app
    from catch21_ui.widgets.style import apply_style

    with LogReader.read(log) as reader:
        if args.game is not None:
            read_story(reader, args.game)
    app = start_app()
    apply_style(app)
    browser = LogBrowser(log, theme(args, options.settings(args)))
    browser.setWindowTitle(f"Catch 21 log: {log.name}")
    browser.setContentsMargins(10, 10, 10, 10)
    browser.resize(1340, 680)
    browser.show()
    if args.game is not None:
        browser.show_game(args.game)
    try:
        return run_app(app)
    finally:
        browser.close()


def _whole_story(log: LogReader, game: int | None) -> Story:
    story = read_story(log, game)
    if story.broken_at:
        raise Problem(
            f"Game {story.taping.number} cannot be followed from entry {story.broken_at}."
        )
    return story


def _status(verdict: Verdict) -> int:
    if not verdict.ok:
        raise Problem(f"The log fails verification: {legible(verdict.summary)}")
    return 0
