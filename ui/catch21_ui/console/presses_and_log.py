"""What has just happened: the presses on this question, and the last lines of the log."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent

from catch21_control.protocol.booth import BoothView, PressDetail
from catch21_control.taping.log_lines import LogLine
from catch21_ui.console.painting import PaintedWidget, PanelCanvas, fit_text, scale_of
from catch21_ui.console.short_names import shorten_names
from catch21_ui.widgets.style import AMBER, BACKGROUND, DIM, FAINT, GREEN, ICE, RED, TEXT

_PRESS_ROWS = 4
_FLAGS = {
    "tie": "TIE: DRAWN",
    "unresolved": "TOO CLOSE",
    "earlier stamp": "WAS EARLIER",
    "clamped": "TIME DOUBTED",
}
_LINE_COLOURS = {
    **dict.fromkeys(("play", "start"), TEXT),
    **dict.fromkeys(("undo", "redo", "correction", "peek", "hold"), AMBER),
    **dict.fromkeys(("alarm", "restart", "takeover"), RED),
    "note": ICE,
}
_LONGEST_LINE = 260


@dataclass(frozen=True)
class PressRow:
    place: int
    name: str
    margin: str
    verdict: str
    won: bool
    flagged: bool


def press_rows(view: BoothView) -> tuple[PressRow, ...]:
    """Each seat's first press in each race for the floor, timed from the press that won it."""
    presses = view["press_details"]
    leader = next((press for press in presses if press["outcome"] == "won"), None)
    rows, listed = [], set[int]()
    for place, press in enumerate(presses, start=1):
        won, flag = press["outcome"] == "won", press["flag"]
        if won:
            leader, listed = press, set()
        if flag or press["seat"] not in listed:
            listed.add(press["seat"])
            name = shorten_names(view["players"][press["seat"] - 1]["name"], view)
            verdict = _FLAGS[flag] if flag else "FLOOR" if won else press["outcome"].upper()
            rows.append(PressRow(place, name, _margin(press, leader), verdict, won, bool(flag)))
    # A flag is for the judge, and must not be pushed out of sight by later presses.
    kept = sorted(rows, key=lambda row: (row.flagged, row.place))[-_PRESS_ROWS:]
    return tuple(sorted(kept, key=lambda row: row.place))


def _margin(press: PressDetail, leader: PressDetail | None) -> str:
    if not leader or press is leader:
        return ""
    gap_us, resolution_us = press["after_us"] - leader["after_us"], press["resolution_us"]
    if abs(gap_us) >= 1_000_000:
        return f"{gap_us / 1e6:+.2f} s"
    fine = resolution_us is not None and resolution_us < 1000
    return f"{gap_us / 1000:+.{3 if fine else 0}f} ms"


class PressList(PaintedWidget[tuple[PressRow, ...]]):
    def __init__(self) -> None:
        super().__init__("Presses", ())

    def follow(self, view: BoothView) -> None:
        self.display(press_rows(view))

    def paint(self, ink: PanelCanvas, shown: tuple[PressRow, ...]) -> None:
        ink.panel("Presses")
        step, right = (ink.height - 28) / _PRESS_ROWS, ink.width - 104
        for index, row in enumerate(shown):
            top, colour = 24 + index * step, GREEN if row.won else DIM
            ink.text((12, top, 26, step), str(row.place), 15, FAINT)
            ink.text((40, top, right - 140, step), row.name, 16, GREEN if row.won else TEXT)
            ink.text((right - 98, top, 90, step), row.margin, 16, TEXT, align="right")
            if row.flagged:
                ink.plate((right, top, 96, step), AMBER)
            verdict = BACKGROUND if row.flagged else colour
            ink.text((right, top, 96, step), row.verdict, 14, verdict, align="centre")


class LogTail(PaintedWidget[tuple[LogLine, ...]]):
    """The latest log lines, newest last. The wheel scrolls back, and a click picks an entry."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Log", ())
        self._lines: tuple[LogLine, ...] = ()
        self._view: BoothView | None = None
        self._tops: list[tuple[float, int]] = []

    def follow(self, view: BoothView) -> None:
        self._view, lines = view, tuple(view["log"])
        if lines != self._lines:
            self._lines = lines
            self.display(lines)

    def paint(self, ink: PanelCanvas, shown: tuple[LogLine, ...]) -> None:
        ink.panel("Log")
        newer = len(self._lines) - len(shown)
        aside = f"{newer} NEWER BELOW" if newer else shown[-1]["timecode"] if shown else ""
        ink.text((ink.width - 152, 5, 140, 18), aside, 14, AMBER if newer else FAINT, align="right")
        foot, width = ink.height - 6, ink.width - 64
        self._tops = []
        for line in reversed(shown):
            text = shorten_names(line["text"], self._view) if self._view else line["text"]
            text = text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"
            height = fit_text(text, width, 140, 14, "plain", "left").bounds.height()
            foot -= height + 3
            if foot < 24:
                break
            ink.text((4, foot, 42, 17), str(line["entry"]), 14, FAINT, align="right")
            colour = _LINE_COLOURS.get(line["kind"], DIM)
            ink.text((54, foot, width, height + 1), text, 14, colour, "plain")
            self._tops.append((foot, line["entry"]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self.display(self._lines[: max(1, len(self.shown) + (1 if turn < 0 else -1))])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = event.position().y() / scale_of(self)
        if entry := next((entry for top, entry in self._tops if y >= top), None):
            self.picked.emit(entry)
