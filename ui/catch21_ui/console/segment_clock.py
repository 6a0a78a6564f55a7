"""The director's segment clock, and the legend of the key that plays the next roll."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent

from catch21_control.protocol.booth import BoothView, SegmentView
from catch21_control.rules.act_lengths import minutes_and_seconds
from catch21_ui.console.keycap import KeyLegend
from catch21_ui.console.painting import PaintedWidget, PanelCanvas
from catch21_ui.widgets.style import AMBER, DIM, EDGE, FAINT, GOLD, GREEN, RED, TEXT, WELL

_WARNING_S = 30


@dataclass(frozen=True)
class SegmentContent:
    act: str = "ACT"
    time: str = "0:00"
    colour: str = FAINT
    verdict: str = ""
    by: str = ""
    message: str = ""


def segment_content(segment: SegmentView, gone_s: float, message: str = "") -> SegmentContent:
    """`gone_s` is the age of the view."""
    act_s = segment["act_s"] + (gone_s if segment["running"] else 0)
    planned_s, over_s = segment["planned_s"], segment["over_s"]
    act, clock = f"ACT {segment['act']}", minutes_and_seconds(act_s)
    colour = TEXT if segment["running"] else DIM
    if planned_s is None or over_s is None:
        return SegmentContent(act, clock, colour, message=message)
    over_s = int(over_s + max(act_s, planned_s) - max(segment["act_s"], planned_s))
    if planned_s - act_s < _WARNING_S:
        colour = RED if act_s > planned_s else AMBER
    return SegmentContent(
        f"{act} OF {segment['acts']}",
        f"{clock} / {minutes_and_seconds(planned_s)}",
        colour,
        "OVER" if over_s > 0 else "UNDER" if over_s else "ON TIME",
        minutes_and_seconds(abs(over_s)),
        message,
    )


class SegmentClock(PaintedWidget[SegmentContent]):
    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("Segment clock", SegmentContent())
        self._clicked = clicked
        self._view: BoothView | None = None
        self._read_at = 0.0
        self._ticker = QTimer(self, interval=250)
        self._ticker.timeout.connect(self._tick)

    def follow(self, view: BoothView, *, connected: bool) -> None:
        if view is not self._view:
            self._view, self._read_at = view, time.monotonic()
        segment = view.get("segment")
        if connected and segment and segment["running"]:
            self._ticker.start()
        else:
            self._ticker.stop()
        self._tick()

    def _tick(self) -> None:
        if self._view and (segment := self._view.get("segment")):
            gone_s = time.monotonic() - self._read_at
            self.display(segment_content(segment, gone_s, self._view["host_message"]))
        else:
            self.display(SegmentContent())

    def paint(self, ink: PanelCanvas, shown: SegmentContent) -> None:
        ink.plate(ink.all, WELL, AMBER if shown.message else EDGE)
        left, below = ink.width * 0.64, ink.height - 22
        caption = f"HOST: {shown.message[:16].upper()}" if shown.message else shown.act
        ink.text((10, 2, left - 12, 17), caption, 14, AMBER if shown.message else DIM)
        ink.text((10, 21, left - 12, below), shown.time, 21, shown.colour)
        colour, room = RED if shown.verdict == "OVER" else GREEN, ink.width - left - 10
        ink.text((left, 2, room, 17), shown.verdict, 14, colour, align="right")
        ink.text((left, 21, room, below), shown.by, 21, colour, align="right")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked()


def roll_legend(view: BoothView, key: str, *, connected: bool) -> KeyLegend:
    action = view.get("next_roll")
    if not action:
        return KeyLegend("Roll", key, enabled=False, hint="Start a game first.")
    due = view["roll_due"]
    label = action["label"]
    return KeyLegend(
        label, key, GOLD if due else "", connected, quiet=not due, spoken=f"Roll: {label}"
    )
