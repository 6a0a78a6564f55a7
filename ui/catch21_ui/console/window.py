"""The console's window. The top line, the alarms and the lamps stay in view on every page."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QStackedWidget, QWidget

from catch21_control.errors import Problem
from catch21_control.home import default_bank, default_settings
from catch21_control.protocol.booth import BoothView
from catch21_control.settings import load_settings
from catch21_graphics.geometry import Layout
from catch21_graphics.theme import Theme
from catch21_questions.errors import BankError
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console import footer, header, live_page
from catch21_ui.console.action_keys import is_between_games
from catch21_ui.console.bindings import (
    DISMISS_KEY,
    HOLD_KEY,
    PAGE_KEYS,
    QUIT_KEY,
    SETUP_KEY,
    Keymap,
)
from catch21_ui.console.buzzer_keys import BuzzerKeys
from catch21_ui.console.keys_page import KeysPage
from catch21_ui.console.pages import build_page
from catch21_ui.console.painting import DESIGN_SIZE, FixedLayoutWidget
from catch21_ui.console.paper_page import PaperPage
from catch21_ui.processes.starting_theme import starting_theme
from catch21_ui.setup.studio_screens import StudioScreens
from catch21_ui.widgets.key_position import ShortcutFallback
from catch21_ui.widgets.key_repeat import RepeatFilter
from catch21_ui.widgets.style import BACKGROUND, ConfirmStrip

_log = logging.getLogger(__name__)

_MARGIN = 8
_EMERGENCY, _REHEARSAL = "#7a130b", "#3a2170"


class ConsoleWindow(FixedLayoutWidget):
    quitted = Signal()  # by the operator, on purpose

    def __init__(
        self, link: EngineLink, settings_path: Path | None = None, bank_path: Path | None = None
    ) -> None:
        """Raises `Problem` if the settings, their keys or their theme cannot be used."""
        super().__init__(DESIGN_SIZE.width(), DESIGN_SIZE.height())
        self.link, self.current_page = link, ""
        self._settings_path = settings_path or default_settings()
        self._bank_path = bank_path or default_bank()
        settings = load_settings(self._settings_path)
        output, path = settings.output, self._settings_path
        self._theme = starting_theme(output, path)
        self._layout: Layout = output.layout
        keymap, gap_ms = Keymap(settings.console.keys), settings.console.scanner_gap_ms
        self.live = live_page.LivePage(link, keymap, gap_ms, self._theme, settings.output.layout)
        self.header = header.Header(link)
        self.footer = footer.Footer(link, self.show_page, self.header.tell)
        self.quit_confirmation = ConfirmStrip()
        self._repeats, self._shortcuts = RepeatFilter(self), ShortcutFallback(self)
        self.buzzer_keys = BuzzerKeys(
            link, lambda: self.live.dispatcher.keymap, gap_ms, self, self._is_choosing_a_key
        )
        self.studio_screens = StudioScreens(link, path, self)
        self._setup_key = QShortcut(QKeySequence(SETUP_KEY), self, autoRepeat=False)
        self._stack = QStackedWidget()
        self._pages: dict[str, QWidget] = {}
        self.page_before_a_game = "Day"
        self._last: BoothView | None = None
        self._confirmed = self._forced = False
        self._tint = ""
        self._lay_out()
        self._wire()
        self.studio_screens.follow(settings.screens)
        self.show_page("Live")

    def _lay_out(self) -> None:
        self.setWindowTitle("Catch 21 console")
        self.setAccessibleName("Catch 21 console")
        self.setMinimumSize(DESIGN_SIZE * 0.7)
        self.resize(DESIGN_SIZE)
        self.place(self.header, (_MARGIN, 4, header.WIDTH, header.HEIGHT))
        self.place(self._stack, (_MARGIN, 94, live_page.WIDTH, live_page.HEIGHT))
        self.place(self.footer, (_MARGIN, 732, footer.WIDTH, footer.HEIGHT))
        self.place(self.quit_confirmation, (_MARGIN, 706, footer.WIDTH, 60))
        self.quit_confirmation.hide()

    def _wire(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            **{key: partial(self.show_page, name) for name, key in PAGE_KEYS.items()},
            PAGE_KEYS["Keys"]: self._toggle_help,
            HOLD_KEY: partial(self.live.dispatcher.act, "hold"),
            DISMISS_KEY: self.header.dismiss,
            QUIT_KEY: self.close,
        }
        for key, pressed in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(pressed)
        self._setup_key.activated.connect(partial(self.show_page, "Set-up"))
        self.studio_screens.troubled.connect(self.header.notice)
        self.link.booth.connect(self._yield_setup_key)
        self.live.page_wanted.connect(self.show_page)
        self.live.dispatcher.objected.connect(self.header.notice)
        self.buzzer_keys.objected.connect(self.header.notice)
        self.link.booth.connect(self._follow)
        self.link.booth.connect(self._update_tint)
        self.link.connected.connect(self._update_tint)

    def page(self, name: str) -> QWidget:
        """Built when first wanted. Raises `Problem` or `BankError` if it cannot be."""
        if name not in self._pages:
            self._pages[name] = self._build(name)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def show_page(self, name: str) -> None:
        try:
            page = self.page(name)
        except (Problem, BankError) as problem:
            self.header.notice(str(problem))
            return
        self.current_page = name
        self._stack.setCurrentWidget(page)
        self.footer.mark(name)
        page.setFocus()

    def force_close(self) -> None:
        """Close without asking."""
        self._forced = True
        self.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._shortcuts)
        self.windowHandle().installEventFilter(self._repeats)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tint:
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), QColor(self._tint))
                if self.current_page != "Live":  # the other pages have no background of their own
                    painter.fillRect(self._stack.geometry(), QColor(BACKGROUND))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._forced and not self._may_close():
            event.ignore()
            return
        self.live.close_feed()
        self.studio_screens.close()
        for page in self._pages.values():
            page.close()
        self.quitted.emit()

    def _may_close(self) -> bool:
        view, confirmed, self._confirmed = self.link.view, self._confirmed, False
        if view and not is_between_games(view) and not confirmed:
            question = "A game is under way. It is safe in the log, but quitting takes it off air."
            self.quit_confirmation.raise_()
            self.quit_confirmation.ask(question, self._quit, "Quit")
            return False
        # The editor refuses to close while it has a question that it cannot save.
        if "Questions" in self._pages and not self._pages["Questions"].close():
            self.show_page("Questions")
            return False
        return True

    def _quit(self) -> None:
        self._confirmed = True
        self.close()

    def _build(self, name: str) -> QWidget:
        go_live = partial(self.show_page, "Live")
        if name == "Live":
            return self.live
        if name == "Keys":
            keys = KeysPage(self.live.dispatcher.keymap, self._settings_path)
            keys.rebound.connect(self._rebind)
            keys.left.connect(go_live)
            return keys
        if name == "Paper":
            paper = PaperPage(self.link)
            paper.left.connect(go_live)
            return paper
        if name == "Set-up":
            from catch21_ui.setup.page import SetupPage

            setup = SetupPage(self.link, self._settings_path, self.studio_screens)
            setup.look_read.connect(self._restyle)
            setup.objected.connect(self.header.notice)
            return setup
        page = build_page(name, self.link, self._bank_path, self._theme, self._settings_path)
        if started := getattr(page, "started", None):
            started.connect(go_live)
        return page

    def _is_choosing_a_key(self) -> bool:
        page = self._stack.currentWidget()
        return isinstance(page, KeysPage) and page.key_list.shown.listening

    def _toggle_help(self) -> None:
        self.show_page("Live" if self.current_page == "Keys" else "Keys")

    def _rebind(self, keymap: Keymap) -> None:
        self.live.dispatcher.keymap = keymap

    def _yield_setup_key(self, view: BoothView) -> None:
        hardware = view["parts"].get("hardware")
        is_a_buzzer = hardware is not None and SETUP_KEY in hardware["keys"]
        is_an_action = self.live.dispatcher.keymap.actions_for(SETUP_KEY)
        self._setup_key.setEnabled(not (is_a_buzzer or is_an_action))

    def _restyle(self, theme: Theme, layout: Layout) -> None:
        if (theme, layout) != (self._theme, self._layout):
            if theme != self._theme:
                self.studio_screens.reopen_all()
            self._theme, self._layout = theme, layout
            self.live.monitor.restyle(theme, layout)

    def _update_tint(self) -> None:
        """The window's background changes colour, to be seen from across the booth."""
        top_line = self.header.top.shown
        if top_line.emergency:
            tint = _EMERGENCY
        elif top_line.mode == "rehearsal":
            tint = _REHEARSAL
        else:
            tint = ""
        if tint != self._tint:
            self._tint = tint
            self.update()

    def _follow(self, view: BoothView) -> None:
        last, self._last = self._last, view
        if not last:
            # Even while hidden, the Day page keeps the running order and a rehearsal's cast going.
            try:
                self.page("Day")
            except (Problem, BankError):
                _log.warning("The Day page cannot be built", exc_info=True)
            if view["stage"] is None and self.current_page == "Live":
                self.show_page(self.page_before_a_game)
            return
        if view["game"] != last["game"] and self.current_page in ("Day", self.page_before_a_game):
            self.show_page("Live")
        if view["log_path"] != last["log_path"] and (browser := self._pages.pop("Log", None)):
            if self.current_page == "Log":
                self.show_page("Live")
            browser.close()
            browser.deleteLater()
