import pytest

from catch21_control.views.booth import booth_view
from catch21_control.views.previews import preview
from tests.control.stories import ANA_WINS_A_ROUND, at_the_bonus, each, refused, story, wins
from tests.studio import play

DEAL = "card KS; card 9H; card 8D"


@pytest.mark.parametrize(
    "correction",
    [
        "adjust 1 points -100 reversed",
        "adjust 2 chips 1 owed",
        "floor 3 dead buzzer",
        "void leaked",
        "deck marked",
        "fix 5C 6C misread",
        "rewind 3 from the deal",
        "replay lights failed",
        "rename 2 Ben Jr",
    ],
)
def test_a_correction_is_previewed_is_one_step_and_leaves_the_first_record(correction):
    show = story(f"{DEAL}; {wins(1, '5C')}; ask; buzz 2")
    before, logged = show.taping.game, show.journal.entries(1)
    assert preview(show, correction)["changes"]
    after = play(show, correction).taping.game
    assert after != before
    assert play(show, "undo").taping.game == before
    assert play(show, "redo").taping.game == after
    assert show.journal.entries(1)[: len(logged)] == logged


@pytest.mark.parametrize(
    ("edition", "command", "why"),
    [
        ("season2", "adjust 1 points -1 why", "below 0"),
        ("season2", "adjust 1 chips 6 why", "more than 5"),
        ("revival", "adjust 1 points 100 why", "no points"),
        ("season2", "adjust 1 points 100", "needs a reason"),
        ("season2", "floor 1 why", "No question is open"),
        ("season2", "void why", "no question"),
        ("season2", "burn why", "No card is held or on offer"),
        ("season2", "fix 2C 3C why", "has not been turned"),
        ("season2", "rewind 99 why", "not part of this game"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(edition, command, why):
    assert why in refused(story(DEAL, edition), command)


def test_an_adjustment_works_out_the_elimination_afresh_until_round_2_is_left():
    show = story(f"{ANA_WINS_A_ROUND}; {ANA_WINS_A_ROUND}; undo")
    assert play(show, "adjust 2 points 100 reversed").view()["eliminated"] == 3
    assert play(show, "adjust 3 points 100 reversed").view()["eliminated"] is None
    assert play(show, "adjust 3 points 100 reversed; next").view()["eliminated"] == 2
    assert play(show, "adjust 2 points 900 too late").view()["eliminated"] == 2


def test_an_adjustment_can_lift_an_early_elimination():
    bust = f"{DEAL}; {wins(3, 'KD', 'pass 2')}; {wins(3, 'QD', 'pass 2')}"
    show = story(f"{ANA_WINS_A_ROUND}; {bust}; adjust 2 points 200 reversed")
    assert show.view()["eliminated"] is None


def test_a_chip_given_in_the_bonus_round_can_be_spent():
    board = "card AS; card KH; card KD; adjust 1 chips -4 miscount; card 2C"
    assert each(at_the_bonus(f"{board}; adjust 1 chips 1 found one; chip"), "chips")[0] == 0


def test_void_takes_back_the_rulings_but_not_an_unrelated_correction():
    show = story(f"{DEAL}; {wins(1, '5C')}; ask")
    leaked = booth_view(show)["host_card"]["text"]
    play(show, "buzz 1; correct; rename 2 Benny; freeze; void leaked")
    assert (each(show, "points")[0], each(show, "status")[0]) == (100, "live")
    assert each(show, "name")[1] == "Benny"
    assert booth_view(play(show, "ask"))["host_card"]["text"] != leaked
    assert "has been turned" in refused(play(show, "buzz 1; correct; card 2C"), "void late")


def test_a_fix_replays_what_followed_or_names_what_it_would_break():
    show = story(f"{DEAL}; {wins(1, '5C')}; freeze; ask")
    question = show.view()["question"]
    assert "“freeze” (entry 10) would no longer be allowed" in refused(show, "fix KS 2S misread")
    assert "“card 9H”" in refused(show, "fix KS 9H misread")
    play(show, "fix 5C 9C misread")
    assert (each(show, "total")[0], show.view()["question"]) == (19, question)


def test_a_fix_can_take_back_a_won_round_and_its_prize():
    show = story(f"{ANA_WINS_A_ROUND}; undo; fix QS 2S misread", "celebrity")
    assert (show.view()["first_21"], each(show, "cash"), each(show, "chips")[0]) == (
        None,
        [0] * 3,
        0,
    )


def test_replay_starts_the_stage_with_what_it_began_with():
    show = story(f"{ANA_WINS_A_ROUND}; {DEAL}; {wins(2, '5C')}; rename 3 Cyrus; replay blackout")
    assert (show.view()["stage"], each(show, "cards")) == ("round2", [[], [], []])
    assert (each(show, "points"), each(show, "name")[2]) == ([600, 0, 0], "Cyrus")


def test_rewind_reaches_an_entry_that_was_later_undone():
    show = story(f"{DEAL}; {wins(1, '5C')}")
    entry, kept = show.journal.head[0], show.view()
    assert play(show, f"undo; pass 2; rewind {entry} she did keep it").view() == kept


def test_burning_the_card_on_offer_keeps_control_but_not_the_blind_freeze():
    show = story(f"{DEAL}; {wins(1, '5C')}; ask; buzz 1; correct; card 2C; burn bent")
    assert "straight after" in refused(show, "freeze")
    assert play(show, "card 3C").view()["offered"] == "3C"


def test_undo_and_the_log_tell_steps_in_words():
    booth = booth_view(story(f"{DEAL}; fix KS QS misread; {wins(1, '5C', 'pass 2')}; undo"))
    labels = {action["command"]: action["label"] for action in booth["actions"]}
    assert (labels["undo"], labels["redo"]) == ("Undo “card 5♣”", "Redo “pass to Ben”")
    told = [line["text"] for line in booth["log"]]
    assert "The K♠ is corrected to the Q♠. Reason: misread" in told
    assert told[-1] == "Took back “pass to Ben”"
