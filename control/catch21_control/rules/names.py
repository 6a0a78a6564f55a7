"""When two names are one name, to whoever hears them."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def same_name(one: str, other: str) -> bool:
    """Apart from case, accents, spaces and punctuation."""
    return _plain(one) == _plain(other)


def seats_sharing_a_name(names: Sequence[str]) -> list[int]:
    plain = [_plain(name) for name in names]
    return [seat for seat, name in enumerate(plain, start=1) if name and plain.count(name) > 1]


@lru_cache(maxsize=256)
def _plain(name: str) -> str:
    """Only the accents of European alphabets go: in other scripts a mark makes another name."""
    marks = unicodedata.normalize("NFKD", name).casefold()
    kept = (
        mark
        for mark in marks
        if unicodedata.category(mark)[0] not in "PZ" and not "\u0300" <= mark <= "\u036f"
    )
    return "".join(kept) or marks.strip()
