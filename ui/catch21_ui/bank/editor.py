"""The bank's editor: a page of the console, or a window of its own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QTabWidget, QVBoxLayout, QWidget

from catch21_graphics.theme import Theme, load_theme
from catch21_questions.storage.bank import Bank
from catch21_ui.bank.editor_context import EditorContext
from catch21_ui.bank.import_page import ImportPage
from catch21_ui.bank.questions_page import QuestionsPage
from catch21_ui.bank.stacks_page import StacksPage
from catch21_ui.bank.worker import JobProgress
from catch21_ui.widgets.application import run_app, start_app
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label, apply_style

_POLL_MS = 1500


class BankEditor(QWidget):
    """Reads the bank only while on screen, and creates its file only at the first write."""

    def __init__(
        self, bank_path: Path, parent: QWidget | None = None, *, theme: Theme | None = None
    ) -> None:
        super().__init__(parent)
        self.context = EditorContext(Path(bank_path), self)
        self.questions = QuestionsPage(self.context, theme or load_theme())
        self.stacks = StacksPage(self.context)
        self.importer = ImportPage(self.context)
        self.pages = QTabWidget(documentMode=True)
        self.pages.addTab(self.questions, "Questions")
        self.pages.addTab(self.stacks, "Stacks")
        self.pages.addTab(self.importer, "Import")
        self.message = Label(wrap=True)
        self.progress = QProgressBar()
        self.progress.setFixedWidth(280)
        self.stop_button = Button("Stop", self.context.jobs.stop)
        self._poll_timer = QTimer(self, interval=_POLL_MS)

        sign_off = self.context.sign_off
        signer = (Label("Approve as", "dim"), sign_off.name)
        footer = row(self.message, self.progress, self.stop_button, *signer, stretch=(1,))
        footer.setSpacing(8)
        footer.setContentsMargins(10, 0, 10, 4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.pages, 1)
        layout.addWidget(sign_off.confirm)
        layout.addLayout(footer)
        self.setAcceptDrops(True)
        for field in (*self.questions.panel.form.fields.values(), self.questions.words):
            field.setAcceptDrops(False)  # or a dropped file's name would be typed into it

        self._poll_timer.timeout.connect(self.context.notice_other_writers)
        self.context.said.connect(self._show_message)
        self.context.jobs.busy_changed.connect(self._show_busy)
        self.context.jobs.progressed.connect(self._show_progress)
        self.importer.imported.connect(self._show_import)
        self.pages.currentChanged.connect(lambda: self.questions.panel.save())
        self.pages.currentChanged.connect(sign_off.confirm.cancel)
        self.context.changed.connect(sign_off.confirm.cancel)  # its count may be out of date
        self.questions.paste_button.clicked.connect(self._paste)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.context.close)
        self._show_busy(False)

    def showEvent(self, event: QShowEvent) -> None:
        self.context.notice_other_writers()
        self._poll_timer.start()
        if not self.questions.panel.form.changed and not self.questions.panel.entry:
            self.questions.listing.selectRow(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._poll_timer.stop()
        self.questions.panel.save()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.questions.panel.save():
            self.context.close()
        else:
            self._show_message(f"{self.message.text()} Put it right, or press Revert.", True)
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.pages.setCurrentWidget(self.importer)
        self.importer.open_files(_files_in(event.mimeData()))
        event.acceptProposedAction()

    def _paste(self) -> None:
        self.pages.setCurrentWidget(self.importer)
        self.importer.start_pasting()

    def _show_import(self, import_id: int) -> None:
        self.pages.setCurrentWidget(self.questions)
        self.questions.show_import(import_id)

    def _show_message(self, sentence: str, trouble: bool) -> None:
        self.message.say(sentence, "error" if trouble else "good")

    def _show_busy(self, busy: bool) -> None:
        self.progress.setRange(0, 0)
        self.progress.setVisible(busy)
        self.stop_button.setVisible(busy)

    def _show_progress(self, step: JobProgress) -> None:
        self.progress.setRange(0, step.total)
        self.progress.setValue(step.done)
        self.progress.setFormat(f"{step.stage} %p%")


def run_editor(bank_path: Path, shown: Callable[[QWidget], object] = lambda _: None) -> None:
    if bank_path.exists():
        Bank(bank_path, create=True).close()  # refuse a file that is no bank before a window opens
    app = start_app()
    apply_style(app)
    editor = BankEditor(bank_path)
    editor.setWindowTitle(f"Catch 21 questions: {bank_path.name}")
    editor.resize(1340, 720)
    editor.show()
    shown(editor)
    run_app(app)


def _files_in(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
