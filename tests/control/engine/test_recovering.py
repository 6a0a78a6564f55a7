"""What becomes of a command whose flush failed, on a show with no threads."""

import errno
from contextlib import closing

import pytest

from catch21_control.engine.origin import SCRIPT
from catch21_control.journal import store
from catch21_control.journal.store import NotSaved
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


@pytest.mark.parametrize("command", ["reveal", "deck why"])
def test_a_command_that_used_up_the_held_card_is_named_and_not_half_cancelled(show, command):
    play(show, "draw")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(show.journal, "flush", raising(NotSaved("its disk failed")))
        assert show.submit(command).status == "not saved"
    assert show.recover()
    assert show.desk.alarms["unconfirmed"].startswith("In force")
    assert (show.taping.hold, show.journal.latest("undo")) == (True, None)


def test_a_revoked_link_is_named_and_a_phone_that_joined_is_not(show):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(show.journal, "flush", raising(NotSaved("its disk failed")))
        show.record("link", "The judge link is revoked", {"link": "judge", "by": "console"})
        show.record("link", "Seat 1 is taken by a phone", {"link": "seat1"})
    assert show.recover()
    alarm = show.desk.alarms["unconfirmed"]
    assert ("is revoked" in alarm, "is taken" in alarm) == (True, False)


def test_a_resume_that_sets_off_the_recovery_does_not_lift_its_hold(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EIO, "Input/output error")

    with closing(play(new_show(tmp_path / "show.db"), "game season2 Ana Ben Cy; hold")) as show:
        with monkeypatch.context() as failing:
            failing.setattr(store, "flush_wal", fail)
            assert show.submit("note a remark").status == "not saved"
        assert "read the alarm" in show.submit("resume").error
        assert "“note a remark”" in show.desk.alarms["unconfirmed"]
        play(show, "resume")
