"""The list from which an episode's questions are chosen, with the box that shuffles a set."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from catch21_questions.serving.sets import SetSummary, parse_set
from catch21_questions.serving.supply import StackSummary
from catch21_ui.day.episode import BLANK
from catch21_ui.day.fields import ChoiceField

_WITHOUT_A_STACK = {
    "casual": "Any from the bank",
    "rehearsal": "The rehearsal pool",
    "show": "No stack: the host has cards",
}


class QuestionsField(ChoiceField):
    def __init__(self) -> None:
        super().__init__("Questions", {})
        self.sets: list[SetSummary] = []
        self.shuffle = QCheckBox("Shuffle")
        self.shuffle.setAccessibleName("Shuffle the set")
        self.shuffle.clicked.connect(lambda: self.activated.emit(self.currentIndex()))
        self.currentIndexChanged.connect(
            lambda: self.shuffle.setEnabled(parse_set(self.currentData()) is not None)
        )

    @property
    def value(self) -> str:
        chosen = parse_set(super().value)
        return str(chosen._replace(shuffled=self.shuffle.isChecked())) if chosen else super().value

    def show_choices(self, mode: str, stacks: Sequence[StackSummary], value: str) -> None:
        choices = {"": _WITHOUT_A_STACK[mode], BLANK: "Blank: the host has cards"}
        for stack in stacks:
            kind = "rehearsal" if stack.rehearsal else "locked" if stack.locked else "not locked"
            choices[stack.name] = f"{stack.name} ({stack.unspent} left, {kind})"
        for each in self.sets if mode == "casual" else ():
            name = " ".join(each.label.split())
            choices[str(each.set)] = (
                f"{each.set.kind.title()}: {name} ({each.questions:,}, reusable)"
            )
        self.offer(choices)
        chosen = parse_set(value)
        self.shuffle.setChecked(bool(chosen and chosen.shuffled))
        self.put(str(chosen._replace(shuffled=False)) if chosen else value)
