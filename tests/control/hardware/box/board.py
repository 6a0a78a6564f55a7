"""The box's real firmware on a simulated Arduino, whose serial line is a pseudo-terminal."""

import os
import select
import subprocess
import tty
from pathlib import Path

from catch21_control.hardware.box.flashing import compile_firmware
from tests.studio import wait_until

SPARE = 4


class Terminal:
    """A serial port of our own. `port` is a link to it, and goes when it is unplugged."""

    def __init__(self, port):
        self.port = Path(port)
        self.far_end, self._near_end = os.openpty()
        tty.setraw(self._near_end)
        os.set_blocking(self.far_end, False)
        self.port.symlink_to(os.ttyname(self._near_end))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.unplug()

    def unplug(self):
        if self.port.is_symlink():
            self.port.unlink()
            os.close(self.far_end)
            os.close(self._near_end)

    def read(self):
        try:
            return os.read(self.far_end, 65536)
        except BlockingIOError:
            return b""

    def write(self, sent):
        while sent:
            assert select.select([], [self.far_end], [], 30)[1], "nobody is reading"
            sent = sent[os.write(self.far_end, sent) :]


class Workshop:
    """Builds the simulator once, and the firmware for each start of its clock."""

    def __init__(self, folder):
        self.folder, self.simulator = folder, folder / "board"
        source = Path(__file__).with_name("board.c")
        subprocess.run(["cc", "-O2", source, "-o", self.simulator, "-lsimavr"], check=True)

    def firmware(self, clock_us=0):
        folder = self.folder / str(clock_us)
        folder.mkdir(exist_ok=True)
        flags = ["-Wall", "-Wextra", "-Werror", f"-DCLOCK_STARTS_AT_US={clock_us}UL"]
        return next(folder.glob("*.hex"), None) or compile_firmware(folder, flags)


class Board:
    def __init__(self, workshop, port, program=None, held=()):
        self._terminal = Terminal(port)
        line, mask = self._terminal.far_end, sum(1 << button - 1 for button in held)
        self._process = subprocess.Popen(
            [workshop.simulator, str(line), program or workshop.firmware(), str(mask)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=[line],
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.unplug()

    def unplug(self):
        if self._process.returncode is None:
            self._process.kill()
            self._process.communicate()
        self._terminal.unplug()

    def reset(self):
        self._order("reset")

    def lamps(self):
        port_b = self._order("look")
        return [button for button in (1, 2, 3, SPARE) if port_b >> button - 1 & 1]

    def move(self, *edges):
        """Each is (microseconds from now, button, whether it closes)."""
        self._order("edges " + " ".join(f"{us:.2f} {n} {on:d}" for us, n, on in sorted(edges)))

    def press(self, rng, at_us):
        """Buttons, each at its time, bouncing as they close and open. It ends with all at rest."""
        edges = []
        for button, closes_us in at_us.items():
            edges += _bounces(rng, closes_us, button, True)
            edges += _bounces(rng, closes_us + 12_000, button, False)
        self.move(*edges, (max(edges)[0] + 23_000, SPARE, False))

    def _order(self, line):
        print(line, file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())


def _bounces(rng, at_us, button, closes):
    """Up to 12 bounces in up to 5 ms, the quickest of them within the other button's margin."""
    edges = [(at_us, button, closes)]
    for turn in range(2 * rng.randint(2, 12)):
        at_us += rng.uniform(6, 15) if turn < 4 else rng.uniform(2, 240)
        edges.append((at_us, button, closes == bool(turn % 2)))
    return edges


def until_timed(bench):
    """The engine has found the box, and measured its clock."""
    wait_until(lambda: (bench.hardware()["seats"][0]["link"] or {}).get("resolution_ms"))


def race(bench, board, rng, gap_us):
    """Two seats press that far apart, on an open question. Gives them, once one has the floor."""
    seats, heard = rng.sample((1, 2, 3), 2), _presses_heard(bench)
    start_us = rng.uniform(0, 3000)
    board.press(rng, {seats[0]: start_us, seats[1]: start_us + gap_us})
    wait_until(lambda: _presses_heard(bench) >= heard + 2 and bench.state()["floor"])
    return seats


def _presses_heard(bench):
    return sum(seat["presses"] for seat in bench.hardware()["seats"])
