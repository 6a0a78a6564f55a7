"""`catch21 demo`: the booth, and a whole programme played by simulated people over real OSC."""

import argparse
import contextlib
import json
import os
import random
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from catch21_control.diagnostics import recording
from catch21_control.diagnostics.error_list import errors_in
from catch21_control.engine.editions import find_ruleset
from catch21_control.errors import Problem
from catch21_control.hardware.simulator import Cast
from catch21_control.home import default_bank, default_settings, diagnostics_folder, using_home
from catch21_control.journal.forwarding import unused_name
from catch21_control.journal.store import LogReader
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Game
from catch21_control.settings import save_settings
from catch21_control.taping.state import Taping
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_questions.storage.starter import new_bank
from catch21_ui.cli import booth
from catch21_ui.cli.booth import say
from catch21_ui.cli.demo_director import NAMES as NAMES
from catch21_ui.cli.demo_director import opening_command, play_due_rolls
from catch21_ui.cli.demo_links import invite_phone, open_browser
from catch21_ui.cli.demo_stills import ConsoleStillTaker, write_output_stills
from catch21_ui.processes.launcher import Launcher, LaunchPlan
from catch21_ui.widgets.application import has_display

_STACK = "demo"
_WINDOWS_S = 30
_LINGER_S = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no display it plays offscreen, and writes stills beside its log."
    parser.add_argument("--seed", type=int, metavar="N", help="play the same game again")
    parser.add_argument("--edition", default="season2", metavar="E", help="default: season2")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new temporary folder")
    parser.add_argument(
        "--pace", type=_pace, metavar="X", help="1 is the pace of a show; 0 is flat out"
    )
    parser.add_argument("--screen", metavar="NAME", help="fill this monitor (default: a window)")
    text = "let phones on this network in, and wait for one to scan a code"
    parser.add_argument("--phones", action="store_true", help=text)
    parser.add_argument("--browser", action="store_true", help="open the picture in a browser too")


def run(args: argparse.Namespace) -> int:
    try:
        edition = find_ruleset(args.edition, files_allowed=False)
    except Refusal as refusal:
        raise Problem(str(refusal)) from None
    seed = random.SystemRandom().randrange(10**6) if args.seed is None else args.seed
    out = (args.out or Path(tempfile.mkdtemp(prefix="catch21-demo-"))).absolute()
    out.mkdir(parents=True, exist_ok=True)
    log = unused_name(out / "demo.db")
    offscreen = not has_display() or os.environ.get("QT_QPA_PLATFORM", "").startswith("offscreen")
    stills = unused_name(out / "stills") if offscreen else None
    say(f"Playing {edition.title} with seed {seed}: --seed {seed} plays this game again.")
    with (
        tempfile.TemporaryDirectory(prefix="catch21-", ignore_cleanup_errors=True) as home,
        using_home(Path(home)),
        _keeping_logs_of_errors(out),
        recording("demo"),
        Launcher(_plan(args, log, seed, offscreen), say) as launcher,
        launcher.watching(),
    ):
        _play(launcher, args, seed, stills)
    Path(f"{log}.lock").unlink(missing_ok=True)
    _report(log, stills)
    return 0


@contextlib.contextmanager
def _keeping_logs_of_errors(out: Path) -> Iterator[None]:
    """The demo's data folder is about to be deleted."""
    try:
        yield
    finally:
        if errors_in(diagnostics_folder()):
            kept = shutil.copytree(diagnostics_folder(), unused_name(out / "logs"))
            say(f"There were unexpected errors: the diagnostic logs are in {kept}")


def _pace(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= 10:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 10")


def _stacked_bank(bank: Path, seed: int) -> Path:
    """The starter set, in an order that the seed repeats."""
    new_bank(bank)
    with Bank(bank) as opened:
        recipe = StackRecipe(questions=100, spares=0, pool="rehearsal")
        build_stack(opened, _STACK, recipe, random.Random(seed))
    return bank


def _plan(args: argparse.Namespace, log: Path, seed: int, offscreen: bool) -> LaunchPlan:
    """Keeps clear of a real show: free ports, a new token, no MIDI or cues out, and a window."""
    settings, bank = default_settings(), _stacked_bank(default_bank(), seed)
    save_settings(settings, "midi", {"enabled": False})
    own = {"db": log, "bank": bank, "settings": settings, "mirror": None, "port": 0, "osc_port": 0}
    output = {"screen": args.screen, "windowed": args.screen is None}
    plan = booth.plan(argparse.Namespace(**own, **output, token=secrets.token_hex(16)))
    windows = dict(plan.windows)
    if getattr(args, "phones", False):  # the console will cover the code in the terminal
        windows["console"] = [*windows["console"], "--codes"]
    return replace(plan, windows={} if offscreen else windows)


def _play(launcher: Launcher, args: argparse.Namespace, seed: int, stills: Path | None) -> None:
    if launcher.stop.is_set() or not launcher.ports:
        return
    if getattr(args, "phones", False):
        invite_phone(launcher)
        if launcher.stop.is_set():
            return
    if getattr(args, "browser", False):
        open_browser(launcher)
    start = opening_command(args.edition, _STACK)
    reply = launcher.ask("/command", start, patience_s=30)
    if not reply or reply[0] != 200:
        raise Problem("The demo’s engine would not start a game.")
    osc = ("127.0.0.1", launcher.ports[1])
    pace = (0 if stills else 1) if args.pace is None else args.pace
    director = partial(play_due_rolls, launcher, pace)
    if stills:
        with contextlib.closing(ConsoleStillTaker(launcher, osc, stills)) as still_taker:
            cast = Cast(
                launcher.url, osc, seed=seed, pace=pace, devices=still_taker, director=director
            )
            cast.run(launcher.stop)
            still_taker.take("end")
        return
    say("The output has a window of its own, perhaps behind the console. Ctrl+C ends the demo.")
    _await_the_output(launcher)
    Cast(launcher.url, osc, seed=seed, pace=pace, director=director).run(launcher.stop)
    launcher.stop.wait(_LINGER_S * min(pace, 1))


def _await_the_output(launcher: Launcher) -> None:
    deadline = time.monotonic() + _WINDOWS_S
    while time.monotonic() < deadline and not launcher.stop.wait(0.25):
        status, body = launcher.ask("/booth") or (0, b"")
        if status == 200 and json.loads(body)["parts"]["outputs"]["graphics"]:
            return


def _report(log: Path, stills: Path | None) -> None:
    if not log.exists():
        return
    with LogReader.read(log) as reader:
        entries = reader.entries(1)
    if entries:
        say(_result(Taping.of(entries).game))
    say(f"Log: {log}")
    if stills and entries:
        write_output_stills(entries, stills)
        say(f"Stills: {stills}")


def _result(game: Game) -> str:
    if not game.finished or game.abandoned or not game.champion:
        return "The demo was stopped before the end of its game."
    champion = game.players[game.champion - 1]
    endings = {"jackpot": "hits the jackpot", "stopped": "stops in time", "bust": "busts"}
    ending = endings[game.board.result or "bust"] if game.board else "plays"
    return (
        f"{champion.name} is the champion, {ending} in the bonus round,"
        f" and leaves with ${champion.cash:,}."
    )
