"""The running order on screen: choosing, adding, moving and importing its episodes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit

from catch21_control.errors import Problem
from catch21_control.rules.narration import counted
from catch21_ui.day import running_order
from catch21_ui.day.episode import Episode
from catch21_ui.day.episode_progress import EpisodeProgress
from catch21_ui.day.fields import bind, field_row, pick_file
from catch21_ui.day.importing import ImportedOrder, import_running_order
from catch21_ui.day.order_list import OrderList
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, Panel

_SAVE_AFTER_MS = 200
_MOST_REMARKS = 3


class OrderPanel(Panel):
    """Holds `order`, and saves it a moment after each change."""

    chosen = Signal()  # another episode is the one to show
    added = Signal()
    said = Signal(str, str)  # a sentence, and the role of the label that shows it

    def __init__(self, confirm: ConfirmStrip) -> None:
        super().__init__()
        self._confirm = confirm
        self._path = running_order.default_path()
        self.order, self.load_fault = running_order.load(self._path)
        self.progress = EpisodeProgress()
        self._saving = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._saving.timeout.connect(self._save)
        self.findings = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.findings.setAccessibleName("What the import found")
        self.list = OrderList()
        self.list.currentRowChanged.connect(self.choose)
        bind("PgUp", self, lambda: self.choose(self.order.chosen - 1))
        bind("PgDown", self, lambda: self.choose(self.order.chosen + 1))
        buttons = QGridLayout()
        for index, button in enumerate(
            (
                Button("Add", self.add, key="Ctrl+N"),
                Button("Remove", self._remove, key="Ctrl+D"),
                Button("Earlier", lambda: self._change(self.order.move, -1), key="Ctrl+Up"),
                Button("Later", lambda: self._change(self.order.move, 1), key="Ctrl+Down"),
            )
        ):
            buttons.addWidget(button, *divmod(index, 2))
        buttons.addWidget(Button("Import a spreadsheet…", self._pick, key="Ctrl+O"), 2, 0, 1, 2)
        keys = Label("[PgUp]  [PgDown]", "dim")
        self.body.addLayout(field_row(Label("RUNNING ORDER", "caption"), None, keys))
        self.body.addWidget(self.list, 1)
        self.body.addWidget(self.findings, 2)
        self.findings.hide()
        self.body.addLayout(buttons)

    def choose(self, index: int) -> None:
        self._change(self.order.choose, index)

    def rewrite(self, episode: Episode) -> None:
        self.order.episodes[self.order.chosen] = episode
        self.changed()

    def changed(self) -> None:
        if not self._saving.isActive():
            self._saving.start()
        self.refresh()

    def refresh(self) -> None:
        listed = [(episode, self.progress.status(episode)) for episode in self.order.episodes]
        self.list.show_order(listed, self.order.chosen)

    def flush(self) -> None:
        if self._saving.isActive():
            self._saving.stop()
            self._save()

    def import_file(self, path: Path) -> None:
        try:
            imported = import_running_order(path)
        except Problem as problem:
            self._tell(str(problem).split("\n"), 1, "error", last="Nothing was imported.")
            return
        if self.order.untouched:
            self._adopt(imported)
        else:
            count = counted(len(imported.episodes), "episode")
            question = f"Replace the running order with the {count} in {path.name}?"
            self._confirm.ask(question, lambda: self._adopt(imported), "Replace")

    def _adopt(self, imported: ImportedOrder) -> None:
        self.order.replace(imported.episodes)
        self.choose(self.progress.next_after(imported.episodes, 0) or 0)
        done = f"Imported {counted(len(imported.episodes), 'episode')}."
        role = "warning" if imported.remarks else "good"
        self._tell(imported.remarks, _MOST_REMARKS, role, first=done)

    def _tell(
        self, lines: list[str], most: int, role: str, first: str = "", last: str = ""
    ) -> None:
        """As many as there is room for at the foot of the page, and all of them under the list."""
        more = f"And {len(lines) - most} more, listed on the left." if lines[most:] else ""
        self.findings.setPlainText("\n\n".join(lines))
        self.findings.setVisible(bool(more))
        self.said.emit(" ".join(filter(None, [first, *lines[:most], more, last])), role)

    def _change(self, how: Callable[..., None], *args: object) -> None:
        self._confirm.cancel()  # it was asked about the episode that was showing
        self.findings.hide()
        how(*args)
        self.changed()
        self.chosen.emit()

    def add(self, episode: Episode | None = None) -> None:
        try:
            self._change(self.order.add, episode)
        except Problem as problem:
            self.said.emit(str(problem), "error")
        else:
            self.added.emit()

    def _remove(self) -> None:
        episode = self.order.episode
        if any(episode.names):
            question = f"Take {episode.title} out of the running order? The log keeps its games."
            self._confirm.ask(question, lambda: self._change(self.order.remove), "Remove")
        else:
            self._change(self.order.remove)

    def _pick(self) -> None:
        kinds = "Spreadsheets (*.xlsx *.csv *.tsv *.txt)"
        pick_file(self, "Import a running order", kinds, self.import_file)

    def _save(self) -> None:
        try:
            self.order.save(self._path)
        except Problem as problem:
            self.said.emit(str(problem), "error")
