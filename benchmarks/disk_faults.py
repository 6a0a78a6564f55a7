"""Whether 1,000 faults of the disk, kills and power cuts at random moments break a promise.

Method. A real engine plays seeded games of every edition and mode, with an operator, a judge and
buzzers all sending at once. `tests/sick_disk.c` then slows or fails its flushes or its writes, and
the disk recovers, or the engine is killed, or the power is cut: the engine is killed and the log's
files go back to what they held at their last flush. Some commands are then sent again with the same
Idempotency-Key. After each fault the log must verify; a command answered 200 must be in force
exactly once; one answered 409 not at all; and one answered 503 only if an alarm names it, under a
hold. The first failure ends the run.

A simulated power cut loses whole unflushed writes. It tears none, and trusts every flush.
"""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from operator import add
from pathlib import Path

from catch21_control.home import using_home
from tests.disk_faults import DiskFaultTrial
from tests.sick_disk import SickBench

FAULTS_A_LOG = 25  # checking the whole log after every fault grows with its length


def one_log(seed):
    with tempfile.TemporaryDirectory() as folder, using_home(Path(folder)):
        trial = DiskFaultTrial(SickBench(Path(folder), power_cuts=True), random.Random(seed))
        trial.run(FAULTS_A_LOG)
    answers = Counter(each[0] or "cut off" for each in trial.answers.values())
    return trial.endings, answers, trial.cancelled, trial.named


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="50 faults")
    parser.add_argument("--seed", type=int, default=21)
    args = parser.parse_args()
    logs = (50 if args.quick else 1000) // FAULTS_A_LOG
    with ProcessPoolExecutor(3) as pool:
        results = list(pool.map(one_log, range(args.seed, args.seed + logs)))
    endings, answers, cancelled, named = (reduce(add, each) for each in zip(*results, strict=True))
    print(f"{endings.total():,} faults, ended by: {dict(endings)}")
    print(f"Answers: {dict(answers)}")
    print(f"Of those not confirmed, {cancelled} were cancelled, and {named} named under a hold")
    print("No promise was broken, and the log verified after every fault (target: the same)")


if __name__ == "__main__":
    main()
