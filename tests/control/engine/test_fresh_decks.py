"""A new deck is never one that has been dealt from, whatever was taken back since."""

from contextlib import closing

import pytest

from catch21_control.audit.verify import verify
from catch21_control.engine import procedure
from catch21_control.taping import retractions
from tests.control.stories import each
from tests.studio import new_show, play


def three_deals(log, new_deck):
    with closing(play(new_show(log), "game season2 Ana Ben Cy mode=show")) as show:
        deals = set()
        for _ in range(3):
            play(show, f"{new_deck} why; resume; draw; draw; draw")
            deals.add(str(each(show, "cards")))
            play(show, "rewind 1 why")
    return deals


@pytest.mark.parametrize("new_deck", ["replay", "deck"])
def test_a_new_deck_after_a_rewind_deals_new_cards(tmp_path, new_deck):
    assert len(three_deals(tmp_path / "show.db", new_deck)) == 3
    assert verify(tmp_path / "show.db").ok


@pytest.mark.parametrize("new_deck", ["replay", "deck"])
@pytest.mark.parametrize(("step", "verifies"), [(1, True), (7, False)])
def test_only_the_first_releases_numbering_is_also_verified(tmp_path, new_deck, step, verifies):
    with pytest.MonkeyPatch.context() as patch:
        for module in (procedure, retractions):
            patch.setattr(module, "fresh_deck", lambda game, _: game.deck + step)
        assert len(three_deals(tmp_path / "show.db", new_deck)) == 1
    assert verify(tmp_path / "show.db").ok == verifies


@pytest.mark.parametrize("last", ["reveal", "burn why"])
def test_a_deck_that_runs_out_after_a_rewind_is_followed_by_an_undealt_one(tmp_path, last):
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, "game season2 Ana Ben Cy reveal=manual; deck why; draw; reveal; rewind 1 why")
        play(show, "draw; burn why; " * 51 + f"draw; {last}; draw")
        decks = [shuffle.deck for shuffle in show.taping.shuffles.values()]
    assert decks == ["round1 deck 2", "round1 deck 1", "round1 deck 3"]
    assert verify(tmp_path / "show.db").ok
