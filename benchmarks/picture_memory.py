"""Whether the graphics output's memory stays flat over 50 games.

Method. A real `catch21 graphics` plays full screen at 1920x1080 on an X server of its own, fed by
a real engine. The games are random but legal, in every edition and solitaire in turn, each with
new names, and with the director cutting between the `air` modes and playing rolls.
Commands come at about one a
frame, with a rest at the end of each game for its last animation. After each game we read the
output's resident memory; its peak comes from the kernel. Growth is the slope of a straight line
through the readings after the tenth game, by when every scene has been on.
Sound is played by a child process, here with no device, which is reported beside it.
"""

import argparse
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from tests.graphics_out.harness import running_catch21, x_desktop
from tests.studio import Engine, legal_move, new_show, play

EDITIONS = ("season1", "season2", "season3", "celebrity", "week50k", "revival", "solitaire")
ROLLS = ("open", "meet", "break", "prize", "credits")
TARGET_MB = 300


def random_game(number):
    """The commands of one whole game. Its seed makes the engine deal the same cards."""
    rng, edition = random.Random(number), EDITIONS[number % len(EDITIONS)]
    names = [f"Player-{number}-{seat}" for seat in (1, 2, 3)]
    start = (
        f"solitaire {names[0]}" if edition == "solitaire" else f"game {edition} {' '.join(names)}"
    )
    commands = [f"{start} seed={number}"]
    show = play(new_show(), commands[0])
    while (view := show.view())["stage"] != "over" and not (
        view["solitaire"] and view["stage_done"]
    ):
        commands.append(legal_move(show, rng))
        play(show, commands[-1])
        if rng.random() < 0.02:
            commands += [f"air {rng.choice(('scores', 'question', 'clear'))}", "air full"]
        if edition != "solitaire" and rng.random() < 0.02:
            commands += [f"roll {rng.choice(ROLLS)}", *["note A few frames"] * 30, "roll back"]
    return commands


def peak_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description="The graphics output's memory over 50 games.")
    parser.add_argument("--quick", action="store_true", help="14 games")
    games = 14 if parser.parse_args().quick else 50
    readings = []
    with (
        tempfile.TemporaryDirectory() as home,
        Engine(Path(home) / "log.db") as engine,
        x_desktop(1, 1920, 1080) as desktop,
        running_catch21(
            *("graphics", "--engine", engine.url, "--screen", "1"),
            env=desktop.env | {"CATCH21_HOME": home},
            stderr=subprocess.DEVNULL,
        ) as output,
    ):
        time.sleep(8)  # for it to start and warm its sprites
        for number in range(games):
            for command in random_game(number):
                engine.play([command])
                time.sleep(0.008)
            time.sleep(0.5)
            readings.append(psutil.Process(output.pid).memory_info().rss / 1e6)
        assert desktop.monitor(0).mean() > 10, "the output showed nothing"
        peak = peak_mb(output.pid)
        helpers = psutil.Process(output.pid).children(recursive=True)
        sound = sum(each.memory_full_info().uss for each in helpers) / 1e6
    slope = statistics.linear_regression(range(10, games), readings[10:]).slope
    print(
        f"After game 1: {readings[0]:.0f} MB; game 10: {readings[9]:.0f}; last: {readings[-1]:.0f}"
    )
    print(f"Peak over {games} games: {peak:.0f} MB (target: under {TARGET_MB})")
    print(f"Its sound process adds {sound:.0f} MB that the two do not share")
    print(f"Growth after the tenth game: {slope:.2f} MB a game (target: flat)")


if __name__ == "__main__":
    main()
