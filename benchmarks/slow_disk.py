"""Whether a disk whose every flush takes 300 ms changes who wins, or delays the lock-out.

Method. A real engine has its log and its bank on a disk that `tests/sick_disk.c` slows down. On
each question two seats, chosen at random, press about 100 µs apart over UDP. Just before, a note is
sent, so that the presses always meet a flush in progress. The time runs from just before the first
send until the view with the floor arrives on `/ws`, while a booth view is being watched too. The
order of each pair is read back from the log. Checkpoints are counted by the writes to `show.db`.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp

from benchmarks.press_order import p99, send_pair
from catch21_control.home import using_home
from catch21_control.rules.options import Options
from tests.control.hardware.bench import DEAL, osc
from tests.disks import rows_in
from tests.sick_disk import SickBench

FLUSH_MS = 300
PAIRS_A_GAME = 100


async def until(ws, condition):
    while not condition(await ws.receive_json(timeout=30)):
        pass


async def drain(ws):
    async for _ in ws:
        pass


async def measure(bench, pairs, rng):
    firsts, times, checkpoints = [], [], set()
    boxes, operator = (bench.box(), bench.box()), bench.box("127.0.0.2")
    token = {"Authorization": f"Bearer {bench.token}"}
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{bench.url}/ws") as public,
        session.ws_connect(f"{bench.url}/booth/ws", headers=token) as booth,
    ):
        watching = asyncio.create_task(drain(booth))
        for number in range(pairs):
            if number % PAIRS_A_GAME == 0:
                bench.command("abandon enough")
                bench.play(f"game season2 Ana Ben Cy; {DEAL}")
            operator.send(osc("ask"))
            await until(public, lambda view: view["armed"])
            operator.send(osc("note", f"question {number}"))
            await asyncio.sleep(rng.uniform(0.005, 0.2))
            began = time.perf_counter()
            firsts.append(send_pair(boxes, rng).first)
            await until(public, lambda view: view["floor"])
            times.append((time.perf_counter() - began) * 1000)
            operator.send(osc("skip"))
            await asyncio.sleep(0.02)  # no question is open, so a checkpoint may begin
            checkpoints.add(bench.log.stat().st_mtime_ns)
        watching.cancel()
    return firsts, times, len(checkpoints) - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="100 pairs")
    pairs = 100 if parser.parse_args().quick else 1000
    with (
        tempfile.TemporaryDirectory() as folder,
        using_home(Path(folder)),
        SickBench(Path(folder), bank=True) as bench,
    ):
        bench.sicken(flush_ms=FLUSH_MS)
        firsts, times, checkpoints = asyncio.run(measure(bench, pairs, random.Random(21)))
        bench.settled()
        presses = [press for row in rows_in(bench.log) if (press := row.entry().data.press)]
    winners = [press.seat for press in presses if press.outcome == "won"]
    wrong = sum(first != won for first, won in zip(firsts, winners, strict=True))
    print(
        f"{pairs:,} pairs, with every flush taking {FLUSH_MS} ms, across {checkpoints} checkpoints"
    )
    print(f"{wrong} misordered and {2 * pairs - len(presses)} presses unlogged (target: none)")
    print(
        f"Press to lock-out: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms, "
        f"99th percentile {p99(times):.1f} ms (target: {Options().settle_us / 1000 + 5:g} ms)"
    )


if __name__ == "__main__":
    main()
