"""A report as a PDF on US Letter, with its first page a result sheet to be signed."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, BinaryIO

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    KeepTogether,
    LongTable,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from catch21_control.reports import document as d
from catch21_control.reports.pdf_figures import HandFigure, PressTrack
from catch21_control.reports.pdf_fonts import BOLD, REGULAR, load_fonts, markup, needs_shaping
from catch21_control.reports.pdf_shaping import ShapedParagraph
from catch21_control.rules.money import Sum

_MARGIN, _FOOT = 42, 52
_WIDTH, _HEIGHT = LETTER[0] - 2 * _MARGIN, LETTER[1] - _MARGIN - _FOOT
_SMALLEST_SHEET = 0.66  # the result sheet shrinks this far to stay on one page
_TALLEST_ROW, _CELL_PADDING = 260, 3
_NEVER_WRAPPED = {"entry": 34.0, "timecode": 51.0, "utc": 39.0}  # their widths, in points
_DIMMED = ("entry", "timecode", "utc", "source", "crew")

Command = tuple[Any, ...]


def write(report: d.Document, out: BinaryIO) -> None:
    load_fonts()
    frame = Frame(_MARGIN, _FOOT, _WIDTH, _HEIGHT, 0, 0, 0, 0)
    page = PageTemplate("page", [frame], onPage=lambda canvas, _: _draw_footer(canvas, report))
    title = f"Catch 21 · {d.text_of(report.title)}"
    about: dict[str, Any] = {
        "title": title,
        "author": "Catch 21",
        "subject": d.text_of(report.footer),
        "lang": "en",
    }
    pdf = BaseDocTemplate(
        out, pagesize=LETTER, pageTemplates=[page], initialFontName=REGULAR, **about
    )
    back = [part for section in report.back for part in _section(section, _WIDTH, keep=True)]
    parts = _first_page(report)
    for following in filter(None, [*map(_first_page, report.further_sheets), back]):
        parts += [PageBreak(), *following]
    pdf.build(parts, canvasmaker=_CountingCanvas)


class _CountingCanvas(Canvas):
    """Each page refers to a form that is drawn last, when the number of pages is known."""

    def save(self) -> None:
        pages = self.getPageNumber() - 1
        self.beginForm("pages")
        self.setFont(REGULAR, 7)
        self.setFillColor(d.DIM)
        self.drawString(_MARGIN + _WIDTH - 12, 30, str(pages))
        self.endForm()
        super().save()


def _draw_footer(canvas: Canvas, report: d.Document) -> None:
    verified = report.verdict.ok
    text = report.footer if verified else f"THIS LOG FAILS VERIFICATION · {report.footer}"
    foot = _paragraph(text, 7, d.DIM if verified else d.RED)
    _, height = foot.wrap(_WIDTH - 70, _FOOT)
    foot.drawOn(canvas, _MARGIN, 37 - height)
    canvas.saveState()
    canvas.setFont(REGULAR, 7)
    canvas.setFillColor(d.DIM)
    canvas.drawRightString(_MARGIN + _WIDTH - 14, 30, f"Page {canvas.getPageNumber()} of")
    canvas.doForm("pages")
    canvas.restoreState()


def _first_page(report: d.Document) -> list[Flowable]:
    scale = 1.0
    while scale >= _SMALLEST_SHEET:
        width, height = _WIDTH / scale, _HEIGHT / scale
        sheet = list(_sheet(report, width))
        if sum(part.wrap(width, height)[1] for part in sheet) < height - 1:
            return [_Scaled(Table([[sheet]], [width], style=_padding(0, 0)), scale)]
        scale -= 0.04
    return list(_sheet(report, _WIDTH))


class _Scaled(Flowable):
    def __init__(self, content: Flowable, scale: float) -> None:
        super().__init__()
        self._content, self._scale = content, scale

    def wrap(self, room: float, height: float) -> tuple[float, float]:
        return room, self._content.wrap(room / self._scale, height / self._scale)[1] * self._scale

    def draw(self) -> None:
        self.canv.scale(self._scale, self._scale)
        self._content.drawOn(self.canv, 0, 0)


def _sheet(report: d.Document, width: float) -> Iterator[Flowable]:
    brand = Paragraph('CATCH <font color="#f2c85b">21</font>', _style(10, "#ffffff", True, False))
    masthead: list[list[Flowable | str]] = [
        [brand, _paragraph(report.subtitle, 9, "#cfd8ee", right=True)],
        [_paragraph(report.title, 18, "#ffffff", bold=True), ""],
    ]
    look: list[Command] = [
        *(("BACKGROUND", (0, 0), (-1, -1), d.NAVY), ("SPAN", (0, 1), (1, 1)), *_padding(14, 0)),
        *(("TOPPADDING", (0, 0), (-1, 0), 12), ("BOTTOMPADDING", (0, 0), (-1, 0), 3)),
        *(
            ("BOTTOMPADDING", (0, 1), (-1, 1), 12),
            ("LINEBELOW", (0, 1), (-1, 1), 2.5, "#d9ab3c", 0),
        ),
    ]
    yield Table(masthead, [width * 0.2, width * 0.8], style=look)
    yield Spacer(0, 9)
    verified = report.verdict.ok
    banner = (
        _paragraph(report.banner, 8, d.GREEN)
        if verified
        else _paragraph(report.banner, 11, "#ffffff", True)
    )
    wash = ("BACKGROUND", (0, 0), (-1, -1), d.GREEN_WASH if verified else d.RED)
    yield Table([[banner]], [width], style=[wash, *_padding(8, 6)])
    yield Spacer(0, 7)
    yield _facts(report.facts, width)
    for section in report.front:
        yield from _section(section, width, keep=False)
    if report.blanks:
        yield _blanks(report.blanks, width)
    if report.declaration:
        yield Spacer(0, 22)
        yield _paragraph(report.declaration, 9.5)
    if report.signatures:
        yield _signatures(report.signatures, width)


def _blanks(captions: Sequence[str], width: float) -> Table:
    rows = [[_paragraph(caption, colour=d.DIM), ""] for caption in captions]
    look = [*_padding(3, 0), ("VALIGN", (0, 0), (-1, -1), "BOTTOM")]
    look.append(("LINEBELOW", (1, 0), (1, -1), 0.5, d.DIM))
    return Table(rows, [60, width - 60], 30, style=look)


def _facts(facts: Sequence[tuple[str, str]], width: float) -> Table:
    cells: list[Flowable | str] = []
    for name, fact in facts:
        cells += [_paragraph(name, colour=d.DIM), _paragraph(fact, bold=name == "Seal")]
    cells += [""] * (-len(cells) % 4)
    rows = [cells[start : start + 4] for start in range(0, len(cells), 4)]
    return Table(rows, [54, width / 2 - 54] * 2, style=_padding(3, 1.5), splitInRow=1)


def _signatures(signatures: Sequence[tuple[str, str]], width: float) -> Table:
    blocks: list[list[Flowable] | str] = []
    look = _padding(0, 2)
    for role, name in signatures:
        look.append(("LINEABOVE", (len(blocks), 1), (len(blocks), 1), 0.6, d.INK))
        who = _paragraph(": ".join(filter(None, [role, name])), bold=True)
        blocks += [[who, _paragraph("Signature and date", 7, d.DIM)], ""]
    widths = [(width + 18) / len(signatures) - 18, 18] * len(signatures)
    rows: list[list[Any]] = [[""] * (len(blocks) - 1), blocks[:-1]]
    return Table(rows, widths[:-1], [50, None], style=[*look, ("NOSPLIT", (0, 0), (-1, -1))])


def _section(section: d.Section, width: float, *, keep: bool) -> Iterator[Flowable]:
    if keep:
        yield CondPageBreak(150 if section.rows else 50)
    yield Spacer(0, 13)
    yield _paragraph(section.title, 11, d.NAVY, bold=True)
    yield Spacer(0, 2)
    if section.note:
        yield _paragraph(section.note, colour=d.DIM)
        yield Spacer(0, 3)
    if not section.rows:
        yield _paragraph(section.empty, colour=d.DIM)
    elif section.charts:
        for chart in section.charts:
            yield KeepTogether([Spacer(0, 4), _chart(chart, width)])
    else:
        yield _table(section, width)


def _table(section: d.Section, width: float) -> Table:
    columns = section.printed
    rows: list[list[Flowable | str]] = [
        [_paragraph(each.title, 7, d.DIM, bold=True, right=each.figures) for each in columns]
    ]
    look: list[Command] = [
        *_padding(_CELL_PADDING, 2.5),
        ("LINEBELOW", (0, 0), (-1, 0), 1, d.NAVY),
    ]
    widths = _widths(section, width)
    for row in section.rows:
        first = len(rows)
        if row.style == "heading":
            rows.append(
                [_paragraph(row.cells[0], 8, d.NAVY, bold=True), *[""] * (len(columns) - 1)]
            )
            look.append(("SPAN", (0, first), (-1, first)))
            if row is not section.rows[-1]:
                look.append(("NOSPLIT", (0, first), (-1, first + 1)))
        else:
            cells = (_cell(row, cell, column) for column, cell in section.printed_cells(row))
            rows += map(list, zip_longest(*map(_split_tall_cell, cells, widths), fillvalue=""))
        last = len(rows) - 1
        look.append(("LINEBELOW", (0, last), (-1, last), 0.4, d.RULE))
        if wash := d.WASHES.get(row.style):
            look.append(("BACKGROUND", (0, first), (-1, last), wash))
    return LongTable(rows, widths, style=look, repeatRows=1)


def _widths(section: d.Section, width: float) -> list[float]:
    """A sum that wrapped would read as a smaller one, so its column is widened to fit."""
    columns = section.printed
    fixed = [_NEVER_WRAPPED.get(column.field, 0.0) for column in columns]
    needed = [0.0] * len(columns)
    for row in section.rows:
        if row.style != "heading":
            cells = (cell for _, cell in section.printed_cells(row))
            needed = list(map(max, needed, map(_room_for_a_sum, cells)))
    while True:
        shares = sum(each.width for each, own in zip(columns, fixed, strict=True) if not own)
        unit = (width - sum(fixed)) / (shares or 1)
        widths = [own or unit * each.width for each, own in zip(columns, fixed, strict=True)]
        short = [at for at, room in enumerate(widths) if room < needed[at]]
        if not short:
            return widths
        fixed[short[0]] = needed[short[0]]


def _room_for_a_sum(cell: d.Cell) -> float:
    if not isinstance(cell, Sum | d.Money):
        return 0.0
    return stringWidth(str(cell), BOLD, 8) + 2 * _CELL_PADDING + 2


def _split_tall_cell(cell: Flowable | str, width: float) -> Iterator[Flowable | str]:
    """A row cannot be taller than a page, so a very long text runs on in rows of its own."""
    room = (width - 2 * _CELL_PADDING, _TALLEST_ROW)
    while isinstance(cell, Paragraph | ShapedParagraph) and cell.wrap(*room)[1] > _TALLEST_ROW:
        first, cell = cell.split(*room)
        yield first
    yield cell


def _cell(row: d.TableRow, cell: d.Cell, column: d.TableColumn) -> Flowable | str:
    if isinstance(cell, d.Hand):
        return HandFigure(cell)
    if cell == "":
        return ""
    if column.field in _DIMMED:
        return _paragraph(cell, 7.2, d.DIM)
    if row.style == "struck" and column.field == "status":
        return _paragraph(cell, 7.2, d.RED)
    colour = d.DIM if row.style in ("quiet", "struck") else d.INK
    bold, struck = row.style == "strong", row.style == "struck"
    return _paragraph(cell, 8, colour, bold, right=column.figures, struck=struck)


def _chart(chart: d.Chart, width: float) -> Table:
    rows: list[list[Any]] = [
        [_paragraph(chart.title, 8.5, d.NAVY, True), "", _paragraph(chart.note, 7.2, d.DIM)]
    ]
    for lane in chart.lanes:
        said = [_paragraph(lane.verdict), _paragraph(lane.basis, 7, d.DIM)]
        rows.append([_paragraph(lane.name, bold=True), PressTrack(chart, lane), said])
    rows.append(["", PressTrack(chart, None) if chart.ticks else "", ""])
    look: list[Command] = [
        *(*_padding(8, 0), ("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("SPAN", (0, 0), (1, 0))),
        *(("TOPPADDING", (0, 0), (-1, 0), 6), ("BOTTOMPADDING", (0, 0), (-1, 0), 3)),
        *(("BOTTOMPADDING", (0, -1), (-1, -1), 4), ("BOX", (0, 0), (-1, -1), 0.5, d.RULE)),
        ("LEADING", (0, 0), (-1, -1), 1),
    ]
    return Table(rows, [width * share for share in (0.22, 0.34, 0.44)], style=look)


def _padding(across: float, down: float) -> list[Command]:
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    pads = [(f"{side}PADDING", (0, 0), (-1, -1), room) for side, room in sides.items()]
    return [*pads, ("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), REGULAR, 8, 10)]


def _paragraph(
    cell: d.Cell,
    size: float = 8,
    colour: str = d.INK,
    bold: bool = False,
    *,
    right: bool = False,
    struck: bool = False,
) -> Flowable:
    if any(map(needs_shaping, d.lines_of(cell))):
        return ShapedParagraph(list(d.lines_of(cell)), _style(size, colour, bold, right), struck)
    text = "<br/>".join(markup(line, BOLD if bold else REGULAR) for line in d.lines_of(cell))
    return Paragraph(
        f"<strike>{text}</strike>" if struck else text, _style(size, colour, bold, right)
    )


@cache
def _style(size: float, colour: str, bold: bool, right: bool) -> ParagraphStyle:
    return ParagraphStyle(
        "words",
        fontName=BOLD if bold else REGULAR,
        fontSize=size,
        leading=size * 1.32,
        textColor=HexColor(colour),
        alignment=2 if right else 0,
    )
