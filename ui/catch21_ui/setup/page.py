"""The Set-up page: what would otherwise be edited in the settings file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from catch21_control.settings import Settings
from catch21_graphics.theme import Theme
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.setup.cues_tab import CuesTab
from catch21_ui.setup.links_tab import LinksTab
from catch21_ui.setup.output_tab import OutputTab
from catch21_ui.setup.senders_tab import SendersTab
from catch21_ui.setup.settings_file import SettingsFile
from catch21_ui.setup.studio_screens import StudioScreens
from catch21_ui.widgets.style import Label

_DONE_MS = 4000


class SetupPage(QWidget):
    look_read = Signal(object, str)  # the saved Theme and layout
    objected = Signal(str)

    def __init__(self, link: EngineLink, settings_path: Path, screens: StudioScreens) -> None:
        super().__init__()
        self.setAccessibleName("Set-up")
        self._link, self._screens = link, screens
        self.done = Label(role="good")
        self.done.setFixedWidth(330)
        self.done.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._forget = QTimer(self, singleShot=True, interval=_DONE_MS)
        self._forget.timeout.connect(self.done.clear)
        self.file = SettingsFile(settings_path, self)
        self.links = LinksTab(link, self._say)
        self.output = OutputTab(link, self.file, screens, self.objected.emit)
        self.senders, self.cues = SendersTab(link), CuesTab(link)
        self._all = (self.links, self.output, self.senders, self.cues)
        self.tabs = QTabWidget()
        self._lay_out()
        self.tabs.currentChanged.connect(self._refresh)
        self.file.read.connect(self._follow_settings)
        self.file.saved.connect(partial(self._say, "Saved."))
        self.file.failed.connect(self.objected)
        link.booth.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.output.stop()

    def _lay_out(self) -> None:
        titles = ("Phones and links", "Picture and sound", "OSC senders", "Cues")
        for index, (tab, title) in enumerate(zip(self._all, titles, strict=True)):
            key = f"Ctrl+{index + 1}"
            self.tabs.addTab(tab, f"{title}   [{key}]")
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._open, index))
        self.tabs.setAccessibleName("What to set up")
        self.tabs.tabBar().setUsesScrollButtons(False)
        self.tabs.setCornerWidget(self.done)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.tabs)
        self._open(0)

    def _open(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        if self.isVisible():
            self._all[index].setFocus()

    def _refresh(self) -> None:
        tab = self._all[self.tabs.currentIndex()]
        if self.isVisible() and self._link.view:
            self.setFocusProxy(tab)
            tab.show_view(self._link.view)

    def _say(self, text: str) -> None:
        self.done.setText(text)
        self._forget.start()

    def _follow_settings(self, settings: Settings, theme: Theme) -> None:
        self._screens.follow(settings.screens)
        self.look_read.emit(theme, settings.output.layout)
