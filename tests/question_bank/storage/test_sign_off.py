"""Who approved what, the flags that hold a question back, and banks of each version."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from catch21_questions.question import BankQuestion
from catch21_questions.serving.set_reader import SetReader
from catch21_questions.serving.sets import QuestionSet
from catch21_questions.storage import editing, queries
from catch21_questions.storage.approvals import approvals, login_name
from catch21_questions.storage.bank import Bank, suits_sql
from catch21_questions.storage.queries import QuestionFilter
from catch21_questions.transfer.exporting import WRITERS
from catch21_questions.transfer.importing import ImportLabels, import_file
from tests.question_bank.builders import fill, sums, write

FIXTURES = Path(__file__).parents[2] / "fixtures"


def signed(bank, number=None):
    return [(each.by, each.questions) for each in approvals(bank, number)]


def test_every_way_of_approving_is_recorded(tmp_path):
    path = fill(tmp_path / "bank.db", sums(4))
    file = write(tmp_path, "q.csv", "question,answer\nWho?,Ann\n")
    import_file(file, path, labels=ImportLabels(approve=True, approved_by="Cy"))
    with Bank(path) as bank:
        editing.set_status(bank, [2], "approved", "  Zoë ")
        editing.save_question(bank, 2, replace(sums(2)[1], text="Two and two?"))
        assert editing.approve_all(bank, QuestionFilter()) == 4
        editing.approve_all(bank, QuestionFilter(), "Nobody")
        editing.set_status(bank, [1], "retired")
        assert signed(bank) == [("Cy", 1), ("Zoë", 1), (login_name(), 4)]
        assert signed(bank, 2) == [("Zoë", 1), (login_name(), 4)]
        assert [each.number for each in queries.search(bank, QuestionFilter(approval=1))] == [5]


@pytest.mark.parametrize("kind", WRITERS)
def test_a_question_that_needs_a_picture_is_held_back_until_it_is_cleared(tmp_path, kind):
    held = BankQuestion("Whose flag is this?", "Peru", ("Chad", "Mali"), needs_media=True)
    with (tmp_path / "out").open("wb") as out:
        WRITERS[kind]([held], out)
    assert import_file(tmp_path / "out", tmp_path / "bank.db").needs_media == 1
    offered = f"SELECT count(*) FROM questions WHERE {suits_sql(3)} OR {suits_sql(0)}"
    with Bank(tmp_path / "bank.db") as bank:
        assert (bank.value(offered), held.suits(3), held.suits(0)) == (0, False, False)
        editing.clear_media_flag(bank, 1)
        assert bank.value(offered) == 1


@pytest.mark.parametrize(
    ("text", "answer", "alone"),
    [
        ("Is ice cold?", "Yes", False),
        ("Can a pig that is scared fly?", "No, it cannot.", False),
        ("¿Es rojo Marte?", "Sí", False),
        ("Ist das so?", "Nein", False),
        ("What is the symbol of silicon?", "Si", True),
        ("Bond first met Dr. __.", "No", True),
        ("Which band sang Roundabout?", "Yes", True),
    ],
)
def test_a_yes_or_no_question_is_not_for_open_answers(text, answer, alone):
    assert BankQuestion(text, answer).suits(0) == alone


def test_the_first_release_s_bank_is_upgraded_whole(tmp_path):
    path = Path(shutil.copy(FIXTURES / "v1" / "questions.db", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(
            "UPDATE questions SET text = 'Is it?', answer = 'Yes', stands_alone = 1 WHERE id = 1"
        )
        before = old.execute("SELECT id, text, answer, status, spent FROM questions").fetchall()
    with Bank(path) as bank:
        after = bank.rows("SELECT id, text, answer, status, spent FROM questions")
        assert sorted(after) == sorted(before)
        assert bank.value("SELECT stands_alone FROM questions WHERE id = 1") == 0
        assert (signed(bank), queries.search(bank, QuestionFilter(needs_media=True))) == ([], [])


def test_a_bank_of_the_second_version_opens_whole(tmp_path):
    with Bank(Path(shutil.copy(FIXTURES / "bank2" / "questions.db", tmp_path))) as bank:
        assert signed(bank) == [("Zoë", 2)]
        (held,) = queries.search(bank, QuestionFilter(needs_media=True))
        assert held.question.text == "Whose flag is this?"
        assert SetReader(bank).count(QuestionSet("import", "2"), 0, 9) == 2
