"""Gathers the cells of each episode from a sheet with a row for each, or for each contestant."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal

from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.spreadsheets.sheets import Rows, fault_in
from catch21_ui.day.cell_values import NOTHING, built_in_edition, names_in, spoken_names_in
from catch21_ui.day.columns import (
    OF_A_PERSON,
    STAND_BY,
    SUMS,
    ColumnMeaning,
    columns_for,
    currency_in,
    letters_and_digits,
)
from catch21_ui.day.episode import MOST_STAND_BYS, SEATS
from catch21_ui.day.running_order import MOST_EPISODES

Cells = dict[ColumnMeaning, str]

_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_JOINED_BY = {"town": ", ", "about": "; ", "notes": " / ", "tape_time": " "}
_DATES = ("tape_time", "air_date")  # in these, a cell that has become a date was meant as one
_NAME, _NUMBER, _NOTES = map(ColumnMeaning, ("name", "number", "notes"))


@dataclass
class Findings:
    """All that is wrong with a sheet, and all that was assumed of it."""

    row: int = 0  # being read, as a spreadsheet numbers it
    faults: list[tuple[int, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def fault(self, text: str) -> None:
        self.faults.append((self.row, text))

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Note a refusal, so that the rest of the sheet is still read."""
        try:
            yield
        except Refusal as refusal:
            self.fault(str(refusal))


def episode_rows(rows: Rows, header: int, found: Findings) -> list[tuple[int, Cells]]:
    """Each episode's first row, and its cells. A stand-by's seat is −1, −2 or −3."""
    found.row = header + 1
    columns = _columns(rows[header], found)
    by_contestant = bool({_NAME, ColumnMeaning("first")} & set(columns.values()))
    drafts: list[tuple[int, Cells]] = []
    for found.row, row in enumerate(rows[header + 1 :], header + 2):
        if not any(row) or row == rows[header]:
            continue
        cells = _cells(row, columns, rows[header], found)
        if not _is_episode(cells):
            found.remarks.append(f"Row {found.row} is not an episode, and was passed over.")
        elif by_contestant:
            with found.going_on():
                _seat(cells, drafts, found)
        else:
            drafts.append((found.row, cells))
        if len(drafts) > MOST_EPISODES:
            found.fault(f"A running order is limited to {MOST_EPISODES} episodes.")
            return []
    return drafts


def join_cell(cells: Cells, column: ColumnMeaning, text: str) -> None:
    earlier = cells.setdefault(column, text)
    if text != earlier:
        cells[column] = earlier + _JOINED_BY.get(column.holds, "; ") + text


def _columns(headings: list[str], found: Findings) -> dict[int, ColumnMeaning]:
    columns: dict[int, ColumnMeaning] = {}
    headed: dict[ColumnMeaning, str] = {}
    ignored = []
    for index, (heading, column) in enumerate(zip(headings, columns_for(headings), strict=True)):
        if column is None or column.seat < -MOST_STAND_BYS:
            ignored += [f"“{heading[:30]}”"] if heading else []
        elif column.seat > len(SEATS):
            found.fault(f"There is a column “{heading}”, but the show has three seats.")
        elif column in headed and column.holds not in _JOINED_BY:
            found.fault(
                f"The columns “{headed[column]}” and “{heading}” mean the same: rename one."
            )
        else:
            columns[index], headed[column] = column, heading
    if ignored:
        found.remarks.append(f"Columns not used: {listed(ignored[:8], 'and')}.")
    return columns


def _cells(
    row: list[str], columns: dict[int, ColumnMeaning], headings: list[str], found: Findings
) -> Cells:
    cells: Cells = {}
    for index, column in columns.items():
        text = row[index] if index < len(row) else ""
        if not text or NOTHING.fullmatch(text):
            continue
        with found.going_on():
            _check_readable(column, text)
            if column.holds in (*SUMS, "number", "seat"):
                text = _in_plain_digits(text)
            if column.holds in SUMS and re.fullmatch(r"[\d\s.,'’-]+", text):
                text += currency_in(headings[index])
            for own, part in _shared_out(column, text, headings[index], found):
                if not NOTHING.fullmatch(part):
                    join_cell(cells, own, " ".join(part.split()))
    for seat in {column.seat for column in cells}:
        _put_names_together(cells, seat)
    return cells


def _in_plain_digits(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    return f"{Decimal(text).normalize():f}" if re.fullmatch(r"\d\.\d+E\+0\d", text) else text


def _check_readable(column: ColumnMeaning, text: str) -> None:
    if column.holds not in _DATES and (fault := fault_in([text])):
        raise Refusal(f"{fault[0].upper()}{fault[1:]}.")
    if _FORMULA_ERROR.fullmatch(text):
        raise Refusal(f"A cell holds the spreadsheet error {text}.")


def _shared_out(
    column: ColumnMeaning, text: str, heading: str, found: Findings
) -> list[tuple[ColumnMeaning, str]]:
    """A cell that is about several people, as a cell for each."""
    holds, way = column.holds.removeprefix("all "), 1
    if holds in ("names", "standbys"):
        holds, way, parts = "name", 1 if holds == "names" else -1, names_in(text)
    elif column.holds == "all spoken":
        parts = spoken_names_in(text)
    elif column.holds == holds:
        return [(column, text)]
    elif len(parts := re.split(r"\s*[;|\n]\s*", text)) != len(SEATS):
        found.remarks.append(f"Row {found.row}: whose is “{heading}”? It is kept in the notes.")
        return [(_NOTES, f"{heading}: {text}")]
    return [(ColumnMeaning(holds, way * seat), part) for seat, part in enumerate(parts, 1) if part]


def _put_names_together(cells: Cells, seat: int) -> None:
    """The first name goes on air, and the whole name on the paperwork."""
    first, middle, last = (
        cells.pop(ColumnMeaning(part, seat), "") for part in ("first", "middle", "last")
    )
    name = ColumnMeaning("name", seat)
    if first:
        cells.setdefault(name, first)
    if last:
        given = first or cells.get(name, "").removesuffix(f" {last}")
        whole = " ".join(filter(None, (given, middle, last)))
        cells.setdefault(ColumnMeaning("legal", seat), whole)


def _is_episode(cells: Cells) -> bool:
    """Not a heading, a total or a lunch break."""
    names = [column for column in cells if column.holds == "name"]
    if (
        _NAME in names
        or len(names) > 1
        or built_in_edition(cells.get(ColumnMeaning("edition"), ""))
    ):
        return True
    telling = [column for column in cells if column.holds not in ("notes", *_DATES)]
    return len(telling) > 1 and bool(re.search(r"\d", cells.get(_NUMBER, "")))


def _is_full(episode: Cells) -> bool:
    return all(ColumnMeaning("name", seat) in episode for seat in SEATS)


def _seat(cells: Cells, drafts: list[tuple[int, Cells]], found: Findings) -> None:
    """Add one contestant's row to its episode: the one it names, or else the one above."""
    number, place = cells.get(_NUMBER), cells.pop(ColumnMeaning("seat"), "")
    stands_by = re.fullmatch(rf"(?:{STAND_BY}|sb|alt|sub)\d?", letters_and_digits(place))
    same = [each for _, each in drafts if number in (None, each.get(_NUMBER))]
    if not same and drafts and _NUMBER not in drafts[-1][1] and not _is_full(drafts[-1][1]):
        same = [drafts[-1][1]]  # its number is on a later row than its first
    if not same or (_is_full(same[-1]) and not stands_by and _NUMBER not in same[-1]):
        drafts.append((found.row, {}))
        same = [drafts[-1][1]]
    episode = same[-1]
    seats = range(-1, -MOST_STAND_BYS - 1, -1) if stands_by else SEATS
    free = [str(seat) for seat in seats if ColumnMeaning("name", seat) not in episode]
    if not free:
        raise Refusal(
            f"This is a fourth {'stand-by' if stands_by else 'contestant'} for one episode."
        )
    seat = re.sub(r"^\D*|[.,]0+$", "", place) if place and not stands_by else free[0]
    if seat not in free:
        raise Refusal(f"The seat must be {listed(free)}, or “stand-by”.")
    for column, text in cells.items():
        own = (
            column._replace(seat=int(seat))
            if column.holds in OF_A_PERSON and not column.seat
            else column
        )
        earlier = episode.get(own, "")
        if column == _NOTES and _NAME in cells:
            join_cell(episode, own, f"{cells[_NAME]}: {text}")
        elif column.holds in ("charity", "tape_time") or not earlier:
            if text not in earlier:
                join_cell(episode, own, text)
        elif letters_and_digits(earlier) != letters_and_digits(text):
            found.fault(f"“{text[:40]}” differs from “{earlier[:40]}” for the same episode.")
