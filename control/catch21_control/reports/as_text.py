"""A table for the terminal."""

import unicodedata

from catch21_control.reports.document import Section, lines_of


def table(section: Section) -> str:
    if not section.rows:
        return section.empty
    rows = [[column.title for column in section.printed]]
    for each in section.rows:
        rows.append([" ".join(lines_of(cell)) for _, cell in section.printed_cells(each)])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for text, width, column in zip(row, widths, section.printed, strict=True):
            padding = " " * (width - _width(text))
            cells.append(padding + text if column.figures else text + padding)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
