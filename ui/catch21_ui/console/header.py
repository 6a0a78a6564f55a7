"""The top of every page: the mode, what the show is waiting for, the host's line, and alarms."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor, QPainterPath

from catch21_control.protocol.booth import BoothView
from catch21_graphics.paint import shapes
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import DISMISS_KEY, PAGE_KEYS
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import Area, FixedLayoutWidget, PaintedWidget, PanelCanvas, mix
from catch21_ui.console.program_errors import ProgramErrors
from catch21_ui.widgets.style import (
    AMBER,
    BACKGROUND,
    DIM,
    EDGE,
    GOLD,
    PANEL,
    RAISED,
    RED,
    TEXT,
    VIOLET,
    WELL,
)

WIDTH, HEIGHT = 1350, 86
NOTICE_MS = 6000
_CONNECTING_MS = 5000  # a busy laptop may take this long over the first view, and that is no fault
_TOP, _LOWER, _LOWER_HEIGHT = 54, 58, 28
_ALARM_RED = "#c41e12"


@dataclass(frozen=True)
class TopLineContent:
    waiting: str = "Connecting to the engine…"
    mode: str = ""
    stage: str = ""
    hold: bool = False
    emergency: bool = False


class TopLine(PaintedWidget[TopLineContent]):
    def paint(self, ink: PanelCanvas, shown: TopLineContent) -> None:
        across = ink.width / WIDTH
        line = (176 * across, 0, ink.width - 176 * across, ink.height)
        _paint_mode(ink, (0, 0, 172 * across, ink.height), shown)
        left = line[0] + 14
        if shown.emergency:
            ink.plate(line, "#e62b1b", TEXT, foot=_ALARM_RED, rim=2)
        elif shown.hold:
            ink.plate(line, mix(AMBER, WELL, 0.76), AMBER, rim=2)
            sign = (left - 6, 8, 92, ink.height - 16)
            ink.plate(sign, AMBER)
            ink.text(sign, "HOLD", 27, BACKGROUND, align="centre")
            left += 100
        else:
            ink.plate(line, "#1b2330", VIOLET if shown.mode == "rehearsal" else EDGE, foot=PANEL)
        ink.text((left, 3, ink.width - left - 12, ink.height - 6), shown.waiting, 27, TEXT, "bold")


def _paint_mode(ink: PanelCanvas, area: Area, shown: TopLineContent) -> None:
    _, _, width, height = area
    fill = {"show": _ALARM_RED, "rehearsal": VIOLET}.get(shown.mode, RAISED)
    ink.plate(area, fill)
    if shown.mode == "rehearsal":
        paint_stripes(ink, QRectF(*area))
    colour = BACKGROUND if shown.mode == "rehearsal" else TEXT
    title = (4, 2, width - 8, 30 if shown.stage else height - 4)
    ink.text(title, shown.mode.upper() or "CATCH 21", 26, colour, align="centre")
    ink.text((4, 32, width - 8, height - 35), shown.stage, 15, colour, align="centre")


def paint_stripes(ink: PanelCanvas, area: QRectF) -> None:
    """The diagonal stripes that mark a rehearsal."""
    edge, high = QPainterPath(), area.height()
    edge.addRoundedRect(area, 7, 7)
    ink.painter.save()
    ink.painter.setClipPath(edge)
    for x in range(-int(high), int(area.right()), 28):
        band = shapes.polygon([(x, high), (x + high, 0), (x + high + 14, 0), (x + 14, high)])
        ink.painter.fillPath(band, QColor(mix(VIOLET, TEXT, 0.45)))
    ink.painter.restore()


@dataclass(frozen=True)
class MessageContent:
    tag: str = ""
    text: str = ""
    colour: str = ""


class MessageLine(PaintedWidget[MessageContent]):
    def paint(self, ink: PanelCanvas, shown: MessageContent) -> None:
        fill = {RED: _ALARM_RED, AMBER: AMBER}.get(shown.colour, WELL)
        colour = {RED: TEXT, AMBER: BACKGROUND}.get(shown.colour, GOLD)
        ink.plate(ink.all, fill, "" if shown.colour else EDGE)
        tag = ink.text((10, 0, 110, ink.height), shown.tag, 15, colour if shown.colour else DIM)
        area = (tag + 20, 0, ink.width - tag - 28, ink.height)
        ink.text(area, shown.text, 16, colour, "bold" if shown.colour else "plain")


class TimecodeDisplay(PaintedWidget[str]):
    def paint(self, ink: PanelCanvas, shown: str) -> None:
        ink.plate(ink.all, WELL, EDGE)
        ink.text((4, 0, ink.width - 8, ink.height), shown, 20, DIM, align="centre")


class Header(FixedLayoutWidget):
    def __init__(self, link: EngineLink) -> None:
        super().__init__(WIDTH, HEIGHT)
        self._link = link
        self._notice: MessageContent | None = None
        self.top = TopLine("What the show is waiting for", TopLineContent())
        self.timecode = TimecodeDisplay("Timecode", "")
        self.line = MessageLine("The host’s next line, or a refusal", MessageContent())
        self.alarm = MessageLine("Alarm", MessageContent())
        self.dismiss_key = Keycap(self.dismiss, KeyLegend("Dismiss", DISMISS_KEY))
        self.place(self.top, (0, 0, WIDTH, _TOP))
        self.place(self.timecode, (0, _LOWER, 172, _LOWER_HEIGHT))
        self.place(self.alarm, (600, _LOWER, 646, _LOWER_HEIGHT))
        self.place(self.dismiss_key, (1250, _LOWER, 100, _LOWER_HEIGHT))
        self._notice_ends = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._notice_ends.timeout.connect(self._end_notice)
        self._connecting = QTimer(self, singleShot=True, interval=_CONNECTING_MS)
        self._connecting.timeout.connect(self.refresh)
        self._connecting.start()
        self._errors = ProgramErrors(link, self)
        self._errors.changed.connect(self.refresh)
        link.booth.connect(self.refresh)
        link.connected.connect(self.refresh)
        link.slow_changed.connect(self.refresh)
        link.refused.connect(self.notice)
        link.accepted.connect(self._end_notice)
        self.refresh()

    def notice(self, text: str) -> None:
        """Say why something was not done."""
        self.tell("NOT DONE", text)

    def tell(self, tag: str, text: str) -> None:
        """Show this instead of the host's line, for a few seconds or until a command succeeds."""
        self._notice = MessageContent(tag.upper(), text, AMBER)
        self._notice_ends.start()
        self.refresh()

    def _end_notice(self) -> None:
        if self._notice:
            self._notice = None
            self.refresh()

    def dismiss(self) -> None:
        if alarms := self._alarms():
            self._link.send(f"dismiss {alarms[-1][0]}")
        else:
            self._errors.dismiss()

    def refresh(self) -> None:
        view, alarms = self._link.view, self._alarms()
        self.top.display(self._top_line_content(view))
        self.timecode.display(view["timecode"][:8] if view else "")
        host_line = MessageContent("HOST", view["host_line"] if view else "")
        self.line.display(self._waiting() or self._notice or host_line)
        alert = self._alert(alarms)
        self.place(self.line, (176, _LOWER, 420 if alert else WIDTH - 176, _LOWER_HEIGHT))
        self.alarm.setVisible(bool(alert))
        self.dismiss_key.setVisible(bool(alert))
        self.alarm.setToolTip(self._errors.tooltip() if self._errors.showing else "")
        if alert:
            self.alarm.display(alert)

    def _waiting(self) -> MessageContent | None:
        if not (command := self._link.slow_command):
            return None
        text = f"“{command[:40]}” is being saved. Do not press it again."
        return MessageContent("WAITING", text, AMBER)

    def _alert(self, alarms: list[tuple[str, str]]) -> MessageContent | None:
        """The show's own alarms come first, and count the program's errors as one more."""
        errors = len(self._errors.showing)
        if alarms:
            count = len(alarms) + bool(errors)
            return MessageContent("ALARM" if count == 1 else f"{count} ALARMS", alarms[-1][1], RED)
        if errors:
            tag = "ERROR" if errors == 1 else f"{errors} ERRORS"
            return MessageContent(tag, self._errors.summary(), AMBER)
        return None

    def _alarms(self) -> list[tuple[str, str]]:
        alarms = self._link.view["alarms"] if self._link.view else []
        return [(alarm["key"], alarm["text"]) for alarm in alarms if alarm["key"] != "log"]

    def _top_line_content(self, view: BoothView | None) -> TopLineContent:
        emergency = self._emergency(view)
        if not view:
            return TopLineContent(emergency, emergency=True) if emergency else TopLineContent()
        episode = view["episode"] and f"Ep. {view['episode'][:8]}"
        return TopLineContent(
            emergency or view["waiting"],
            view["mode"] or "",
            " · ".join(
                filter(None, (episode, "Solitaire" if view["solitaire"] else view["stage_title"]))
            ),
            view["hold"],
            bool(emergency),
        )

    def _emergency(self, view: BoothView | None) -> str:
        where = self._link.address.netloc
        if self._link.wrong_token:
            return f"THE ENGINE AT {where} REFUSES THIS CONSOLE: check the token and its host name."
        if not self._link.is_connected:
            trying = f"Trying {where} again"
            if view:
                return f"THE ENGINE IS GONE: stop the show. Nothing is lost. {trying}…"
            return "" if self._connecting.isActive() else f"NO ENGINE YET. {trying}…"
        fault = (
            next((alarm for alarm in view["alarms"] if alarm["key"] == "log"), None)
            if view
            else None
        )
        move = f"Free some space, or move the log on the Storage page ({PAGE_KEYS['Storage']})."
        return f"THE SHOW IS HELD. {fault['text']} {move}" if fault else ""
