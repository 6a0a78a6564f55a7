"""Finds questions that are nearly the same, in linear time."""

import hashlib
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

_WORD = re.compile(r"[^\W\d_]+|\d+|[+*/=<>^%×÷]")
_ASCII_WORD = re.compile(r"[a-z]+|[0-9]+|[+*/=<>^%]")
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at by called did do does for from has have in is it its known name of on"
        " s that the these this to was were what whats which who whom with following",
    )
)
_MIN_SHARED_WORDS = 0.7
_MIN_SPELLING_RATIO = 0.8
_RAREST_WORDS = 3
_RECENT_PER_WORD = 3


def text_fingerprint(text: str) -> int:
    """Equal for wordings that differ only in punctuation, accents, filler or word order."""
    return _digest(" ".join(sorted(_words(text))) or text)


def answer_fingerprint(answer: str) -> int:
    return _digest("".join(_words(answer)) or answer.casefold())


def near_duplicates(same_answer: Iterable[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    """Among numbered wordings with one answer, each (number, earlier number) that is close.

    A wording is compared only with the latest few that share its rarest words.
    """
    recent: dict[str, tuple[tuple[int, tuple[str, ...]], ...]] = {}
    counts: dict[str, int] = defaultdict(int)
    for number, text in same_answer:
        words = frozenset(map(sys.intern, _words(text)))
        known = sorted((counts[word], word) for word in words if word in recent)
        earlier = dict(each for _, word in known[:_RAREST_WORDS] for each in recent[word])
        close = [
            other for other, others in earlier.items() if _are_similar(words, frozenset(others))
        ]
        if close:
            yield number, min(close)
        kept = number, tuple(words)  # a quarter of the size of a set
        for word in words:
            counts[word] += 1
            recent[word] = (kept, *recent.get(word, ()))[:_RECENT_PER_WORD]


def _are_similar(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    only_ours, only_theirs = ours - theirs, theirs - ours
    shared = len(ours) - len(only_ours)
    if any(map(str.isdigit, only_ours)) and any(map(str.isdigit, only_theirs)):
        return False  # questions that differ in a year or a figure are different
    if len(only_ours) == len(only_theirs) == 1:
        spelling = SequenceMatcher(None, min(only_ours), min(only_theirs))
        if (
            spelling.quick_ratio() >= _MIN_SPELLING_RATIO
            and spelling.ratio() >= _MIN_SPELLING_RATIO
        ):
            return True
    return 2 * shared >= _MIN_SHARED_WORDS * (len(ours) + len(theirs))


def _words(text: str) -> list[str]:
    if text.isascii():  # a fast path, with the same result
        found = _ASCII_WORD.findall(text.lower().replace("'", ""))
    else:
        found = _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))
    return [word for word in found if word not in _FILLER]


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())
