"""The Live page: everything that an operator needs while a game is being played."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.cards import SUITS
from catch21_graphics.geometry import Layout
from catch21_graphics.theme import Theme
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console import bottom_panel
from catch21_ui.console.action_keys import ActionKeys
from catch21_ui.console.bindings import BINDINGS, Keymap, card_key, key_name
from catch21_ui.console.key_dispatcher import KeyDispatcher
from catch21_ui.console.key_filters import ScannerFilter
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import FixedLayoutWidget, split
from catch21_ui.console.podiums import Podiums
from catch21_ui.console.presses_and_log import LogTail, PressList
from catch21_ui.console.programme_monitor import ProgrammeMonitor
from catch21_ui.console.question_band import CardDisplay, ClockDial, QuestionPanel
from catch21_ui.console.segment_clock import SegmentClock, roll_legend
from catch21_ui.widgets.style import RED

WIDTH, HEIGHT = 1350, 634
_RAIL, _RAIL_WIDTH = 958, 392
_AIR = ("full", "scores", "question", "clear")


class LivePage(FixedLayoutWidget):
    page_wanted = Signal(str)

    def __init__(
        self, link: EngineLink, keymap: Keymap, scanner_gap_ms: int, theme: Theme, layout: Layout
    ) -> None:
        super().__init__(WIDTH, HEIGHT)
        self.setAccessibleName("Live")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._link = link
        self.dispatcher = KeyDispatcher(link, keymap, self)
        self.dispatcher.tool_wanted.connect(self._open_tool)
        self.scanner_filter = ScannerFilter(scanner_gap_ms, self)
        self.scanner_filter.keyed.connect(self.dispatcher.key)
        self.scanner_filter.scanned.connect(self.dispatcher.scan)
        self.keys = ActionKeys(self, self.dispatcher.act)
        self._lay_out_game(theme)
        self._lay_out_rail(theme, layout)
        link.booth.connect(self.refresh)
        link.connected.connect(self.refresh)

    def _lay_out_game(self, theme: Theme) -> None:
        width = bottom_panel.WIDTH
        self.podiums = Podiums(width, 160, theme)
        self.question, self.clock, self.card_display = (
            QuestionPanel(theme),
            ClockDial(),
            CardDisplay(),
        )
        self.bottom_panel = bottom_panel.BottomPanel(self._link, self.dispatcher, self)
        self.place(self.podiums, (0, 0, width, 160))
        self.keys.add_seat_row((0, 164, width, 58))
        self.place(self.question, (0, 228, 722, 118))
        self.place(self.clock, (726, 228, 104, 118))
        self.place(self.card_display, (834, 228, 116, 118))
        self.keys.add_row((0, 352, width, 62), "ask|result, arm, correct, wrong, timeout, skip")
        self.keys.add_row(
            (0, 418, width, 62), "draw, reveal, keep|chip|discard, freeze|stop, next, hold|resume"
        )
        self.place(self.bottom_panel, (0, HEIGHT - bottom_panel.HEIGHT, width, bottom_panel.HEIGHT))

    def _lay_out_rail(self, theme: Theme, layout: Layout) -> None:
        self.monitor = ProgrammeMonitor(
            self._link.address.ws("/feed"), theme, layout, self._link.token
        )
        self.presses, self.log = PressList(), LogTail()
        self.log.picked.connect(self.bottom_panel.form.pick_entry)
        self.air = {
            air: Keycap(partial(self.dispatcher.act, f"air {air}"), KeyLegend(air.upper()))
            for air in _AIR
        }
        self.place(self.monitor, (_RAIL, 0, _RAIL_WIDTH, 221))
        areas = split((_RAIL, 225, _RAIL_WIDTH, 32), len(_AIR))
        for cap, area in zip(self.air.values(), areas, strict=True):
            self.place(cap, area)
        self.segment_clock = SegmentClock(partial(self.dispatcher.act, "rolls"))
        self.roll_key = Keycap(partial(self.dispatcher.act, "next-roll"), KeyLegend("Roll"), 19)
        self.place(self.segment_clock, (_RAIL, 261, 244, 48))
        self.place(self.roll_key, (_RAIL + 248, 261, _RAIL_WIDTH - 248, 48))
        self.place(self.presses, (_RAIL, 313, _RAIL_WIDTH, 108))
        self.place(self.log, (_RAIL, 425, _RAIL_WIDTH, 149))
        self.keys.add_row((_RAIL, 578, _RAIL_WIDTH, 56), "put-back|undo, redo", 19)

    def refresh(self) -> None:
        view = self._link.view
        if not view or not self.isVisible():
            return
        for part in (
            self.podiums,
            self.question,
            self.clock,
            self.card_display,
            self.presses,
            self.log,
        ):
            part.follow(view)
        self.bottom_panel.follow(view)
        self.keys.follow(view, self.dispatcher.keymap, connected=self._link.is_connected)
        self._follow_air(view)
        key, connected = self.dispatcher.keymap.printed("next-roll"), self._link.is_connected
        self.roll_key.display(roll_legend(view, key, connected=connected))
        self.segment_clock.follow(view, connected=connected)
        if not self._link.is_connected:
            self.clock.stop()

    def close_feed(self) -> None:
        self.monitor.feed.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.monitor.skip_frame()
        self.scanner_filter.flush_before(event)
        field = self.window().focusWidget()
        if (
            field
            and field is not self
            and (self.bottom_panel.form.isAncestorOf(field) or self.isHidden())
        ):
            QApplication.sendEvent(field, event)  # the key before this one opened a form
        elif (
            self.dispatcher.rank and self.scanner_filter.idle and card_key(key_name(event)) in SUITS
        ):
            self.dispatcher.key(key_name(event))  # after a typed rank, this is no scanner
        else:
            self.scanner_filter.press(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.scanner_filter.release(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        # A scanner may end with Tab, which must not move the focus.
        return not self.hasFocus() and self.bottom_panel.form.step(next)

    def showEvent(self, event: QShowEvent) -> None:
        self.bottom_panel.show_card_pad()
        self.refresh()

    def _follow_air(self, view: BoothView) -> None:
        for air, cap in self.air.items():
            name, colour = f"air {air}", RED if view["update"]["air"] == air else ""
            hint = self.dispatcher.keymap.printed(name)
            legend = KeyLegend(air.upper(), "", colour, hint=hint, spoken=BINDINGS[name].label)
            cap.display(replace(legend, quiet=not colour))

    def _open_tool(self, name: str) -> None:
        if name in ("result", "paper"):
            self.page_wanted.emit("Day" if name == "result" else "Paper")
        else:
            self.bottom_panel.open(name)
