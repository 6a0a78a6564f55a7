"""Whether our buzzer box orders two presses 20 µs apart, with bouncing contacts.

The compiled firmware runs in simavr, in step with the machine's clock, on a pseudo-terminal, and a
real engine rules. Each pair is two seats chosen at random. Each contact bounces 2 to 12 times as it
closes and as it opens, the first bounces within the margin. Margins are read back from the log, and
the lamps from the simulated chip's pins. The firmware's clock wraps 10 s into the run.
"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

from tests.control.hardware.bench import DEAL, Bench
from tests.control.hardware.box.board import Board, Workshop, race, until_timed
from tests.studio import wait_until

GAP_US = 20
PAIRS_A_GAME = 25


def races(pairs, rng):
    """Each pair's seats with the lamps that were then lit, and its two logged presses."""
    with tempfile.TemporaryDirectory() as name, Bench(folder := Path(name)) as bench:
        workshop, port = Workshop(folder), folder / "port"
        bench.play(f"box {port}")
        with Board(workshop, port, workshop.firmware(2**32 - 10_000_000)) as board:
            until_timed(bench)
            for _ in range(pairs // PAIRS_A_GAME):
                bench.new_game(then=f"{DEAL}; ask")
                played = []
                for _ in range(PAIRS_A_GAME):
                    played.append((race(bench, board, rng, GAP_US), wait_until(board.lamps)))
                    bench.play("undo")
                    wait_until(lambda: not board.lamps())
                presses = bench.presses()
                # Strictly two for each pair: a bounce that was logged as a press ends the run.
                yield from zip(played, presses[::2], presses[1::2], strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="50 pairs")
    results = list(races(50 if parser.parse_args().quick else 1000, random.Random(21)))
    misordered = wrong_lamps = clamped = 0
    errors_us = []
    for (seats, lamps), won, late in results:
        misordered += (won.seat, won.outcome, late.seat) != (seats[0], "won", seats[1])
        wrong_lamps += lamps != seats[:1]
        clamped += any(not each.timed or each.timed.clamped_by_ns for each in (won, late))
        errors_us.append(abs((late.margin_ns or 0) / 1000 - GAP_US))
    print("Target: none misordered, each logged margin within 10 µs, and the right lamp lit")
    print(f"{len(results):,} pairs: {misordered} misordered, {wrong_lamps} with a wrong lamp")
    print(f"Pairs whose times were not believed: {clamped}")
    median_us, most_us = statistics.median(errors_us), max(errors_us)
    print(f"Error of the margin: {median_us:g} µs at the median, and {most_us:g} µs at most")


if __name__ == "__main__":
    main()
