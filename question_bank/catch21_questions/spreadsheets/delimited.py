"""CSV, TSV and the like: finding the separator, and repairing rows with unescaped quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from catch21_questions.spreadsheets.cells import UnreadableCell

SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_ESCAPED_FORMULA = re.compile(r"'+[=+\-@]")
# A cell in quotes, whichever separator stands beside it.
_QUOTED_CELL = re.compile(r'(?<![^\t;,|\n]) *+"(?:[^"]{1,2000}+|""){0,200}+" *+(?![^\t;,|\n])')
_MAX_REPAIRED_LENGTH = 20_000
_MAX_REPAIRED_CELLS = 300


def escape_formula(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. `split_rows` removes it."""
    return f"'{cell}" if _ESCAPED_FORMULA.match(f"'{cell}") else cell


def split_rows(text: str, separator: str | None = None) -> list[list[str]]:
    """One list of trimmed cells for each row that a spreadsheet would show, blank ones too."""
    lines = text.split("\n")
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        separator, lines = hint[1], lines[1:]
    separator = separator or find_separator(lines)
    rows: list[list[str]] = []
    repaired = []
    for cells, well_formed in _records(lines, separator):
        if not well_formed:
            repaired.append(len(rows))
        rows.append([_unescape_formula(cell.strip()) for cell in cells])
    widths = Counter(len(row) for row in rows if len(row) > 1)
    widths.subtract(len(rows[index]) for index in repaired)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    for index in repaired:
        # A repaired row is accepted only if it has as many cells as the well-formed ones.
        if len(rows[index]) != usual:
            shown = separator.join(rows[index])
            rows[index] = [
                UnreadableCell(shown, "its quotation marks do not pair up, or it is far too long")
            ]
    return rows


def find_separator(lines: list[str]) -> str:
    """The one that splits most rows to one width. What stands inside quotes is not counted."""
    sample = [line for line in lines[: _SAMPLE_LINES * 5] if line.strip()][:_SAMPLE_LINES]
    bare = _QUOTED_CELL.sub("x", "\n".join(sample)).split("\n")
    return max(SEPARATORS, key=lambda each: _separator_score(bare, each))


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _ESCAPED_FORMULA.match(cell) else cell


def _separator_score(lines: list[str], separator: str) -> tuple[int, int]:
    """Higher when more rows split to one width. On a tie, tabs win, then more columns."""
    rows = [cells for cells, _ in _records(lines, separator) if len(cells) > 1]
    widths = Counter(map(len, rows))
    width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    return count + len(rows), 1000 if separator == "\t" and count else width


def _records(lines: list[str], separator: str) -> Iterator[tuple[list[str], bool]]:
    """Each record's cells, and whether it parsed without repair."""
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                done = start + reader.line_num
                yield cells, True
        except csv.Error:
            yield _repair(lines[done], separator), False
            done += 1


def _repair(line: str, separator: str) -> list[str]:
    """Split one line, assuming that quotes inside a quoted cell come in pairs."""
    if len(line) > _MAX_REPAIRED_LENGTH or line.count(separator) > _MAX_REPAIRED_CELLS:
        return [line[:100]]
    cells: list[str] = []
    pieces = line.split(separator)
    while pieces:
        first = pieces[0].strip()
        taken = _quoted_span(pieces) if first.startswith('"') else 0
        if taken:
            inside = separator.join(pieces[:taken]).strip()[1:-1]
            escaped = '"' not in inside.replace('""', "")
            cells.append(inside.replace('""' if escaped else '\\"', '"'))
        elif first.startswith('"') and first.count('"') % 2:
            return [line]
        else:
            cells.append(first)
        del pieces[: taken or 1]
    return cells


def _quoted_span(pieces: list[str]) -> int:
    quotes = 0
    for taken, piece in enumerate(pieces, 1):
        quotes += piece.count('"')
        if quotes % 2 == 0 and piece.rstrip().endswith('"'):
            return taken
    return 0
