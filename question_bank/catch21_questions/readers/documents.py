"""A document's paragraphs and tables as questions. Word and Markdown files both come to this."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from catch21_questions.errors import BankError
from catch21_questions.readers.draft import FileDrafts, ImportHints
from catch21_questions.readers.headings import heading_of
from catch21_questions.readers.layout import find_layout, guess_layout
from catch21_questions.readers.table import read_tables
from catch21_questions.readers.typed.lines import Line, section_name
from catch21_questions.readers.typed.reader import TypedText
from catch21_questions.spreadsheets.cells import BoldCell
from catch21_questions.spreadsheets.sheets import Rows


class DocumentTable(NamedTuple):
    cells: list[list[list[Line]]]  # by row, by column, and then the lines of each

    @property
    def rows(self) -> Rows:
        return [[_cell_text(cell) for cell in row] for row in self.cells]


Block = Line | DocumentTable


class Document:
    """A table of questions is read as a sheet; one that only lays out text, as lines."""

    def __init__(self, blocks: Iterable[Block], hints: ImportHints) -> None:
        self._hints = hints
        self._tables: dict[str, Rows] = {}
        self._categories: dict[str, str] = {}  # the heading above each table
        self._titles: list[str] = []  # the header of the latest table of questions
        self._lines = self._text_of(blocks)
        self._typed = TypedText(self._lines)

    def read(self, kind: str) -> FileDrafts:
        if self._hints.columns:
            return read_tables(self.sheets(), kind, self._hints)
        parts = []
        try:
            parts.append(self._typed.read(kind, self._hints))
        except BankError:
            if not self._all_tables():
                raise
        for title, rows in self._tables.items():
            parts.append(read := read_tables({title: rows}, kind, self._hints))
            for draft in read.entries:
                draft.where = f"{title}, {draft.where}"
                draft.details["category"] = draft.details.get("category") or self._categories[title]
        notes = dict.fromkeys(note for part in parts for note in part.notes)
        return FileDrafts(kind, [draft for part in parts for draft in part.entries], list(notes))

    def sheets(self) -> dict[str, Rows]:
        """For the user to map."""
        rows = self._typed.rows() if self._typed.pattern else []
        return self._all_tables() or {"": rows or self._typed.rows()}

    def _all_tables(self) -> dict[str, Rows]:
        for _ in self._lines:
            pass
        return self._tables

    def _text_of(self, blocks: Iterable[Block]) -> Iterator[Line]:
        heading = ""
        for block in blocks:
            if isinstance(block, Line):
                heading = section_name(block.text.strip()) if block.heading else heading
                yield block
            elif rows := self._as_sheet(block.rows):
                title = f"table {len(self._tables) + 1}"
                self._tables[title], self._categories[title] = rows, heading
            else:
                yield from _as_lines(block)

    def _as_sheet(self, rows: Rows) -> Rows | None:
        if not any(map(any, rows)):
            return None
        if (layout := find_layout(rows, ImportHints())) is not None:
            self._titles = layout.titles
            return rows
        if self._hints.columns or len(rows[0]) == len(self._titles):
            return rows if self._hints.columns else [self._titles, *rows]
        if any(_is_label(row[0]) for row in rows if len(row) == 2):
            return None
        with suppress(BankError):
            guess_layout(rows)
            return rows
        return None


def _is_label(cell: str) -> bool:
    return len(cell) > 1 and heading_of(cell).role in ("question", "answer")


def _as_lines(table: DocumentTable) -> Iterator[Line]:
    """A cell that holds only a label, a number or a letter is joined to the next."""
    for row in table.cells:
        prefix = ""
        for cell in row:
            lines = [line for line in cell if line.text.strip()]
            text = lines[0].text.strip() if len(lines) == 1 else ""
            short = text.rstrip(".):")
            heads = cell is row[0] and len(row) > 1 and (short.isdigit() or heading_of(short).role)
            if heads and text:
                prefix = f"{short}{'.' if short.isdigit() else ':'} "
                continue
            for line in lines:
                yield line._replace(text=prefix + line.text)
                prefix = ""
    yield Line(0, "")


def _cell_text(lines: list[Line]) -> str:
    text = "\n".join(line.text for line in lines).strip()
    marked = all(
        line.text.strip() in line.bold or line.text.strip() in line.highlighted for line in lines
    )
    return BoldCell(text) if text and marked else text
