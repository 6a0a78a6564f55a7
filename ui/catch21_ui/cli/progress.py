"""How far a long job has got: a bar for a person, or lines for the program that started it."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_progress(items: Iterable[T], total: int, unit: str, *, lines: bool = False) -> Iterator[T]:
    """The bar is for a terminal only, so that a script reading stderr finds nothing but errors."""
    if not lines:
        with tqdm(items, total=total, unit=unit, file=sys.stderr, disable=None, leave=False) as bar:
            yield from bar
        return
    told = None
    for done, item in enumerate(items):
        if told != (told := 100 * done // total):
            print(f"{told}%", flush=True)
        yield item
