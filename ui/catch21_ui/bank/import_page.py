"""The page that previews a question file, takes a column mapping, and imports it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.readers.draft import ImportHints
from catch21_questions.readers.layout import SheetLayout
from catch21_questions.spreadsheets.sheets import Rows
from catch21_questions.transfer.importing import ImportLabels, ImportReport, import_file
from catch21_ui.bank.controls import TextTable, ValueComboBox, set_accessible_names
from catch21_ui.bank.editor_context import EditorContext
from catch21_ui.bank.mapping_grid import MappingGrid
from catch21_ui.bank.paste_box import PasteBox
from catch21_ui.bank.summaries import import_summary
from catch21_ui.bank.worker import preview_file, report_progress
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label

_HINT = (
    "Drop a file on this window: a spreadsheet, a Word document, typed text, Markdown, JSON, YAML,"
    " or a quiz from Moodle, Kahoot, Blooket or Quizizz. Nothing is added until you press Import."
)
_KEYED = (".json", ".jsonl", ".yaml", ".yml", ".xml")  # they have no columns to show
_SIDES = (("Swapped: detect", None), ("Not swapped", False), ("Swapped", True))
_OPTIONS = {"say --no-swap": "choose Not swapped", "say --swap": "choose Swapped"}
_ANSWERS = (
    ("Answers: detect", None),
    ("Answers as text", "text"),
    ("Answers as letters", "letter"),
    ("Answers from 1", "from-1"),
    ("Answers from 0", "from-0"),
)
_ENCODINGS = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp850", "mac_roman", "gb18030", "big5", "cp932", "cp949"),
)


class ImportPage(QWidget):
    imported = Signal(int)

    def __init__(self, bench: EditorContext) -> None:
        super().__init__()
        self._context = bench
        self._file: Path | None = None
        self._sheet: str | None = None  # set once the user is mapping its columns
        self._ready = False
        self._new_questions = 0
        self._waiting: list[Path] = []
        self.verdict = Label(_HINT, wrap=True)
        self.grid = MappingGrid()
        self.sample = TextTable(
            {"Question": 0, "Answer": 220, "Wrong choices": 300, "Category": 150}
        )
        self.rejected = TextTable({"Rejected": 150, "Reason": 0})
        self.answers = ValueComboBox(_ANSWERS)
        self.encoding = ValueComboBox(
            [("Encoding: detect", None), *((it, it) for it in _ENCODINGS)]
        )
        self.sides = ValueComboBox(_SIDES)
        self.paste_box = PasteBox()
        self.paste_button = Button("Paste", self.start_pasting)
        self.header_row = QSpinBox(prefix="Header in row ")
        self.header_row.setSpecialValueText("No header")
        self.category = QLineEdit(placeholderText="One category for all (optional)")
        self.rehearsal = QCheckBox("For rehearsals")
        self.approve = QCheckBox("Approve for shows")
        self.open_button = Button("Choose files…", self._ask_for_files)
        self.map_button = Button("Map the columns", self._start_mapping)
        self.import_button = Button("Import", self._import, tone="go")
        set_accessible_names(
            {
                self.grid: "Columns of the file",
                self.sample: "Sample of the questions",
                self.rejected: "Rejected rows",
                self.answers: "How answers are marked",
                self.encoding: "Encoding",
                self.sides: "Whether questions and answers are swapped",
                self.header_row: "Header row",
                self.category: "One category for all",
            }
        )
        self._lay_out()
        for signal in (self.grid.remapped, self.answers.activated, self.encoding.activated):
            signal.connect(self._preview)
        self.sides.activated.connect(self._preview)
        self.paste_box.textChanged.connect(self._forget_preview)
        self.paste_box.settled.connect(self._preview_pasted)
        self.header_row.editingFinished.connect(self._preview)
        bench.jobs.busy_changed.connect(self._enable_actions)
        self._enable_actions()

    def open_files(self, paths: list[Path]) -> None:
        """Each is previewed in turn, once the one before it has been imported."""
        if self._context.jobs.busy:
            self._context.complain(BankError("Wait for the job that is running, or stop it."))
        elif paths:
            self.paste_box.put_away()
            self._file, *self._waiting = paths
            self._reset_choices()
            self._preview()

    def start_pasting(self) -> None:
        """Shows the paste box, with whatever text is on the clipboard."""
        if self.paste_box.isHidden():
            self._file, self._waiting = None, []
            self._reset_choices()
            self._forget_preview()
            self.paste_box.show()
        self.paste_box.setFocus()
        self.paste_box.paste()

    def _reset_choices(self) -> None:
        self._sheet = None
        for choice in (self.answers, self.encoding, self.sides):
            choice.setCurrentIndex(0)

    def _forget_preview(self) -> None:
        self._ready = False
        self._context.sign_off.confirm.cancel()
        self._enable_actions()

    def _preview_pasted(self) -> None:
        if self._context.jobs.busy:
            self.paste_box.pause.start()
        elif self.paste_box.toPlainText().strip():
            try:
                self._file = self.paste_box.as_file()
            except OSError as error:
                self.verdict.say(f"The text cannot be read: {error.strerror}.", "error")
            else:
                self._preview()
        else:
            self._file = None
            self.sample.show_rows([])
            self.verdict.say(_HINT)

    def _lay_out(self) -> None:
        for choice in (self.answers, self.encoding, self.sides):
            choice.setMinimumContentsLength(15)
        layout = QVBoxLayout(self)
        tools = (self.header_row, self.answers, self.sides, self.encoding, self.map_button)
        layout.addLayout(row(self.open_button, self.paste_button, None, *tools))
        layout.addWidget(self.paste_box, 3)
        self.paste_box.hide()
        layout.addWidget(self.verdict)
        layout.addWidget(self.grid, 2)
        layout.addWidget(self.sample, 3)
        layout.addWidget(self.rejected, 1)
        self.category.setMinimumWidth(280)
        layout.addLayout(row(self.category, self.rehearsal, self.approve, None, self.import_button))
        self.rejected.hide()

    def _enable_actions(self) -> None:
        idle, mapping = not self._context.jobs.busy, self._sheet is not None
        self.open_button.setEnabled(idle)
        self.import_button.setEnabled(idle and self._ready)
        self.map_button.setEnabled(idle and self._file is not None and not mapping)
        for each in (self.answers, self.encoding, self.sides, self.header_row, self.grid):
            each.setEnabled(idle and self._file is not None)
        self.grid.setVisible(mapping)
        self.header_row.setVisible(mapping)

    def _job(self, *, preview: bool) -> partial[ImportReport]:
        assert self._file is not None
        mapping = self._sheet is not None
        hints = ImportHints(
            columns=self.grid.columns() if mapping else {},
            answers=self.answers.currentData(),
            header_row=self.header_row.value() if mapping else None,
            encoding=self.encoding.currentData(),
            sheet=self._sheet,
            swap=self.sides.currentData(),
        )
        labels = ImportLabels(
            category=self.category.text().strip() or None,
            pool="rehearsal" if self.rehearsal.isChecked() else None,
            approve=self.approve.isChecked(),
            approved_by=self._context.sign_off.by,
        )
        path = self._context.path
        return partial(
            import_file, self._file, path, hints, labels, preview=preview, progress=report_progress
        )

    def _preview(self) -> None:
        if self._file is not None and not self._context.jobs.busy:
            self._forget_preview()
            self.sample.show_rows([])
            self.rejected.hide()
            self.verdict.say(f"Reading {self._file.name}…")
            self._context.say("")
            self._context.run(self._job(preview=True), self._show_preview, self._show_refusal)

    def _show_preview(self, report: ImportReport) -> None:
        assert self._file is not None
        # Text that was typed during the preview has not been seen yet.
        self._ready = report.imported > 0 and not self.paste_box.pause.isActive()
        self._new_questions = report.imported
        summary = f"{self._file.name}: {import_summary(report, preview=True)}"
        notes = " ".join(report.notes[:5])
        for option, control in _OPTIONS.items():
            notes = notes.replace(option, control)
        self.verdict.say(f"{summary} {notes}".strip())
        self.sample.show_rows(
            (each.text, each.answer, "  ·  ".join(each.wrong), each.category)
            for each in report.sample
        )
        self.rejected.show_rows(report.rejected)
        self.rejected.setVisible(bool(report.rejected))
        self._enable_actions()
        if not self._ready and self._waiting and not report.rejected:
            self.open_files(self._waiting)

    def _show_refusal(self, error: BankError) -> None:
        sentence = str(error)
        keyed = self._file is not None and self._file.suffix.lower() in _KEYED
        if isinstance(error, NeedsMapping) and not (keyed and "--map" in sentence):
            # What follows the last semicolon is advice for the command line.
            sentence = f"{sentence.rpartition(';')[0]}. Say how to read it, with the lists here."
            if self._sheet is None and not keyed:
                self._start_mapping()
        self.verdict.say(sentence, "warning")

    def _start_mapping(self) -> None:
        if self._file is not None:
            job = partial(preview_file, self._file, self.encoding.currentData())
            self._context.run(job, self._show_sheet)

    def _show_sheet(self, preview: tuple[str, Rows, SheetLayout]) -> None:
        self._sheet, rows, layout = preview
        self.grid.show_sheet(rows, layout)
        self.header_row.setValue(layout.first_row if layout.titles else 0)
        self._enable_actions()

    def _import(self) -> None:
        self._context.sign_off.then(
            self._new_questions if self.approve.isChecked() else 0,
            lambda: self._context.run(self._job(preview=False), self._show_imported),
        )

    def _show_imported(self, report: ImportReport) -> None:
        summary = import_summary(report, preview=False)
        self.paste_box.put_away()
        self._ready, self._file, self._sheet = False, None, None
        self.verdict.say(f"{summary} {_HINT}")
        self._enable_actions()
        self._context.changed.emit()
        if self._waiting:
            self.open_files(self._waiting)
        elif report.import_id is not None:
            self.imported.emit(report.import_id)
        self._context.say(summary)

    def _ask_for_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Import questions")
        self.open_files([Path(name) for name in names])
