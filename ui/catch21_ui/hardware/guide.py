"""Leads a newcomer through setting up any kind of buzzer."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QListWidget, QVBoxLayout

from catch21_control.protocol.hardware import HardwareView
from catch21_ui.hardware.buzzer_kinds import KINDS
from catch21_ui.hardware.controls import LAMP_STATES, Send
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label, LampWidget, Panel

_SEATS = ("buzz 1", "buzz 2", "buzz 3")
_BETWEEN_SEATS_MS = 600  # or one button's bounce would be learnt for the next seat


class GuidePanel(Panel):
    def __init__(self, send: Send) -> None:
        super().__init__("Which buzzers do you have?")
        self._send = send
        self._hardware: HardwareView | None = None
        self._to_learn: list[str] = []
        self._was_learning = False
        self._next = QTimer(self, singleShot=True, interval=_BETWEEN_SEATS_MS)
        self._next.timeout.connect(self._learn_next)
        self.kinds = QListWidget()
        self.kinds.setAccessibleName("Kinds of buzzer")
        self.kinds.addItems([kind.name for kind in KINDS])
        self.kinds.setFixedWidth(230)
        self.kinds.setStyleSheet("QListView { font-size: 17px; } QListView::item { padding: 9px; }")
        self.name, self.verdict = Label(role="title"), Label(role="dim", wrap=True)
        self.steps = [Label(wrap=True) for _ in range(max(len(kind.steps) for kind in KINDS))]
        self.status = LampWidget("")
        self.status.setAccessibleName("How it stands")
        self.learn = Button("Learn all three", self._learn_all, key="Ctrl+A")
        self.find_box = Button("Find the box", lambda: send("box auto"), key="Ctrl+F")
        self.drop_box = Button("Stop using it", lambda: send("box off"), key="Ctrl+D")
        self._lay_out()
        self.kinds.currentRowChanged.connect(self._show_kind)
        self.kinds.setCurrentRow(0)

    def show_hardware(self, hardware: HardwareView, *, live: bool) -> None:
        self._hardware = hardware
        for button in (self.learn, self.find_box):
            button.setEnabled(not live)
        self.drop_box.setEnabled(not live and bool(hardware["box"]["chosen"]))
        self._show_kind()
        self._follow_learning(hardware)

    def _lay_out(self) -> None:
        words = QVBoxLayout()
        words.setContentsMargins(12, 0, 0, 0)
        words.addWidget(self.name)
        words.addWidget(self.verdict)
        words.addSpacing(8)
        for step in self.steps:
            step.setStyleSheet("font-size: 16px;")
            words.addWidget(step)
        words.addStretch()
        words.addLayout(row(self.status, self.learn, self.find_box, self.drop_box, stretch=(1,)))
        self.body.addLayout(row(self.kinds, words, stretch=(0, 1)))

    def _show_kind(self) -> None:
        kind = KINDS[self.kinds.currentRow()]
        self.name.say(kind.name, "title")
        self.verdict.say(kind.verdict, "dim")
        for number, label in enumerate(self.steps, start=1):
            label.say(f"{number}.  {kind.steps[number - 1]}" if kind.steps[number - 1 :] else "")
        self.learn.setVisible(kind.action == "learn")
        for button in (self.find_box, self.drop_box):
            button.setVisible(kind.action == "box")
        if self._hardware:
            lamp = kind.status(self._hardware)
            self.status.set(LAMP_STATES[lamp["state"]], lamp["text"])

    def _learn_all(self) -> None:
        self._next.stop()
        self._to_learn, self._was_learning = list(_SEATS), False
        self._learn_next()

    def _learn_next(self) -> None:
        self._send(f"learn {self._to_learn[0]}")

    def _follow_learning(self, hardware: HardwareView) -> None:
        if not self._to_learn:
            return
        if hardware["learning"] and hardware["learning"]["what"] == self._to_learn[0]:
            self._was_learning = True
        elif self._was_learning:
            self._was_learning = False
            if not hardware["learnt"].startswith(f"“{self._to_learn.pop(0)}”"):
                self._to_learn.clear()  # it was stopped
            if self._to_learn:
                self._next.start()
