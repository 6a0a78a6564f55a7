"""The console while the engine's disk is slow or failing."""

import errno

import pytest

from tests.control.hardware.bench import DEAL
from tests.sick_disk import SickBench
from tests.ui.driver import open_console, wait, words_on

pytestmark = [pytest.mark.process, pytest.mark.usefixtures("qapp")]


@pytest.fixture
def sick(tmp_path):
    with SickBench(tmp_path) as bench:
        bench.new_game(then=f"{DEAL}; ask; buzz 1; correct")
        yield bench


def test_it_says_that_it_is_waiting_and_a_key_pressed_again_acts_once(sick):
    with open_console(sick) as op:
        sick.sicken(flush_ms=2000)
        op.tap("Z")
        wait(lambda: "WAITING" in words_on(op.window.header.line))
        for key in ("Z", "Z"):
            op.tap(key)
        sick.heal()
        op.settle()
        assert len(sick.entries("undo")) == 1
        assert "WAITING" not in words_on(op.window.header.line)
        op.press("Z")
        assert len(sick.entries("undo")) == 2


def test_trying_an_unconfirmed_command_again_does_not_double_it(sick):
    with open_console(sick) as op:
        link, replies = op.window.link, []
        sick.sicken(flush_error=errno.EIO)
        link.send("note once", replies.append)
        wait(lambda: replies)
        sick.heal()
        link.send("keys window 1000 F13 1000")  # a contestant fidgets with a buzzer that types
        link.send("note once", replies.append)
        wait(lambda: len(replies) == 2)
    assert [reply.ok for reply in replies] == [False, True]
    assert len(sick.entries("note")) == 1


def test_a_seats_key_does_not_wait_behind_the_consoles_own_note(sick):
    sick.play("undo; undo")
    with open_console(sick) as op:
        sick.sicken(flush_ms=8000)
        op.window.link.send("note a remark")
        op.tap("I")
        wait(lambda: sick.state()["floor"] == 2)
        assert op.window.link.busy
        sick.heal()
