"""A report's content, independent of its file format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catch21_control.audit.text import legible
from catch21_control.audit.verify import Verdict
from catch21_control.rules.cards import Card, pretty
from catch21_control.rules.money import DOLLARS, Sum, written_apart

Field = Literal[
    "entry", "timecode", "utc", "source", "crew", "subject", "detail", "cards", "amount", "status"
]
"""The columns of a game's CSV, which has one header for all of its sections."""

INK, DIM, RULE, WASH = "#161b26", "#5a6475", "#d3d8e0", "#f1f3f7"
NAVY, GOLD, RED, GREEN = "#12275c", "#a87b14", "#b3261e", "#17693a"
RED_WASH, GREEN_WASH, AMBER_WASH = "#fdeceb", "#e9f5ee", "#fff6e0"
WASHES = {"heading": WASH, "struck": RED_WASH, "flagged": AMBER_WASH}  # behind a row of each style


class Money(int):
    """Whole dollars. Like a `Sum`, it prints with its sign, and is a number in a spreadsheet."""

    def __str__(self) -> str:
        return f"${self:,}"


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    caption: str = ""

    def __str__(self) -> str:
        return " ".join([*map(pretty, self.cards), *filter(None, [self.caption])])


Cell = str | int | Hand | Sum
"""A string may have several lines."""


class TableColumn(NamedTuple):
    title: str
    width: int  # about how many characters; 0 keeps it for spreadsheets only
    field: Field = "detail"
    figures: bool = False


class TableRow(NamedTuple):
    cells: tuple[Cell, ...]
    style: Literal["", "heading", "strong", "quiet", "struck", "flagged"] = ""


class ChartLane(NamedTuple):
    """One press on a chart. Positions run from 0 to 1 along its axis."""

    name: str
    verdict: str
    basis: str  # its device, clock and resolution
    won: bool
    at: float | None = None
    blur: float = 0  # the clock's resolution
    arrived: float | None = None  # of a timed press, which is `at` when it was made


class Chart(NamedTuple):
    title: str
    note: str
    lanes: list[ChartLane]
    zero: float
    ticks: list[tuple[float, str]]


@dataclass
class Section:
    """A table. On a page, its charts are drawn in place of its rows."""

    title: str
    columns: tuple[TableColumn, ...]
    rows: list[TableRow]
    empty: str = "None."
    note: str = ""
    charts: list[Chart] = field(default_factory=list)

    @property
    def printed(self) -> list[TableColumn]:
        return [column for column in self.columns if column.width]

    def printed_cells(self, row: TableRow) -> list[tuple[TableColumn, Cell]]:
        """A page has room for the time of day, but not for a whole UTC stamp."""
        return [
            (column, str(cell)[11:19] if column.field == "utc" else cell)
            for column, cell in zip(self.columns, row.cells, strict=True)
            if column.width
        ]


@dataclass
class Document:
    title: str
    subtitle: str
    verdict: Verdict
    facts: list[tuple[str, str]]
    front: list[Section]  # the first page
    signatures: list[tuple[str, str]]  # role and name
    back: list[Section]
    footer: str
    csv_table: Section | None = None  # a CSV holds this alone, in place of every section
    blanks: list[str] = field(default_factory=list)  # the captions of lines to fill in by hand
    declaration: str = ""  # what the signatures put their names to
    further_sheets: list["Document"] = field(default_factory=list)  # first pages; PDF and HTML only

    @property
    def banner(self) -> str:
        if self.verdict.ok:
            return " ".join(["Verified.", self.verdict.summary, *self.verdict.differences])
        warning = "Nothing in this report can be relied on."
        return f"THIS LOG FAILS VERIFICATION. {self.verdict.summary} {warning}"


def money_cell(amount: Sum) -> Cell:
    whole_dollars = amount.currency == DOLLARS and not amount.cents % 100
    return Money(amount.cents // 100) if whole_dollars and amount.cents >= 0 else amount


def total_cell(sums: Mapping[str, int], usual: str) -> Cell:
    """Cents by currency: a number, unless there is more than one currency."""
    some = [Sum(cents, currency) for currency, cents in sums.items() if cents] or [Sum(0, usual)]
    return money_cell(some[0]) if len(some) == 1 else written_apart(sums, usual)


def lines_of(cell: Cell) -> list[str]:
    return [legible(line) for line in str(cell).split("\n")]


def text_of(cell: Cell) -> str:
    return "\n".join(lines_of(cell))


def utc(at: str) -> str:
    """A logged time, to the second."""
    return f"{at[:10]} {at[11:19]} UTC"


ENTRY = TableColumn("Entry", 7, "entry")
TIMECODE = TableColumn("Timecode", 12, "timecode")
UTC = TableColumn("UTC", 0, "utc")
