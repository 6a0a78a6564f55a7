"""Room on the log's disk and the mirror's, and how long each takes to flush a write."""

import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from catch21_control.disk import flush_to_disk
from catch21_control.home import default_log, default_settings
from catch21_control.journal.forwarding import follow
from catch21_ui.doctor.checks.settings import usable_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok, warning

SLOW_MS = 20.0  # more than a frame
TOO_SLOW_MS = 100.0
_FLUSHES = 30
_LONGEST_S = 3.0


def check(files: Files) -> Iterator[Finding]:
    storage = usable_settings(files).storage
    log = follow((files.log or default_log()).absolute())
    folder = next(parent for parent in log.parents if parent.exists())  # the booth makes the rest
    elsewhere = "Keep the log on a local solid-state disk: give `catch21 booth` a --db there."
    try:
        times_ms = flush_times_ms(folder)
    except OSError as error:
        yield fault(f"The log’s folder {folder} cannot be written: {error.strerror}.", elsewhere)
        return
    typical, worst = statistics.median(times_ms), max(times_ms)
    text = f"A flush in {folder} takes {typical:.1f} ms (the slowest took {worst:.1f} ms)."
    if typical > SLOW_MS or worst > TOO_SLOW_MS:
        level = fault if typical > TOO_SLOW_MS else warning
        yield level(f"{text} Each press and ruling waits for one.", elsewhere)
    else:
        yield ok(text)
    yield _room("log", folder, storage.low_space_mb)
    if mirror := storage.mirror_folder(files.settings or default_settings()):
        nearest = mirror if mirror.exists() else mirror.parent  # the engine makes only the last
        yield from _mirror(nearest, folder, storage.low_space_mb)


def flush_times_ms(folder: Path) -> list[float]:
    times_ms: list[float] = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        while len(times_ms) < _FLUSHES and sum(times_ms) < 1000 * _LONGEST_S:
            began = time.perf_counter()
            file.write(os.urandom(4096))
            flush_to_disk(file.fileno())
            times_ms.append(1000 * (time.perf_counter() - began))
    return times_ms


def _room(what: str, folder: Path, low_mb: int) -> Finding:
    free_mb = shutil.disk_usage(folder).free // 1_000_000
    text = f"The {what}’s disk has {free_mb:,} MB free."
    return ok(text) if free_mb >= low_mb else warning(text, "Make room before the show.")


def _mirror(folder: Path, log_folder: Path, low_mb: int) -> Iterator[Finding]:
    try:
        typical = statistics.median(flush_times_ms(folder))
    except OSError as error:
        advice = "Connect its disk, or correct `mirror` under [storage]."
        yield fault(f"The mirror cannot be written in {folder}: {error.strerror}.", advice)
        return
    yield ok(f"A flush of the mirror takes {typical:.1f} ms; the show does not wait for it.")
    if folder.stat().st_dev == log_folder.stat().st_dev:
        advice = "Set `mirror` under [storage] to a folder on another disk or machine."
        yield warning("The mirror is on the log’s own disk.", advice)
    else:
        yield _room("mirror", folder, low_mb)
