"""After a game: its result, payouts and seal, the sign-off, and the report."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from catch21_control.onair import blank_view
from catch21_control.protocol.booth import GameResult
from catch21_control.rules.commands import Command
from catch21_control.rules.money import DOLLARS
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.day.fields import ChoiceField, TextField, field_row, tab_layout
from catch21_ui.day.game_starter import under_way
from catch21_ui.day.paperwork import PaperworkRow
from catch21_ui.day.report_writer import Paper, ReportWriter
from catch21_ui.day.result_text import MOST_LINES, game_title, headline, result_lines, subtitle
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, Panel

_FORMATS = {".pdf": "PDF", ".html": "HTML", ".xlsx": "Excel", ".csv": "CSV"}
_NO_GAME = GameResult(
    **blank_view(),
    episode="",
    charity="",
    currency=DOLLARS,
    payouts=[],
    seal=None,
    certified_by=None,
)


class ResultTab(QWidget):
    failed = Signal(str)

    def __init__(
        self, link: EngineLink, confirm: ConfirmStrip, settings_path: Path | None = None
    ) -> None:
        super().__init__()
        self._link, self._confirm = link, confirm
        self.shown: GameResult | None = None
        self.subtitle, self.headline = Label(role="caption"), Label(role="title", wrap=True)
        self.lines = [[Label(wrap=part < 2) for part in range(3)] for _ in range(MOST_LINES)]
        self.seal, self.signed, self.written = Label(), Label(wrap=True), Label(wrap=True)
        self.officer = TextField("Standards officer", "The standards officer’s name")
        self.officer.returnPressed.connect(self._certify)
        self.format = ChoiceField("Report format", _FORMATS)
        self.format.setMinimumWidth(90)
        self._certifying = Button("Certify", self._certify, key="Ctrl+T")
        self._reporting = Button("Write the report", self._report, key="Ctrl+P")
        self.reporter = ReportWriter(self)
        self.reporter.said.connect(self.written.say)
        self.paperwork = PaperworkRow(link, self._write, settings_path)
        self.paperwork.handoff.said.connect(self.written.say)
        self.setFocusProxy(self.officer)
        column = tab_layout(self)
        column.addWidget(self._result(), 1)
        column.addWidget(self._record())

    def show_unplayed(self, title: str) -> None:
        self.show_view(_NO_GAME)
        self.headline.say(f"{title} has not been played yet", "title")

    def show_view(self, view: GameResult) -> None:
        finished = view["stage"] is not None and not under_way(view)
        if not self.shown or view["game"] != self.shown["game"]:
            self.written.say("")
        self.shown = view
        self.subtitle.say(subtitle(view).upper(), "caption")
        self.headline.say(headline(view), "title")
        lines = result_lines(view)
        for index, labels in enumerate(self.lines):
            line = lines[index] if index < len(lines) else ("", "", "")
            for label, text in zip(labels, line, strict=True):
                label.say(text)
                label.setVisible(index < len(lines))
        signed = view["certified_by"]
        self.seal.say(f"Seal  {view['seal']}" if view["seal"] else "No seal yet", "title")
        if signed:
            self.signed.say(f"Certified by {signed}", "good")
        elif finished:
            self.signed.say("Not certified: the seal is not yet fixed.", "dim")
        else:
            self.signed.say("", "dim")
        self._certifying.setEnabled(finished and not signed)
        self._reporting.setEnabled(view["game"] is not None)
        self.paperwork.show_result(view)

    def _result(self) -> Panel:
        panel, grid = Panel(), QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(8)
        for index, labels in enumerate(self.lines):
            for place, label in enumerate(labels):
                label.setStyleSheet("font-size: 17px;")
                grid.addWidget(label, index, place)
            labels[-1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setContentsMargins(0, 6, 0, 0)
        panel.body.addWidget(self.subtitle)
        panel.body.addWidget(self.headline)
        panel.body.addLayout(grid)
        panel.body.addStretch(1)
        return panel

    def _record(self) -> Panel:
        panel = Panel()
        panel.body.addLayout(field_row(self.seal, self.signed, stretch=(1, 1)))
        controls = (self.officer, self._certifying, self.format, self._reporting)
        panel.body.addLayout(field_row(*controls, stretch=(1,)))
        panel.body.addWidget(self.paperwork)
        panel.body.addWidget(self.written)
        return panel

    def _certify(self) -> None:
        view, shown, name = self._link.view, self.shown, self.officer.value
        if view is None or shown is None or not self._certifying.isEnabled():
            return
        if not name:
            self.officer.setFocus()
            self.failed.emit("Type the name of whoever signs this game off.")
            return
        command = str(Command("certify-game", (str(shown["game"]), name)))
        # Play in a later game must not refuse an earlier one's signature.
        revision = view["revision"] if shown["game"] == view["game"] else None
        self._confirm.ask(
            f"Certify {game_title(shown)} as {name}? {headline(shown)}."
            " After that it cannot be undone or corrected.",
            lambda: self._link.send(command, revision=revision),
            "Certify",
        )

    def _report(self) -> None:
        self._write("report")

    def _write(self, paper: Paper) -> None:
        ending = self.format.value
        if paper == "forms" and ending != ".html":
            ending = ".pdf"  # a spreadsheet cannot be signed
        if self._link.view:
            self.reporter.write(self._link.view, ending, self.shown, paper)
