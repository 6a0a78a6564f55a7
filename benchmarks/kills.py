"""Whether 200 `kill -9`s at random moments of real games lose anything.

Method. A real engine plays seeded games of every edition and mode over HTTP, flat out, and is
killed at a random moment; one kill in ten comes while it is opening the log instead. After each
kill the log must verify, still begin with every entry it had, and hold every command that was
answered with 200; after each restart the buzzers must be disarmed. The first failure ends the run.

A kill leaves the system's cache intact, so this does not test a power cut.
"""

import argparse
import random
import tempfile
from pathlib import Path

from catch21_control.home import using_home
from tests.kills import KillTrial

KILLS_A_LOG = 50  # verifying the whole log after every kill grows with its length


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="20 kills")
    parser.add_argument("--seed", type=int, default=21)
    args = parser.parse_args()
    batches, rng = [20] if args.quick else [KILLS_A_LOG] * 4, random.Random(args.seed)
    acknowledged = in_flight = 0
    with tempfile.TemporaryDirectory() as name, using_home(Path(name)):
        for number, kills in enumerate(batches):
            trial = KillTrial(Path(name) / f"{number}.db", rng)
            trial.run(kills)
            acknowledged += len(trial.acknowledged)
            in_flight += trial.in_flight
    print(f"{sum(batches)} kills, {in_flight} of them between a command and its reply")
    print(f"{acknowledged:,} commands acknowledged, none lost (target: none)")
    print("the log verified after every kill")


if __name__ == "__main__":
    main()
