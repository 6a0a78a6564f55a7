"""A paragraph in a script that joins its letters or runs right to left, set with HarfBuzz.

ReportLab's own paragraphs cannot order mixed directions, so the glyphs are drawn as outlines,
over hidden text that a search or a screen reader finds.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb
from bidi import algorithm as bidi
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from catch21_control.audit.text import code_point
from catch21_control.reports.pdf_fonts import BOLD, REGULAR, font_file
from catch21_questions.direction import is_right_to_left

_UNITS = 1000  # to the em
_JOINERS = "\u200c\u200d\u200e\u200f"
_ALIGN_RIGHT = 2


class Glyph(NamedTuple):
    font: Path
    number: int  # in that font
    x: float  # in thousandths of the type's size
    y: float


class SetLine(NamedTuple):
    text: str
    right_to_left: bool
    glyphs: tuple[Glyph, ...]  # from left to right
    width: float


class ShapedParagraph(Flowable):
    def __init__(self, lines: Sequence[str], style: ParagraphStyle, struck: bool = False) -> None:
        super().__init__()
        self._paragraphs = [(line, is_right_to_left(line)) for line in lines]
        self._style, self._struck = style, struck
        self._lines: list[SetLine] = []

    def wrap(self, room: float, height: float) -> tuple[float, float]:
        font, most = self._style.fontName, room * _UNITS / self._style.fontSize
        self._lines = [
            line for text, rtl in self._paragraphs for line in _broken(text, rtl, font, most)
        ]
        self.width, self.height = room, len(self._lines) * self._style.leading
        return self.width, self.height

    def split(self, room: float, height: float) -> list[Flowable]:
        self.wrap(room, height)
        fit = int(height // self._style.leading)
        if not 0 < fit < len(self._lines):
            return [self] if fit else []
        return [self._part(self._lines[:fit]), self._part(self._lines[fit:])]

    def draw(self) -> None:
        canvas, style = self.canv, self._style
        scale = style.fontSize / _UNITS
        canvas.setFillColor(style.textColor)
        canvas.setStrokeColor(style.textColor)
        for at, line in enumerate(self._lines):
            width = line.width * scale
            to_the_right = style.alignment == _ALIGN_RIGHT or (
                line.right_to_left and len(self._lines) > len(self._paragraphs)
            )
            x = self.width - width if to_the_right else 0
            y = self.height - style.fontSize - at * style.leading
            for glyph in line.glyphs:
                # A fallback font is found in one weight only, so it is thickened.
                thick = style.fontName == BOLD and glyph.font.stem != BOLD
                place = f"{x + glyph.x * scale:.2f} {y + glyph.y * scale:.2f}"
                if outline := _outline(glyph.font, glyph.number):
                    path = f"35 w {outline} B" if thick else f"{outline} f"
                    canvas.addLiteral(f"q {scale:.5f} 0 0 {scale:.5f} {place} cm {path} Q")
            if self._struck:
                canvas.setLineWidth(style.fontSize / 16)
                canvas.line(x, y + style.fontSize / 4, x + width, y + style.fontSize / 4)
            self._hide_text(line.text, x, y, width)

    def _hide_text(self, text: str, x: float, y: float, width: float) -> None:
        canvas, size = self.canv, self._style.fontSize
        canvas.saveState()
        canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        hidden = canvas.beginText(x, y)
        hidden.setFont(REGULAR, size)
        hidden.setTextRenderMode(3)
        hidden.setHorizScale(100 * width / canvas.stringWidth("_", REGULAR, size))
        hidden.textOut("_")
        canvas.drawText(hidden)
        canvas.addLiteral("EMC")
        canvas.restoreState()

    def _part(self, lines: list[SetLine]) -> "ShapedParagraph":
        part = ShapedParagraph((), self._style, self._struck)
        part._paragraphs = [(line.text, line.right_to_left) for line in lines]
        return part


def _broken(text: str, rtl: bool, font: str, room: float) -> Iterator[SetLine]:
    """Lines are broken in reading order, and only then put in the order that they are seen."""
    line = ""
    for word in text.split():
        longer = f"{line} {word}".lstrip()
        if set_line(longer, rtl, font).width <= room:
            line = longer
            continue
        if line:
            yield set_line(line, rtl, font)
        line = ""
        for letter in _letters(word):  # Thai has no spaces, and a column may be narrow
            if line and set_line(line + letter, rtl, font).width > room:
                yield set_line(line, rtl, font)
                line = ""
            line += letter
    yield set_line(line, rtl, font)


def _letters(word: str) -> list[str]:
    """Each with the marks that sit on it."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character)[0] == "M":
            letters[-1] += character
        else:
            letters.append(character)
    return letters


@lru_cache(maxsize=4096)
def set_line(text: str, rtl: bool, font: str = REGULAR) -> SetLine:
    characters, files = _with_fonts(text, font)
    runs = [
        (level, file, "".join(character for character, _, _ in run))
        for (level, file, _), run in groupby(
            zip(characters, _levels(characters, rtl), files, strict=True),
            key=lambda each: (each[1], each[2], _script(each[0]) if each[2].stem != font else ""),
        )
    ]
    for level in range(max((run[0] for run in runs), default=0), 0, -1):  # Unicode's rule L2
        groups = groupby(runs, key=lambda run: run[0] >= level)
        runs = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
    glyphs, x = [], 0.0
    for level, file, words in runs:
        buffer = hb.Buffer()
        buffer.add_str(words)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if level % 2 else "ltr"
        hb.shape(_font(file), buffer, {"calt": file.stem != font})  # Inter would turn -> into →
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(file, info.codepoint, x + at.x_offset, at.y_offset))
            x += at.x_advance
    return SetLine(text, rtl, tuple(glyphs), x)


def _with_fonts(text: str, font: str) -> tuple[str, list[Path]]:
    """The text with a number for each character that no font has, and the font of each."""
    own = font_file(" ", font)
    assert own is not None
    characters, files = "", list[Path]()
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if category[0] == "C" and character not in _JOINERS:
            continue
        last = files[-1] if files else own
        stays = category[0] == "M" or (
            last != own and category[0] == "L" and not character.isascii()
        )
        if character in _JOINERS or (stays and _font(last).get_nominal_glyph(ord(character))):
            file: Path | None = last
        else:
            file = font_file(character, font)
        shown = character if file else code_point(character)
        characters += shown
        files += [file or own] * len(shown)
    return characters, files


def _script(character: str) -> str:
    """One font may serve two scripts of one direction, which are shaped by different rules."""
    return "hebrew" if re.match("[\u0590-\u05ff\ufb1d-\ufb4f]", character) else ""


def _levels(text: str, rtl: bool) -> list[int]:
    """Each character's depth of embedding: odd ones run right to left."""
    storage: dict[str, Any] = bidi.get_empty_storage()
    storage["base_level"], storage["base_dir"] = int(rtl), "R" if rtl else "L"
    # The algorithm drops joiners and knows no isolates, so a mark and a neutral stand in.
    plain = "".join(
        "\u0300" if kind == "BN" else each if kind else "?"
        for each, kind in zip(text, map(unicodedata.bidirectional, text), strict=True)
    )
    bidi.get_embedding_levels(plain, storage)
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    levels = [each["level"] for each in storage["chars"]]
    for pair in re.finditer(r"\([^()]*\)", text):  # the two halves of a bracket run the same way
        first, last = pair.start(), pair.end() - 1
        levels[first] = levels[last] = max(levels[first], levels[last])
    return levels


@cache
def _font(file: Path) -> Any:
    font = hb.Font(hb.Face(file.read_bytes()))
    font.scale = (_UNITS, _UNITS)
    return font


class _Pen:
    """Gathers a glyph's outline as PDF operators. HarfBuzz chooses the methods' names."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self._at = (0.0, 0.0)

    def moveTo(self, point: tuple[float, float]) -> None:
        self._step("m", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._step("l", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._step("c", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end)
        )
        self._step("c", first, second, end)

    def closePath(self) -> None:
        self.steps.append("h")

    def _step(self, operator: str, *points: tuple[float, float]) -> None:
        self.steps += [*(f"{x:.0f} {y:.0f}" for x, y in points), operator]
        self._at = points[-1]


@cache
def _outline(file: Path, index: int) -> str:
    pen = _Pen()
    _font(file).draw_glyph_with_pen(index, pen)
    return " ".join(pen.steps)
