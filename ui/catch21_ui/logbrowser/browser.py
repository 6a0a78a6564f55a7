"""The log browser: pick a game, step through it, and see the picture as it aired."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from catch21_control.audit.chain import BAD_ENTRY_ERRORS
from catch21_control.audit.listing import GameListing, list_games
from catch21_control.audit.story import read_story
from catch21_control.audit.text import legible
from catch21_control.errors import Problem
from catch21_control.journal.forwarding import follow
from catch21_control.journal.store import LogReader
from catch21_control.onair import blank_update
from catch21_graphics.outputs.monitor import Monitor
from catch21_graphics.theme import Theme
from catch21_ui.logbrowser.details import EntryDetails
from catch21_ui.logbrowser.entry_table import EntryTableModel
from catch21_ui.processes.audit_process import AuditProcess
from catch21_ui.widgets.style import Button, Label, LampWidget, Role

_log = logging.getLogger(__name__)

_KEYS = (
    "↑ ↓ entry     ← → picture     Ctrl+↑ ↓ stage     Ctrl+← → game     "
    "I, Shift+I irregularity     Home, End"
)
_PLAY_STEP_MS = 1600
_FORMATS = "PDF (*.pdf);;Web page (*.html);;Excel workbook (*.xlsx);;CSV (*.csv)"


class LogBrowser(QWidget):
    """Read-only; reloads the log each time that it is shown. Raises `Problem` with no log."""

    def __init__(self, log_path: Path, theme: Theme, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        LogReader.read(log_path).close()
        self.log_path = log_path
        self.entries: EntryTableModel | None = None
        self.games = _game_picker()
        self.table = _entry_table()
        self.monitor = Monitor(theme, rate="30")
        self.monitor.setAccessibleName("The picture as it aired")
        self.details = EntryDetails()
        self.lamp = LampWidget("Log")
        self.status = Label(wrap=True)
        self._play = Button("Play", self.toggle_play, key="Space")
        self._player = QTimer(self, interval=_PLAY_STEP_MS)
        self._checker, self._reporter = AuditProcess(self), AuditProcess(self)
        self._player.timeout.connect(self._play_on)
        self._checker.done.connect(self._checked)
        self._reporter.done.connect(self._reported)
        self.games.currentIndexChanged.connect(self._load_game)
        self._lay_out()
        self._bind_keys()
        self.setFocusProxy(self.table)

    @property
    def row(self) -> int:
        return self.table.currentIndex().row()

    def reload(self) -> None:
        """Keeps its place, unless it was on the newest game and a newer one has begun."""
        game, row, newest = self.games.currentData(), self.row, self.games.itemData(0)
        self._tell("")
        try:
            self.log_path = follow(self.log_path)
            with LogReader.read(self.log_path) as log:
                games = list_games(log)
        except Problem as problem:
            games = []
            self._tell(str(problem), "error")
        self.games.blockSignals(True)
        self.games.clear()
        for each in reversed(games):
            self.games.addItem(_title(each), each.game)
        self.games.setCurrentIndex(0 if game == newest else max(0, self.games.findData(game)))
        self.games.blockSignals(False)
        self._load_game()
        if self.games.currentData() == game:
            self.go_to(row)
        self.lamp.set("off", "being verified")
        self._checker.start("verify", str(self.log_path.resolve()))

    def show_game(self, number: int) -> None:
        self.games.setCurrentIndex(self.games.findData(number))

    def go_to(self, row: int) -> None:
        if self.entries and 0 <= row < self.entries.rowCount():
            self.table.setCurrentIndex(self.entries.index(row, 0))
            self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def toggle_play(self) -> None:
        playing = self._player.isActive()
        self._set_playing(not playing)
        if not playing:
            self._play_on()

    def save_report(self, out: Path) -> None:
        """Report on the game on show, in the format of `out`'s ending."""
        if self._reporter.running:
            self._tell("The last report is still being written.", "warning")
            return
        self._tell("Writing the report…", "dim")
        which = (str(self.log_path.resolve()), "--game", str(self.games.currentData()))
        self._reporter.start("report", *which, "--out", str(out.resolve()))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)
        if not event.spontaneous():
            self._checker.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._checker.stop()
        self._reporter.stop()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.games, 1)
        top.addSpacing(8)
        top.addWidget(self.lamp)
        top.addSpacing(8)
        top.addWidget(self._play)
        top.addWidget(Button("Report…", self._choose_report, key="Ctrl+S"))
        top.addWidget(Button("Reload", self.reload, key="Ctrl+R"))
        right = QVBoxLayout()
        right.addWidget(self.monitor, 7)
        right.addWidget(self.details, 3)
        middle = QHBoxLayout()
        middle.addWidget(self.table, 10)
        middle.addLayout(right, 11)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(8)
        page.addLayout(top)
        page.addWidget(self.status)
        page.addLayout(middle, 1)
        page.addWidget(Label(_KEYS, "dim"))

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], None]] = {
            "Home": lambda: self.go_to(0),
            "End": lambda: self.go_to(self.entries.rowCount() - 1 if self.entries else 0),
            "Ctrl+Left": partial(self._step_game, 1),
            "Ctrl+Right": partial(self._step_game, -1),
        }
        among: dict[tuple[str, str], Callable[[EntryTableModel], Iterable[int]]] = {
            ("Left", "Right"): lambda entries: entries.picture_rows,
            ("Ctrl+Up", "Ctrl+Down"): lambda entries: entries.stage_rows,
            ("Shift+I", "I"): lambda entries: entries.irregular,
        }
        for (back, on), rows in among.items():
            keys |= {back: partial(self._step, rows, -1), on: partial(self._step, rows, 1)}
        for key, action in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(action)

    def _step(self, among: Callable[[EntryTableModel], Iterable[int]], way: int) -> None:
        here = self.row
        ahead = (
            [row for row in among(self.entries) if (row - here) * way > 0] if self.entries else []
        )
        self.go_to(min(ahead, key=lambda row: abs(row - here), default=here))

    def _step_game(self, way: int) -> None:
        if 0 <= self.games.currentIndex() + way < self.games.count():
            self.games.setCurrentIndex(self.games.currentIndex() + way)

    def _set_playing(self, playing: bool) -> None:
        self._play.relabel("Pause" if playing else "Play")
        if playing:
            self._player.start()
        else:
            self._player.stop()

    def _play_on(self) -> None:
        row = self.row
        self._step(lambda entries: entries.picture_rows, 1)
        if self.row == row:
            self._set_playing(False)

    def _load_game(self) -> None:
        self._set_playing(False)
        try:
            with LogReader.read(self.log_path) as log:
                entries = EntryTableModel(read_story(log, self.games.currentData()))
        except Problem as problem:
            self._show_nothing(str(problem))
            return
        except BAD_ENTRY_ERRORS:
            _log.warning("A game’s entries cannot be shown", exc_info=True)
            self._show_nothing("This game’s entries are damaged.")
            return
        self._use(entries)
        self.table.selectionModel().currentRowChanged.connect(self._show_row)
        for column, width in enumerate((74, 118)):
            self.table.setColumnWidth(column, width)
        self.go_to(0)

    def _use(self, entries: EntryTableModel | None) -> None:
        selection = self.table.selectionModel()
        self.table.setModel(entries)
        self.entries = entries
        if selection and selection is not self.table.selectionModel():
            selection.deleteLater()

    def _show_nothing(self, why: str) -> None:
        self._use(None)
        self.details.show_problem(why)
        self.monitor.show_update(blank_update())

    def _show_row(self, current: QModelIndex, previous: QModelIndex) -> None:
        """A step on to the next picture plays its animation; any jump shows a still."""
        entries, row = self.entries, current.row()
        if not entries or row < 0:
            return
        left = previous.row()
        passed = [each for each in entries.picture_rows if min(left, row) < each <= max(left, row)]
        if passed or left < 0:
            self.monitor.show_update(entries.picture(row, with_cues=passed == [row] and left >= 0))
        self.details.show_entry(entries, row)

    def _choose_report(self) -> None:
        if not self.entries:
            return
        name = f"{self.log_path.stem}-game-{self.games.currentData()}"
        dialog = QFileDialog(self, "Save the report", str(self.log_path.with_name(name)), _FORMATS)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("pdf")
        dialog.filterSelected.connect(lambda f: dialog.setDefaultSuffix(f.split(".")[-1][:-1]))
        dialog.fileSelected.connect(lambda chosen: self.save_report(Path(chosen)))
        dialog.show()

    def _tell(self, sentence: str, role: Role = "dim") -> None:
        self.status.say(sentence, role)
        self.status.setVisible(bool(sentence))

    def _checked(self, ok: bool, said: str) -> None:
        self.lamp.set("ok" if ok else "fault", "verified" if ok else "FAILS VERIFICATION")
        if not ok:
            self._tell(said, "error")

    def _reported(self, ok: bool, said: str) -> None:
        self._tell(said, "good" if ok else "error")


def _title(game: GameListing) -> str:
    begun = game.started[:16].replace("T", " ") + " UTC"
    episode = game.episode and f"Episode {game.episode}"
    parts = (f"Game {game.game}", episode, begun, game.edition, game.mode, game.result)
    return legible("  ·  ".join(filter(None, parts)))


def _game_picker() -> QComboBox:
    games = QComboBox()
    games.setAccessibleName("Game")
    games.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    games.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    games.setMaxVisibleItems(20)
    return games


def _entry_table() -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    table.setAccessibleName("Entries")
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setAlternatingRowColors(True)
    table.setStyleSheet("QTableView::item { padding-left: 5px; }")
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(26)
    header = table.horizontalHeader()
    header.setStretchLastSection(True)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return table
