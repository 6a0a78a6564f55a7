"""Parts a sheet that has several blocks of questions beside each other."""

import re
from itertools import pairwise

from catch21_questions.readers.headings import heading_of
from catch21_questions.readers.layout import column_letter
from catch21_questions.readers.wording import has_question_mark
from catch21_questions.spreadsheets.sheets import Rows

_SEARCHED_ROWS = 50
_ANSWERING = ("answer", "choice", "wrong")


def split_blocks(rows: Rows) -> dict[str, Rows]:
    """Each block by its first column's letter, or nothing. Rows keep their numbers."""
    starts, header = _headed_starts(rows) or (_unheaded_starts(rows), None)
    blocks = {}
    for start, end in pairwise([*starts, None]):
        block = [row[start:end] if len(row) > (start or 0) else [] for row in rows]
        if header is not None and not any(heading_of(it).role == "answer" for it in block[header]):
            lone = [it for it in block[header] if heading_of(it).role == "choice"]
            block[header] = [_unnumbered(it) if lone == [it] else it for it in block[header]]
        if header is not None:
            block[header] = [_unnumbered(it) if _is_question(it) else it for it in block[header]]
        blocks[column_letter(start or 0)] = block
    return blocks


def title_above(rows: Rows, header: int) -> str:
    """The name of a block, which stands alone just above its header."""
    above = [cell for cell in rows[header - 1] if cell] if header > 0 else []
    return above[0] if len(above) == 1 else ""


def _unnumbered(title: str) -> str:
    return re.sub(r"[\W_]{0,3}\d{1,2}\)?\Z", "", title)


def _is_question(title: str) -> bool:
    heading = heading_of(_unnumbered(title))
    return heading.role == "question" and heading.rank < 2 and not title.endswith("#")


def _headed_starts(rows: Rows) -> tuple[list[int], int] | None:
    for index, titles in enumerate(rows[:_SEARCHED_ROWS]):
        questions = [at for at, title in enumerate(titles) if _is_question(title)]
        if len(questions) < 2:
            continue
        answered = [
            start
            for start, end in pairwise([*questions, len(titles)])
            if any(heading_of(title).role in _ANSWERING for title in titles[start + 1 : end])
        ]
        answers = [at for at, title in enumerate(titles) if heading_of(title).role == "answer"]
        if [at + 1 for at in answers] == questions:  # each answer stands before its question
            return [0, *answers[1:]], index
        if len(answered) > 1:
            # Each block has the columns that stand before the first one's question, as No. does.
            first, second = answered[:2]
            lead = 0
            while (
                lead < min(first, second - first - 2)
                and titles[first - lead - 1] == titles[second - lead - 1]
            ):
                lead += 1
            return [0, *(start - lead for start in answered[1:])], index
    return None


def _unheaded_starts(rows: Rows) -> list[int]:
    """Columns of question marks, evenly spaced, with something between them."""
    sample = [row for row in rows[:_SEARCHED_ROWS] if sum(map(bool, row)) > 1]
    columns = range(min(max(map(len, sample), default=0), 256))
    cells = [[row[at] for row in sample if at < len(row) and row[at]] for at in columns]
    asking = [
        at
        for at in columns
        if len(cells[at]) > 1 and sum(map(has_question_mark, cells[at])) > 0.6 * len(cells[at])
    ]
    steps = {after - before for before, after in pairwise(asking)}
    if len(steps) != 1 or steps == {1} or not any(cells[asking[-1] + 1 :]):
        return []
    if any(heading_of(cell).role == "question" for row in sample for cell in row):
        return []
    lead = min(asking[0], steps.pop() - 2)
    return [0, *(start - lead for start in asking[1:])]
