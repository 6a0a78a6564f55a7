"""The drawn parts of a PDF report: playing cards, and the track of a contested buzz."""

import math
import re

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from catch21_control.reports import document as d
from catch21_control.reports.pdf_fonts import BOLD, REGULAR
from catch21_control.reports.suits import OUTLINES, RED_SUITS

_CARD_WIDTH, _CARD_HEIGHT, _GAP, _PIP = 13.0, 17.5, 1.6, 6.2
_CAPTION_WIDTH = 14


class HandFigure(Flowable):
    """A hand, wrapped to its column."""

    def __init__(self, hand: d.Hand) -> None:
        super().__init__()
        self._hand, self._across = hand, 1

    def wrap(self, room: float, _height: float) -> tuple[float, float]:
        usable = room - _CAPTION_WIDTH if self._hand.caption else room
        self._across = max(1, min(13, int(usable // (_CARD_WIDTH + _GAP))))
        rows = max(1, math.ceil(len(self._hand.cards) / self._across))
        self.width, self.height = room, rows * (_CARD_HEIGHT + _GAP) - _GAP
        return self.width, self.height

    def draw(self) -> None:
        canvas, right = self.canv, 0.0
        for index, card in enumerate(self._hand.cards):
            row, place = divmod(index, self._across)
            left = place * (_CARD_WIDTH + _GAP)
            _card(canvas, card, left, self.height - _CARD_HEIGHT - row * (_CARD_HEIGHT + _GAP))
            right = left + _CARD_WIDTH + 4
        canvas.setFillColor(d.INK)
        canvas.setFont(BOLD, 8)
        canvas.drawString(right, 6, self._hand.caption)


def _card(canvas: Canvas, card: str, left: float, bottom: float) -> None:
    canvas.setStrokeColor("#8a93a3")
    canvas.setFillColor("#ffffff")
    canvas.setLineWidth(0.5)
    canvas.roundRect(left, bottom, _CARD_WIDTH, _CARD_HEIGHT, 2, fill=1)
    canvas.setFillColor(d.RED if card[-1] in RED_SUITS else d.INK)
    canvas.setFont(BOLD, 7.2)
    canvas.drawCentredString(left + _CARD_WIDTH / 2, bottom + 10, card[:-1])
    canvas.saveState()
    canvas.translate(left + (_CARD_WIDTH - _PIP) / 2, bottom + 2 + _PIP)
    canvas.scale(_PIP / 100, -_PIP / 100)
    path = canvas.beginPath()
    for verb, numbers in re.findall(r"([MLC])([^MLCZ]+)", OUTLINES[card[-1]]):
        step = {"M": "moveTo", "L": "lineTo", "C": "curveTo"}[verb]
        getattr(path, step)(*map(float, numbers.split()))
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.restoreState()


class PressTrack(Flowable):
    """One press against its chart's axis; with no lane, the axis's labels."""

    def __init__(self, chart: d.Chart, lane: d.ChartLane | None) -> None:
        super().__init__()
        self._chart, self._lane = chart, lane

    def wrap(self, room: float, _height: float) -> tuple[float, float]:
        self.width, self.height = room - 14, 24 if self._lane else 9
        return self.width, self.height

    def draw(self) -> None:
        canvas, lane, width, middle = self.canv, self._lane, self.width, self.height / 2
        canvas.setStrokeColor(d.RULE)
        canvas.setLineWidth(0.5)
        canvas.setFillColor(d.DIM)
        canvas.setFont(REGULAR, 6.5)
        for at, label in self._chart.ticks:
            if lane:
                canvas.line(at * width, 0, at * width, self.height)
            else:
                canvas.drawCentredString(at * width, 1, label)
        if not lane or lane.at is None:
            return
        left, right = max(0, lane.at - lane.blur), min(1, lane.at + lane.blur)
        canvas.setFillColor("#dcdfe7")
        canvas.rect(left * width, middle - 5.5, (right - left) * width, 11, stroke=0, fill=1)
        canvas.setStrokeColor(d.NAVY)
        canvas.setLineWidth(2.2)
        canvas.line(self._chart.zero * width, middle, lane.at * width, middle)
        if lane.arrived is not None:
            canvas.setLineWidth(1)
            canvas.setDash(1, 2)
            canvas.line(lane.at * width, middle, lane.arrived * width, middle)
            canvas.setDash()
            canvas.setFillColor("#ffffff")
            canvas.circle(lane.arrived * width, middle, 3, stroke=1, fill=1)
        canvas.translate(lane.at * width, middle)
        canvas.setFillColor(d.GOLD if lane.won else d.NAVY)
        canvas.rotate(45)
        canvas.roundRect(-3.4, -3.4, 6.8, 6.8, 0 if lane.won else 3.4, stroke=0, fill=1)
