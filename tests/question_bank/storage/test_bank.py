"""Opening banks, and searching, editing and stacking their questions."""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from catch21_questions.errors import BankBusy, BankError
from catch21_questions.question import BankQuestion
from catch21_questions.serving.supply import QuestionNeed, QuestionSupply
from catch21_questions.storage import editing, queries, stacks
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.deduplication import add_questions
from catch21_questions.storage.queries import QuestionFilter
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from tests.question_bank.builders import fill, locked_stack, sums

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "v1" / "questions.db"


@pytest.fixture
def bank(tmp_path):
    with Bank(fill(tmp_path / "bank.db", sums(48, status="approved"))) as opened:
        yield opened


def found(bank, words, **filters):
    return [each.number for each in queries.search(bank, QuestionFilter(words, **filters))]


def order(bank):
    stack = stacks.load_stack(bank, "ep1")
    return {stack.label(slot): slot.number for slot in stack.slots}


def test_a_bank_from_the_first_release_still_plays(tmp_path):
    path = Path(shutil.copy(FIRST_RELEASE, tmp_path))
    need = QuestionNeed("show", 3, "pilot")
    with closing(QuestionSupply(path)) as supply:
        assert supply.check(need).hash.startswith("7fb23209cda9a5b7")
        pick = supply.pick(need, lambda key: False, random.Random(1))
    assert (pick.text, pick.key) == ("Who wrote the novel “Emma”?", "c1576d55d0825b41ff6fdd19")
    with Bank(path) as bank:
        assert queries.entry(bank, 1).question.uses[0].where == "game 1 (show), entry 5"
        assert found(bank, "capital peru") == [1]
        reworded = BankQuestion("Who wrote Emma?", "Jane Austen")
        assert add_questions(bank, [reworded]).duplicates == 1
        assert (
            add_questions(bank, [BankQuestion("What's the capital of Perú", "Cusco")]).flagged == 1
        )


def test_only_a_bank_of_a_known_version_is_opened(tmp_path, bank):
    with bank.writing() as connection:
        connection.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name, applied_at)"
            " VALUES ('catch21_questions', 'later', '')"
        )
    with closing(sqlite3.connect(tmp_path / "log.db")) as log:
        log.execute("CREATE TABLE entries (id)")
    (tmp_path / "text.db").write_text("not a database, though long enough to be looked at")
    for name, cause in (("bank", "newer version"), ("log", "not a question"), ("text", "not a q")):
        before = (tmp_path / f"{name}.db").read_bytes()
        with pytest.raises(BankError, match=cause):
            Bank(tmp_path / f"{name}.db", create=True)
        assert (tmp_path / f"{name}.db").read_bytes() == before
    with pytest.raises(BankError, match="no question bank"):
        Bank(tmp_path / "missing.db")
    assert not (tmp_path / "missing.db").exists()


def test_a_bank_can_be_opened_and_read_during_an_import(bank):
    with bank.writing():
        add_questions(bank, [BankQuestion("Who?", "Ann")])
        with Bank(bank.path, create=True, wait_s=0) as other:
            assert len(found(other, "")) == 48
            with pytest.raises(BankBusy):
                editing.set_status(other, [1], "retired")


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("pokemon", [49]),
        ("CREATED pika", [49]),
        ("tajiri", [49]),
        ('"who" (created*', [49]),
        ("首都", [50]),
        ("π", [50]),
        ("≈", [50]),
        ("created NOT OR", []),
        ("'; DROP TABLE questions; --", []),
    ],
)
def test_search_takes_any_text_as_words(bank, words, numbers):
    first = BankQuestion("Who created Pokémon and Pikachu?", "Tajiri")
    add_questions(bank, [first, BankQuestion("中国的首都是哪里? π ≈ 3", "北京")])
    assert found(bank, words) == numbers


def test_search_filters_pages_and_follows_edits(bank):
    assert found(bank, "what", category="Topic 0", difficulty="easy") == [12, 24, 36, 48]
    page = queries.search(bank, QuestionFilter("what"), most=2, after=5)
    assert [each.number for each in page] == [6, 7]
    editing.save_question(bank, 6, replace(page[0].question, text="Half of two dozen?"))
    assert (found(bank, "dozen"), 6 in found(bank, "what")) == ([6], False)


def test_new_wording_needs_new_approval_and_may_not_repeat_another(bank):
    first, second = sums(2, status="approved")
    editing.save_question(bank, 1, replace(first, note="Smile"))
    editing.save_question(bank, 2, replace(second, wrong=("0", "9")))
    assert found(bank, "", status="draft") == [2]
    with pytest.raises(BankError, match="as number 1"):
        editing.save_question(bank, 2, first)


def test_a_stack_is_balanced_from_its_first_questions_on(bank):
    stack = build_stack(bank, "ep1", StackRecipe(24, 6), random.Random(3))
    for length in (12, 24):
        questions = [slot.question for slot in stack.slots[:length]]
        assert set(Counter(each.category for each in questions).values()) == {length // 4}
        levels = Counter(each.difficulty for each in questions).values()
        assert max(levels) - min(levels) <= 2
    with pytest.raises(BankError, match="needs 20 questions, and the bank has 18"):
        build_stack(bank, "ep2", StackRecipe(20, 0), random.Random(3))
    assert list(stacks.stack_locks(bank)) == ["ep1"]


def test_a_stack_is_reordered_by_its_places(bank):
    build_stack(bank, "ep1", StackRecipe(3, 1), random.Random(3))
    was = order(bank)
    stacks.move_in_stack(bank, "ep1", "3", "1")
    stacks.move_in_stack(bank, "ep1", "s1", "4")
    stacks.remove_from_stack(bank, "ep1", "2")
    stacks.add_to_stack(bank, "ep1", [was["1"]], spare=True)
    expected = {"1": was["3"], "2": was["2"], "3": was["S1"], "S1": was["1"]}
    for refused in (
        lambda: stacks.move_in_stack(bank, "ep1", "1", "9"),
        lambda: stacks.add_to_stack(bank, "ep1", [was["2"]]),
        lambda: stacks.add_to_stack(bank, "ep1", [999]),
    ):
        with pytest.raises(BankError):
            refused()
    assert order(bank) == expected


def test_nothing_in_a_locked_stack_can_change(bank):
    number, question, *_ = locked_stack(bank.path).slots[0]
    for refused in (
        lambda: stacks.move_in_stack(bank, "ep1", "1", "2"),
        lambda: stacks.delete_stack(bank, "ep1"),
        lambda: editing.save_question(bank, number, replace(question, answer="x")),
        lambda: editing.set_status(bank, [number], "retired"),
    ):
        with pytest.raises(BankError, match="unlock it first"):
            refused()
    stacks.unlock_stack(bank, "ep1")
    editing.save_question(bank, number, replace(question, answer="x"))
    with pytest.raises(BankError, match="Question 1 of the stack ep1 is not approved"):
        stacks.lock_stack(bank, "ep1")
