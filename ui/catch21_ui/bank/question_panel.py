"""The chosen question: its picture on air, its fields, and its history."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from catch21_graphics.theme import Theme
from catch21_questions.question import BankQuestion
from catch21_questions.storage import editing, queries
from catch21_questions.storage.approvals import approvals
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import BankEntry
from catch21_ui.bank.air_preview import AirPreview
from catch21_ui.bank.editor_context import EditorContext
from catch21_ui.bank.question_form import QuestionForm
from catch21_ui.bank.summaries import one_line
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label

WIDTH = 448
_TYPING_PAUSE_MS = 250


class QuestionEditPanel(QWidget):
    def __init__(self, bench: EditorContext, theme: Theme) -> None:
        super().__init__()
        self._context = bench
        self.entry: BankEntry | None = None  # none for a new question
        self.preview = AirPreview(theme, WIDTH)
        self.form = QuestionForm()
        self.facts = Label(wrap=True)
        self.save_button = Button("Save", self.save, key="Ctrl+S", tone="go")
        self.revert_button = Button("Revert", lambda: self.show_entry(self.entry))
        self.different_button = Button("It is a different question", self._clear_flag)
        self._redraw = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._redraw.timeout.connect(self._show_on_air)
        self.form.edited.connect(self._follow_typing)

        self.setFixedWidth(WIDTH)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.preview)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(self.form)
        layout.addWidget(scroll, 1)
        layout.addWidget(self.facts)
        layout.addWidget(self.different_button)
        layout.addLayout(row(self.preview.style_choice, self.revert_button, self.save_button))
        self.show_entry(None)

    def show_entry(self, entry: BankEntry | None) -> None:
        self.entry = entry
        self.form.show_question(entry.question if entry else BankQuestion("", ""))
        self.different_button.setVisible(bool(entry and entry.resembles))
        self._follow_typing()
        self._show_on_air()

    def save(self) -> bool:
        """False if there are changes that could not be saved."""
        return not self.form.changed or self._context.change(self._write, create=True)

    def _write(self, bank: Bank) -> str:
        question, old = self.form.checked(), self.entry
        if old is None:
            number = editing.add_question(bank, question)
        else:
            number = old.number
            editing.save_question(bank, number, question)
        self.show_entry(saved := queries.entry(bank, number))
        if old and saved.question.status != old.question.status:
            return f"Saved question {number}; with new wording, it must be approved again."
        return f"Saved question {number}."

    def _clear_flag(self) -> None:
        def clear(bank: Bank) -> str:
            assert self.entry is not None
            editing.clear_flag(bank, self.entry.number)
            return f"Question {self.entry.number} is no longer flagged."

        if self.save():
            self._context.change(clear)

    def _follow_typing(self) -> None:
        self.save_button.setEnabled(self.form.changed)
        self.revert_button.setEnabled(self.form.changed)
        self._redraw.start()

    def _show_on_air(self) -> None:
        self._redraw.stop()
        question = self.form.as_typed()
        self.preview.show_question(question if question.text.strip() else None)
        with self._context.reading():
            flagged = question.needs_media or (self.entry and self.entry.resembles)
            self.facts.say(" ".join(self._facts(question)), "warning" if flagged else "dim")

    def _facts(self, question: BankQuestion) -> list[str]:
        if not question.text:
            return ["Type a new question here, or choose one from the list."]
        facts = [
            {
                (True, True): "Suits every edition.",
                (True, False): "Needs its choices: not for open answers.",
                (False, True): "Too few wrong choices: only for open answers.",
                (False, False): "Suits no edition: it needs choices, and has too few.",
            }[question.suits(3), question.suits(0)]
        ]
        if question.needs_media:
            facts = ["No game asks it while it needs a picture or a sound: reword it, and untick."]
        if self.entry and question.status == "approved":
            latest = approvals(self._context.bank, self.entry.number)[-1:]
            facts += [f"Approved by {each.by}, on {each.at[:10]}." for each in latest]
        facts += [f"Used in {use.where}, on {use.at[:10]}." for use in question.uses[:2]]
        if self.entry and self.entry.stack:
            facts.append(f"In the stack {self.entry.stack}.")
        if self.entry and self.entry.resembles:
            twin = queries.entry(self._context.bank, self.entry.resembles)
            wording = one_line(f"{twin.question.text[:120]} → {twin.question.answer[:40]}")
            facts.append(
                f"Much like {twin.number}{', used' if twin.question.uses else ''}: {wording}"
            )
        return facts
