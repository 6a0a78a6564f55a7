"""The text of a diagnostic log, and the part of it that may go into a bug report.

Text that could hold a secret stands on lines of its own, which begin with a bar.
Only the standard library is needed here, so that `catch21 doctor` can always read a log.
"""

import linecache
import logging
import re
from collections.abc import Iterator
from datetime import datetime

from catch21_control.diagnostics.capture import Captured, Text

WITHHELD = "    | (withheld)"
_SHAREABLE = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.+-]+ [A-Z]+ |  (raised|after) \w+|    at \S+:\d+ in |      > "
)


def record_text(record: Captured, left_out: int = 0) -> str:
    """`left_out` counts the repeats that were not written since the last one that was."""
    return "\n".join(_lines(record, left_out))


def shareable_text(log: str) -> str:
    """Keeps only the lines known to be safe, so a torn or foreign line gives nothing away."""
    kept: list[str] = []
    for line in log.split("\n"):
        if _SHAREABLE.match(line):
            kept.append(line)
        elif line and kept[-1:] != [WITHHELD]:
            kept.append(WITHHELD)
    return "".join(f"{line}\n" for line in kept)


def _lines(record: Captured, left_out: int) -> Iterator[str]:
    when = datetime.fromtimestamp(record.at).astimezone().isoformat(timespec="milliseconds")
    repeats = f" (and {left_out:,} more like it)" if left_out else ""
    level = logging.getLevelName(record.level).upper()
    yield from _said(f"{when} {level} {record.place}{repeats}", record.text)
    for index, raised in enumerate(record.raised):
        yield from _said(f"  {'after' if index else 'raised'} {raised.type}", raised.text)
        for place in raised.stack:
            yield f"    at {place} in {place.function}"
            if place.ours and (source := linecache.getline(place.file, place.line).strip()):
                yield f"      > {source}"


def _said(head: str, text: Text) -> Iterator[str]:
    yield f"{head}: {' '.join(text.shareable.split())}" if text.shareable else head
    if text.whole != text.shareable:
        yield from (f"    | {line}" for line in text.whole.splitlines())
