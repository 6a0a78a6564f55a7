"""The product against a second referee, command by command."""

import pytest

from tests.control.rules.awkward_games import awkward_game, differences
from tests.control.rules.second_referee import Referee
from tests.studio import commands, new_show


@pytest.mark.slow
@pytest.mark.parametrize("booth", [False, True], ids=["the rules", "with holds and corrections"])
def test_the_two_referees_agree_on_awkward_games(booth):
    reached = set()
    for seed in range(30):
        show, played = new_show(), []
        for line, accepted, view in awkward_game(seed, booth):
            outcome = show.submit(line)
            played.append(line)
            assert outcome.ok == accepted, (seed, played[-20:], outcome.error)
            assert not differences(view, show.view()), (seed, played[-20:])
            reached |= {view["stage"], view["what_if"] and "what if"}
    assert reached >= {"tiebreak", "bonus", "what if", "over", "solitaire"}


def test_the_second_referee_scores_a_televised_episode_as_it_aired():
    referee = Referee()
    assert all(referee.play(line) for line in commands("televised-episode"))
    assert [player["points"] for player in referee.view()["players"]] == [1400, 200, 300]
