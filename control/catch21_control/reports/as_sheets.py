"""A report as an Excel workbook, or as one flat CSV table. Nobody's text becomes a formula."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import BinaryIO, get_args

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from catch21_control.reports import document as d
from catch21_control.reports.document import Cell, Document, Section, TableRow, text_of
from catch21_control.rules.money import DOLLARS, Sum, sign_of
from catch21_questions.spreadsheets.delimited import escape_formula

_FIELDS: tuple[d.Field, ...] = get_args(d.Field)
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WIDTHS = {"UTC": 28, "Hash": 66}
_FRONT_WIDTHS = (18, 26, 34, 26, 54, 16, 26)


def write_csv(report: Document, out: BinaryIO) -> None:
    # Without the byte-order mark, Excel would take it for the local code page.
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    rows = _one_table(report, report.csv_table) if report.csv_table else _every_section(report)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    text.detach()


def _inert(text: str) -> str:
    """A sum below zero is a number, not a formula."""
    return text if re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text) else escape_formula(text)


def _one_table(report: Document, section: Section) -> Iterator[Iterable[str]]:
    if not report.verdict.ok:
        yield [text_of(report.banner)]
    yield [column.title for column in section.columns]
    yield from (map(_flat, row.cells) for row in section.rows)


def _every_section(report: Document) -> Iterator[Iterable[str]]:
    header = ("section", *_FIELDS)
    yield header
    yield from ([record.get(name, "") for name in header] for record in _records(report))


def _flat(cell: Cell) -> str:
    if isinstance(cell, Sum):
        return cell.typed(DOLLARS)
    return str(int(cell)) if isinstance(cell, int) else " | ".join(d.lines_of(cell))


def _records(report: Document) -> Iterator[dict[str, str]]:
    heading = [("Verification", report.banner), ("Title", report.title), ("Of", report.subtitle)]
    for subject, detail in (*heading, *report.facts):
        yield {"section": "Report", "subject": subject, "detail": text_of(detail)}
    for section in (*report.front, *report.back):
        if not section.rows:
            yield {"section": section.title, "subject": section.empty}
        for row in section.rows:
            if row.style != "heading":
                yield {"section": section.title, **_record(section, row)}


def _record(section: Section, row: TableRow) -> dict[str, str]:
    """Where columns share a field, each value goes under its column's title."""
    parts = defaultdict(list)
    for column, cell in zip(section.columns, row.cells, strict=True):
        shared = sum(other.field == column.field for other in section.columns) > 1
        if text := _flat(cell):
            parts[column.field].append(f"{column.title}: {text}" if shared else text)
    return {field: "; ".join(texts) for field, texts in parts.items()}


def write_xlsx(report: Document, out: BinaryIO) -> None:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = text_of(report.title), "Catch 21"
    widths: Sequence[float] = _FRONT_WIDTHS
    if not report.back and report.front:  # one table, which can have the widths that suit it
        widths = [(each.width or 12) * 1.2 + 4 for each in report.front[0].columns]
    _write_summary(_Sheet(book.create_sheet("Summary"), widths), report)
    for section in report.back:
        widths = [_WIDTHS.get(each.title, (each.width or 22) * 1.2 + 2) for each in section.columns]
        sheet = _Sheet(book.create_sheet(section.title), widths)
        sheet.table(section)
        sheet.cells.freeze_panes = "A2"
        sheet.cells.print_title_rows = "1:1"
        if section.rows:
            sheet.cells.auto_filter.ref = sheet.cells.dimensions
        if section.note:
            sheet.skip()
            sheet.across([section.note], Font(color=d.DIM[1:]))
    book.save(out)


def _write_summary(sheet: "_Sheet", report: Document) -> None:
    verified = report.verdict.ok
    colours = (d.GREEN, d.GREEN_WASH) if verified else ("#ffffff", d.RED)
    sheet.across([f"Catch 21 · {report.title}"], Font(size=16, bold=True, color=d.NAVY[1:]))
    sheet.across([report.banner], Font(bold=not verified, color=colours[0][1:]), colours[1])
    sheet.across([report.subtitle], Font(bold=True))
    for fact in report.facts:
        sheet.across(fact, Font())
    for section in report.front:
        sheet.skip()
        sheet.across([section.title], Font(size=13, bold=True, color=d.NAVY[1:]))
        sheet.table(section)
    for role, name in report.signatures:
        sheet.skip()
        sheet.across([role, f"{name}    Signature and date: {'_' * 50}".strip()], Font())


class _Sheet:
    def __init__(self, cells: Worksheet, widths: Sequence[float]) -> None:
        self.cells, self._widths, self._row = cells, widths, 0
        for number, width in enumerate(widths, start=1):
            cells.column_dimensions[get_column_letter(number)].width = width
        cells.page_setup.orientation, cells.page_setup.fitToHeight = "landscape", 0
        cells.page_setup.fitToPage = True

    def skip(self) -> None:
        self._row += 1

    def across(self, values: Sequence[Cell], font: Font, fill: str | None = None) -> None:
        """The last value runs to the edge of the sheet."""
        self._line(values, font, fill)
        first, last = len(values), max(len(self._widths), len(values) + 1)
        self.cells.merge_cells(None, self._row, first, self._row, last)
        # A merged cell does not grow to fit its text.
        lines = 1 + int(len(str(values[-1])) * 1.1 // sum(self._widths[first - 1 :]))
        self.cells.row_dimensions[self._row].height = lines * (float(font.sz or 11) + 5)

    def table(self, section: Section) -> None:
        titles = [column.title for column in section.columns]
        self._line(titles, Font(bold=True, color="ffffff"), d.NAVY, section)
        if not section.rows:
            self.across([section.empty], Font(color=d.DIM[1:]))
        for row in section.rows:
            if row.style == "heading":  # it would spoil sorting and filtering
                continue
            colour = d.DIM if row.style == "quiet" else d.INK
            font = Font(bold=row.style == "strong", color=colour[1:])
            self._line(row.cells, font, d.WASHES.get(row.style), section)

    def _line(
        self, values: Sequence[Cell], font: Font, fill: str | None, section: Section | None = None
    ) -> None:
        self._row += 1
        font.name, font.sz = "Calibri", font.sz or 11
        for index, value in enumerate(values):
            cell = self.cells.cell(self._row, index + 1)
            assert isinstance(cell, SheetCell)
            _fill_in(cell, value)
            figures = section and section.columns[index].figures
            cell.alignment = Alignment("right" if figures else "left", "top", wrap_text=True)
            cell.font = font
            if fill:
                cell.fill = PatternFill("solid", fill[1:])


def _fill_in(cell: SheetCell, value: Cell) -> None:
    if isinstance(value, d.Money):
        value = Sum(100 * value)
    if isinstance(value, Sum):
        odd = value.cents % 100
        cell.value = Decimal(value.cents) / 100 if odd else value.cents // 100
        cell.number_format = f'"{sign_of(value.currency)}"#,##0{".00" if odd else ""}'
    elif isinstance(value, int):
        cell.value, cell.number_format = int(value), "0"
    elif text := text_of(value):
        cell.value = _LOOKS_ESCAPED.sub("_x005F_", text)
        cell.data_type = "s"  # never a formula
        cell.quotePrefix = escape_formula(text) != text  # nor after someone edits it
