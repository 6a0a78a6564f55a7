"""Sheets in which a star, bold type or a paired column marks the right choice."""

import re
from collections.abc import Sequence

from catch21_questions.readers.headings import heading_of, is_verdict
from catch21_questions.readers.wording import Mark, singled_out, unmarked
from catch21_questions.spreadsheets.cells import BoldCell
from catch21_questions.spreadsheets.sheets import Rows

_YES = frozenset(
    ("1", "x", "y", "yes", "true", "t", "correct", "right", "*", "✓", "✔", "1.0", "100", "100%")
) | frozenset(("ja", "wahr", "oui", "vrai", "si", "sí", "sim", "verdadero", "verdadeiro"))
_NO = frozenset(
    ("", "0", "n", "no", "false", "f", "incorrect", "wrong", "-", "0.0", "0%", "nein", "nee")
) | frozenset(("falsch", "non", "faux", "não", "falso"))


def paired_columns(titles: list[str], body: Rows) -> tuple[list[int], list[int]]:
    """The columns of choices and of their verdicts, as under `Answer 1, Correct 1`; or none."""
    verdicts = [
        at
        for at, title in enumerate(titles)
        if is_verdict(title) and all(_cell(row, at).lower() in _YES | _NO for row in body)
    ]
    choices = [
        at
        for at, title in enumerate(titles)
        if at not in verdicts and heading_of(title).role in ("choice", "answer")
    ]
    if all(re.search(r"\d", titles[at]) for at in choices + verdicts):
        for columns in (choices, verdicts):  # paired by their numbers, wherever they stand
            columns.sort(key=lambda at: re.sub(r"\D", "", titles[at]).zfill(3))
    return (choices, verdicts) if len(choices) == len(verdicts) > 1 else ([], [])


def unheaded_verdicts(body: Rows, columns: list[int]) -> list[int]:
    """Every second column, if each says whether the choice before it is right."""
    verdicts = columns[1::2]
    cells = [[_cell(row, at).lower() for at in verdicts] for row in body]
    paired = len(columns) > 3 and len(columns) % 2 == 0
    said = all(set(row) <= _YES | _NO and set(row) & _NO - {""} for row in cells)
    return verdicts if paired and said else []


def has_marks(body: Rows, columns: Sequence[int]) -> bool:
    """Whether most rows single out just one of these columns."""
    found = [marked_choices([_cell(row, at) for at in columns], ())[1] for row in body]
    return len(columns) > 1 and sum(len(places) == 1 for places in found) > 0.6 * len(body)


def marked_choices(cells: list[str], verdicts: Sequence[str]) -> tuple[list[str], list[int]]:
    """The filled choices without their marks, and the places of the right ones among them."""
    if verdicts:
        pairs = [pair for pair in zip(cells, verdicts, strict=False) if pair[0]]
        right = [at for at, (_, verdict) in enumerate(pairs) if verdict.lower() in _YES]
        return [text for text, _ in pairs], right
    filled = [cell for cell in cells if cell]
    plain = [unmarked(cell) for cell in filled]
    marks = [
        typed | Mark.BOLD.value * isinstance(cell, BoldCell)
        for (_, typed), cell in zip(plain, filled, strict=True)
    ]
    return [text for text, _ in plain], singled_out(marks)[0]


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""
