"""How the question bank copes with 100,000 questions.

Method. Seeded questions of about 90 characters with four choices are written in each main
format. Their words follow a Zipf distribution, and one answer is shared by a tenth of them, which
is the hard case for near-duplicate detection. Each file is imported into a new bank by the real
command in a process of its own, with its progress bar on; we time it and read its peak resident
memory. The CSV is also imported at a quarter and a half of the size, to show how time grows.

On the largest bank we then time searches (a page of 100, as the editor asks for them)
and `ask`, played through the engine with a log on disk. `ask` is timed again with all but
the last 200 questions spent, when it has furthest to look.
"""

import argparse
import csv
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import openpyxl
import psutil

from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.show import Show
from catch21_control.journal.store import Journal
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter, search
from tests.question_bank.office_files import ods_parts, ods_row, zipped

HEADER = ["question", "answer", "wrong 1", "wrong 2", "wrong 3", "category", "difficulty"]
SYLLABLES = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]


def rows(size: int) -> Iterator[list[str]]:
    rng = random.Random(21)
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) for _ in range(30_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in range(size):
        topic = " ".join(rng.choices(words, cum_weights=weights, k=11))
        choices = [" ".join(rng.choices(words, k=2)).title() for _ in range(4)]
        if number % 10 == 0:
            choices[0] = "Paris"
        level = rng.choice(["easy", "medium", "hard"])
        yield [f"What is the {topic}?", *choices, f"Topic {number % 24}", level]


def write_file(path: Path, size: int) -> None:
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([HEADER, *rows(size)])
    elif path.suffix == ".json":
        path.write_text(json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows(size)]))
    elif path.suffix == ".yaml":
        records = ("\n  ".join(map("{}: {}".format, HEADER, row)) for row in rows(size))
        path.write_text("".join(f"- {record}\n" for record in records))
    elif path.suffix == ".txt":
        typed = "{0}. {1}\n*a) {2}\nb) {3}\nc) {4}\nd) {5}\n\n"
        path.write_text("".join(typed.format(n, *row) for n, row in enumerate(rows(size), 1)))
    elif path.suffix == ".ods":
        path.write_bytes(zipped(ods_parts("".join(map(ods_row, (HEADER, *rows(size)))))))
    else:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in (HEADER, *rows(size)):
            sheet.append(row)
        book.save(path)


def time_import(folder: Path, kind: str, size: int) -> Path:
    file, bank = folder / f"{size}.{kind}", folder / f"{size}-{kind}.db"
    write_file(file, size)
    command = [sys.executable, "-m", "catch21_ui", "questions", "import", str(file)]
    with tempfile.TemporaryFile() as bar:
        started = time.perf_counter()
        child = psutil.Popen(
            [*command, "--bank", str(bank), "--json", "--progress"],
            stdout=subprocess.PIPE,
            stderr=bar,
        )
        peak, cpu = watch(child)
        seconds = time.perf_counter() - started
        report = json.load(child.stdout)
        bar.seek(0)
        drawn = bar.read().count(b"%|")
    assert report["imported"] == size, report
    print(
        f"import {size:>7,} as {kind:<4}  {seconds:5.1f} s (target 20; {cpu:.1f} s of CPU)"
        f"  {peak / 1e6:4.0f} MB (target 300)  {seconds / size * 1e6:4.0f} µs a question"
        f"  progress bar drawn {drawn} times"
    )
    return bank


def watch(child: psutil.Popen) -> tuple[int, float]:
    peak, cpu = 0, 0.0
    while child.poll() is None:
        try:
            peak, cpu = max(peak, child.memory_info().rss), sum(child.cpu_times()[:2])
        except psutil.Error:
            break
        time.sleep(0.02)
    return peak, cpu


def milliseconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return (time.perf_counter() - started) * 1000


def show(name: str, times: list[float]) -> None:
    print(
        f"{name:<38} median {statistics.median(times):5.1f} ms"
        f"  worst {max(times):5.1f} ms (target 50)"
    )


def time_searches(path: Path) -> None:
    first = next(rows(1))[0].split()
    searches = {
        "a word in every question": QuestionFilter("what is the"),
        "two words": QuestionFilter(f"{first[3]} {first[5]}"),
        "an unfinished word": QuestionFilter("wha"),
        "a word that is not there": QuestionFilter("xylophone"),
        "a word, with filters": QuestionFilter("paris", category="Topic 2", difficulty="hard"),
        "a filter that nothing passes": QuestionFilter(status="retired"),
        "Chinese, which is scanned": QuestionFilter("北京"),
    }
    with Bank(path) as bank:
        for name, wanted in searches.items():
            look = partial(search, bank, wanted)
            show(f"search: {name}", [milliseconds(look) for _ in range(20)])


def time_asks(name: str, bank: Path, log: Path) -> None:
    engine = Show(Journal(log), QuestionSource(bank))
    for command in ("game season1 Ana Ben Cy", "draw", "draw", "draw"):
        engine.submit(command)
    times, asked = [], set()
    for _ in range(100):
        times.append(milliseconds(partial(engine.submit, "ask")))
        asked.add(engine.view()["question"]["text"])
        engine.submit("skip")
    engine.close()
    assert len(asked) == len(times), "a question was repeated, or none was asked"
    show(name, times)


def main() -> None:
    parser = argparse.ArgumentParser(description="How the bank copes with 100,000 questions.")
    parser.add_argument("--quick", action="store_true", help="a twentieth of the size")
    size = 5_000 if parser.parse_args().quick else 100_000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in (size // 4, size // 2, size):
            bank = time_import(folder, "csv", part)
        for kind in ("json", "xlsx", "ods", "yaml", "txt"):
            time_import(folder, kind, size)
        time_searches(bank)
        time_asks("ask", bank, folder / "fresh.db")
        with Bank(bank) as opened, opened.writing() as connection:
            connection.execute("UPDATE questions SET spent = 1 WHERE id < ?", (size - 200,))
        time_asks("ask, with nearly all spent", bank, folder / "late.db")


if __name__ == "__main__":
    main()
