"""ODS spreadsheets as rows of text. The file holds each cell as it was displayed."""

import re
from xml.etree.ElementTree import Element

from catch21_questions.errors import BankError
from catch21_questions.spreadsheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    BoldCell,
    UnreadableCell,
    bounded,
)
from catch21_questions.unpacking import Package, attribute

_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}


def read_ods(package: Package) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its title."""
    sheets: dict[str, list[list[str]]] = {}
    rows: list[list[str]] = []
    hidden, bold, blank = set[str](), set[str](), 0
    for each in package.records(package.main, {"table-row", "style"}, {"table"}):
        if each.tag == "style":
            if attribute(each.find("table-properties"), "display") == "false":
                hidden.add(attribute(each, "name"))
            if attribute(each.find("text-properties"), "font-weight") == "bold":
                bold.add(attribute(each, "name"))
        elif each.tag == "table":
            rows, blank = [], 0
            package.allowance.take("entries", 1)
            if attribute(each, "style-name") not in hidden:
                sheets[attribute(each, "name") or f"Sheet{len(sheets) + 1}"] = rows
        else:
            times, row = _count(each, "table:number-rows-repeated"), _row(each, bold)
            if not row:
                blank += times  # a sheet often ends with a million of these
                continue
            if len(rows) + blank + times > MAX_ROWS:
                raise BankError(f"It is past the limit of {MAX_ROWS:,} rows.")
            package.allowance.take_row(row, times)
            package.allowance.take("cells, counting blank ones", blank)
            rows += [[]] * blank + [row] * times
            blank = 0
    return sheets


def _count(element: Element, name: str) -> int:
    return max(int(element.get(name, "1")), 1)


def _row(element: Element, bold: set[str]) -> list[str]:
    row: list[str] = []
    column = 0
    for cell in element:
        end = min(column + _count(cell, "table:number-columns-repeated"), MAX_COLUMNS)
        if end > column and (text := _cell(cell)):
            if cell.get("table:style-name") in bold and type(text) is str:
                text = BoldCell(text)
            row += [""] * (column - len(row)) + [text] * (end - column)
        column = end
    return row


def _cell(cell: Element) -> str:
    text = bounded("\n".join([_text(each) for each in cell if each.tag == "p"]).strip())
    if "table:formula" in cell.attrib and _ERROR.fullmatch(text):
        return UnreadableCell(text, f"a cell holds the spreadsheet error {text}")
    if cell.get("office:value-type") == "date" and not re.search(r"\d{4}", text):
        day = cell.get("office:date-value", "")[:10]
        if re.fullmatch(r"\d+\W\d+\W\d+", text):
            return day  # as in a workbook: 07/20/69 hides its century and its order
        return UnreadableCell.for_date(day) if re.fullmatch(r"\w+-\w+", text) else text
    return text or cell.get("office:string-value") or cell.get("office:value", "")


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        inner = "" if child.tag == "annotation" else _SPACING.get(child.tag) or _text(child)
        parts += [inner, child.tail or ""]
    return "".join(parts)
