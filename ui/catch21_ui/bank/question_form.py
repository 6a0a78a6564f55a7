"""The fields of one question."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from catch21_questions.question import DIFFICULTIES, BankQuestion
from catch21_questions.validation import validated
from catch21_ui.bank.controls import ValueComboBox
from catch21_ui.widgets.style import Label

_Field = QLineEdit | QPlainTextEdit


class QuestionForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._original = BankQuestion("", "")
        self._as_shown: dict[str, str] = {}
        self.fields: dict[str, _Field] = {
            "text": _box("Question", lines=3),
            "answer": _line("Answer"),
            "wrong": _box("Wrong choices, one a line", lines=3),
            "accepted": _box("Also accept, one a line", lines=3),
            "category": _line("Category"),
            "note": _line("Note for the host"),
            "source": _line("Source"),
            "licence": _line("Licence"),
        }
        self.difficulty = ValueComboBox()
        self.difficulty.setAccessibleName("Difficulty")
        self.rehearsal = QCheckBox("For rehearsals")
        self.needs_choices = QCheckBox("Needs its choices")
        self.needs_media = QCheckBox("Needs a picture or a sound")
        self._lay_out()
        for field in self.fields.values():
            field.textChanged.connect(self.edited)
        for signal in (
            self.difficulty.activated,
            self.rehearsal.clicked,
            self.needs_choices.clicked,
            self.needs_media.clicked,
        ):
            signal.connect(self.edited)
        self.show_question(self._original)

    def show_question(self, question: BankQuestion) -> None:
        self.blockSignals(True)
        self._original = question
        for name, field in self.fields.items():
            value = getattr(question, name)
            text = value if isinstance(value, str) else "\n".join(value)
            if isinstance(field, QLineEdit):
                field.setText(text)
                field.setCursorPosition(0)
            else:
                field.setPlainText(text)
            self._as_shown[name] = _text_in(field)
        levels = dict.fromkeys(("", *DIFFICULTIES, question.difficulty))
        self.difficulty.offer((level or "No difficulty", level) for level in levels)
        self.difficulty.choose(question.difficulty)
        self.rehearsal.setChecked(question.pool == "rehearsal")
        self.needs_choices.setChecked(question.needs_choices)
        self.needs_media.setChecked(question.needs_media)
        self.blockSignals(False)

    @property
    def changed(self) -> bool:
        return self.as_typed() != self._original

    def as_typed(self) -> BankQuestion:
        """An unedited field keeps its original value, since a text box may alter what it holds."""
        typed = {name: _text_in(field) for name, field in self.fields.items()}
        typed = {name: text for name, text in typed.items() if text != self._as_shown[name]}
        old = self._original
        return replace(
            old,
            text=typed.get("text", old.text),
            answer=typed.get("answer", old.answer),
            wrong=_lines(typed["wrong"]) if "wrong" in typed else old.wrong,
            accepted=_lines(typed["accepted"]) if "accepted" in typed else old.accepted,
            category=typed.get("category", old.category),
            note=typed.get("note", old.note),
            source=typed.get("source", old.source),
            licence=typed.get("licence", old.licence),
            difficulty=self.difficulty.currentData(),
            pool="rehearsal" if self.rehearsal.isChecked() else "main",
            needs_choices=self.needs_choices.isChecked(),
            needs_media=self.needs_media.isChecked(),
        )

    def checked(self) -> BankQuestion:
        """As typed, cleaned and validated. Raises `BankError`."""
        return validated(self.as_typed())

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        fields = self.fields
        rows: tuple[tuple[str, *tuple[QWidget, ...]], ...] = (
            ("Question", fields["text"]),
            ("Answer", fields["answer"]),
            ("Wrong", fields["wrong"], fields["accepted"]),
            ("Category", fields["category"], self.difficulty),
            ("Note", fields["note"]),
            ("Source", fields["source"], fields["licence"]),
            ("", self.needs_choices, self.rehearsal),
            ("", self.needs_media),
        )
        previous = None
        for at, (title, *widgets) in enumerate(rows):
            grid.addWidget(Label(title, "dim"), at, 0)
            for column, widget in enumerate(widgets, 1):
                grid.addWidget(widget, at, column, 1, 2 // len(widgets))
                if previous:
                    self.setTabOrder(previous, widget)
                previous = widget
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(2, 1)


def _line(hint: str) -> QLineEdit:
    line = QLineEdit(placeholderText=hint)
    line.setAccessibleName(hint)
    return line


def _box(hint: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
    box.setAccessibleName(hint)
    box.setMinimumHeight(16 * lines)
    return box


def _text_in(field: _Field) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line for line in text.split("\n") if line.strip())
