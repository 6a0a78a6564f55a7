"""What small files that describe a great deal cost, and whether damaged files break a reader.

Method. Each file of `tests/question_bank/hostile_files.py` is previewed by the real command in a
process of its own; we time it and read its peak resident memory. Then a sample for each reader is
damaged at random, from a fixed seed, and read. Anything but questions or a refusal stops the run.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.question_bank import watch
from catch21_questions.errors import BankError
from tests.question_bank.builders import read, write
from tests.question_bank.fuzzing import SAMPLES, damaged
from tests.question_bank.hostile_files import HOSTILE


def time_hostile(folder: Path, name: str) -> None:
    file = write(folder, name, HOSTILE[name][0]())
    command = [sys.executable, "-m", "catch21_ui", "questions", "import", str(file), "--preview"]
    started = time.perf_counter()
    child = psutil.Popen(
        [*command, "--bank", str(folder / "bank.db")],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    peak, cpu = watch(child)
    print(
        f"{name:<22} {file.stat().st_size / 1e3:6.0f} KB  {time.perf_counter() - started:5.1f} s"
        f" ({cpu:.1f} s of CPU)  {peak / 1e6:4.0f} MB (target 300)"
        f"  {'refused' if child.returncode else 'read'}"
    )


def fuzz(folder: Path, name: str, files: int) -> None:
    rng, slowest, imported = random.Random(21), 0.0, 0
    for _ in range(files):
        content, started = damaged(name, rng), time.perf_counter()
        with suppress(BankError):
            imported += bool(read(folder, name, content).questions)
        slowest = max(slowest, time.perf_counter() - started)
    print(f"{name:<12} {files} damaged files, {imported} read, the slowest in {slowest:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="What hostile and damaged question files cost.")
    parser.add_argument("--quick", action="store_true", help="two files, and little fuzzing")
    quick = parser.parse_args().quick
    with tempfile.TemporaryDirectory() as folder:
        for name in list(HOSTILE)[: 2 if quick else None]:
            time_hostile(Path(folder), name)
        for name in SAMPLES:
            fuzz(Path(folder), name, 20 if quick else 2000)


if __name__ == "__main__":
    main()
