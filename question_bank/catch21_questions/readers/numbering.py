"""Numbers and letters that only count the questions, and must not go on air."""

import re
from collections.abc import Sequence
from itertools import pairwise

from catch21_questions.readers.draft import QuestionDraft

_COUNTER = re.compile(r"\(?(\d{1,6}|[A-Za-z]|[IVXL]{2,7}|[ivxl]{2,7})[.)] +(?=\S)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x", "xx", "xxx", "xl") for units in _UNITS]
_NEXT_ROMAN = dict(pairwise(_ROMAN))
_SAMPLE = 200


def drop_numbering(drafts: Sequence[QuestionDraft]) -> None:
    """Only where most count on from the one above, as the A. of A. A. Milne does not."""
    sample = drafts[:_SAMPLE]
    counters = [found[1].lower() for each in sample if (found := _COUNTER.match(each.text))]
    if sum(_follows(*pair) for pair in pairwise(counters)) >= max(0.6 * len(sample), 2):
        for draft in drafts:
            if found := _COUNTER.match(draft.text):
                draft.text = draft.text[found.end() :]


def _follows(before: str, after: str) -> bool:
    if before.isdigit():
        return after == str(int(before) + 1)
    return after in (_NEXT_ROMAN.get(before), chr(ord(before[0]) + 1))
