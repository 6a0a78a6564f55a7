"""The page for building, reordering, locking and printing episode stacks."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from catch21_control.rules.narration import counted
from catch21_questions.errors import BankError
from catch21_questions.question import edition_words
from catch21_questions.storage import stacks
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_questions.storage.stacks import MOST_SLOTS, Stack, StackSlot
from catch21_ui.bank.controls import STATUS_COLOURS, TextTable, ValueComboBox, set_accessible_names
from catch21_ui.bank.editor_context import EditorContext
from catch21_ui.bank.host_cards import PAPERS, write_host_cards
from catch21_ui.bank.summaries import stack_summary
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, ConfirmStrip, Label

_SIDE_WIDTH = 310


class StacksPage(QWidget):
    def __init__(self, bench: EditorContext) -> None:
        super().__init__()
        self._context = bench
        self.stack: Stack | None = None
        self.names = TextTable({"Stack": 0, "": 90}, STATUS_COLOURS)
        self.slots = TextTable(
            {"Place": 60, "Question": 0, "Answer": 170, "Category": 150, "Level": 80, "": 90},
            STATUS_COLOURS,
        )
        self.summary, self.balance = Label(wrap=True), Label(role="dim", wrap=True)
        self.name = QLineEdit(placeholderText="episode-101")
        self.questions = QSpinBox(maximum=MOST_SLOTS, value=StackRecipe.questions)
        self.spares = QSpinBox(maximum=MOST_SLOTS, value=StackRecipe.spares)
        self.choices = ValueComboBox((edition_words(each), each) for each in (3, 0, 2, 4, 5, 6))
        self.pool = ValueComboBox([("a show", "main"), ("rehearsals", "rehearsal")])
        self.paper = ValueComboBox((name.capitalize(), name) for name in PAPERS)
        set_accessible_names(
            {
                self.names: "Stacks",
                self.slots: "Questions in the stack",
                self.paper: "Paper size",
            }
        )
        self.build_button = Button("Build a balanced stack", self._build)
        self.up_button = Button("Up", partial(self._shift, -1), key="Ctrl+Up")
        self.down_button = Button("Down", partial(self._shift, 1), key="Ctrl+Down")
        self.swap_button = Button("Make a spare", self._toggle_spare)
        self.remove_button = Button("Take out", self._remove)
        self.lock_button = Button("Lock", self._toggle_lock, tone="go")
        self.cards_button = Button("Host cards…", self._ask_where_to_print)
        self.delete_button = Button("Delete", self._delete)
        self.confirm = ConfirmStrip()
        self._lay_out()
        for listing in (self.names, self.slots):
            listing.setSelectionMode(TextTable.SelectionMode.SingleSelection)
        self.names.selectionModel().selectionChanged.connect(self._show_chosen)
        self.slots.selectionModel().selectionChanged.connect(self._enable_actions)
        bench.changed.connect(self.reload)

    def reload(self) -> None:
        shown = self.stack.name if self.stack else None
        place = self.slots.chosen()
        with self._context.reading():
            locks = stacks.stack_locks(self._context.bank)
            self.names.show_rows((name, "locked" if locks[name] else "") for name in locks)
            self._choose_stack(shown)
            if place:
                self.slots.selectRow(min(place[0], len(self.slots.rows) - 1))

    def print_cards(self, path: Path) -> None:
        with self._context.reading():
            if self.stack:
                write_host_cards(self.stack, path, self.paper.currentData())
                self._context.say(f"Wrote the host cards to {path}.")

    def _lay_out(self) -> None:
        recipe = QFormLayout()
        recipe.addRow("Name", self.name)
        recipe.addRow("Questions", self.questions)
        recipe.addRow("Spares", self.spares)
        recipe.addRow("Edition", self.choices)
        recipe.addRow("For", self.pool)
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        left = QVBoxLayout(side)
        left.setContentsMargins(0, 0, 0, 0)
        left.addWidget(self.names)
        left.addLayout(recipe)
        left.addWidget(self.build_button)
        right = QVBoxLayout()
        right.addLayout(row(self.summary, self.lock_button, stretch=(1,)))
        right.addWidget(self.slots)
        right.addWidget(self.balance)
        right.addWidget(self.confirm)
        moves = (self.up_button, self.down_button, self.swap_button, self.remove_button)
        whole = (self.delete_button, self.paper, self.cards_button)
        right.addLayout(row(*moves, None, *whole))
        layout = QHBoxLayout(self)
        layout.addWidget(side)
        layout.addLayout(right, 1)

    def _choose_stack(self, name: str | None) -> None:
        names = [cells[0] for cells in self.names.rows]
        if names:
            self.names.selectRow(names.index(name) if name in names else len(names) - 1)
        else:
            self._show_chosen()

    def _show_chosen(self) -> None:
        self.stack = None
        with self._context.reading():
            for at in self.names.chosen():
                self.stack = stacks.load_stack(self._context.bank, self.names.rows[at][0])
        stack = self.stack
        self.slots.show_rows([_cells(stack, slot) for slot in stack.slots] if stack else [])
        self.summary.setText(
            f"{stack.name}: {stack_summary(stack)}. A game takes it with questions={stack.name}"
            if stack
            else "A show draws on a locked stack of approved questions. Build one on the left."
        )
        self.balance.setText(_balance(stack) if stack else "")
        self._enable_actions()

    def _enable_actions(self) -> None:
        stack = self.stack
        self.confirm.cancel()
        editable = stack is not None and not stack.locked
        for each in (self.up_button, self.down_button, self.swap_button, self.remove_button):
            each.setEnabled(editable and bool(self.slots.chosen()))
        spare = stack is not None and any(stack.slots[at].spare for at in self.slots.chosen())
        self.swap_button.relabel("Put in the run" if spare else "Make a spare")
        self.delete_button.setEnabled(editable)
        self.cards_button.setEnabled(stack is not None)
        self.lock_button.setEnabled(stack is not None)
        self.lock_button.relabel("Unlock" if stack and stack.locked else "Lock")

    def _build(self) -> None:
        name = self.name.text().strip()
        recipe = StackRecipe(
            self.questions.value(),
            self.spares.value(),
            self.choices.currentData(),
            self.pool.currentData(),
        )

        def build(bank: Bank) -> str:
            if bank.path is None:
                raise BankError("The bank is empty: import some questions first.")
            self.stack = build_stack(bank, name, recipe, random.Random())
            return f"Built the stack {name}; look it over, then lock it."

        self._context.change(build)

    def _change(self, edit: Callable[[Bank, str], object], sentence: str) -> bool:
        def change(bank: Bank) -> str:
            assert self.stack is not None
            edit(bank, self.stack.name)
            return sentence

        return self._context.change(change)

    def _place(self, at: int) -> str:
        return self.slots.rows[at][0]

    def _move(self, at: int, place: str) -> None:
        edit = partial(stacks.move_in_stack, label=self._place(at), new_label=place)
        if self._change(edit, f"Moved {self._place(at)} to {place}."):
            self.slots.selectRow([cells[0] for cells in self.slots.rows].index(place))

    def _shift(self, step: int) -> None:
        (at,) = self.slots.chosen()
        if 0 <= at + step < len(self.slots.rows):
            if self._place(at).isdigit() == self._place(at + step).isdigit():
                self._move(at, self._place(at + step))
            else:
                self._toggle_spare()

    def _toggle_spare(self) -> None:
        assert self.stack is not None
        (at,) = self.slots.chosen()
        self._move(at, str(self.stack.questions + 1) if self.stack.slots[at].spare else "S1")

    def _remove(self) -> None:
        place = self._place(self.slots.chosen()[0])
        self._change(partial(stacks.remove_from_stack, label=place), f"Took out {place}.")

    def _toggle_lock(self) -> None:
        if self.stack and self.stack.locked:
            self.confirm.ask(
                "Unlock it? A show gets no questions from it until it is locked again.",
                partial(self._change, stacks.unlock_stack, "Unlocked the stack."),
                "Unlock",
            )
        else:
            self._change(stacks.lock_stack, "Locked: its order and wording are fixed.")

    def _delete(self) -> None:
        self.confirm.ask(
            "Delete this stack? Its questions stay in the bank.",
            partial(self._change, stacks.delete_stack, "Deleted the stack."),
            "Delete",
        )

    def _ask_where_to_print(self) -> None:
        suggestion = f"{self.stack.name}.pdf" if self.stack else ""
        name, _ = QFileDialog.getSaveFileName(self, "Save host cards", suggestion, "PDF (*.pdf)")
        if name:
            self.print_cards(Path(name))


def _cells(stack: Stack, slot: StackSlot) -> list[str]:
    question = slot.question
    standing = "used" if slot.spent else question.status
    labels = (question.category, question.difficulty, standing)
    return [stack.label(slot), question.text, question.answer, *labels]


def _balance(stack: Stack) -> str:
    levels = Counter(slot.question.difficulty or "unrated" for slot in stack.slots)
    categories = Counter(slot.question.category for slot in stack.slots)
    mix = ", ".join(f"{number} {level[:20]}" for level, number in levels.most_common(6))
    most = max(categories.values(), default=0)
    return f"{mix}; {counted(len(categories), 'subject')}, with at most {most} from one."
