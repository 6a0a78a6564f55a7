"""What becomes of a command whose flush failed, on a show with no threads."""

from contextlib import closing

import pytest

from catch21_control.engine.origin import SCRIPT
from tests.studio import new_show, play


@pytest.fixture
def show(tmp_path):
    with closing(
        play(new_show(tmp_path / "show.db"), "game season2 Ana Ben Cy reveal=manual")
    ) as show:
        yield show


def raising(error):
    def fail():
        raise error

    return fail


def test_a_sender_is_answered_however_the_recovery_fails(show, monkeypatch):
    show.stall("its disk failed")
    monkeypatch.setattr(show.journal, "reconnect", raising(OSError("not foreseen")))
    outcomes = []
    with pytest.raises(OSError, match="not foreseen"):
        show.send("note hello", SCRIPT, outcomes.append)
    assert outcomes[0].error.startswith("Not confirmed")
