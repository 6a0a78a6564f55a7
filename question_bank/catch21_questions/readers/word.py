"""A Word document as lines and tables, with its automatic numbers and its emphasis.

python-docx gives no list numbers, and holds a whole document in memory, so the XML is streamed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from catch21_questions.readers.documents import Block, DocumentTable
from catch21_questions.readers.markup import AS_TYPED, PICTURE, raised
from catch21_questions.readers.typed.lines import Line
from catch21_questions.unpacking import Package, attribute

_OFF = ("0", "false", "off", "none", "auto", "000000", "FFFFFF", "clear", "nil")
_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "rt")
_TAKEN_OUT = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PICTURES = ("blip", "imagedata", "OLEObject")
_WINGDINGS = {"F0FC": "✓", "F0FE": "☑", "F0E0": "→", "F0E8": "→"}
_LEVELS = 9


class _Style(NamedTuple):
    bold: bool = False
    heading: bool = False
    numbering: Element | None = None


@dataclass
class _List:
    formats: dict[int, str] = field(default_factory=dict)  # by level
    starts: dict[int, int] = field(default_factory=dict)
    counts: dict[int, int] = field(default_factory=dict)


def word_blocks(package: Package) -> Iterator[Block]:
    reader = _Reader(package)
    rows: list[list[list[Line]]] = []
    for element in package.records(package.main, {"p", "tr"}, {"tbl"}):
        if element.tag == "tr":
            cells = [
                cell
                for each in element
                for cell in ([each] if each.tag == "tc" else each.iterfind("*/tc"))
            ]
            rows.append([lines for cell in cells for lines in reader.cell(cell)])
            package.allowance.take("entries", len(rows[-1]) + 1)
            continue
        if rows:
            yield DocumentTable(rows)
            rows = []
        if element.tag == "p":
            yield from reader.lines(element)
    if rows:
        yield DocumentTable(rows)


class _Reader:
    def __init__(self, package: Package) -> None:
        self._allowance = package.allowance
        self._styles: dict[str, _Style] = {}
        self._lists: dict[str, _List] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._line = 0
        parts = {kind: part for _, kind, part in package.links(package.main)}
        if "styles" in parts:
            for style in package.records(parts["styles"], {"style"}):
                self._add_style(style)
        if "numbering" in parts:
            self._add_lists(package.records(parts["numbering"], {"abstractNum", "num"}))

    def cell(self, cell: Element) -> list[list[Line]]:
        """Its lines, and a blank for each further column that it spans."""
        span = min(int(_value(cell, "tcPr/gridSpan", "1")), 64)
        lines = [line for each in _paragraphs(cell) for line in self.lines(each)]
        return [lines, *([] for _ in range(span - 1))]

    def lines(self, paragraph: Element) -> Iterator[Line]:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"), _Style())
        own = paragraph.find("pPr/numPr")
        text, bold, lit = self._number(style.numbering if own is None else own), "", ""
        number, struck = text, False
        for run in _runs(paragraph):
            look = {each.tag: each for each in run.iterfind("rPr/*")}
            if look and any(_is_on(look.get(each)) for each in _TAKEN_OUT):
                struck = True
                continue
            words = _run_text(run, _alignment(look) if look else "")
            text += words
            inherited = (
                style.bold or self._styles.get(attribute(look.get("rStyle"), "val"), _Style()).bold
            )
            strong = _is_on(look["b"]) if "b" in look else inherited
            shaded = attribute(look.get("shd"), "fill", "auto") not in _OFF
            marked = shaded or any(_is_on(look.get(each)) for each in ("highlight", "u", "color"))
            # The space between two bold words is often not bold itself.
            bold += words if strong or words.isspace() else "\0"
            lit += words if marked or words.isspace() else "\0"
        text = "" if struck and text == number else text
        self._allowance.take("entries", text.count("\n") + 1)
        for part in text.split("\n"):
            self._line += 1
            yield Line(self._line, part, bold.strip("\0 "), lit.strip("\0 "), style.heading)

    def _add_style(self, style: Element) -> None:
        self._allowance.take("entries", 5)
        base = self._styles.get(_value(style, "basedOn"), _Style())
        bold, numbering = style.find("rPr/b"), style.find("pPr/numPr")
        self._styles[attribute(style, "styleId")] = _Style(
            base.bold if bold is None else _is_on(bold),
            bool(re.fullmatch(r"heading \d|(?:sub)?title", _value(style, "name").lower())),
            base.numbering if numbering is None else numbering,
        )

    def _add_lists(self, elements: Iterator[Element]) -> None:
        """Lists with one definition count on from each other, unless one says to start again."""
        definitions: dict[str, _List] = {}
        for element in elements:
            self._allowance.take("entries", 5)
            if element.tag == "abstractNum":
                numbered = definitions[attribute(element, "abstractNumId")] = _List()
            else:
                name = attribute(element, "numId")
                numbered = definitions.get(_value(element, "abstractNumId"), _List())
                if element.find("lvlOverride/lvl") is not None:
                    numbered = _List(dict(numbered.formats), dict(numbered.starts))
                self._lists[name] = numbered
                self._restarts[name] = {
                    int(attribute(each, "ilvl", "0")): int(_value(each, "startOverride"))
                    for each in element.iterfind("lvlOverride[startOverride]")
                }
            for level in element.iter("lvl"):
                depth = int(attribute(level, "ilvl", "0")) % _LEVELS
                numbered.formats[depth] = _value(level, "numFmt", "decimal")
                numbered.starts[depth] = int(_value(level, "start", "1"))

    def _number(self, numbering: Element | None) -> str:
        """What Word shows before a paragraph of a list, in one plain style."""
        name = "" if numbering is None else _value(numbering, "numId")
        if numbering is None or name not in self._lists:
            return ""
        numbered, depth = self._lists[name], int(_value(numbering, "ilvl", "0")) % _LEVELS
        count = numbered.counts.get(depth, numbered.starts.get(depth, 1) - 1) + 1
        count = self._restarts[name].pop(depth, count)
        numbered.counts = {at: it for at, it in numbered.counts.items() if at < depth} | {
            depth: count
        }
        kind, indent = numbered.formats.get(depth, "decimal"), "  " * depth
        if kind in ("bullet", "none"):
            return f"{indent}• " if kind == "bullet" else ""
        lettered = "Letter" in kind or kind.startswith(("russian", "hebrew2", "arabicA"))
        if lettered or ("Roman" in kind and depth):
            return f"{indent}{chr(ord('a') + (count - 1) % 26)}) "
        return f"{indent}{count}. "


def _value(element: Element, path: str, default: str = "") -> str:
    return attribute(element.find(path), "val", default) if len(element) else default


def _is_on(setting: Element | None) -> bool:
    return setting is not None and attribute(setting, "val", "1") not in _OFF


def _paragraphs(holder: Element) -> Iterator[Element]:
    for child in holder:
        if child.tag == "p":
            yield child
        else:
            yield from _paragraphs(child)


def _runs(holder: Element) -> Iterator[Element]:
    """Those inside links, fields, equations and tracked insertions too."""
    for child in holder:
        if child.tag == "r":
            yield child
        elif child.tag not in _NOT_SHOWN:
            if child.tag in ("sup", "den"):  # of an equation
                yield _plain_run("^" if child.tag == "sup" else "/")
            yield from _runs(child)


def _plain_run(text: str) -> Element:
    run = Element("r")
    run.append(words := Element("t"))
    words.text = text
    return run


def _alignment(look: dict[str, Element]) -> str:
    """Some programs write a superscript as small type, lifted by so many half points."""
    lift = attribute(look.get("position"), "val", "0")
    if re.fullmatch(r"-?(?:[2-9]|\d\d)", lift):
        return "subscript" if lift[0] == "-" else "superscript"
    return attribute(look.get("vertAlign"), "val")


def _run_text(run: Element, alignment: str) -> str:
    text = ""
    for child in run:
        if child.tag == "t":
            text += child.text or ""
        elif child.tag == "sym":
            text += _WINGDINGS.get(attribute(child, "char").upper(), "")
        elif child.tag in _CHARACTERS:
            text += _CHARACTERS[child.tag]
        elif child.tag != "rPr" and any(each.tag in _PICTURES for each in child.iter()):
            text += PICTURE
    if alignment in ("superscript", "subscript"):
        text = raised(text, alignment == "superscript")
    text = text.replace("\xa0", " ")
    return text.translate(AS_TYPED) if "<" in text or "&" in text else text
