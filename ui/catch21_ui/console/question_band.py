"""The middle band: the question and its answer, the clock, and the card of the moment.

In a stage with no questions, the question's place shows what is at stake.
"""

import math
import time
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPen

from catch21_control.protocol.booth import BoothView, HostCard
from catch21_control.rules.choices import lettered
from catch21_control.rules.narration import AWARD_NAMES, counted
from catch21_graphics.theme import Theme
from catch21_ui.console.painting import PaintedWidget, PanelCanvas, mix, split
from catch21_ui.console.podiums import holdings
from catch21_ui.day.result_text import winnings
from catch21_ui.widgets.style import (
    AMBER,
    BACKGROUND,
    BLUE,
    DIM,
    EDGE,
    FAINT,
    GOLD,
    GREEN,
    ICE,
    PANEL,
    RAISED,
    RED,
    TEXT,
    WELL,
)


@dataclass(frozen=True)
class FigureTile:
    caption: str
    figure: str
    lit: bool = False


@dataclass(frozen=True)
class QuestionContent:
    caption: str = "Question"
    supply: str = ""
    running_low: bool = False
    text: str = ""
    answer: str = ""
    remarks: str = ""
    past: bool = False
    rows: tuple[tuple[str, str, bool], ...] = ()  # who, what, and if they are the champion
    tiles: tuple[FigureTile, ...] = ()
    upcoming: bool = False


class QuestionPanel(PaintedWidget[QuestionContent]):
    def __init__(self, theme: Theme) -> None:
        super().__init__("Question and answer", QuestionContent())
        self._theme = theme
        self._stage: tuple[int | None, str | None] = (None, None)

    def follow(self, view: BoothView) -> None:
        panels = {"bonus": _ladder, "over": _payouts}
        stakes = _scorecard if view["solitaire"] else panels.get(view["stage"] or "")
        content, last = stakes(view, self._theme) if stakes else _question(view), self.shown
        stage = (view["game"], view["stage"])
        if last.text and not last.upcoming and not content.text and stage == self._stage:
            # The judges may still want the question after its card has been turned.
            supply = (content.supply, content.running_low)
            content = QuestionContent(
                "The last question", *supply, last.text, last.answer, past=True
            )
        self._stage = stage
        self.display(content)

    def paint(self, ink: PanelCanvas, shown: QuestionContent) -> None:
        ink.panel(shown.caption)
        width, foot = ink.width - 24, ink.height - 38
        corner = (ink.width - 232, 4, 220, 20)
        if shown.running_low:
            ink.plate(corner, AMBER)
            ink.text(corner, shown.supply, 15, BACKGROUND, align="centre")
        else:
            ink.text(corner, shown.supply, 14, FAINT, align="right")
        tone = FAINT if shown.past else ICE if shown.upcoming else TEXT
        ink.text((12, 25, width, foot - 26), shown.text, 21, tone, "plain")
        if shown.answer:
            colour = FAINT if shown.past else ICE if shown.upcoming else GREEN
            ink.plate((8, foot, width + 8, 32), mix(GREEN, WELL, 0.88) if colour == GREEN else WELL)
            room = width * 0.55 if shown.remarks else width - 8
            taken = ink.text((16, foot, room, 32), shown.answer, 22, colour, "bold") + 20
            rest = (16 + taken, foot, width - 8 - taken, 32)
            ink.text(rest, shown.remarks, 14, DIM, "plain", "right")
        _paint_stakes(ink, shown)


def _paint_stakes(ink: PanelCanvas, content: QuestionContent) -> None:
    width = (ink.width - 24) * (0.57 if content.tiles else 1) if content.rows else 0
    step = (ink.height - 32) / max(3, len(content.rows))
    for index, (who, what, champion) in enumerate(content.rows):
        top = 26 + index * step
        taken = ink.text(
            (12 + width * 0.45, top, width * 0.55 - 8, step), what, 16, DIM, align="right"
        )
        ink.text((12, top, width - taken - 18, step), who, 17, GOLD if champion else TEXT)
    if content.tiles:
        areas = split((12 + width, 28, ink.width - 22 - width, ink.height - 38), len(content.tiles))
        for tile, (left, top, wide, high) in zip(content.tiles, areas, strict=True):
            fill, edge = (mix(GOLD, WELL, 0.8), GOLD) if tile.lit else (WELL, EDGE)
            ink.plate((left, top, wide, high), fill, edge)
            ink.text((left + 3, top + 6, wide - 6, 20), tile.caption, 14, DIM, align="centre")
            size, colour = min(34, int(wide / 4)), GOLD if tile.lit else TEXT
            figure = (left + 3, top + 26, wide - 6, high - 32)
            ink.text(figure, tile.figure, size, colour, align="centre")


def shows_next_question(view: BoothView) -> HostCard | None:
    """It has the panel once the last question and its card are done with."""
    return None if view["host_card"] or view["offered"] else view["next_question"]


def _question(view: BoothView) -> QuestionContent:
    left, low = view["questions_left"], view["questions_low"]
    if left is None:
        supply = ""
    elif left == 0:
        supply = "NO QUESTIONS LEFT"
    else:
        supply = f"{'Only ' if low else ''}{counted(left, 'question')} left".upper()
    card, asked = view["host_card"], view["question"]
    if upcoming := shows_next_question(view):
        caption = _dotted(["Next, not on air", upcoming["title"], upcoming["category"][:30]])
        return replace(_card(upcoming, caption, supply, low), upcoming=True)
    if not card or not asked:
        return QuestionContent("Question", supply, low)
    status = {"open": "", "answered": "answered", "dead": "dead"}[asked["status"]]
    return _card(card, _dotted([card["title"], card["category"][:40], status]), supply, low)


def _card(card: HostCard, caption: str, supply: str, low: bool) -> QuestionContent:
    choices = card["choices"]
    others = [lettered(choice, choices) for choice in choices if choice != card["answer"]]
    remarks = [
        "Also accept: " + ", ".join(card["accepted"]) if card["accepted"] else "",
        "Not " + " / ".join(others) if others else "",
        card["note"],
    ]
    text = card["text"] or "The host reads this one from a card."
    answer = lettered(card["answer"], choices)
    return QuestionContent(caption, supply, low, text, answer, _dotted(remarks))


def _ladder(view: BoothView, theme: Theme) -> QuestionContent:
    board = view["bonus"]
    won = board["totals"].count(21) if board and board["result"] != "bust" else 0
    ladder = view["edition"]["ladder"] if view["edition"] else []
    return QuestionContent(
        _dotted(["Bonus round", (board and board["result"]) or ""]),
        rows=tuple(
            (player["name"], holdings(view, player, theme), player["seat"] == view["champion"])
            for player in view["players"]
        ),
        tiles=tuple(
            FigureTile(
                counted(columns, "column").upper(),
                theme.money(cash, view["edition"]),
                columns == won,
            )
            for columns, cash in enumerate(ladder)
        ),
    )


def _scorecard(view: BoothView, theme: Theme) -> QuestionContent:
    figures, tableau = view["solitaire"], view["tableau"]
    assert figures and tableau
    awards = [
        FigureTile(AWARD_NAMES[line["kind"]].upper(), theme.figure(line["points"]))
        for line in tableau["breakdown"]
    ]
    score = FigureTile("SCORE", theme.figure(figures["score"]), lit=True)
    left = f"{counted(figures['cards_left'], 'card')} left".upper()
    return QuestionContent(view["players"][0]["name"], left, tiles=(*awards, score))


def _payouts(view: BoothView, theme: Theme) -> QuestionContent:
    rows = []
    for player in view["players"]:
        if won := winnings(view, player["seat"]):
            rows.append((player["name"], won, player["seat"] == view["champion"]))
    return QuestionContent(
        "Payouts", f"SEAL {view['seal']}" if view["seal"] else "", rows=tuple(rows)
    )


def _dotted(parts: list[str]) -> str:
    return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class DialContent:
    caption: str = "BUZZERS"
    figure: str = "OFF"
    share: float = 0
    colour: str = FAINT


class ClockDial(PaintedWidget[DialContent]):
    """The answer clock, solitaire's clock, the bonus round's chips, or if the buzzers are armed."""

    def __init__(self) -> None:
        super().__init__("Clock", DialContent())
        self._caption, self._full_s = "", 1.0
        self._left_s, self._read_at = 0.0, 0.0
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._tick)

    def follow(self, view: BoothView) -> None:
        clock, answer_s = view["update"]["clock"], view["answer_left_s"]
        caption = "TIME LEFT" if clock else "" if answer_s is None else "ANSWER"
        self._left_s, self._read_at = clock["left_s"] if clock else answer_s or 0, time.monotonic()
        if caption != self._caption or self._left_s > self._full_s:
            self._caption, self._full_s = caption, max(self._left_s, 0.1)
        if caption and self._left_s and (clock["running"] if clock else not view["hold"]):
            self._ticker.start()
        else:
            self.stop()
        board = view["what_if_board"] or view["board"]
        if caption:
            self._tick()
        elif board and view["stage"] == "bonus":
            chips = board["chips"]
            self.display(
                DialContent("POWER CHIPS", str(chips), min(1, chips), GOLD if chips else FAINT)
            )
        else:
            self.display(
                DialContent("BUZZERS", "ARMED", 1, GREEN) if view["armed"] else DialContent()
            )

    def stop(self) -> None:
        self._ticker.stop()

    def _tick(self) -> None:
        gone_s = time.monotonic() - self._read_at if self._ticker.isActive() else 0
        left_s = max(0.0, self._left_s - gone_s)
        if not left_s:
            self.display(DialContent(self._caption, "TIME", 1, RED))
        elif self._caption == "ANSWER":
            self.display(DialContent(self._caption, f"{left_s:.1f}", left_s / self._full_s, AMBER))
        else:
            whole = math.ceil(left_s)
            figure = f"{whole // 60}:{whole % 60:02}"
            self.display(DialContent(self._caption, figure, whole / math.ceil(self._full_s), BLUE))

    def paint(self, ink: PanelCanvas, shown: DialContent) -> None:
        ink.panel()
        ink.text((4, 5, ink.width - 8, 18), shown.caption, 14, DIM, align="centre")
        ring = QRectF(ink.width / 2 - 38, ink.height / 2 - 29, 76, 76)
        for colour, share in ((RAISED, 1.0), (shown.colour, shown.share)):
            ink.painter.setPen(QPen(QColor(colour), 6, c=Qt.PenCapStyle.FlatCap))
            ink.painter.drawArc(ring, 90 * 16, round(360 * 16 * share))
        size = 28 if shown.figure[0].isdigit() else 19
        area = (ring.left() + 3, ring.top() + 20, 70, 36)
        ink.text(area, shown.figure, size, shown.colour, align="centre")


@dataclass(frozen=True)
class CardContent:
    caption: str = "CARD"
    card: str | None = None
    colour: str = ""
    face_down: bool = False


class CardDisplay(PaintedWidget[CardContent]):
    """The card on offer, or CARD READY for one that is held back."""

    def __init__(self) -> None:
        super().__init__("Card", CardContent())

    def follow(self, view: BoothView) -> None:
        board = view["what_if_board"] or view["board"] if view["stage"] == "bonus" else None
        if view["offered"]:
            caption = "MUST PLAY" if board and board["must_play"] else "ON OFFER"
            self.display(CardContent(caption, view["offered"], GREEN, view["card_held"]))
        elif view["card_held"]:
            caption = "PEEK: NOT ON AIR" if view["peeked"] else "CARD READY"
            self.display(CardContent(caption, view["peeked"], AMBER, face_down=not view["peeked"]))
        elif board and board["dead_card"]:
            self.display(CardContent("FITS NOWHERE", board["dead_card"], RED))
        else:
            self.display(CardContent("CARD DUE", None, BLUE) if view["card_due"] else CardContent())

    def paint(self, ink: PanelCanvas, shown: CardContent) -> None:
        colour, high = shown.colour, 82
        ink.plate(ink.all, mix(colour, PANEL, 0.82) if colour else PANEL, colour or EDGE)
        size = 13 if len(shown.caption) > 12 else 16 if colour else 14
        ink.text((4, 4, ink.width - 8, 20), shown.caption, size, colour or DIM, align="centre")
        left, top = (ink.width - high * 0.72) / 2, ink.height / 2 - 32
        if shown.card and shown.face_down:
            _paint_back(ink, left + 24, top, high)
            ink.card(left - 22, top, high, shown.card)
        elif shown.card:
            ink.card(left, top, high, shown.card)
        elif shown.face_down:
            _paint_back(ink, left, top, high)
        else:
            ink.plate((left, top, high * 0.72, high), WELL, EDGE)


def _paint_back(ink: PanelCanvas, left: float, top: float, high: float) -> None:
    ink.plate((left, top, high * 0.72, high), "#f4f1e8")
    inside = (left + 4, top + 4, high * 0.72 - 8, high - 8)
    ink.plate(inside, "#24479c", GOLD, foot="#121f52")
    ink.text(inside, "?", 40, GOLD, align="centre")
