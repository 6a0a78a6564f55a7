"""Holds, held cards, buzzing and the built-in shoe."""

import json

import pytest

from catch21_control.engine.origin import Origin, Stamp
from catch21_control.taping.entries import commitment_to
from catch21_control.views.booth import booth_view
from catch21_control.views.previews import preview
from tests.control.stories import ANA_WINS_A_ROUND, at_the_bonus, each, refused, story, wins
from tests.studio import new_show, play

DEAL = "card KS; card 9H; card 8D"
ANA_MAY_FREEZE = f"{DEAL}; {wins(1, '5C')}; ask; buzz 1; correct"
SHOE = Origin("shoe", shoe=True)


def kinds(show):
    return [entry.kind for entry in show.journal.entries(1)]


def press(show, seat, after_us, **stamp):
    at = Stamp(1_000_000 + after_us * 1000, "kernel", 20_000, **stamp)
    return show.submit(f"buzz {seat}", Origin(f"box {seat}", stamp=at))


def test_a_hold_refuses_play_and_leaves_the_buzzers_to_be_armed():
    show = story(f"{DEAL}; ask; hold")
    assert "on hold" in refused(show, "buzz 1")
    assert "on hold" in refused(show, "skip")
    play(show, "adjust 1 points 100 owed; note lamp blown; resume")
    assert "not armed" in refused(show, "buzz 1")
    assert play(show, "arm").view()["armed"]
    assert not play(show, "undo").view()["armed"]
    assert play(show, "redo; buzz 1").view()["floor"] == 1


@pytest.mark.parametrize(("mode", "held"), [("casual", False), ("rehearsal", True), ("show", True)])
@pytest.mark.parametrize("command", ["undo", "rename 1 Anna", "deck marked"])
def test_taking_anything_back_holds_all_but_a_casual_game(mode, held, command):
    assert story(f"{DEAL}; {command}", settings=f"mode={mode}").view()["hold"] is held


@pytest.mark.parametrize(("mode", "held"), [("casual", False), ("show", True)])
def test_a_restart_disarms_the_buzzers(tmp_path, mode, held):
    log = tmp_path / "log.db"
    play(new_show(log), f"game season2 Ana Ben Cy mode={mode}; {DEAL}; ask").close()
    view = new_show(log).view()
    assert (view["question"]["status"], view["armed"], view["hold"]) == ("open", False, held)


def test_a_guarded_card_leaves_the_blind_freeze_open_and_nobody_sees_its_face():
    show = story(f"{ANA_MAY_FREEZE}; card 6D", settings="reveal=guarded")
    told = json.dumps([booth_view(show), preview(show, "reveal"), preview(show, "burn bent")])
    assert booth_view(show)["card_held"]
    assert "6D" not in told
    assert "6♦" not in told
    play(show, "freeze; ask; buzz 2; correct; reveal")
    assert show.view()["offered"] == "6D"


def test_a_peek_shows_the_held_card_to_the_booth_alone_and_is_logged():
    show = story("card 6D; peek was it misread", settings="reveal=manual")
    assert booth_view(show)["peeked"] == "6D"
    assert "6D" not in json.dumps(show.view())
    assert kinds(show)[-1] == "peek"


def test_a_card_read_early_is_held_but_a_typed_one_is_refused():
    show = story(DEAL)
    assert "ask a question first" in refused(show, "card 2C")
    play(show, "card 2C", SHOE)
    assert "No card is due" in refused(show, "reveal")
    assert "second card" in refused(show, "card 3C", SHOE)
    assert booth_view(show)["alarms"][0]["key"] == "card"
    assert "3C" not in json.dumps(booth_view(show))


def test_a_repeated_card_raises_an_alarm_until_it_is_dismissed():
    show = story("card KS")
    refused(show, "card KS", SHOE)
    assert "K♠ has already been seen" in booth_view(show)["alarms"][0]["text"]
    assert booth_view(play(show, "dismiss card"))["alarms"] == []


def test_a_held_card_is_burnt_when_the_stage_ends():
    show = story(ANA_WINS_A_ROUND.removesuffix("; next"))
    play(play(show, "card 2C", SHOE), "next")
    assert kinds(show)[-1] == "burnt"
    assert refused(show, "reveal") == "No card is being held."


def test_the_card_held_for_a_stop_can_start_the_what_if():
    board = "card AS; card KH; card KD; card KC; place 1"
    show = at_the_bonus(f"{board}; card 2C; stop; reveal", "reveal=guarded")
    assert (show.view()["offered"], show.view()["what_if"]["totals"]) == ("2C", [21, 10, 10])


def test_an_undone_card_can_stand_or_be_burnt():
    show = story(f"{ANA_MAY_FREEZE}; card 6D; undo")
    assert booth_view(show)["exposed"] == ["6D"]
    play(show, "burn it was on air")
    assert booth_view(show)["exposed"] == []
    assert "already been seen" in refused(show, "card 6D")


def test_the_odds_count_only_cards_that_have_been_on_air():
    show = story(f"{ANA_MAY_FREEZE}; card 6D; burn dropped", settings="reveal=guarded")
    ana = {"seat": 1, "column": None, "bust": 25, "twenty_one": 4, "out_of": 48}
    assert booth_view(show)["odds"][0] == ana


def test_pressing_before_a_manual_arm_costs_a_moment():
    show = story(f"{DEAL}; ask", settings="arm=manual")
    assert "too early" in refused(show, "buzz 1")
    play(show, "arm; wait 0.249")
    assert "locked out" in refused(show, "buzz 1")
    play(show, "wait 0.001; buzz 1; wrong")
    assert not show.view()["armed"]


def test_every_press_is_shown_with_its_margin():
    show = story(f"{DEAL}; ask")
    assert [press(show, 2, 0).ok, press(show, 1, 140).ok] == [True, False]
    press(show, 2, 300, bounce=True)
    assert booth_view(show)["presses"] == [{"seat": 2, "after_us": 0}, {"seat": 1, "after_us": 140}]
    logged = [(p.outcome, p.margin_ns) for p in show.taping.presses]
    assert logged == [("won", None), ("late", 140_000), ("bounce", None)]


@pytest.mark.parametrize(
    ("after_us", "tie", "flag"),
    [(500, (), None), (5, (), "unresolved"), (-90, (), "earlier stamp"), (0, (2, 1), "tie")],
)
def test_a_doubtful_margin_is_flagged_and_the_floor_stands(after_us, tie, flag):
    show = story(f"{DEAL}; ask")
    press(show, 2, 0, tie=tie)
    press(show, 1, after_us, tie=tie)
    assert (show.view()["floor"], show.taping.presses[-1].flag) == (2, flag)


def test_a_press_stamped_before_the_buzzers_opened_is_early():
    show = story(f"{DEAL}; ask")
    assert "too early" in press(show, 1, -5000).error


def test_the_answer_clock_stops_for_a_hold_and_never_rules():
    show = story(f"{DEAL}; ask; buzz 1; wait 2; hold; wait 60; resume")
    assert booth_view(show)["answer_left_s"] == 3
    assert play(show, "wait 60").view()["floor"] == 1


def test_a_flood_of_refusals_is_counted_but_a_first_press_is_always_logged():
    show, box = story(f"{DEAL}; ask; buzz 1"), Origin("box")
    for _ in range(500):
        show.submit("buzz 2", box)
    show.submit("buzz 3", box)
    play(show, "wait 1")
    assert [press.seat for press in show.taping.presses] == [1, *[2] * 21, 3]
    assert show.journal.latest("flood").data.details == {"sender": "box", "count": 479}


def test_the_built_in_shoe_commits_first_repeats_after_undo_and_opens_at_the_end(tmp_path):
    show = play(new_show(tmp_path / "log.db"), "game season2 Ana Ben Cy; draw; draw")
    dealt = [cards[0] for cards in each(show, "cards") if cards]
    assert kinds(show)[:3] == ["start", "shuffle", "play"]
    assert show.journal.latest("shuffle").data.shuffle.order == ()
    play(show, "undo").close()
    show = play(new_show(tmp_path / "log.db", seed=99), "draw; abandon out of tape")
    opened = show.journal.latest("shoe").data.shuffle
    assert [cards[0] for cards in each(show, "cards") if cards] == dealt == list(opened.order[:2])
    committed = show.journal.latest("shuffle").data.shuffle.commitment
    assert commitment_to(opened.salt, opened.order) == committed


def test_a_seed_fixes_the_shoe_but_a_replayed_stage_gets_new_cards():
    deal = "game season2 Ana Ben Cy seed=7; draw; draw; draw"
    one, other = play(new_show(seed=1), deal), play(new_show(seed=2), deal)
    assert each(one, "cards") == each(other, "cards")
    assert each(play(other, "replay leak; draw; draw; draw"), "cards") != each(one, "cards")


def test_a_command_from_a_stale_screen_is_refused_but_a_late_press_or_note_stales_nothing():
    show = story(f"{DEAL}; ask; buzz 1")
    screen = Origin("console", revision=show.revision)
    show.submit("buzz 2")
    play(show, "note cough; air scores")
    assert show.submit("wrong", screen).ok
    assert "moved on" in refused(play(show, "buzz 2"), "wrong", screen)


def test_simulators_and_test_cues_are_kept_out_of_a_show():
    show = story(settings="mode=show")
    assert "simulator" in refused(show, "card AS", Origin("cast", simulated=True))
    assert "Test cues" in refused(show, "test-sound")


def test_after_certifying_only_a_note_joins_the_game():
    show = story("crew judge Pat O'Neill")
    assert "finished" in refused(show, "certify Sam")
    seal = play(show, "abandon storm; certify Sam").taping.seal
    for command in ("undo", "adjust 1 chips 1 why", "rename 1 Anna", "certify Sam", "buzz 1"):
        assert "certified" in refused(show, command)
    play(show, "air clear; note tapes sent")
    assert kinds(show)[-2:] == ["certify", "note"]
    assert (show.taping.seal, show.journal.latest().crew) == (seal, {"judge": "Pat O'Neill"})
