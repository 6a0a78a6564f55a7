"""`catch21 audit`: verify a log, and read it as scripts, reports, markers and figures."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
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
from catch21_control.reports.document import Document, Section, TableColumn, TableRow
from catch21_control.reports.marked_moments import entries_around
from catch21_control.reports.markers import ENDINGS, MarkerFormat, marker_file
from catch21_control.reports.prize_papers import games_of_a_day, payouts_sheet, winners_forms
from catch21_control.reports.season import read_season, season_report
from catch21_ui.cli import audit_handoff, audit_recovery, options
from catch21_ui.cli.game_choice import add_game_choice, chosen_game

Action = Callable[[Path, argparse.Namespace], int]
_FORMATS = "a .html, .pdf, .xlsx or .csv file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, summary: str, does: Action, *flags: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        text = "the log (default: your own); it is only read"
        command.add_argument("file", type=Path, nargs="?", metavar="FILE", help=text)
        if "--game" in flags:
            add_game_choice(command)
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
    command = action("markers", "write a game’s markers for the edit", _markers, "--game")
    command.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    text = (
        "an EDL of Resolve’s markers (the default) or of LOC comments, Avid’s tab-separated text,"
        " or FCP7 XML for Premiere (the default for a .xml file)"
    )
    command.add_argument("--style", choices=ENDINGS, help=text)
    text = "write a game’s report, markers and overlay for the edit suite"
    audit_handoff.add_arguments(action("handoff", text, _handoff, "--game"))
    command = action("forms", "write a form for each winner of a game to sign", _forms, "--game")
    command.add_argument("--out", type=Path, required=True, metavar="FORMS", help=".pdf or .html")
    command.add_argument("--seat", type=int, choices=(1, 2, 3), help="default: every winner")
    command = action("payouts", "give all that is owed for one day’s games", _payouts)
    day = add_game_choice(command, "the last show; the sheet is of that game’s day")
    day.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="the shows of that day")
    command.add_argument("--out", type=Path, metavar="SHEET", help=_FORMATS)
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
    titles = ("Game", "Episode", "Begun (UTC)", "Edition", "Mode", "Contestants", "Result", "Seal")
    rows = []
    for each in games:
        seal = (each.seal or "") + (" certified" if each.certified_by else "")
        played = (each.started[:16].replace("T", " "), each.edition, each.mode, each.names)
        rows.append(TableRow((each.game, each.episode, *played, each.result, seal)))
    columns = tuple(TableColumn(title, 1) for title in titles)
    print(as_text.table(Section("Games", columns, rows, "The log has no games.")))
    return 0


def _report(log: Path, args: argparse.Namespace) -> int:
    verdict = reports.write_report(log, args.out, chosen_game(log, args))
    print(f"Wrote {args.out}.")
    return _status(verdict)


def _script(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        script = as_script(_whole_story(reader, chosen_game(log, args)), editions())
    warning = "" if verdict.ok else f"# THIS LOG FAILS VERIFICATION. {legible(verdict.summary)}\n"
    sys.stdout.write(warning + script)
    return _status(verdict)


def _markers(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        story = _whole_story(reader, chosen_game(log, args))
        as_xml = args.out and args.out.suffix.lower() == ".xml"
        form: MarkerFormat = args.style or ("premiere" if as_xml else "resolve")
        markers = marker_file(story, form, entries_around(reader, story))
    if args.out:
        with reports.saving(args.out) as file:
            file.write(markers)
        print(f"Wrote {args.out}.")
    else:
        sys.stdout.buffer.write(markers)
    return _status(verdict)


def _handoff(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        story = _whole_story(reader, chosen_game(log, args))
        audit_handoff.hand_off(log, reader, story, verdict, args.out)
    if args.overlay:
        audit_handoff.write_overlay(log, story, args)
    return _status(verdict)


def _forms(log: Path, args: argparse.Namespace) -> int:
    if args.out.suffix.lower() not in (".pdf", ".html", ".htm"):
        raise Problem(f"A winner’s form must end in .pdf or .html, unlike {args.out}.")
    with reports.verified(log) as (reader, verdict):
        story = _whole_story(reader, chosen_game(log, args))
    _save(winners_forms(story, verdict, log.name, args.seat), args.out)
    return _status(verdict)


def _payouts(log: Path, args: argparse.Namespace) -> int:
    with reports.verified(log) as (reader, verdict):
        stories = games_of_a_day(reader, args.date, chosen_game(log, args))
    sheet = payouts_sheet(stories, verdict, log.name)
    if args.out:
        _save(sheet, args.out)
    else:
        _print(sheet)
    return _status(verdict)


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not a date such as 2027-03-04") from None


def _save(report: Document, out: Path) -> None:
    write = reports.writer_for(out)
    with reports.saving(out) as file:
        write(report, file)
    print(f"Wrote {out}.")


def _print(report: Document) -> None:
    heading = [f"{report.title}: {report.subtitle}", *map(": ".join, report.facts)]
    print(*map(legible, heading), sep="\n")
    for section in (*report.front, *report.back):
        print(f"\n{section.title.upper()}\n{as_text.table(section)}")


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
        _print(report)
    return _status(verdict)


def _browse(log: Path, args: argparse.Namespace) -> int:
    # Imported here, so that every other action works without Qt.
    from catch21_ui.cli.picture_options import theme
    from catch21_ui.logbrowser.browser import LogBrowser
    from catch21_ui.widgets.application import run_app, start_app
    from catch21_ui.widgets.style import apply_style

    game = chosen_game(log, args)
    with LogReader.read(log) as reader:
        if game is not None:
            read_story(reader, game)
    app = start_app()
    apply_style(app)
    browser = LogBrowser(log, theme(args, options.settings(args)))
    browser.setWindowTitle(f"Catch 21 log: {log.name}")
    browser.setContentsMargins(10, 10, 10, 10)
    browser.resize(1340, 680)
    browser.show()
    if game is not None:
        browser.show_game(game)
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
