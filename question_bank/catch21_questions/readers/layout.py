"""Finding a sheet's header and the role of each column, or saying that they cannot be told."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.question import fold
from catch21_questions.readers.draft import ImportHints
from catch21_questions.readers.headings import MAPPABLE, heading_of, is_plural_answer
from catch21_questions.readers.marked_columns import has_marks, paired_columns, unheaded_verdicts
from catch21_questions.readers.wording import asks, is_clue
from catch21_questions.spreadsheets.sheets import Rows
from catch21_questions.validation import is_difficulty

_HEADER_SEARCH_ROWS = 50  # filled rows
_SAMPLE_ROWS = 500
_PREVIEW_ROWS = 30
_SEVERAL_COLUMNS = ("choice", "wrong", "accepted")
_POINTER = re.compile(r"[A-Ha-h]|\d(?:\.0+)?")
_QUESTION_MARK_OR_BLANK = re.compile(r"[?？¿؟]|__")
_SERIAL = re.compile(r"\D{0,9}\d[\d\W]*|\$?[\d,]+|[\da-fA-F-]{8,}|[A-Za-z]|MC|TF")
_QUESTION_NUMBER = re.compile(r"(?:q|question|#)? ?\d{1,6}[.)]?", re.IGNORECASE)
_STOCK_CHOICE = re.compile(r"(?:true|false|yes|no|none|all|both|neither|option)\b", re.IGNORECASE)
HOW_TO_MAP = "map the columns, as in --map question=A --map answer=B --map wrong=C,D"


@dataclass
class SheetLayout:
    first_row: int  # the index of the first row below the header
    titles: list[str] = field(default_factory=list)  # none without a header
    roles: dict[str, list[int]] = field(default_factory=dict)  # columns count from 0

    def title(self, column: int) -> str:
        return self.titles[column] if column < len(self.titles) else ""

    @property
    def marked(self) -> bool:
        """Whether the right choice is marked in its row, with no column for the answer."""
        return "verdict" in self.roles and not self.roles.get("answer")

    def describe(self) -> str:
        return "; ".join(
            f"{role} in {', '.join(map(column_letter, columns))}"
            for role, columns in self.roles.items()
            if columns and role in MAPPABLE
        )


def column_letter(column: int) -> str:
    high, low = divmod(column, 26)
    return (column_letter(high - 1) if high else "") + chr(ord("A") + low)


def find_layout(rows: Rows, hints: ImportHints) -> SheetLayout | None:
    """The layout that a header or the user gives, if either does."""
    header = _header_index(rows, hints)
    if header is None and not hints.columns:
        return None
    if header is None:
        layout = SheetLayout(_first_data_row(rows))
    else:
        layout = SheetLayout(header + 1, rows[header], roles_of(rows[header]))
        _pass_over_numbering(layout, rows)
        if "answer" not in hints.columns:
            _find_marks(layout, rows)
    width = max(map(len, rows))
    mapped = {
        role: [_column(name, layout.titles, width) for name in names]
        for role, names in hints.columns.items()
    }
    taken = {column for columns in mapped.values() for column in columns}
    for role, columns in layout.roles.items():
        layout.roles[role] = [column for column in columns if column not in taken]
    layout.roles |= mapped
    layout.roles.pop("ignore", None)
    return layout


def _pass_over_numbering(layout: SheetLayout, rows: Rows) -> None:
    """The column headed Question may only number them, beside another with their words."""
    body = [row for row in rows[layout.first_row : layout.first_row + _PREVIEW_ROWS] if any(row)]

    def mostly(column: int, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(row[column])) for row in body if column < len(row)) > len(body)

    headed = layout.roles.get("question", [])
    if not headed or not all(mostly(at, _QUESTION_NUMBER.fullmatch) for at in headed):
        return
    for column, title in enumerate(layout.titles):
        role = heading_of(title).role
        wordy = role == "question" and mostly(column, lambda cell: " " in cell)
        if column not in headed and (wordy or (not role and mostly(column, asks))):
            layout.roles["question"] = [column]
            return


def _find_marks(layout: SheetLayout, rows: Rows) -> None:
    """Where no column holds the answer, a mark on each row's choices may give it."""
    body = [row for row in rows[layout.first_row : layout.first_row + _SAMPLE_ROWS] if any(row)]
    body = [row for row in body if row != layout.titles]
    roles = layout.roles
    choices, verdicts = paired_columns(layout.titles, body)
    if not verdicts:
        answers = [
            at for at in roles.get("answer", ()) if any(any(row[at : at + 1]) for row in body)
        ]
        choices = sorted(roles.get("choice", []) + answers)
        if len(answers) == 1 or not has_marks(body, choices):
            return
    others = {
        role: [at for at in found if at not in choices + verdicts] for role, found in roles.items()
    }
    layout.roles = others | {"answer": [], "choice": choices, "verdict": verdicts}


def roles_of(titles: list[str]) -> dict[str, list[int]]:
    headings = [heading_of(title) for title in titles]
    roles: dict[str, list[int]] = {}
    for column in sorted(range(len(titles)), key=lambda at: headings[at].rank):
        role, rank, _ = headings[column]
        rivals = roles.setdefault(role, [])
        if role in _SEVERAL_COLUMNS or not rivals or headings[rivals[0]].rank == rank:
            rivals.append(column)
    roles.pop("", None)
    choices = roles.get("choice", [])
    lone = len(choices) == 1 and (
        titles[choices[0]].lower() == "a" or is_plural_answer(titles[choices[0]])
    )
    if lone and "answer" not in roles:
        roles["answer"] = roles.pop("choice")
    return roles


def preview_sheet(sheets: dict[str, Rows]) -> tuple[str, Rows, SheetLayout]:
    """The longest sheet's title and first rows, and all that can be told of its layout."""
    title = longest_sheet(sheets)
    rows = sheets[title]
    layout = find_layout(rows, ImportHints()) or SheetLayout(0)
    if not layout.titles:
        with suppress(BankError):
            layout = guess_layout(rows)
    return title, [list(map(str, row)) for row in rows[: layout.first_row + _PREVIEW_ROWS]], layout


def longest_sheet(sheets: dict[str, Rows]) -> str:
    return max(sheets, key=lambda title: sum(map(len, sheets[title])))


def guess_layout(rows: Rows) -> SheetLayout:
    """For a sheet with no header. Raises `NeedsMapping` unless the answer's column is certain."""
    first = _first_data_row(rows)
    sample = [row for row in rows[first : first + _SAMPLE_ROWS] if sum(map(bool, row)) > 1]
    width = max(map(len, sample), default=0)
    sample = [row + [""] * (width - len(row)) for row in sample]

    def share(column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(row[column])) for row in sample) / len(sample)

    def asking(cell: str) -> bool:
        return "://" not in cell[:10] and (asks(cell) or is_clue(cell))

    if not width:
        raise BankError(
            "It is not a question file of any known kind; if it is typed text, put Q: before each"
            " question and A: before each answer."
        )
    question = max(range(width), key=lambda column: share(column, asking))
    if share(question, asking) < 0.4:
        raise NeedsMapping(f"No column of questions was found; if there is one, {HOW_TO_MAP}.")
    filled = [column for column in range(width) if share(column, bool)]
    before = [at for at in filled if at < question and share(at, _SERIAL.fullmatch) < 0.5]
    rest = [column for column in filled if column > question]
    roles = {"question": [question]}
    if not rest and len(before) == 1 and not _is_label(sample, before[0]):
        return SheetLayout(first, roles=roles | {"answer": before})
    verdicts = unheaded_verdicts(sample, rest)
    labels = [at for at in before if share(at, lambda cell: cell.count(" ") < 8) > 0.9]
    while len(rest) > 1 and not verdicts and _is_label(sample, rest[-1]):
        labels.append(rest.pop())
    for column in sorted(labels, key=lambda at: len({row[at] for row in sample}) == 1):
        roles.setdefault(
            "difficulty" if share(column, is_difficulty) > 0.7 else "category", [column]
        )
    if len(rest) == 1 and not (len(sample) > 3 and share(rest[0], _POINTER.fullmatch) == 1):
        return SheetLayout(first, roles=roles | {"answer": rest})
    if verdicts:
        return SheetLayout(first, roles=roles | {"choice": rest[::2], "verdict": verdicts})
    if has_marks(sample, rest):
        return SheetLayout(first, roles=roles | {"choice": rest, "verdict": []})
    ends = {rest[0], rest[-1]} if len(rest) > 2 else set()
    answers = [end for end in ends if _repeats_a_choice(sample, end, rest)]
    if not answers:
        pointers = [column for column in rest if share(column, _POINTER.fullmatch) >= 0.75]
        answers = pointers if len(pointers) == 1 and pointers[0] in ends else []
    if len(answers) != 1:
        raise NeedsMapping(
            f"No heading that we know marks the right answer, so its column is ambiguous;"
            f" {_likely_mapping(question, rest)}."
        )
    choices = [column for column in range(question + 1, rest[-1] + 1) if column != answers[0]]
    return SheetLayout(first, roles=roles | {"choice": choices, "answer": answers})


def _likely_mapping(question: int, rest: list[int]) -> str:
    if not rest:
        return HOW_TO_MAP
    wrong = f" --map wrong={','.join(map(column_letter, rest[1:8]))}" if rest[1:] else ""
    return (
        f"map the columns, as in --map question={column_letter(question)}"
        f" --map answer={column_letter(rest[0])}{wrong}"
    )


def _is_label(sample: Rows, column: int) -> bool:
    """Whether a column repeats a few words, as categories do and answers do not."""
    cells = [row[column] for row in sample if row[column]]
    if all(map(is_difficulty, cells)):
        return True
    wordy = all(
        len(cell) > 2 and not cell[0].isdigit() and not _STOCK_CHOICE.match(cell) for cell in cells
    )
    repeated = any(row[column] in row[:column] for row in sample if row[column])
    return wordy and not repeated and len(cells) > 2 and len(set(cells)) <= 0.7 * len(cells)


def _repeats_a_choice(sample: Rows, column: int, rest: list[int]) -> bool:
    repeats = sum(
        any(row[column] and fold(row[at]) == fold(row[column]) for at in rest if at != column)
        for row in sample
    )
    return repeats >= 0.75 * len(sample)


def _first_data_row(rows: Rows) -> int:
    """Skips titles and export details, which are narrower than the table."""
    widths = Counter(sum(map(bool, row)) for row in rows[:_SAMPLE_ROWS] if any(row))
    least = 3 if widths and widths.most_common(1)[0][0] > 3 else 2
    for index, row in enumerate(rows):
        if sum(map(bool, row)) >= least or any(map(_QUESTION_MARK_OR_BLANK.search, row)):
            return index
    return 0


def _header_index(rows: Rows, hints: ImportHints) -> int | None:
    if hints.header_row is not None:
        if not 0 <= hints.header_row <= len(rows):
            raise BankError(f"It has no row {hints.header_row}.")
        return hints.header_row - 1 if hints.header_row else None
    named = {
        fold(name)
        for names in hints.columns.values()
        for name in names
        if not re.fullmatch(r"@.*|[A-Za-z]|\d+", name)
    }
    filled = (index for index, row in enumerate(rows) if any(row))
    best, most = None, 0
    for _, index in zip(range(_HEADER_SEARCH_ROWS), filled, strict=False):
        row = rows[index]
        if named and named <= set(map(fold, row)):
            return index
        if (score := _header_score(row)) > most:
            best, most = index, score
        elif best is not None and len(row) >= len(rows[best]) and sum(map(bool, row)) >= most:
            break  # the table has begun
    return best


def _header_score(row: list[str]) -> int:
    roles = roles_of(row)
    if "question" not in roles or roles.keys().isdisjoint(("answer", "choice", "wrong")):
        return 0
    if any(row[column].endswith("?") and " " in row[column] for column in roles["question"]):
        return 0  # "Question 1?"
    # A lone figure is an answer's number, in a specimen row that only looks like a header.
    if sum(cell[:1].isdigit() and not re.search("[A-DF-Za-z]", cell) for cell in row) == 1:
        return 0
    return sum(map(len, roles.values()))


def _column(name: str, titles: list[str], width: int) -> int:
    """By its heading, else by its letter or number. `@C` is column C whatever the headings."""
    folded = [fold(title) for title in titles]
    if name in titles:
        return titles.index(name)
    if len(name) > 1 and fold(name) in folded:
        return folded.index(fold(name))
    for column in range(min(width, 256)):
        if name.upper().removeprefix("@") in (column_letter(column), str(column + 1)):
            return column
    raise BankError(f"It has no column {name}.")
