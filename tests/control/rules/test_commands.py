import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catch21_control.rules.cards import total
from catch21_control.rules.commands import Command, from_words, parse
from catch21_control.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("CARD th", "card 10H"),
        ("card K♣", "card KC"),
        ("card q♦\ufe0f", "card QD"),
        ("  Buzz   02 ", "buzz 2"),
        ("choose 2 FIRST", "choose 2 first"),
        ("adjust 1 Points +100 judges' call", "adjust 1 points 100 judges' call"),
        ('note Ana\'s call was "pass"', 'note Ana\'s call was "pass"'),
        ("undo 'wrong key'", "undo wrong key"),
        ("rename 2 Zoë D'Arcy", 'rename 2 "Zoë D\'Arcy"'),
        (
            "game season2 'Mary Ann' C# =1+1 mode=show",
            'game season2 "Mary Ann" "C#" =1+1 mode=show',
        ),
    ],
)
def test_a_command_is_read_however_it_is_typed(line, written):
    assert str(parse(line)) == written


@pytest.mark.parametrize(
    ("line", "args"),
    [
        ("undo   # it's a comment", ()),
        ("card AS # it's a comment", ("AS",)),
        ("note take #2 is best # comment", ("take #2 is best",)),
        ('note "# 1" # comment', ("# 1",)),
    ],
)
def test_a_script_line_may_end_in_a_comment(line, args):
    assert parse(line, script=True).args == args


def test_outside_a_script_a_reason_is_the_whole_line():
    assert parse("note camera # 2").reason == "camera # 2"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("", "empty"),
        ("dance", "no command “dance”"),
        ("card 1H", "not a card"),
        ("buzz", "needs a seat"),
        ("buzz two", "not a seat number"),
        ("ask now", "one word too many"),
        ("void", "needs a reason"),
        ("wait -1", "not a number of seconds"),
        ("air loud", "full, scores, question or clear"),
        ("game season2 D'Arcy Ben Cy", "never closed"),
        ("note one\ntwo", "one line"),
        (f"rename 1 {'x' * 65}", "limit of 64"),
        (f"note {'é' * 2100}", "limit of 4 KB"),
    ],
)
def test_a_malformed_command_says_what_is_wrong(line, why):
    with pytest.raises(Refusal, match=why):
        parse(line)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from("ab '\"\\#=é李"), min_size=1, max_size=12).filter(str.strip))
def test_any_name_or_reason_survives_being_written_down(text):
    for words in (["note", text], ["rename", "1", text], ["solitaire", text, f"episode={text}"]):
        command = from_words(words)
        assert parse(str(command)) == parse(str(command), script=True) == command


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None)
@given(st.sampled_from(["", "card ", "game ", "adjust 1 ", "note ", "pickup "]), st.text())
def test_any_text_is_a_command_or_a_refusal(start, text):
    try:
        assert isinstance(parse(start + text), Command)
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("hand", "worth"),
    [
        ("", 0),
        ("AS KD", 21),
        ("AS AD", 12),
        ("AS 3D 10H", 14),
        ("AS AD AH 8C", 21),
        ("KS QS 2D", 22),
    ],
)
def test_a_hand_is_worth_its_best_total(hand, worth):
    assert total(hand.split()) == worth
