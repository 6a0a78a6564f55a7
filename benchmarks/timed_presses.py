"""Whether the first finger wins over unequal links, beside two simpler ways of ordering presses.

Two devices press 5 ms apart, each first in turn, through delaying proxies. Each way, one link
takes 2 ms and up to 5 more, and the other 30 ms and up to 15 more; on both, 3% of packets are held
up to 200 ms. Phones go by WebSocket, where a held packet holds up those behind it, with clocks
0.01% out. OSC devices go by UDP, with clocks 0.5% out. The two kinds run side by side.

Arrival order is read from the same log. Ping subtraction takes from each arrival half the mean of
the link's last five round trips, as the proxy delayed them.
"""

import argparse
import asyncio
import contextlib
import random
import socket
import statistics
import tempfile
import time
from collections import Counter, deque
from pathlib import Path

import aiohttp

from catch21_control.hardware.messages.osc_packets import decode
from catch21_control.home import using_home
from tests.control.hardware.bench import DEAL, Bench, osc
from tests.control.links.clients import PhoneClient

LINKS = {1: (0.002, 0.005), 2: (0.030, 0.015)}
APART_NS = 5_000_000
WAIT_NS = 250_000_000
PAIRS_A_GAME = 50


class Link:
    def __init__(self, seat):
        self._base_s, self._jitter_s = LINKS[seat]
        self._rng = random.Random(seat)
        self._recent = {"up": deque(maxlen=5), "down": deque(maxlen=5)}

    def due(self, way, not_before=0.0):
        now = time.monotonic()
        held_s = self._rng.uniform(0, 0.2) if self._rng.random() < 0.03 else 0
        due = max(not_before, now + self._base_s + self._rng.uniform(0, self._jitter_s) + held_s)
        self._recent[way].append(due - now)
        return due

    def half_round_trip_ns(self):
        return sum(map(statistics.mean, self._recent.values())) / 2 * 1e9


async def tcp_proxy(link, port, stack):
    async def carry(way, reader, writer):
        queue, due = asyncio.Queue(), 0.0

        async def deliver():
            while True:
                at, chunk = await queue.get()
                await asyncio.sleep(at - time.monotonic())
                writer.write(chunk)

        delivering = asyncio.create_task(deliver())
        with contextlib.suppress(ConnectionError):
            while chunk := await reader.read(65536):
                due = link.due(way, not_before=due)
                queue.put_nowait((due, chunk))
        delivering.cancel()
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(carry("up", reader, far_writer), carry("down", far_reader, writer))

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    stack.callback(server.close)
    return server.sockets[0].getsockname()[1]


def udp_socket(stack, hear):
    sock, loop = (
        stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)),
        asyncio.get_running_loop(),
    )
    sock.bind(("127.0.0.1", 0))
    loop.add_reader(sock, lambda: hear(*sock.recvfrom(9000)))
    stack.callback(loop.remove_reader, sock)
    return sock


def udp_proxy(link, port, stack):
    ends = {"up": ("127.0.0.1", port)}

    def deliver(packet, way):
        with contextlib.suppress(OSError):  # the run is over
            sock.sendto(packet, ends[way])

    def hear(packet, sender):
        way = "down" if sender == ends["up"] else "up"
        if way == "up":
            ends["down"] = sender
        asyncio.get_running_loop().call_at(link.due(way), deliver, packet, way)

    sock = udp_socket(stack, hear)
    return sock.getsockname()[1]


class OscDevice:
    def __init__(self, seat, port, speed, stack):
        self._seat, self._to, self._latest, self._pings = seat, ("127.0.0.1", port), (), 0
        self._time_us = PhoneClient("", speed=speed).time_us
        self._socket = udp_socket(stack, self._hear)
        self._socket.sendto(osc("sync/hello"), self._to)

    async def press(self, at_ns):
        self._latest = (self._seat, self._time_us(at_ns))
        self._socket.sendto(osc("timed-buzz", *self._latest), self._to)

    def _hear(self, packet, _):
        number = decode(packet)[0].args[0]
        self._socket.sendto(osc("sync/pong", number, self._time_us(), *self._latest), self._to)
        self._pings += 1
        if self._pings % 10 == 0:
            self._socket.sendto(osc("sync/hello"), self._to)


async def device(kind, seat, link, bench, stack):
    sign = 1 if seat == 1 else -1
    if kind == "OSC devices":
        return OscDevice(seat, udp_proxy(link, bench.osc_port, stack), 1 + sign * 0.005, stack)
    port = await tcp_proxy(link, bench.port, stack)
    url = bench.request("/links")[1][f"seat{seat}"].replace(f":{bench.port}/", f":{port}/")
    return await stack.enter_async_context(PhoneClient(url, speed=1 + sign * 0.0001))


async def race(kind, bench, pairs):
    counts, resolutions = Counter(), []
    async with contextlib.AsyncExitStack() as stack:
        token = {"Authorization": f"Bearer {bench.token}"}
        booth = await stack.enter_async_context(aiohttp.ClientSession(bench.url, headers=token))
        links = {seat: Link(seat) for seat in LINKS}
        devices = {seat: await device(kind, seat, links[seat], bench, stack) for seat in LINKS}
        await asyncio.sleep(6)  # about 60 round trips
        for _ in range(pairs // PAIRS_A_GAME):
            await asyncio.to_thread(bench.new_game, then=f"{DEAL}; ask")
            truths = [await one_pair(n, devices, links, booth) for n in range(PAIRS_A_GAME)]
            presses = await asyncio.to_thread(bench.presses)
            assert len(presses) == 2 * len(truths)
            for number, truth in enumerate(truths):
                pair = {press.seat: press for press in presses[2 * number : 2 * number + 2]}
                counts.update(verdicts(pair, *truth))
                resolutions.append(pair[2].resolution_ns / 1e6)
    return counts, statistics.median(resolutions)


async def one_pair(number, devices, links, booth):
    first, second = (1, 2) if number % 2 else (2, 1)
    await asyncio.sleep(0.06)
    pings = {seat: link.half_round_trip_ns() for seat, link in links.items()}
    at_ns = time.monotonic_ns()
    await devices[first].press(at_ns)
    await asyncio.sleep(APART_NS / 1e9)
    await devices[second].press(at_ns + APART_NS)
    logged = 0
    async with asyncio.timeout(30):
        while logged < 2 * (number + 1):
            await asyncio.sleep(0.05)
            logged = len((await (await booth.get("/booth")).json())["presses"])
    assert (await (await booth.post("/command", data="undo")).json())["ok"]
    return first, second, pings


def verdicts(pair, first, second, pings):
    arrived = {seat: p.timed.arrived_ns if p.timed else p.at_ns for seat, p in pair.items()}
    misordered = pair[first].outcome != "won"
    held_up = pair[first].flag in ("clamped", "earlier stamp") and (
        arrived[first] - pair[first].at_ns > WAIT_NS - APART_NS
    )
    return {
        "timed presses": misordered and not held_up,
        "held up past the wait, and flagged": held_up,
        "arrival order": arrived[first] > arrived[second],
        "ping subtraction": arrived[first] - pings[first] > arrived[second] - pings[second],
    }


async def measure(benches, pairs):
    return await asyncio.gather(*(race(kind, bench, pairs) for kind, bench in benches.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="50 pairs")
    pairs = PAIRS_A_GAME if parser.parse_args().quick else 1000
    with contextlib.ExitStack() as stack:
        benches = {}
        for kind in ("Phones", "OSC devices"):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.enter_context(using_home(folder))
            benches[kind] = stack.enter_context(Bench(folder))
        results = asyncio.run(measure(benches, pairs))
    for kind, (counts, resolution_ms) in zip(benches, results, strict=True):
        print(f"{kind}: of {pairs:,} pairs, misordered (target for timed presses: under 1%)")
        for way, count in counts.items():
            print(f"  {way}: {int(count)}")
        print(f"  The slow link's proven resolution, at the median: {resolution_ms:.1f} ms")


if __name__ == "__main__":
    main()
