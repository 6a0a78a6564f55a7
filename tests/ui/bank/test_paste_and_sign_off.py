"""The paste box, and the confirmation of a large approval in the editor and on the command line."""

import io

import pytest

from catch21_questions.storage.approvals import approvals
from catch21_questions.storage.bank import Bank
from catch21_ui.cli import main
from tests.question_bank.builders import fill, sums
from tests.ui.bank.test_editor import finish, open_editor, path, stored  # noqa: F401


def signed(bank_path):
    with Bank(bank_path) as bank:
        return [(each.by, each.questions) for each in approvals(bank)]


@pytest.mark.slow
def test_pasted_text_is_previewed_and_then_imported(qtbot, qapp, path, open_editor):  # noqa: F811
    editor = open_editor()
    page = editor.importer
    qapp.clipboard().setText("1. Which is red?\na) Io\n*b) Mars\n2. Which is big?\n*a) Sun\nb) Io")
    editor.questions.paste_button.click()
    qtbot.waitUntil(page.import_button.isEnabled, timeout=60_000)
    assert [row[:3] for row in page.sample.rows] == [
        ("Which is red?", "Mars", "Io"),
        ("Which is big?", "Sun", "Io"),
    ]
    assert "questions are numbered" in page.verdict.text()
    assert not path.exists()
    page.paste_box.appendPlainText("3. Which is near?\na) Vega\n*b) Moon")
    assert not page.import_button.isEnabled()
    qtbot.waitUntil(page.import_button.isEnabled, timeout=60_000)
    file = page.paste_box.as_file()
    page.import_button.click()
    finish(qtbot, editor)
    assert [each.answer for each in stored(path)] == ["Mars", "Sun", "Moon"]
    assert not file.exists()


@pytest.mark.slow
def test_a_large_batch_is_confirmed_and_signed(qtbot, path, open_editor):  # noqa: F811
    fill(path, sums(139))
    editor = open_editor()
    sign_off = editor.context.sign_off
    sign_off.name.setText("Zoë")
    editor.questions.approve_all_button.click()
    assert "Approve 139 questions" in sign_off.confirm.question.text()
    assert not editor.context.jobs.busy
    sign_off.confirm.yes.click()
    finish(qtbot, editor)
    assert signed(path) == [("Zoë", 139)]
    assert "Approved by Zoë" in editor.questions.panel.facts.text()


@pytest.mark.parametrize(("typed", "approved"), [("\n", []), ("y\n", [("Cy", 30)])])
def test_a_terminal_is_asked_about_a_large_batch(tmp_path, monkeypatch, typed, approved):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    bank = fill(tmp_path / "bank.db", sums(30))
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    main(["questions", "approve", "--all", "--by", "Cy", "--bank", str(bank)])
    assert signed(bank) == approved
