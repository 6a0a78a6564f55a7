"""What each mode of game is given, and that nothing is given twice."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from catch21_questions.errors import BankError
from catch21_questions.question import BankQuestion
from catch21_questions.serving.supply import QuestionNeed, QuestionSupply
from catch21_questions.storage import editing, queries, stacks
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.stack_builder import StackRecipe, build_stack
from catch21_questions.storage.starter import new_bank, starter_set
from tests.question_bank.builders import fill, locked_stack, sums

CASUAL, REHEARSAL, SHOW = (
    QuestionNeed("casual", 3),
    QuestionNeed("rehearsal", 3),
    QuestionNeed("show", 3, "ep1"),
)


@pytest.fixture
def path(tmp_path):
    return fill(tmp_path / "bank.db", sums(8, status="approved"))


@pytest.fixture
def supply(path):
    with closing(QuestionSupply(path)) as opened:
        yield opened


def ask(supply, need, spare=False):
    pick = supply.pick(need, lambda key: False, random.Random(7), spare)
    if pick:
        supply.spend(pick.key, "game 1, entry 5", "2026-01-02T03:04:05Z")
    return pick and pick.text


def on_offer(supply, need):
    seen = {}
    while pick := supply.pick(need, seen.__contains__, random.Random(len(seen))):
        assert len(pick.wrong) == max(need.choices - 1, 0)
        seen[pick.key] = pick.text
    return set(seen.values())


def test_a_casual_game_uses_each_question_once_even_across_restarts(path, supply):
    asked = [ask(supply, CASUAL) for _ in range(5)]
    with closing(QuestionSupply(path)) as later:
        assert later.remaining(CASUAL) == 3
        asked += [ask(later, CASUAL) for _ in range(3)]
        assert ask(later, CASUAL) is None
    assert sorted(asked) == [each.text for each in sums(8)]


@pytest.mark.parametrize(
    ("question", "three", "alone"),
    [
        (BankQuestion("Who wrote Emma?", "Austen", ("Eliot", "Woolf")), True, True),
        (BankQuestion("On which continent is Mali?", "Africa", ("Asia",)), False, True),
        (BankQuestion("Who?", "Ann", ("ann", "Bo")), False, True),
        (BankQuestion("Which of these is red?", "Mars", ("Io", "Sun")), True, False),
        (BankQuestion("Which one of the following\xa0is red?", "Mars", ("Io", "Sun")), True, False),
        (BankQuestion("Which city is NOT in Peru?", "Quito", ("Lima", "Cusco")), True, False),
        (BankQuestion("What is red?", "None of these", ("Io", "Sun")), True, False),
        (BankQuestion("What is red?", "All of the above", ("Mars", "Rust")), False, False),
        (BankQuestion("What is red?", "Mars", ("Io", "Both A and B")), False, True),
        (BankQuestion("Ice is hot.", "False", ("True",)), False, False),
        (BankQuestion("True or false: ice is hot.", "False", ("True",)), False, True),
        (BankQuestion("Name a planet.", "Mars", ("Io", "Sun"), needs_choices=True), True, False),
        (BankQuestion("Who?", "Ann", ("Bo", "Cy"), status="retired"), False, False),
    ],
)
def test_an_edition_gets_only_what_suits_it(tmp_path, question, three, alone):
    with closing(QuestionSupply(fill(tmp_path / "one.db", [question]))) as supply:
        assert bool(on_offer(supply, CASUAL)) == three
        assert bool(on_offer(supply, QuestionNeed("casual", 0))) == alone


def test_a_show_follows_its_stack_and_a_void_takes_a_spare(path, supply):
    stack = locked_stack(path)
    texts = [slot.question.text for slot in stack.slots]
    receipt = supply.check(SHOW)
    assert (receipt.hash, receipt.questions, receipt.spares) == (stack.hash, 3, 2)
    assert on_offer(supply, CASUAL).isdisjoint(texts)
    asked = [ask(supply, SHOW, spare) for spare in (False, True, False, False)]
    assert supply.remaining(SHOW) == supply.stacks()[0].unspent == 1
    asked += [ask(supply, SHOW), ask(supply, SHOW)]
    assert asked == [texts[0], texts[3], texts[1], texts[2], texts[4], None]


def test_a_host_with_cards_is_given_nothing(supply):
    need = QuestionNeed("show", 3)
    assert (supply.check(need), ask(supply, need), supply.remaining(need)) == (None, None, None)


@pytest.mark.parametrize(
    ("need", "tampering", "cause"),
    [
        (replace(SHOW, stack="ep2"), "SELECT 1", "no stack named ep2"),
        (SHOW, "UPDATE stacks SET hash = NULL", "must be locked"),
        (SHOW, "UPDATE questions SET answer = 'x'", "changed since"),
        (SHOW, "UPDATE slots SET position = -position", "changed since"),
        (SHOW, "UPDATE questions SET status = 'draft'", "not approved"),
        (replace(SHOW, choices=5), "SELECT 1", "5 choices"),
        (replace(SHOW, mode="rehearsal"), "SELECT 1", "show questions"),
    ],
)
def test_a_stack_that_is_not_ready_is_refused_and_gives_nothing(
    path, supply, need, tampering, cause
):
    locked_stack(path)
    with Bank(path) as bank, bank.writing() as connection:
        connection.execute(tampering)
    with pytest.raises(BankError, match=cause):
        supply.check(need)
    assert on_offer(supply, need) == set()


def test_a_rehearsal_never_sees_a_show_question(path, supply):
    shared, *others = starter_set()
    fill(path, [replace(shared, pool="main")])
    assert on_offer(supply, REHEARSAL) == {each.text for each in others}
    own = BankQuestion("Who rehearses?", "We", ("They", "You"), pool="rehearsal")
    twin = BankQuestion("What's 1 + 1", "2", ("3", "4"), pool="rehearsal")
    fill(path, [own, twin])
    assert on_offer(supply, REHEARSAL) == {own.text}


def test_a_rehearsal_stack_can_be_played_again(path, supply):
    new_bank(path)
    with Bank(path) as bank:
        build_stack(bank, "dry", StackRecipe(4, 1, pool="rehearsal"), random.Random(1))
    need = QuestionNeed("rehearsal", 3, "dry")
    assert supply.check(need).questions == 4
    assert len(on_offer(supply, need)) == len(on_offer(supply, need)) == 5
    with pytest.raises(BankError, match="for rehearsals"):
        supply.check(replace(need, mode="show"))


def test_a_casual_game_turns_to_the_starter_set_last(path, supply):
    new_bank(path)
    assert {ask(supply, CASUAL) for _ in range(8)} == {each.text for each in sums(8)}
    assert ask(supply, CASUAL) in {each.text for each in starter_set()}


def test_rewording_does_not_bring_a_question_back(path, supply):
    old = sums(8)[0]
    with Bank(path) as bank:
        editing.save_question(bank, 1, replace(old, text="One and one?"))
    others = {each.key for each in sums(8)}
    assert supply.pick(CASUAL, others.__contains__, random.Random(1)) is None
    for _ in range(2):
        supply.spend(old.key, "game 1", "2026-01-02")
    fill(path, [old])
    assert on_offer(supply, CASUAL) == {each.text for each in sums(8)[1:]}
    with Bank(path) as bank:
        assert queries.entry(bank, 1).question.uses == (("game 1", "2026-01-02"),)


def test_a_use_waits_for_a_busy_bank(path, supply):
    with closing(sqlite3.connect(path)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        asked = ask(supply, CASUAL)
        assert asked not in on_offer(supply, CASUAL)
        assert supply.remaining(CASUAL) == 7
    supply.close()
    with closing(QuestionSupply(path)) as later:
        assert asked not in on_offer(later, CASUAL)


def test_cards_read_by_a_host_can_be_spent(path, supply):
    stack = locked_stack(path)
    with Bank(path) as bank:
        stacks.spend_through(bank, "ep1", "2")
    assert ask(supply, SHOW) == stack.slots[2].question.text


def test_a_new_bank_is_empty_and_no_bank_is_the_starter_set(tmp_path):
    with closing(QuestionSupply(tmp_path / "new" / "bank.db")) as supply:
        assert (ask(supply, CASUAL), supply.remaining(CASUAL)) == (None, 0)
    supply = QuestionSupply(None)
    assert len({ask(supply, CASUAL) for _ in range(50)}) == 50
    assert supply.remaining(CASUAL) == len(starter_set()) - 50


def test_the_starter_set_is_balanced_and_suits_every_edition():
    questions = starter_set()
    assert len({each.key for each in questions}) == 200
    assert [each.text for each in questions if not (each.suits(3) and each.suits(0))] == []
    assert all("model-written" in each.source for each in questions)
    assert set(Counter(each.category for each in questions).values()) == {20}
    assert min(Counter(each.difficulty for each in questions).values()) >= 55
