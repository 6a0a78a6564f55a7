"""XLSX workbooks as rows of text.

No library gives cells as they are displayed within our targets: python-calamine has no number
formats, and openpyxl is too slow. `benchmarks/document_libraries.py` measures both.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from catch21_questions.errors import BankError, naming_file
from catch21_questions.progress import Progress
from catch21_questions.spreadsheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    BoldCell,
    UnreadableCell,
    bounded,
    displayed_text,
)
from catch21_questions.spreadsheets.opendocument import read_ods
from catch21_questions.unpacking import (
    DEEPEST,
    Attributes,
    Package,
    attribute,
    open_package,
    xml_parser,
)

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class _Styles(NamedTuple):
    formats: list[str]  # the number format of each cell style
    bold: set[str]  # the numbers of the bold ones


def read_workbook(data: bytes, name: str, progress: Progress) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its title."""
    with naming_file(name), open_package(data, progress) as package:
        return sheets_of(package)


def sheets_of(package: Package) -> dict[str, list[list[str]]]:
    if package.kind == "docx":
        raise BankError("It is a Word document, not a spreadsheet.")
    if package.kind == "ods":
        return read_ods(package)
    links = list(package.links(package.main))
    parts = {kind: part for _, kind, part in links}
    worksheets = {link: part for link, kind, part in links if kind == "worksheet"}
    visible, mac_dates = {}, False
    for each in package.records(package.main, (), {"workbookPr", "sheet"}):
        if each.tag == "workbookPr":
            mac_dates = mac_dates or each.get("date1904") in ("1", "true")
        elif each.get("state", "visible") == "visible" and attribute(each, "id") in worksheets:
            visible[each.attrib["name"]] = worksheets.pop(attribute(each, "id"))
    styles = _styles(package, parts["styles"]) if "styles" in parts else _Styles([], set())
    cells = _CellParser(package, styles, mac_dates)
    if "sharedStrings" in parts:
        cells.read(parts["sharedStrings"])
    return {title: cells.read(part) for title, part in visible.items()}


def _styles(package: Package, part: str) -> _Styles:
    codes, styles, section = dict(BUILTIN_FORMATS), _Styles([], set()), ""
    bold_fonts: list[bool] = []
    sections = {"numFmts", "fonts", "cellStyleXfs", "cellXfs", "dxfs"}
    for each in package.records(part, {"font"}, {*sections, "numFmt", "xf"}):
        if each.tag in sections:
            section = each.tag
        elif (section, each.tag) == ("numFmts", "numFmt"):
            codes[int(each.attrib["numFmtId"])] = each.attrib["formatCode"][:255]
        elif (section, each.tag) == ("fonts", "font"):
            bold_fonts.append(any(it.get("val") not in ("0", "false") for it in each.iter("b")))
        elif (section, each.tag) == ("cellXfs", "xf"):
            package.allowance.take("entries", 1)
            font = int(each.get("fontId", 0))
            if any(bold_fonts[font : font + 1]):
                styles.bold.add(str(len(styles.formats)))
            styles.formats.append(codes.get(int(each.get("numFmtId", 0)), "General"))
    return styles


class _CellParser:
    """Handlers that gather the table of shared strings, and then each sheet's rows."""

    def __init__(self, package: Package, styles: _Styles, mac_dates: bool) -> None:
        self._package, self._epoch = package, MAC_EPOCH if mac_dates else WINDOWS_EPOCH
        self._formats, self._bold = styles
        self.rows: list[list[str]] = []
        self._strings: list[str] = []
        self._row: list[str] = []
        self._cell: Attributes = {}
        self._column = self._depth = 0
        self._text: list[str] = []
        self._in_text = self._phonetic = self._formula = False

    def read(self, part: str) -> list[list[str]]:
        self.rows = []
        parser = xml_parser(self.start, self.end, self.characters)
        for chunk in self._package.chunks(part):
            parser.Parse(chunk)
            if self._depth > DEEPEST:
                raise BankError(f"Its XML is nested past the limit of {DEEPEST} levels.")
        parser.Parse(b"", True)
        self._end_row()
        return self.rows

    def start(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "t" or tag == "v":
            self._in_text = not self._phonetic
        elif tag == "c" or tag == "si":
            self._cell, self._text, self._formula = attributes, [], False
        elif tag == "row":
            self._begin_row(int(attributes.get("r", len(self.rows) + 1)))
        elif tag == "f":
            self._formula = True
        elif tag == "rPh":
            self._phonetic = True

    def characters(self, text: str) -> None:
        if self._in_text:
            self._text.append(text)

    def end(self, tag: str) -> None:
        self._in_text = False
        self._depth -= 1
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            self._end_cell()
        elif tag == "si":
            self._strings.append(_unescaped("".join(self._text)))
        elif tag == "rPh":
            self._phonetic = False

    def _begin_row(self, number: int) -> None:
        if max(number, len(self.rows) + 1) > MAX_ROWS:
            raise BankError(f"It is past the limit of {MAX_ROWS:,} rows.")
        self._end_row()
        new = max(number - len(self.rows), 1)
        self._package.allowance.take("cells, counting blank ones", new)
        self.rows += [[]] * (new - 1)
        self.rows.append(self._row)

    def _end_row(self) -> None:
        if self._row:
            self._package.allowance.take_row(self._row)
        self._row, self._column = [], 0

    def _end_cell(self) -> None:
        place = self._cell.get("r")
        self._column = _column(place.rstrip("0123456789")) if place else self._column + 1
        room = max(self._column, len(self._row) + 1) <= MAX_COLUMNS
        if room and (text := self._value("".join(self._text))):
            if len(self._row) < self._column - 1:
                self._row += [""] * (self._column - 1 - len(self._row))
            bold = self._cell.get("s") in self._bold and type(text) is str
            self._row.append(BoldCell(text) if bold else text)

    def _value(self, text: str) -> str:
        kind = self._cell.get("t", "n")
        if not text:
            lost = self._formula and kind != "str"
            return (
                UnreadableCell("=", "a cell holds a formula with no saved result") if lost else ""
            )
        if kind == "s":
            return self._strings[int(text)]
        if kind in ("str", "inlineStr"):
            return _unescaped(text)
        if kind == "e":
            return UnreadableCell(text, f"a cell holds the spreadsheet error {text}")
        if kind == "b":
            return "TRUE" if text in ("1", "true") else "FALSE"
        style = int(self._cell.get("s", 0))
        pattern = self._formats[style] if style < len(self._formats) else "General"
        try:
            if kind == "d":
                return displayed_text(from_ISO8601(text), pattern)
            if not _is_date(pattern):
                return displayed_text(float(text), pattern)
            return displayed_text(
                from_excel(float(text), self._epoch, is_timedelta_format(pattern)), pattern
            )
        except (ValueError, ArithmeticError):
            return UnreadableCell(text, "a cell holds a number or a date that cannot be read")


_column = lru_cache(maxsize=None)(column_index_from_string)
_is_date = lru_cache(maxsize=1024)(is_date_format)


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return bounded(text.strip())
