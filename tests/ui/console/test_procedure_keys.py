"""The keys for a slip onto G, for an aired answer, and for the judge."""

from tests.ui.driver import words_on


def in_a_show(op, engine):
    engine.play("abandon no; game season1 Ana Ben Cy mode=show; card KS; card 9H; card 8D")
    op.catch_up(engine)


def test_a_slip_onto_g_is_confirmed_and_z_puts_the_held_card_back(op, engine):
    in_a_show(op, engine)
    op.play("ask; buzz 1; correct; card 5C; keep; ask; buzz 1; correct")
    op.press("G")
    assert "real cards" in op.live.dispatcher.pending.question
    op.press("Return")
    assert op.view["card_held"]
    op.press("Z")
    assert (op.view["card_held"], op.view["control"], op.view["hold"]) == (False, 1, False)


def test_an_aired_answer_is_an_alarm_with_the_key_that_voids_it(op, engine):
    in_a_show(op, engine)
    op.play("ask; buzz 1; correct; undo")
    assert "has been on air" in words_on(op.window.header.alarm)
    assert "Void it" in words_on(op.live.bottom_panel.pad.yes)


def test_the_next_question_is_shown_with_letters_and_can_be_passed_over(op, engine):
    engine.play("abandon no; game season1 Ana Ben Cy; card KS; card 9H; card 8D")
    op.catch_up(engine)
    first = op.wait(lambda: op.view["next_question"])
    assert f"{first['letter']}: {first['answer']}" in words_on(op.live.question)
    op.play("pass-over out of date")
    second = op.wait(lambda: op.view["next_question"])
    op.play("ask; buzz 2; wrong; answer-given 2 a")
    assert first != second == op.view["host_card"]
    assert op.view["answers_given"] == [{"seat": 2, "text": f"A: {second['choices'][0]}"}]
