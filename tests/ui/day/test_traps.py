"""The Day page's check, names and results, where an operator could be misled."""

import pytest

from catch21_ui.day import game_results
from catch21_ui.day.episode import Episode
from catch21_ui.day.question_stock import stock_for
from tests.question_bank.builders import fill, locked_stack, sums
from tests.ui.day.steps import enter, logged, on_air, open_day, reach, send

NAMES = ("Ana", "Ben", "Cy")


@pytest.fixture
def op(engine, qapp):
    with open_day(engine) as operator:
        yield operator


def order(op, *episodes):
    op.day.order_panel.order.replace(list(episodes))
    op.day.order_panel.choose(0)


def test_the_check_applies_the_episodes_own_rules_and_offers_the_cure(op, engine):
    check = op.day.check.preshow
    order(op, Episode("1", names=NAMES), Episode("2", mode="show", names=NAMES))
    op.press("Ctrl+2", "Ctrl+G")
    send(engine, "buzz/1")
    reach(op, "buzzer2")
    op.press("Esc", "PgDown", "Ctrl+G")
    reach(op, "buzzer1")  # it passed only as a casual game's
    send(engine, "buzz/1")
    op.wait(lambda: check.finding.cure)
    assert "would be refused" in op.day.check.findings["buzzer1"].text()
    op.press("Ctrl+G")
    assert check.item == "buzzer1"
    op.press("Ctrl+L")
    assert (check.item, check.finding.cure) == ("buzzer1", "")
    send(engine, "buzz/1")
    reach(op, "buzzer2")
    assert logged(engine, "learnt")[0].data.text.endswith("127.0.0.1 is listed as buzzers")


def test_a_replaced_contestant_takes_their_spoken_name_with_them(op):
    order(op, Episode(names=("Siân", "Ben", "Cy"), spoken=("shahn", "", "")))
    for name, spoken in (("Dee", ""), ("Sian", "shahn")):
        op.day.form.names[0].selectAll()
        op.type(name)
        assert op.day.order_panel.order.episode.spoken[0] == spoken


def test_two_contestants_of_one_name_must_be_confirmed(op):
    enter(op, "Sam", "Ben", "sam")
    assert "Seats 1 and 3 have the same name" in op.day.confirm.question.text()
    op.press("Return")
    assert on_air(op)["waiting"] == "Deal a card to Sam (seat 1)"


@pytest.mark.parametrize("log_is_here", [True, False])
def test_the_chosen_episode_is_signed_while_the_next_is_played(
    op, engine, monkeypatch, log_is_here
):
    if not log_is_here:
        monkeypatch.setattr(game_results, "readable_log", lambda view: None)
    order(op, *(Episode(number, mode="show", names=NAMES) for number in ("301", "302", "303")))
    start = "game season1 Ana Ben Cy mode=show episode="
    for commands in (f"{start}301; abandon storm", f"{start}302"):
        engine.play(commands)
        op.catch_up(engine)
    op.press("F3", "Ctrl+3")
    result = op.day.result
    assert result.subtitle.text().startswith("EPISODE 301")
    enter(op, "Sam")
    engine.play("card 5H")  # play goes on while the officer reads the question
    op.catch_up(engine)
    op.press("Return")
    op.wait(lambda: result.signed.text() == "Certified by Sam")
    assert [entry.game for entry in logged(engine, "certify")] == [1]
    op.press("PgDown")
    assert result.headline.text() == "Round 1 is under way"
    op.press("PgDown")
    assert result.headline.text() == "Episode 303 has not been played yet"


def test_the_check_says_if_the_printed_cards_have_other_choices_than_the_screens(tmp_path):
    bank = tmp_path / "bank.db"
    fill(bank, sums(25, status="approved"))
    locked_stack(bank, "ep1", questions=25, spares=0)
    three, none = (
        Episode(edition=each, mode="show", stack="ep1") for each in ("season1", "revival")
    )
    assert "printed cards" not in stock_for(three, bank).text
    assert "printed cards have 3 choices" in stock_for(none, bank).text
