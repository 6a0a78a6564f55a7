"""Choosing a set on the Day page, and the warning before a game that will run out."""

from catch21_questions.storage.starter import new_bank
from catch21_ui.day.episode import Episode
from tests.question_bank.builders import fill, sums
from tests.studio import Engine
from tests.ui.day.steps import logged, on_air, open_day, tab_to
from tests.ui.day.test_page import NAMES, book


def test_a_teacher_is_warned_of_general_trivia_and_chooses_a_shuffled_category(tmp_path):
    bank = fill(tmp_path / "bank.db", sums(12))
    new_bank(bank)
    book(Episode(names=NAMES))
    with (
        Engine(tmp_path / "show.db", "--bank", bank, on_thread=True) as engine,
        open_day(engine, bank) as op,
    ):
        field, confirm = op.day.form.stack, op.day.confirm.question
        op.press("Ctrl+Return")
        assert confirm.text().startswith("General trivia will follow your 12 unused questions.")
        op.press("Esc")
        assert not field.shuffle.isEnabled()
        tab_to(op, field)
        while field.currentText() != "Category: Topic 1 (3, reusable)":
            assert field.currentIndex() < field.count() - 1
            op.press("Down")
        op.press("Tab", "Space", "Ctrl+Return")
        assert confirm.text() == (
            "Only 3 questions left in the category Topic 1: an episode may need 25."
        )
        op.press("Return")
        on_air(op)
        op.wait(lambda: op.view["questions_left"] == 3)
        assert "questions=shuffled-category:Topic 1" in logged(engine, "start")[0].command
