"""Any logged game comes back as a script that `play` accepts and that ends the same."""

import random

import pytest

from catch21_control.audit.script import as_script
from catch21_control.audit.story import read_story
from catch21_control.audit.verify import verify_open
from catch21_control.engine.editions import editions
from catch21_control.rules.cards import DECK
from catch21_seeds import SEEDS
from tests.episode import SHOE, tape_episode
from tests.random_games import opening, play_random_game
from tests.studio import new_show, play, script


def replays_the_same(show):
    text = as_script(read_story(show.journal), editions())
    again = play(new_show(seed=1), text)
    # The script's questions are blank.
    assert {**again.view(), "question": None} == {**show.view(), "question": None}
    return text


@pytest.mark.parametrize("seed", range(48))
def test_a_random_game_verifies_and_replays(seed):
    rng = random.Random(seed)
    trouble, most = rng.choice([0.1, 0.3, 0.5]), rng.choice([30, 100, 400])
    show = play_random_game(new_show(seed=seed), rng, trouble=trouble, most=most)
    if rng.random() < 0.2:
        show.submit("abandon the studio flooded")
    assert verify_open(show.journal).fault is None
    replays_the_same(show)


def test_what_was_taken_back_is_only_a_comment():
    text = replays_the_same(tape_episode(new_show()))
    assert "# Entry 21: Took back “wrong”: the judge misheard" in text
    assert "\nwrong\n" not in text and "\ncard 8S\n" in text


def test_a_ruleset_whose_file_is_gone_is_written_out(tmp_path):
    rules = tmp_path / "it's ours.toml"
    text = (SEEDS / "rulesets" / "season2.toml").read_text("utf-8")
    rules.write_text(
        text.replace("1000,", "1234,").replace("Season 2", "Ben's \\\"# night"), "utf-8"
    )
    rng = random.Random(3)
    show = play_random_game(new_show(), rng, opening(rng, str(rules)), trouble=0)
    rules.unlink()
    assert show.view()["edition"]["ladder"][0] == 1234
    assert str(tmp_path) not in replays_the_same(show)


@pytest.mark.parametrize("name", ["solitaire-whole-deck", "solitaire-out-of-time"])
def test_solitaire_keeps_its_clock(name):
    assert "\nwait " in replays_the_same(play(new_show(), script(name)))


def test_time_runs_out_on_a_clock_started_by_a_card_taken_back():
    replays_the_same(play(new_show(), "solitaire Ana mode=show; draw; undo; resume; wait 301"))


def test_a_deck_that_ran_out_through_burnt_cards_is_replaced():
    show = play(new_show(), "game season2 Ana Ben Cy; card 2C; card 3C; card 4C")
    for card in DECK[4:]:
        assert show.submit(f"card {card}", SHOE).ok
        play(show, "burn drawn early")
    play(show, "ask; buzz 1; correct; card AC; pass 2; ask; buzz 1; correct; card 2C; keep")
    assert "\ndeck " in replays_the_same(show)


def test_a_seed_and_a_held_card_are_not_given_away():
    show = play(new_show(), "game season2 Ana Ben Cy seed=987654 reveal=manual; draw")
    text = replays_the_same(show)
    assert "987654" not in text and "\ncard" not in text
