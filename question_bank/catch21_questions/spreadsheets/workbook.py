"""XLSX workbooks as rows of text, refusing any that would unpack past the limit.

The XML is streamed through expat: openpyxl's reader takes four times as long over a big sheet.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from catch21_questions.errors import BankError
from catch21_questions.file_text import MB, MOST_UNPACKED_MB
from catch21_questions.progress import Progress
from catch21_questions.spreadsheets.cells import UnreadableCell, displayed_text

_MAX_ROWS = 1_048_576  # Excel's own limit
_MAX_COLUMNS = 256
_MAX_COMPRESSION_RATIO = 150  # real sheets pack about ten to one
_RATIO_CHECKED_FROM_MB = 20
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_DAMAGED_FILE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError, StopIteration),
)

_Attributes = dict[str, str]


def read_workbook(data: bytes, name: str, progress: Progress) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its title."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never gives more of a member than its stated size, so this can be trusted.
            unpacked = sum(member.file_size for member in archive.infolist())
            _check_unpacked_size(name, len(data), unpacked)
            return _Package(archive, unpacked, progress).sheets()
    except _DAMAGED_FILE_ERRORS as error:
        raise BankError(f"{name} is damaged, or is not an .xlsx workbook.") from error


def _check_unpacked_size(name: str, packed: int, unpacked: int) -> None:
    if unpacked > MOST_UNPACKED_MB * MB:
        raise BankError(f"{name} unpacks to more than the limit of {MOST_UNPACKED_MB} MB.")
    if unpacked > max(_RATIO_CHECKED_FROM_MB * MB, _MAX_COMPRESSION_RATIO * packed):
        raise BankError(
            f"{name} looks like a zip bomb: it unpacks to {unpacked // MB} MB,"
            f" past the limit of {_MAX_COMPRESSION_RATIO} times its size."
        )


class _Package:
    """The parts of a workbook, and how they refer to each other."""

    def __init__(self, archive: zipfile.ZipFile, size: int, progress: Progress) -> None:
        self._archive, self._size, self._progress = archive, size, progress
        self._done = 0

    def sheets(self) -> dict[str, list[list[str]]]:
        book = next(part for _, kind, part in self._links("") if kind == "officeDocument")
        links = list(self._links(book))
        parts = {kind: part for _, kind, part in links}
        elements = self._elements(book)
        dates = next((each.get("date1904") for tag, each in elements if tag == "workbookPr"), None)
        formats = self._formats(parts["styles"]) if "styles" in parts else []
        cells = _CellParser(formats, dates in ("1", "true"))
        if "sharedStrings" in parts:
            self._parse(parts["sharedStrings"], cells.start, cells.end, cells.characters)
        worksheets = {link: part for link, kind, part in links if kind == "worksheet"}
        sheets = {}
        for tag, each in elements:
            if tag == "sheet" and each.get("state", "visible") == "visible":
                link = next(value for key, value in each.items() if key.endswith(":id"))
                if part := worksheets.pop(link, None):
                    sheets[each["name"]] = cells.rows = []
                    self._parse(part, cells.start, cells.end, cells.characters)
        return sheets

    def _links(self, part: str) -> Iterator[tuple[str, str, str]]:
        folder, name = posixpath.split(part)
        for tag, each in self._elements(posixpath.join(folder, "_rels", f"{name}.rels")):
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, each["Target"])).lstrip("/")
                yield each["Id"], each["Type"].rpartition("/")[2], target

    def _formats(self, part: str) -> list[str]:
        """The number format of each cell style."""
        codes, formats, section = dict(BUILTIN_FORMATS), [], ""
        for tag, each in self._elements(part):
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif (section, tag) == ("numFmts", "numFmt"):
                codes[int(each["numFmtId"])] = each["formatCode"][:255]
            elif (section, tag) == ("cellXfs", "xf"):
                formats.append(codes.get(int(each.get("numFmtId", 0)), "General"))
        return formats

    def _elements(self, part: str) -> list[tuple[str, _Attributes]]:
        found: list[tuple[str, _Attributes]] = []
        self._parse(part, lambda tag, each: found.append((tag.rpartition(":")[2], each)))
        return found

    def _parse(
        self,
        part: str,
        start: Callable[[str, _Attributes], None],
        end: Callable[[str], None] | None = None,
        characters: Callable[[str], None] | None = None,
    ) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters
        parser.StartDoctypeDeclHandler = _refuse_doctype
        with self._archive.open(part) as file:
            while chunk := file.read(MB // 2):
                parser.Parse(chunk)
                self._done += len(chunk)
                self._progress("Unpacking", self._done // 1024, self._size // 1024)
        parser.Parse(b"", True)


def _refuse_doctype(*_: object) -> None:
    raise ValueError("no workbook declares entities, and they can expand without limit")


class _CellParser:
    """Handlers that gather the table of shared strings, and then each sheet's rows."""

    def __init__(self, formats: list[str], mac_dates: bool) -> None:
        self.rows: list[list[str]] = []
        self._formats, self._epoch = formats, MAC_EPOCH if mac_dates else WINDOWS_EPOCH
        self._strings: list[str] = []
        self._row: list[str] = []
        self._cell: _Attributes = {}
        self._column = self._rows_seen = 0
        self._text: list[str] = []
        self._in_text = self._phonetic = self._formula = False

    def start(self, tag: str, attributes: _Attributes) -> None:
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
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            self._end_cell()
        elif tag == "si":
            self._strings.append(_unescaped("".join(self._text)))
        elif tag == "rPh":
            self._phonetic = False

    def _begin_row(self, number: int) -> None:
        new = max(number - len(self.rows), 1)
        self._rows_seen += new
        if self._rows_seen > 4 * _MAX_ROWS or number > _MAX_ROWS:
            raise BankError(f"The workbook is past the limit of {_MAX_ROWS:,} rows.")
        self._row, self._column = [], 0
        self.rows += [[]] * (new - 1)
        self.rows.append(self._row)

    def _end_cell(self) -> None:
        place = self._cell.get("r")
        self._column = _column(place.rstrip("0123456789")) if place else self._column + 1
        if self._column <= _MAX_COLUMNS and (text := self._value("".join(self._text))):
            if len(self._row) < self._column - 1:
                self._row += [""] * (self._column - 1 - len(self._row))
            self._row.append(text)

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
    return text.strip()
