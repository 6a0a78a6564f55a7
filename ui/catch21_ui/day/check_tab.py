"""Who is on duty, and the check of the studio before an episode."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.commands import quote
from catch21_control.rules.refusal import listed
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.day.crew import CrewPanel
from catch21_ui.day.fields import TextField, field_row, tab_layout
from catch21_ui.day.game_starter import under_way
from catch21_ui.day.preshow_check import ITEMS, CheckResult, PreshowCheck
from catch21_ui.day.question_stock import QuestionStock
from catch21_ui.widgets.style import Button, Label, LampState, LampWidget, Panel, Role

_LAMPS: dict[CheckResult, LampState] = {"ok": "ok", "failed": "fault", "skipped": "warning"}
_WORDS: dict[CheckResult, str] = {"ok": "Passed", "failed": "FAILED", "skipped": "Skipped"}


class CheckTab(QWidget):
    def __init__(self, link: EngineLink, stock: Callable[[], QuestionStock]) -> None:
        super().__init__()
        self._link = link
        self.preshow = PreshowCheck(link.send, stock)
        self.crew = CrewPanel(link)
        self.lamps = {item: LampWidget(title) for item, title in ITEMS.items()}
        self.verdicts = {item: Label() for item in ITEMS}
        self.findings = {item: Label(wrap=True) for item in ITEMS}
        self.warning, self.prompt = Label(wrap=True), Label(wrap=True)
        self._scanned = TextField("What a keyboard scanner types", "A keyboard scanner types here")
        self._scanned.returnPressed.connect(self._scan)
        self._go = Button("Run the check", self._begin_or_pass, key="Ctrl+G")
        self._cure = Button("List it", self._apply_cure, key="Ctrl+L", tone="go")
        self._in_a_step = [
            Button("It failed", lambda: self._answer("failed"), key="Ctrl+F"),
            Button("Skip", lambda: self._answer("skipped"), key="Ctrl+S"),
            Button("Stop", self._stop, key="Esc"),
        ]
        link.connected.connect(self._reconnected)
        self.setFocusProxy(self.crew.names["operator"])
        self._list = self._checklist()
        column = tab_layout(self)
        column.addWidget(self.crew)
        column.addWidget(self._list, 1)
        self.refresh()

    def show_view(self, view: BoothView) -> None:
        self.crew.show_crew(view["crew"])
        if under_way(view):
            self.preshow.stop()
        self.preshow.follow(view)
        self.refresh()

    def doubts(self) -> list[str]:
        """Warnings for the operator to confirm before a show starts."""
        if not self.preshow.results:
            return ["The studio has not been checked for this episode."]
        unchecked, failed = self.preshow.outstanding(None), self.preshow.outstanding("failed")
        return [
            f"{words}: {listed([ITEMS[item].lower() for item in items], 'and')}."
            for words, items in (("Failed", failed), ("Not checked", unchecked))
            if items
        ]

    def refresh(self) -> None:
        preshow = self.preshow
        for item, lamp in self.lamps.items():
            result, seen = preshow.results.get(item, (None, ""))
            now = item == preshow.item
            lamp.set(_LAMPS[result] if result else "off")
            unfinished = "Checking" if now else ""
            verdict = _WORDS[result] if result else unfinished
            self.verdicts[item].say(verdict, "warning" if now else "body")
            role: Role = "warning" if now and preshow.finding.cure else "dim"
            self.findings[item].say(preshow.finding.seen if now else seen, role)
        self.warning.say(preshow.warning, "warning")
        self.warning.setVisible(bool(preshow.warning))
        self.prompt.say(preshow.finding.prompt if preshow.item else self._summary(), "title")
        self._go.relabel("Yes" if preshow.item else "Run the check")
        idle = self._link.view is not None and not under_way(self._link.view)
        self._go.setEnabled(preshow.finding.passable if preshow.item else idle)
        curable = bool(preshow.item and preshow.finding.cure)
        self._cure.setVisible(curable)
        self._go.setVisible(not curable)
        for button in self._in_a_step:
            button.setEnabled(preshow.item is not None)
        self._offer_scanner(preshow.item == "shoe")

    def hideEvent(self, event: QHideEvent) -> None:
        self.crew.record_all()
        self._stop()  # or the bars would stay on air

    def _checklist(self) -> Panel:
        panel, grid = Panel("Check before the episode"), QGridLayout()
        panel.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        grid.setVerticalSpacing(3)
        for index, item in enumerate(ITEMS):
            grid.addWidget(self.lamps[item], index, 0)
            grid.addWidget(self.verdicts[item], index, 1)
            grid.addWidget(self.findings[item], index, 2)
        grid.setColumnMinimumWidth(0, 120)
        grid.setColumnMinimumWidth(1, 90)
        grid.setColumnStretch(2, 1)
        panel.body.addLayout(grid)
        panel.body.addWidget(self.warning)
        panel.body.addStretch(1)
        panel.body.addWidget(self.prompt)
        panel.body.addLayout(field_row(self._go, self._cure, *self._in_a_step, None, self._scanned))
        self._scanned.setMinimumWidth(240)
        return panel

    def _summary(self) -> str:
        if under_way(self._link.view):
            return "The check is run between games."
        if not self.preshow.results:
            return "Run the check before each episode."
        return " ".join(self.doubts()) or "The check is done, and logged."

    def _offer_scanner(self, wanted: bool) -> None:
        if wanted and self._scanned.isHidden():
            self._scanned.show()
            self._scanned.setFocus()
        elif not wanted and not self._scanned.isHidden():
            if self._scanned.hasFocus():
                self._list.setFocus()
            self._scanned.hide()

    def _scan(self) -> None:
        if self._scanned.value:
            self._link.send(f"tag {quote(self._scanned.value)}")
        self._scanned.clear()

    def _begin_or_pass(self) -> None:
        if self.preshow.item:
            self._answer("ok")
        elif self._link.view:
            self.crew.record_all()
            self._list.setFocus()
            self.preshow.begin(self._link.view)
            self.refresh()

    def _apply_cure(self) -> None:
        self.preshow.cure()
        self.refresh()

    def _answer(self, result: CheckResult) -> None:
        self.preshow.answer(result)
        self.refresh()

    def _reconnected(self, up: bool) -> None:
        if up:
            self._stop()  # a restarted engine counts presses from zero again

    def _stop(self) -> None:
        self.preshow.stop()
        self.refresh()
