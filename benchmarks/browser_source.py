"""What serving three pictures and three phones costs the window and the buzzers.

Method. The programme, the overlay and a podium at 1080p, and three phones, are protocol clients
in one process at low priority, since real ones run on other devices. They are connected, and sent
all their sprites, before each turn "with"; for a turn "without" they are gone.

1. Late frames. The window of `painting` plays its game at 1080p60 on the living set, while a real
   engine is sent the same commands at the same moments. Turns go without, with, with, without.
2. Lock-out. An OSC press is timed as in `press_to_lockout`, every 20 ms or so, so the pictures
   never rest. One rival is frozen and one locked out, which leaves no phone to wait for.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

from benchmarks import painting
from benchmarks.press_order import p99
from benchmarks.press_to_lockout import _round_trip_ms
from tests.control.hardware.bench import DEAL, Bench
from tests.control.links.clients import PhoneClient
from tests.graphics_out import footage
from tests.picture_client import PictureClient, renderers
from tests.studio import commands

PICTURES = ("programme", "overlay", "podium1")
TURNS = (False, True, True, False)
PRESSES_A_TURN = 50


async def _be_clients(links, ready, done):
    async with contextlib.AsyncExitStack() as clients:
        pictures = [clients.enter_context(PictureClient(links[role], 1080)) for role in PICTURES]
        for seat in (1, 2, 3):
            phone = PhoneClient(links[f"seat{seat}"], f"benchmark-phone{seat}")
            await (await clients.enter_async_context(phone)).synchronised()
        while not all(each.of("frame") for each in pictures):
            await asyncio.sleep(0.5)
        counts = None
        while counts != (counts := [len(each.of("sprite")) for each in pictures]):
            await asyncio.sleep(2)
        ready.set()
        await asyncio.to_thread(done.wait)
        assert not any(each.closed.is_set() for each in pictures), "a picture was cut off"


def _clients(*args):
    os.nice(10)
    asyncio.run(_be_clients(*args))


@contextlib.contextmanager
def serving(bench, wanted):
    if not wanted:
        yield
        return
    spawn = multiprocessing.get_context("spawn")
    ready, done = spawn.Event(), spawn.Event()
    process = spawn.Process(target=_clients, args=(bench.request("/links")[1], ready, done))
    process.start()
    try:
        if not ready.wait(120):
            process.kill()
            raise SystemExit("The pictures had no frame in two minutes: the machine is too busy.")
        for thread in renderers()[0].threads():  # ten below the engine, however this was started
            os.setpriority(os.PRIO_PROCESS, thread.id, os.nice(0) + 10)
        yield
    finally:
        done.set()
        process.join()
    assert process.exitcode == 0, "a client failed"


@contextlib.contextmanager
def renderer_cost(costs):
    """Adds its share of a core and its megabytes to `costs`, unless it is replaced meanwhile."""
    running = renderers()
    for renderer in running:
        renderer.cpu_percent()
    yield
    for renderer in running:
        with contextlib.suppress(psutil.NoSuchProcess):
            costs.append((renderer.cpu_percent(), renderer.memory_info().rss / 1e6))


def late_frames(bench, quick):
    schedule, script = painting.schedule(quick), commands(footage.JACKPOT)
    bench.command("abandon enough")
    bench.play(script[: -len(schedule)])
    with painting.player("living", quick) as (window, _):
        window.stdin.write("go\n")
        began = time.perf_counter()
        for (at, _), command in zip(schedule, script[-len(schedule) :], strict=True):
            time.sleep(max(0, began + at - time.perf_counter()))
            bench.command(command)
        return json.loads(window.stdout.readline())


async def lockouts(bench, box):
    bench.new_game(then=f"{DEAL}; ask; buzz 1; correct; card 9C; keep; freeze; ask; buzz 3; wrong")
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{bench.url}/ws") as public:
        times = []
        for _ in range(PRESSES_A_TURN):
            times.append(await _round_trip_ms(box, public))
            bench.play("undo")
        return times


def main():
    parser = argparse.ArgumentParser(description="What three pictures and three phones cost.")
    parser.add_argument("--quick", action="store_true", help="the game's end, in two turns")
    quick = parser.parse_args().quick
    frames, presses, cpu = {False: [], True: []}, {False: [], True: []}, []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CATCH21_HOME"] = folder
        with Bench(Path(folder)) as bench:
            box = bench.box()
            for served in TURNS[:2] if quick else TURNS:
                with serving(bench, served):
                    for _ in range(1 if quick else 5):
                        presses[served] += asyncio.run(lockouts(bench, box))
                    with renderer_cost(cpu if served else []):
                        frames[served].append(late_frames(bench, quick))
                    turn = statistics.median(presses[served]), *frames[served][-1]
                    print("Turn, served {}: {:.2f} ms so far; {} late of {}".format(served, *turn))
    for served, name in ((False, "Without"), (True, "With")):
        late = " and ".join(f"{count} of {wanted}" for count, wanted in frames[served])
        median, worst = statistics.median(presses[served]), p99(presses[served])
        print(f"{name}: late frames {late}; lock-out {median:.2f} ms, 99th percentile {worst:.2f}")
    added = statistics.median(presses[True]) - statistics.median(presses[False])
    print(f"Added to the median lock-out: {added:.2f} ms (target: under 1 ms, and no late frames)")
    if len(cpu) < len(frames[True]):
        print("The renderer was restarted in a turn: the machine is too busy for these figures")
    else:
        print("The renderer: {:.0f}% of a core through the game, and {:.0f} MB".format(*max(cpu)))


if __name__ == "__main__":
    main()
