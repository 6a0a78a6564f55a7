"""The console's game keys, taken by the programme's window, for a show that has only one screen.

The window is on air, so a key that does nothing says nothing. It asks one thing only, which the
host would ask aloud: whether to place a card that busts the bonus round.
"""

import contextlib
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from catch21_control.errors import Problem
from catch21_control.rules.cards import SUITS
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import type_of
from catch21_control.settings import load_settings
from catch21_control.settings.console import ConsoleSettings
from catch21_graphics.outputs.window import OutputWindow
from catch21_ui.connection.address import EngineAddress
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import HOLD_KEY, Keymap, card_key, key_name
from catch21_ui.console.buzzer_keys import BuzzerKeys
from catch21_ui.console.confirm_banner import ConfirmBanner
from catch21_ui.console.key_dispatcher import KeyDispatcher
from catch21_ui.console.key_filters import ScannerFilter
from catch21_ui.widgets.key_repeat import RepeatFilter


class _Keyboard(QObject):
    """One spell of having the keyboard, with a connection of its own to the engine."""

    def __init__(
        self, address: EngineAddress, token: str, settings: ConsoleSettings, parent: QObject
    ) -> None:
        keymap = Keymap(settings.keys)
        super().__init__(parent)
        self.link = EngineLink(address, token, self)
        self.dispatcher = KeyDispatcher(self.link, keymap, self)
        self.buzzers = BuzzerKeys(self.link, lambda: keymap, settings.scanner_gap_ms, self)
        self.scanner = ScannerFilter(settings.scanner_gap_ms, self)
        self.scanner.keyed.connect(self.dispatcher.key)
        self.scanner.scanned.connect(self.dispatcher.scan)

    def press(self, event: QKeyEvent) -> None:
        key = key_name(event)
        self.scanner.flush_before(event)
        if key == HOLD_KEY:
            self.dispatcher.act("hold")
        elif self.dispatcher.rank and self.scanner.idle and card_key(key) in SUITS:
            self.dispatcher.key(key)  # after a typed rank, this is no scanner
        else:
            self.scanner.press(event)


class ProgrammeKeys(QObject):
    """It reads the booth's view, which holds the answers, only while a window has the keyboard."""

    def __init__(
        self,
        address: EngineAddress,
        token: str,
        settings: Path,
        parent: QObject | None = None,
        *,
        buzzers_only: bool = False,
    ) -> None:
        """A window that is `buzzers_only` takes presses, and none of the operator's other keys."""
        super().__init__(parent)
        self.keyboard: _Keyboard | None = None
        self._address, self._token, self._settings = address, token, settings
        self._buzzers_only = buzzers_only
        self._repeats = RepeatFilter(self)
        self._window: QWidget | None = None
        self._banner: ConfirmBanner | None = None

    def attach(self, window: OutputWindow) -> None:
        """Before it is opened."""
        window.shown.connect(self.watch)

    def watch(self, widget: QWidget) -> None:
        """Take the keys of a window that has just been shown."""
        self.close()
        self._window = widget
        widget.installEventFilter(self)
        widget.windowHandle().installEventFilter(self._repeats)

    def close(self) -> None:
        self._remove_banner()
        if keyboard := self.keyboard:
            self.keyboard = None
            keyboard.link.close()
            keyboard.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.WindowActivate, QEvent.Type.MouseButtonPress):
            self._open()
        elif kind == QEvent.Type.WindowDeactivate:
            self.close()
        elif self.keyboard and isinstance(event, QKeyEvent) and not event.isAutoRepeat():
            if kind == QEvent.Type.KeyPress and not self._buzzers_only:
                self.keyboard.press(event)
            elif kind == QEvent.Type.KeyRelease:
                self.keyboard.scanner.release(event)
        return False

    def _open(self) -> None:
        """The keys are read afresh, since the console may have changed them."""
        with contextlib.suppress(Problem):  # the console names the fault in the settings
            if not self.keyboard:
                settings = load_settings(self._settings).console
                self.keyboard = _Keyboard(self._address, self._token, settings, self)
                self.keyboard.dispatcher.changed.connect(self._ask_if_sure)

    def _ask_if_sure(self) -> None:
        self._remove_banner()
        pending = self.keyboard.dispatcher.pending if self.keyboard else None
        if self._window and pending and type_of(pending.command) is GameCommand.PLACE:
            self._banner = ConfirmBanner(self._window)

    def _remove_banner(self) -> None:
        if banner := self._banner:
            self._banner = None
            with contextlib.suppress(RuntimeError):  # it has gone with its window
                banner.hide()
                banner.deleteLater()
