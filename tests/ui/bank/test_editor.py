"""The bank's editor, driven as a producer would."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from catch21_questions.question import BankQuestion
from catch21_questions.readers.detect import read_questions
from catch21_questions.storage import queries
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter
from catch21_ui.bank.air_preview import on_air
from catch21_ui.bank.editor import BankEditor
from tests.question_bank.builders import fill, locked_stack, sums, write

PATIENCE_MS = 60_000


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bank.db"


@pytest.fixture
def open_editor(qtbot, path):
    def open_editor():
        editor = BankEditor(path)
        qtbot.addWidget(editor)
        editor.resize(1366, 700)
        editor.show()
        return editor

    return open_editor


def stored(path):
    with Bank(path) as bank:
        return queries.all_questions(bank, QuestionFilter())


def finish(qtbot, editor):
    qtbot.waitUntil(lambda: not editor.context.jobs.busy, timeout=PATIENCE_MS)


def drop(editor, file):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(file))])
    action, mouse, keys = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton, Qt.NoModifier
    editor.dropEvent(QDropEvent(QPointF(9, 9), action, files, mouse, keys))


@pytest.mark.slow
def test_a_dropped_file_is_mapped_previewed_imported_and_approved(
    qtbot, tmp_path, path, open_editor
):
    editor = open_editor()
    page = editor.importer
    drop(editor, write(tmp_path, "q.csv", "Who?,Ann,Bo,Cy\nWhy?,,x,y\n"))
    finish(qtbot, editor)
    assert "ambiguous" in page.verdict.text()
    assert not page.import_button.isEnabled()
    for choice, role in zip(page.grid.roles, ("question", "answer", "wrong", "wrong"), strict=True):
        choice.choose(role)
    page.grid.roles[0].activated.emit(0)
    finish(qtbot, editor)
    assert page.sample.rows == [("Who?", "Ann", "Bo  ·  Cy", "")]
    assert page.rejected.rows == [("row 2", "The answer is missing.")]
    assert not path.exists()
    page.import_button.click()
    finish(qtbot, editor)
    assert editor.pages.currentWidget() is editor.questions
    editor.questions.approve_all_button.click()
    finish(qtbot, editor)
    assert editor.questions.listing.rows == [["1", "Who?", "Ann", "", "approved"]]


def test_a_job_can_be_stopped(tmp_path, path, open_editor):
    editor = open_editor()
    drop(editor, write(tmp_path, "q.csv", "question,answer\nWho?,Ann\n"))
    editor.stop_button.click()
    assert (editor.context.jobs.busy, editor.importer.verdict.text()) == (False, "Stopped.")
    assert not path.exists()


@pytest.mark.slow
def test_search_edit_and_export(qtbot, tmp_path, path, open_editor):
    fill(path, sums(250, status="approved"))
    editor = open_editor()
    page, fields = editor.questions, editor.questions.panel.form.fields
    qtbot.waitUntil(lambda: page.listing.scrollToBottom() or len(page.entries) == 250)
    qtbot.keyClicks(page.words, "what 249")
    qtbot.waitUntil(lambda: [each.number for each in page.entries] == [123, 124, 249])
    page.listing.selectRow(2)
    fields["text"].setPlainText("Twice 249 is what?")
    page.listing.selectRow(0)  # leaving a question saves it
    qtbot.waitUntil(lambda: fields["answer"].text() == "246")
    assert (stored(path)[248].text, stored(path)[248].status) == ("Twice 249 is what?", "draft")
    assert "approved again" in editor.message.text()
    page.export(tmp_path / "found.xlsx", "xlsx")
    finish(qtbot, editor)
    assert len(read_questions(tmp_path / "found.xlsx").questions) == 3


def test_an_edit_that_is_refused_stays_on_screen(qtbot, path, open_editor):
    number = locked_stack(fill(path, sums(5, status="approved"))).slots[0].number
    editor = open_editor()
    page, panel = editor.questions, editor.questions.panel
    page.listing.selectRow(number - 1)
    panel.form.fields["answer"].setText("<b>")
    page.listing.selectRow(number % 5)
    qtbot.waitUntil(lambda: "locked stack ep1" in editor.message.text())
    assert (page.listing.chosen(), panel.form.as_typed().answer) == ([number - 1], "<b>")
    assert not editor.close()
    panel.revert_button.click()
    assert editor.close()


def test_a_typed_question_creates_the_bank(path, open_editor):
    panel = open_editor().questions.panel
    assert not path.exists()
    panel.form.fields["text"].setPlainText("Who?")
    panel.form.fields["answer"].setText(" Ann ")
    panel.form.fields["wrong"].setPlainText("Bo\n\nCy\n")
    panel.save_button.click()
    assert stored(path) == [BankQuestion("Who?", "Ann", ("Bo", "Cy"))]


def test_a_stack_is_built_reordered_locked_and_printed(tmp_path, path, open_editor):
    fill(path, sums(9, status="approved"))
    editor = open_editor()
    page = editor.stacks
    editor.pages.setCurrentWidget(page)
    page.name.setText("ep1")
    page.questions.setValue(3)
    page.spares.setValue(1)
    page.build_button.click()
    first, second, third, spare = (slot.number for slot in page.stack.slots)
    page.slots.selectRow(0)
    for _ in range(3):
        page.down_button.click()
    assert [slot.number for slot in page.stack.slots] == [second, third, first, spare]
    assert [cells[0] for cells in page.slots.rows] == ["1", "2", "S1", "S2"]
    page.lock_button.click()
    assert (page.stack.locked, page.down_button.isEnabled()) == (True, False)
    page.print_cards(tmp_path / "cards.pdf")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
    page.lock_button.click()
    assert page.stack.locked
    page.confirm.yes.click()
    assert not page.stack.locked


@pytest.mark.slow
def test_it_follows_other_programs_and_survives_a_file_that_is_no_bank(qtbot, path, open_editor):
    path.write_text("not a bank, though long enough to be looked at")
    editor = open_editor()
    assert "not a question bank" in editor.message.text()
    path.unlink()
    fill(path, sums(2))
    qtbot.waitUntil(lambda: len(editor.questions.entries) == 2, timeout=PATIENCE_MS)


def test_the_preview_shows_what_air_would():
    question = BankQuestion("Who?", "Cy", ("Bo", "Ann", "Di"))
    shown = on_air(question, "choices")["view"]["question"]
    assert (shown["choices"], shown["answer"]) == (["Ann", "Bo", "Cy"], None)
    assert on_air(question, "open")["view"]["question"]["choices"] == []
