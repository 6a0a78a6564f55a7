"""A report as one HTML file, with no scripts and nothing to fetch."""

from html import escape
from pathlib import Path
from string import Template
from typing import BinaryIO

from catch21_control.reports import document as palette
from catch21_control.reports.document import (
    Cell,
    Chart,
    ChartLane,
    Document,
    Hand,
    Section,
    TableRow,
    lines_of,
)
from catch21_control.reports.suits import OUTLINES, RED_SUITS
from catch21_control.rules.cards import pretty


def write(report: Document, out: BinaryIO) -> None:
    style = Template(Path(__file__).with_name("report.css").read_text("utf-8"))
    links = "".join(f'<a href="#{_anchor(part)}">{part.title}</a>' for part in report.back)
    back = f'<nav>{links}</nav>\n<div class="back">{"".join(map(_section, report.back))}</div>'
    suits = "".join(
        f'<symbol id="suit-{suit}" viewBox="0 0 100 100"><path d="{outline}"/></symbol>'
        for suit, outline in OUTLINES.items()
    )
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Catch 21 · {_text(report.title)}</title>
<style>{style.substitute(vars(palette))}</style></head>
<body><main>
{"".join(map(_sheet, [report, *report.further_sheets]))}
{back if report.back else ""}
<footer>{_text(report.footer)}</footer>
</main><svg class="suits" aria-hidden="true">{suits}</svg></body></html>
"""
    out.write(page.encode())


def _sheet(report: Document) -> str:
    facts = "".join(
        f'<div class="{"seal" if name == "Seal" else ""}">'
        f"<dt>{name}</dt><dd>{_text(fact)}</dd></div>"
        for name, fact in report.facts
    )
    to_sign = "".join(f'<p class="blank">{caption}<span></span></p>' for caption in report.blanks)
    to_sign += report.declaration and f'<p class="declaration">{_text(report.declaration)}</p>'
    signatures = "".join(
        f"<div><b>{role}</b> {_text(name)}<small>Signature and date</small></div>"
        for role, name in report.signatures
    )
    return f"""<header><p class="brand">CATCH <b>21</b></p><p>{_text(report.subtitle)}</p>
<h1>{_text(report.title)}</h1></header>
<p class="banner {"sound" if report.verdict.ok else "failed"}">{_text(report.banner)}</p>
<dl>{facts}</dl>
{"".join(map(_section, report.front))}{to_sign}
<div class="signatures">{signatures}</div>"""


def _anchor(section: Section) -> str:
    return section.title.lower().replace(" ", "-")


def _text(cell: Cell) -> str:
    if isinstance(cell, Hand):
        return f'<span class="hand">{"".join(map(_card, cell.cards))}{_text(cell.caption)}</span>'
    return "<br>".join(map(escape, lines_of(cell)))


def _card(card: str) -> str:
    rank, suit = escape(card[:-1]), escape(card[-1])
    return (
        f'<span class="card{" red" if suit in RED_SUITS else ""}" role="img" '
        f'aria-label="{escape(pretty(card))}">{rank}<svg><use href="#suit-{suit}"/></svg></span>'
    )


def _section(section: Section) -> str:
    note = f'<p class="note">{_text(section.note)}</p>' if section.note else ""
    body = f'<p class="none">{section.empty}</p>'
    if section.rows:
        body = "".join(map(_chart, section.charts)) or _table(section)
    return f'<section id="{_anchor(section)}"><h2>{section.title}</h2>{note}{body}</section>\n'


def _table(section: Section) -> str:
    columns = section.printed
    whole = sum(column.width for column in columns)
    head = "".join(
        f'<th class="{"figures" if column.figures else ""}" '
        f'style="width:{column.width / whole:.1%}">{column.title}</th>'
        for column in columns
    )
    rows = "\n".join(_row(section, row) for row in section.rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>\n{rows}</tbody></table>"
    return f'<div class="scroll">{table}</div>'


def _row(section: Section, row: TableRow) -> str:
    if row.style == "heading":
        cells = f'<th colspan="{len(section.printed)}">{_text(row.cells[0])}</th>'
    else:
        cells = "".join(
            f'<td class="{"figures" if column.figures else column.field}">{_text(cell)}</td>'
            for column, cell in section.printed_cells(row)
        )
    return f'<tr class="{row.style}">{cells}</tr>'


def _chart(chart: Chart) -> str:
    lanes = "".join(_lane(chart, lane) for lane in chart.lanes)
    ticks = "".join(f'<span style="left:{at:.2%}">{label}</span>' for at, label in chart.ticks)
    axis = f'<div></div><div class="axis">{ticks}</div>' if ticks else ""
    caption = f"<figcaption><b>{_text(chart.title)}</b> {_text(chart.note)}</figcaption>"
    return f"<figure>{caption}{lanes}{axis}</figure>\n"


def _lane(chart: Chart, lane: ChartLane) -> str:
    marks = "".join(f'<i class="grid" style="left:{at:.2%}"></i>' for at, _ in chart.ticks)
    if lane.at is not None:
        spans = {
            "bar": sorted((chart.zero, lane.at)),
            "blur": [max(0, lane.at - lane.blur), min(1, lane.at + lane.blur)],
        }
        for name, (left, right) in spans.items():
            marks += f'<i class="{name}" style="left:{left:.2%};width:{right - left:.2%}"></i>'
        if lane.arrived is not None:
            trip = f"left:{lane.at:.2%};width:{lane.arrived - lane.at:.2%}"
            marks += f'<i class="trip" style="{trip}"></i>'
            marks += f'<i class="dot arrived" style="left:{lane.arrived:.2%}"></i>'
        marks += f'<i class="dot{" won" if lane.won else ""}" style="left:{lane.at:.2%}"></i>'
    return (
        f'<div><b>{_text(lane.name)}</b></div><div class="track">{marks}</div>'
        f"<div>{_text(lane.verdict)}<small>{_text(lane.basis)}</small></div>"
    )
