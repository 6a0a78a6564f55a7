"""The page for finding, editing and approving questions."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from catch21_control.rules.narration import counted
from catch21_graphics.theme import Theme
from catch21_questions.question import DIFFICULTIES, Status
from catch21_questions.storage import editing, queries, stacks
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import BankEntry, QuestionFilter
from catch21_questions.transfer.exporting import WRITERS
from catch21_ui.bank.controls import STATUS_COLOURS, TextTable, ValueComboBox, set_accessible_names
from catch21_ui.bank.editor_context import EditorContext
from catch21_ui.bank.question_panel import QuestionEditPanel
from catch21_ui.bank.worker import approve_questions, export_questions
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label

_PAGE = 100
_MOST_RELOADED = 1000
_TYPING_PAUSE_MS = 150
_VIEWS = {
    "Any standing": QuestionFilter(),
    "Drafts": QuestionFilter(status="draft"),
    "Approved": QuestionFilter(status="approved"),
    "Retired": QuestionFilter(status="retired"),
    "Unused": QuestionFilter(used=False),
    "Used": QuestionFilter(used=True),
    "Near-duplicates": QuestionFilter(flagged=True),
    "Need a picture": QuestionFilter(needs_media=True),
    "Rehearsal pool": QuestionFilter(pool="rehearsal"),
}


class QuestionsPage(QWidget):
    def __init__(self, bench: EditorContext, theme: Theme) -> None:
        super().__init__()
        self._context = bench
        self.entries: list[BankEntry] = []
        self._more = self._filling = False
        self.words = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.category, self.batch, self.stack = ValueComboBox(), ValueComboBox(), ValueComboBox()
        self.difficulty = ValueComboBox(
            [("Any difficulty", None), *((it, it) for it in DIFFICULTIES)]
        )
        self.view = ValueComboBox((name, name) for name in _VIEWS)
        self.listing = TextTable(
            {"No.": 64, "Question": 0, "Answer": 150, "Category": 130, "Standing": 130},
            STATUS_COLOURS,
        )
        self.stack.setPlaceholderText("No stacks")
        self.tally = Label(role="dim")
        self.panel = QuestionEditPanel(bench, theme)
        self.approve_button = Button("Approve", partial(self._set_status, "approved"))
        self.retire_button = Button("Retire", partial(self._set_status, "retired"))
        self.approve_all_button = Button("Approve all found", self._approve_all)
        self.paste_button = Button("Paste…")
        self.stack_button = Button("Add to stack", self._add_to_stack)
        set_accessible_names(
            {
                self.words: "Search",
                self.category: "Category",
                self.batch: "Import",
                self.stack: "Stack",
                self.difficulty: "Difficulty",
                self.view: "Standing",
                self.listing: "Questions",
            }
        )
        self._lay_out()

        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        pause.timeout.connect(self._search)
        self.words.textChanged.connect(lambda: pause.start())
        for choice in (self.category, self.difficulty, self.view, self.batch):
            choice.activated.connect(self._search)
        self.listing.selectionModel().selectionChanged.connect(self._follow_selection)
        self.listing.verticalScrollBar().valueChanged.connect(self._load_more)
        bench.changed.connect(self.reload)

    @property
    def wanted(self) -> QuestionFilter:
        return replace(
            _VIEWS[self.view.currentData()],
            words=self.words.text(),
            category=self.category.currentData(),
            difficulty=self.difficulty.currentData(),
            import_id=self.batch.currentData(),
        )

    def show_import(self, import_id: int) -> None:
        self.reload()
        self.words.clear()
        for choice in (self.category, self.difficulty, self.view):
            choice.setCurrentIndex(0)
        self.batch.choose(import_id)
        self._search()

    def reload(self) -> None:
        with self._context.reading():
            bank = self._context.bank
            categories = ((each, each) for each in queries.categories(bank))
            self.category.offer([("Any category", None), *categories])
            imports = ((f"{each.id}: {each.file}", each.id) for each in queries.imports(bank))
            self.batch.offer([("Any import", None), *imports])
            self.stack.offer((name, name) for name in stacks.stack_locks(bank))
            scrolled = self.listing.verticalScrollBar().value()
            self._fill(min(max(len(self.entries), _PAGE), _MOST_RELOADED))
            self.listing.verticalScrollBar().setValue(scrolled)

    def export(self, path: Path, kind: str) -> None:
        self._context.run(
            partial(export_questions, self._context.path, self.wanted, path, kind),
            lambda number: self._context.say(f"Wrote {counted(number, 'question')} to {path}."),
        )

    def _lay_out(self) -> None:
        left = QVBoxLayout()
        filters = row(
            self.words, self.category, self.difficulty, self.view, self.batch, stretch=(1,)
        )
        left.addLayout(filters)
        left.addWidget(self.listing)
        new, export = Button("New", self._start_new), Button("Export…", self._ask_where_to_export)
        left.addLayout(row(self.tally, new, self.paste_button, stretch=(1,)))
        first = (self.approve_button, self.retire_button, self.stack_button, self.stack)
        left.addLayout(row(*first, None, self.approve_all_button, export))
        layout = QHBoxLayout(self)
        layout.addLayout(left, 1)
        layout.addWidget(self.panel)

    def _search(self) -> None:
        self._context.sign_off.confirm.cancel()
        if self.panel.save():
            with self._context.reading():
                self._fill(_PAGE)
            if self.entries and not self.listing.chosen():
                self.listing.selectRow(0)

    def _fill(self, most: int) -> None:
        """The question in the panel stays chosen, and what is being typed there is left alone."""
        bank, shown = self._context.bank, self.panel.entry
        self.entries = queries.search(bank, self.wanted, most)
        self._more = len(self.entries) == most
        self._filling = True
        self.listing.show_rows(map(_cells, self.entries))
        self._select_panel_question()
        if shown and not self.panel.form.changed:
            now = queries.entry(bank, shown.number)
            if now != shown:
                self.panel.show_entry(now)
        self._show_counts()

    def _select_panel_question(self) -> None:
        self._filling = True
        self.listing.clearSelection()
        for at, each in enumerate(self.entries):
            if self.panel.entry and each.number == self.panel.entry.number:
                self.listing.selectRow(at)
        self._filling = False

    def _load_more(self, scrolled: int) -> None:
        if self._more and not self._filling and scrolled > len(self.entries) - _PAGE // 2:
            with self._context.reading():
                more = queries.search(
                    self._context.bank, self.wanted, _PAGE, self.entries[-1].number
                )
                self.entries += more
                self._more = len(more) == _PAGE
                self.listing.add_rows([_cells(each) for each in more])
                self._show_counts()

    def _show_counts(self) -> None:
        found, chosen = counted(len(self.entries), "question"), len(self.listing.chosen())
        if not self.entries and self.wanted == QuestionFilter():
            found = "The bank is empty: drop a question file here, paste some, or type one in."
        more = " so far; scroll for more" if self._more else ""
        self.tally.setText(f"{found}{more}{f' ({chosen} chosen)' if chosen > 1 else ''}")
        for each in (self.approve_button, self.retire_button):
            each.setEnabled(chosen > 0)
        self.stack_button.setEnabled(chosen > 0 and self.stack.count() > 0)
        self.stack.setEnabled(self.stack.count() > 0)
        self.approve_all_button.setEnabled(any(self.entries))

    def _follow_selection(self) -> None:
        if self._filling:
            return
        chosen = [self.entries[at] for at in self.listing.chosen()]
        if len(chosen) == 1 and chosen[0] != self.panel.entry:
            if self.panel.form.changed:
                # Saving reloads the list, which must wait until this click is over.
                QTimer.singleShot(0, self, partial(self._save_and_go, chosen[0]))
            else:
                self.panel.show_entry(chosen[0])
        self._show_counts()

    def _save_and_go(self, entry: BankEntry | None) -> None:
        if self.panel.save():
            self.panel.show_entry(entry)
        self._select_panel_question()
        self._show_counts()

    def _start_new(self) -> None:
        self._save_and_go(None)
        self.panel.form.fields["text"].setFocus()

    def _chosen_numbers(self) -> list[int]:
        return [self.entries[at].number for at in self.listing.chosen()]

    def _set_status(self, status: Status) -> None:
        numbers = self._chosen_numbers()

        def change(bank: Bank) -> str:
            editing.set_status(bank, numbers, status, self._context.sign_off.by)
            return f"{status.capitalize()} {counted(len(numbers), 'question')}."

        if self.panel.save():
            approving = len(numbers) if status == "approved" else 0
            self._context.sign_off.then(approving, lambda: self._context.change(change))

    def _add_to_stack(self) -> None:
        numbers, name = self._chosen_numbers(), self.stack.currentData()

        def change(bank: Bank) -> str:
            stacks.add_to_stack(bank, name, numbers)
            return f"Added {counted(len(numbers), 'question')} to the stack {name}."

        if self.panel.save():
            self._context.change(change)

    def _approve_all(self) -> None:
        def done(number: int) -> None:
            self._context.say(f"Approved {counted(number, 'draft')}.")
            self._context.changed.emit()

        context, wanted = self._context, self.wanted

        def approve() -> None:
            context.run(partial(approve_questions, context.path, wanted, context.sign_off.by), done)

        if self.panel.save():
            with context.reading():
                context.sign_off.then(len(editing.drafts_among(context.bank, wanted)), approve)

    def _ask_where_to_export(self) -> None:
        kinds = ";;".join(f"{kind.upper()} (*.{kind})" for kind in reversed(WRITERS))
        name, kind = QFileDialog.getSaveFileName(self, "Export the questions found", "", kinds)
        if name:
            ending = Path(name).suffix.lower().lstrip(".")
            kind = ending if ending in WRITERS else kind.partition(" ")[0].lower()
            self.export(Path(name if ending == kind else f"{name}.{kind}"), kind)


def _cells(entry: BankEntry) -> list[str]:
    question = entry.question
    if question.uses:
        standing = "used"
    elif question.needs_media and question.status != "retired":
        standing = "needs a picture"
    elif entry.resembles:
        standing = f"like {entry.resembles}"
    elif question.pool == "rehearsal" and question.status != "retired":
        standing = "rehearsal"
    else:
        standing = f"{question.status} · {entry.stack}" if entry.stack else question.status
    return [str(entry.number), question.text, question.answer, question.category, standing]
