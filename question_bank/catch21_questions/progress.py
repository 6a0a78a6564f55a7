"""Progress reports from long jobs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Progress = Callable[[str, int, int], None]
"""Called with the stage, how much is done, and the total (0 when it is not known)."""

_T = TypeVar("_T")
_REPORT_EVERY = 1000


def no_progress(stage: str, done: int, total: int) -> None:
    """A `Progress` that does nothing."""


def with_progress(items: Iterable[_T], stage: str, total: int, progress: Progress) -> Iterator[_T]:
    """Yield `items`, calling `progress` every so often and at the end."""
    done = 0
    for item in items:
        if done % _REPORT_EVERY == 0:
            progress(stage, done, total if total > done else 0)
        done += 1
        yield item
    progress(stage, done, done)
