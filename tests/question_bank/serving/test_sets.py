"""A casual game plays a set as often as wanted, and a show's questions stay single-use."""

import random
from contextlib import closing

import pytest

from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.show import Show
from catch21_control.journal.store import Journal
from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion, QuestionUse
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_questions.storage.starter import new_bank
from catch21_questions.transfer.importing import ImportLabels, import_file
from tests.question_bank.builders import fill, locked_stack, sums, write

TEXTS = [each.text for each in sums(8)]


def sheet(questions):
    return [
        {"question": it.text, "answer": it.answer, "wrong": it.wrong, "category": it.category}
        for it in questions
    ]


@pytest.fixture
def bank(tmp_path):
    path = tmp_path / "bank.db"
    import_file(
        write(tmp_path, "week1.json", sheet(sums(8))), path, None, ImportLabels(approve=True)
    )
    new_bank(path)
    return path


@pytest.fixture
def show(tmp_path, bank):
    with closing(Show(Journal(tmp_path / "show.db"), QuestionSource(bank))) as show:
        yield show


def play(show, settings, most=9):
    """What a game asks, until it is given a blank question."""
    for command in (f"game season1 Ana Ben Cy {settings}", "draw", "draw", "draw"):
        show.submit(command)
    texts, left = [], show.questions_left
    for _ in range(most):
        show.submit("ask")
        if not show.view()["question"]["text"]:
            break
        texts.append(show.view()["question"]["text"])
        assert show.questions_left == left - len(texts)
        show.submit("skip")
    show.submit("abandon that will do")
    return texts


@pytest.mark.slow
def test_an_import_is_played_again_and_no_trivia_follows(show):
    assert sorted(play(show, "", most=8)) == TEXTS  # drawn from the bank, which spends them
    assert play(show, "questions=import:1") == play(show, "questions=import:1") == TEXTS
    orders = [play(show, "questions=shuffled-import:1") for _ in range(3)]
    assert [sorted(order) for order in orders] == [TEXTS] * 3 != orders
    assert play(show, '"questions=category:topic 1"') == [TEXTS[0], TEXTS[4]]


def test_a_stack_is_played_again_with_its_spares_last(show, bank):
    texts = [slot.question.text for slot in locked_stack(bank).slots]
    assert play(show, "questions=stack:ep1") == play(show, "questions=stack:EP1") == texts


def test_a_second_version_of_a_file_is_a_whole_set(show, bank, tmp_path):
    edited = [sums(8)[5], sums(9)[8], sums(8)[1]]
    report = import_file(write(tmp_path, "week2.json", sheet(edited)), bank)
    assert play(show, f"questions=import:{report.import_id}") == [each.text for each in edited]


def test_a_set_and_a_show_never_share_a_question(show, bank):
    kept = {slot.question.text for slot in locked_stack(bank, questions=2, spares=0).slots}
    aired = next(each for each in sums(8) if each.text not in kept)
    with Bank(bank) as opened:
        opened.record_use(aired.key, QuestionUse("game 9 (show), entry 4", "2026-01-02"))
    assert set(play(show, "questions=import:1")) == set(TEXTS) - kept - {aired.text}
    with Bank(bank) as opened, pytest.raises(BankError, match="the bank has 0 approved"):
        build_stack(opened, "ep2", StackRecipe(1, 0), random.Random(1))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("questions=import:1 mode=show", "Only a casual game"),
        ("questions=import:1 mode=rehearsal", "Only a casual game"),
        ("questions=import:7", "no import 7"),
        ("questions=category:Open", "they suit an open-answer edition"),
    ],
)
def test_a_set_that_cannot_be_played_is_refused(show, bank, settings, cause):
    fill(bank, [BankQuestion("Who wrote Emma?", "Austen", category="Open")])
    assert cause in show.submit(f"game season1 Ana Ben Cy {settings}").error
