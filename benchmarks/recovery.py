"""How the engine comes back from a kill, and how closely the mirror follows.

Restart. The real launcher runs a real engine on a log of 1 game, and of 1,000, with a mirror and a
bank, in the middle of a further game. We send SIGKILL and time until `GET /state` answers again,
so the launcher's noticing, Python's start and the resume are all counted.

Mirror. Games are played over HTTP as fast as the engine answers. After each reply we watch the
mirror's files, as a spare machine would see them, until they hold that entry. The mirror is a local
folder here: a USB disk or a share adds its own time to write and flush.
"""

import argparse
import bisect
import random
import statistics
import tempfile
import threading
import time
from pathlib import Path

import psutil

from benchmarks.verify_log import make_log
from catch21_control.home import using_home
from catch21_control.recovery import mirror_segments
from catch21_questions.storage.starter import new_bank
from catch21_ui.processes.launcher import Launcher, LaunchPlan
from tests.disks import EPISODE
from tests.kills import next_command
from tests.studio import Engine, wait_until

RESTART_TARGET_S = 1.5
MIRROR_TARGET_S = 1.0


def time_restarts(folder: Path, games: int, kills: int) -> list[float]:
    log, bank, mirror = (folder / f"{games}-{name}" for name in ("log.db", "bank.db", "mirror"))
    make_log(log, games)
    new_bank(bank)
    words = [f"--bank={bank}", f"--mirror={mirror}", "--port=0", "--osc-port=0"]
    seconds = []
    plan = LaunchPlan(log, "benchmark", "127.0.0.1", folder, words, windows={})
    with Launcher(plan, say=lambda _: None) as booth, booth.watching():
        for command in EPISODE[:40]:
            assert booth.ask("/command", command, patience_s=30)[0] == 200
        wait_until(lambda: b'"mirror_behind":0' in (booth.ask("/booth") or (0, b""))[1], 120)
        for _ in range(kills):
            time.sleep(1)
            (engine,) = psutil.Process().children()
            killed_at = time.perf_counter()
            engine.kill()
            wait_until(lambda gone=engine: not gone.is_running())
            wait_until(lambda: booth.ask("/state"))
            seconds.append(time.perf_counter() - killed_at)
    return seconds


def time_mirror(folder: Path, commands: int) -> list[float]:
    mirror, rng = folder / "mirror", random.Random(21)
    replies, sightings, done = [], [(0, 0.0)], threading.Event()

    def watch() -> None:
        while not done.wait(0.005):
            ends = filter(None, map(mirror_segments.ends_of, mirror.glob("*/*.reel")))
            last = max((last.row.id for _, last in ends), default=0)
            sightings.append((last, time.perf_counter()))

    watcher = threading.Thread(target=watch)
    with Engine(folder / "mirrored.db", "--mirror", mirror) as engine:
        watcher.start()
        booth = engine.booth()
        for _ in range(commands):
            engine.play([next_command(booth, rng)])
            replied_at, booth = time.perf_counter(), engine.booth()
            replies.append((booth["entry"], replied_at))
        wait_until(lambda: sightings[-1][0] >= booth["entry"])
        done.set()
        watcher.join()
    return [max(0, sightings[bisect.bisect(sightings, (n, 0))][1] - at) for n, at in replies]


def report(what: str, seconds: list[float], target_s: float) -> None:
    figures = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
    print(f"{what}: {figures} of {len(seconds):,} (target: under {target_s} s)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="100 games, and fewer samples")
    games, kills, commands = (100, 3, 200) if parser.parse_args().quick else (1000, 15, 2000)
    with tempfile.TemporaryDirectory() as name, using_home(Path(name)):
        for size in (1, games):
            seconds = time_restarts(Path(name), size, kills)
            report(f"answering again, {size:,} in the log", seconds, RESTART_TARGET_S)
        report("mirror behind the reply", time_mirror(Path(name), commands), MIRROR_TARGET_S)


if __name__ == "__main__":
    main()
