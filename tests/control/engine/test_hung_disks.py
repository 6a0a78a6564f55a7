"""One thing hangs for good, on a show with threads and a clock that the test moves."""

import threading

import pytest

from catch21_control.engine.origin import SCRIPT
from catch21_control.engine.turns import PATIENCE_US
from catch21_control.journal import store
from tests.studio import new_show, play, wait_until

ADJUST = "adjust 1 points 500 judges"


class Hang:
    def __init__(self):
        self.begun, self.over = threading.Event(), threading.Event()

    def __call__(self, *_, **__):
        self.begun.set()
        self.over.wait(60)


@pytest.fixture
def hang():
    return Hang()


@pytest.fixture
def due():
    """What the show's threads have asked its own to call."""
    return []


@pytest.fixture
def show(tmp_path, hang, due):
    show = play(new_show(tmp_path / "show.db"), "game season2 Ana Ben Cy; draw; draw; draw")
    show.use_threads(due.append)
    yield show
    hang.over.set()
    show.close()


def run_until(due, condition):
    def step():
        while due:
            due.pop(0)()
        return condition()

    wait_until(step, 10)


def test_a_hung_side_file_confirms_what_was_flushed_and_holds_the_show(
    show, hang, due, monkeypatch
):
    monkeypatch.setattr(store, "write_confirmation", hang)
    flushed, later = [], []
    show.send(ADJUST, SCRIPT, flushed.append)
    run_until(due, hang.begun.is_set)
    show.send("adjust 2 points 100 judges", SCRIPT, later.append)
    show.clock.advance(PATIENCE_US / 1e6 + 1)
    show.tick()
    assert [each.status for each in flushed + later] == ["accepted", "not saved"]
    assert show.fault == "its disk is not answering"
    hang.over.set()
    run_until(due, show.recover)
    assert [player["points"] for player in show.view()["players"]] == [500, 0, 0]


@pytest.mark.parametrize("command", ["roll open", "pickup 3"])
def test_a_hung_bank_holds_up_no_command_that_does_not_use_it(
    show, hang, due, monkeypatch, command
):
    monkeypatch.setattr(show.questions, "look_ahead", hang)
    show.count_questions()
    run_until(due, hang.begun.is_set)
    outcomes = []
    show.send(command, SCRIPT, outcomes.append)
    run_until(due, lambda: outcomes)
    assert outcomes[0].ok
