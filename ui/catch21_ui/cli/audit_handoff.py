"""`catch21 audit handoff`: one game's report, markers and overlay, in a folder for the edit."""

import argparse
import re
import sys
from pathlib import Path

from catch21_control import reports
from catch21_control.audit.story import Story
from catch21_control.audit.verify import Verdict
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.reports.game import game_report
from catch21_control.reports.marked_moments import entries_around
from catch21_control.reports.markers import ENDINGS, marker_file, rate_of
from catch21_control.smpte import RATES, to_frame
from catch21_ui.cli import options

_IN_STEP_S = 0.5
_PASSED_TO_RENDER = ("settings", "theme", "size")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="made if it is not there")
    add("--overlay", action="store_true", help="also the graphics as aired: ProRes 4444 with alpha")
    add(
        "--progress", action="store_true", help="print the overlay’s progress as lines such as 42%%"
    )
    options.add_settings(parser)
    add("--theme", metavar="NAME", help="of the overlay: a built-in theme, or a TOML file")
    add("--size", help="of the overlay, such as 1280x720, 1080p or 4K")


def hand_off(log: Path, reader: LogReader, story: Story, verdict: Verdict, folder: Path) -> None:
    """Writes all but the overlay."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"The folder {folder} cannot be made: {error.strerror}.") from None
    report = _path(folder, story, "report.pdf")
    with reports.saving(report) as file:
        reports.writer_for(report)(game_report(story, verdict, log.name), file)
    print(f"Wrote {report}.", flush=True)
    around = entries_around(reader, story)
    for form, ending in ENDINGS.items():
        path = _path(folder, story, f"markers-{form}{ending}")
        with reports.saving(path) as file:
            file.write(marker_file(story, form, around))
        print(f"Wrote {path}.", flush=True)


def write_overlay(log: Path, story: Story, args: argparse.Namespace) -> None:
    """In real time and at the timecode's rate, so that it lines up with the cameras."""
    from catch21_ui.cli import render  # here, so that all else works without Qt

    rate = rate_of(story, story.start.timecode)
    words = [str(log.absolute()), f"--game={story.taping.number}", "--layout=overlay"]
    words += [f"--video={_path(args.out, story, 'overlay.mov')}", "--timing=real"]
    words += [f"--rate={rate.removesuffix('df')}", *["--progress"] * args.progress]
    given = {name: getattr(args, name) for name in _PASSED_TO_RENDER}
    words += [f"--{name}={value}" for name, value in given.items() if value]
    parser = argparse.ArgumentParser("catch21 render")
    render.add_arguments(parser)
    render.run(parser.parse_args(words))
    if jump := _first_jump(story):
        print(
            f"The timecode jumped at entry {jump}: from there, line the overlay up by its markers.",
            file=sys.stderr,
        )


def _first_jump(story: Story) -> int | None:
    """The first play whose timecode is not the one that a film run from the start would have."""

    def offset_s(label: str, clock_us: int) -> float:
        rate = rate_of(story, label)
        return float(to_frame(label, rate) / RATES[rate]) - clock_us / 1e6

    first = offset_s(story.start.timecode, story.start.clock_us)
    for entry in story.entries:
        apart = abs(offset_s(entry.timecode, entry.clock_us) - first)
        at_midnight = abs(apart - 86_400) < 90  # a day of non-drop timecode is 86.4 s longer
        aired = entry.data.standing and entry.kind != "amendment"
        if aired and apart > _IN_STEP_S and not at_midnight:
            return entry.id
    return None


def _path(folder: Path, story: Story, what: str) -> Path:
    """Named for its game, since the files of many end up in one bin."""
    episode = re.findall(r"\w+", story.game.options.episode[:40])
    named = ["episode", *episode] if episode else []
    return folder / "-".join([*named, "game", str(story.taping.number), what])
