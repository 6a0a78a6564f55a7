"""Whether a disk whose every flush takes 300 ms changes who wins, or delays the lock-out.

Method. A real engine has its log and its bank on a disk that `tests/sick_disk.c` slows down. On
each question two seats, chosen at random, press about 100 µs apart over UDP. Just before, a note is
sent, so that the presses always meet a flush in progress. The time runs from just before the first
send until the view with the floor arrives on `/ws`, while a booth view is being watched too. The
order of each pair is read back from the log. Checkpoints are counted by the writes to `show.db`.

After each pair, a bare loop is timed the same way: a process that only waits the settle time and
sends a packet back. Its tail is the machine's. A virtual machine can take milliseconds to wake a
sleeping core, so `--awake` keeps every core busy at the idle priority, which any work displaces.
"""

import argparse
import asyncio
import contextlib
import os
import random
import socket
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp

from benchmarks.press_order import p99, running, send_pair
from catch21_control.home import using_home
from catch21_control.rules.options import Options
from tests.control.hardware.bench import DEAL, osc
from tests.disks import rows_in
from tests.sick_disk import SickBench

FLUSH_MS = 300
PAIRS_A_GAME = 100
SETTLE_MS = Options().settle_us / 1000


def _bare_loop(line):
    while line.recv(1):
        until = time.perf_counter() + SETTLE_MS / 1000
        while time.perf_counter() < until:
            pass
        line.send(b"!")


async def bare_trip_ms(line):
    began = time.perf_counter()
    line.send(b"?")
    await asyncio.get_running_loop().sock_recv(line, 1)
    return (time.perf_counter() - began) * 1000


def _spin(core):
    os.sched_setaffinity(0, {core})
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    while True:
        pass


@contextlib.contextmanager
def cores_awake(wanted):
    with contextlib.ExitStack() as spinners:
        for core in os.sched_getaffinity(0) if wanted else ():
            spinners.enter_context(running(_spin, core))
        yield


async def until(ws, condition):
    while not condition(await ws.receive_json(timeout=30)):
        pass


async def drain(ws):
    async for _ in ws:
        pass


async def measure(bench, bare_line, pairs, rng):
    firsts, times, bare, checkpoints = [], [], [], set()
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
            bare.append(await bare_trip_ms(bare_line))
            checkpoints.add(bench.log.stat().st_mtime_ns)
        watching.cancel()
    return firsts, times, bare, len(checkpoints) - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="100 pairs")
    parser.add_argument("--awake", action="store_true", help="let no core go to sleep")
    args = parser.parse_args()
    pairs, (near, far) = 100 if args.quick else 1000, socket.socketpair()
    near.setblocking(False)
    with (
        cores_awake(args.awake),
        running(_bare_loop, far),
        tempfile.TemporaryDirectory() as folder,
        using_home(Path(folder)),
        SickBench(Path(folder), bank=True) as bench,
    ):
        bench.sicken(flush_ms=FLUSH_MS)
        measured = asyncio.run(measure(bench, near, pairs, random.Random(21)))
        firsts, times, bare, checkpoints = measured
        bench.settled()
        presses = [press for row in rows_in(bench.log) if (press := row.entry().data.press)]
    winners = [press.seat for press in presses if press.outcome == "won"]
    wrong = sum(first != won for first, won in zip(firsts, winners, strict=True))
    print(
        f"{pairs:,} pairs, with every flush taking {FLUSH_MS} ms, across {checkpoints} checkpoints"
    )
    print(f"{wrong} misordered and {2 * pairs - len(presses)} presses unlogged (target: none)")
    for name, each in (("Press to lock-out", times), ("The bare loop", bare)):
        print(
            f"{name}: median {statistics.median(each):.1f} ms, 99th percentile {p99(each):.1f} ms, "
            f"worst {max(each):.1f} ms"
        )
    print(f"Target for the lock-out's 99th percentile: {SETTLE_MS + 5:g} ms")


if __name__ == "__main__":
    main()
