"""A real engine on a disk that stalls and fails. Its answers are checked, never its speed."""

import errno
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from catch21_control.audit.verify import verify
from tests.control.hardware.bench import DEAL, osc
from tests.disk_faults import DiskFaultTrial
from tests.disks import rows_in
from tests.question_bank.builders import fill, sums
from tests.sick_disk import SickBench
from tests.studio import wait_until

pytestmark = [pytest.mark.process, pytest.mark.linux_rig("LD_PRELOAD")]

ADJUST = "adjust 1 points 500 judges"
STALL_MS = 1500


@pytest.fixture
def sick(tmp_path):
    with SickBench(tmp_path, power_cuts=True) as bench:
        yield bench


@pytest.fixture
def meanwhile():
    with ThreadPoolExecutor(20) as pool:
        yield pool.submit


def send(bench, command, key=None):
    return bench.request("/command", command, {"Idempotency-Key": key} if key else {})


def points(bench):
    return bench.state()["players"][0]["points"]


def written(bench, command):
    return wait_until(lambda: any(row.command == command for row in rows_in(bench.log)))


def recovered(bench):
    bench.heal()
    wait_until(lambda: "log" not in [alarm["key"] for alarm in bench.booth()["alarms"]])


def test_nothing_is_answered_or_aired_before_it_is_flushed(sick, meanwhile):
    sick.new_game(then=DEAL)
    sick.sicken(flush_ms=STALL_MS)
    reply = meanwhile(send, sick, ADJUST)
    written(sick, ADJUST)
    assert (points(sick), reply.done()) == (0, False)
    assert reply.result()[1]["state"]["players"][0]["points"] == 500


def test_the_floor_airs_once_it_is_written_and_survives_a_kill(sick, meanwhile):
    sick.new_game(then=f"{DEAL}; ask; buzz 1; wrong")
    sick.sicken(flush_ms=60_000)
    one, two = sick.box(), sick.box()
    one.send(*[osc("buzz", 1)] * 12)
    two.send(osc("buzz", 2))
    late = meanwhile(send, sick, "buzz 3")
    assert wait_until(lambda: sick.state()["floor"]) == 2
    ruling = meanwhile(send, sick, "correct")
    written(sick, "buzz 3")
    assert not (late.done() or ruling.done() or sick.state()["control"])
    sick.kill()
    sick.heal()
    presses = [row.entry().data.press for row in rows_in(sick.start().log)]
    assert [press.seat for press in presses if press][1:] == [1] * 12 + [2, 3]
    assert 2 in (sick.state()["floor"], sick.state()["control"])


def test_neither_a_lost_key_press_nor_a_message_to_the_host_holds_up_the_floor(sick, meanwhile):
    sick.new_game(then=f"{DEAL}; ask; buzz 1; wrong")
    sick.sicken(flush_ms=60_000)
    meanwhile(send, sick, "tell wrap up")
    wait_until(lambda: any(row.kind == "tell" for row in rows_in(sick.log)))
    assert send(sick, "keys window 1000 seat1 1000")[0] == 200
    sick.box().send(osc("buzz", 2))
    assert wait_until(lambda: sick.state()["floor"]) == 2
    assert not sick.state()["hold"]  # as it would be, had the engine given up on the flush
    sick.kill()


def test_the_floor_waits_if_even_writing_blocks(sick):
    sick.new_game(then=f"{DEAL}; ask")
    sick.sicken(write_ms=STALL_MS)
    sick.box().send(osc("buzz", 2))
    wait_until(lambda: "slow" in sick.booth()["parts"]["storage"]["disk"]["text"])
    assert sick.state()["floor"] is None
    sick.heal()
    assert wait_until(lambda: sick.state()["floor"]) == 2


@pytest.mark.parametrize(
    ("before", "arming"),
    [("", "ask"), ("; ask; hold; resume", "arm"), ("; ask; buzz 1", "wrong")],
)
def test_the_buzzers_open_when_they_are_shown_as_armed(sick, meanwhile, before, arming):
    sick.new_game(then=DEAL + before)
    sick.sicken(flush_ms=STALL_MS)
    reply = meanwhile(send, sick, arming)
    written(sick, arming)
    sick.box().send(osc("buzz", 2))
    written(sick, "buzz 2")
    sick.heal()
    assert reply.result()[1]["state"]["armed"]
    sick.box().send(osc("buzz", 3))
    assert [(each.seat, each.outcome) for each in sick.presses()[-2:]] == [(2, "early"), (3, "won")]


def test_a_press_after_its_own_senders_ask_is_in_turn_and_doubles_act_once(sick):
    sick.new_game(then=DEAL)
    sick.sicken(flush_ms=200)
    sick.box().send(*(osc(word) for word in ("ask", "ask", "buzz/2", "undo", "undo", "redo")))
    assert sick.settled()["floor"] == 2
    assert not sick.refusals()


def test_commands_are_flushed_in_groups(sick, meanwhile):
    sick.new_game()
    sick.sicken(flush_ms=STALL_MS)
    replies = [meanwhile(send, sick, f"adjust 1 points {n} judges") for n in range(1, 16)]
    wait_until(lambda: sum(row.kind == "correction" for row in rows_in(sick.log)) == 15)
    assert sum(reply.done() for reply in replies) < 14
    assert [reply.result()[0] for reply in replies] == [200] * 15
    assert points(sick) == 120


def test_a_command_that_was_not_confirmed_is_cancelled_on_recovery(sick):
    sick.new_game(then=DEAL)
    sick.sicken(flush_error=errno.EIO)
    assert send(sick, ADJUST, "first")[0] == 503
    assert points(sick) == 0
    recovered(sick)
    assert points(sick) == 0
    assert f"cancelled: “{ADJUST}”" in sick.alarms()[-1]
    assert [send(sick, ADJUST, "first")[0] for _ in range(2)] == [200, 200]
    sick.cut_power()
    assert points(sick.start()) == 500
    assert verify(sick.log).ok


def test_one_that_a_restart_finds_is_named_under_a_hold(sick):
    sick.new_game(then=DEAL)
    sick.sicken(flush_error=errno.EIO)
    assert send(sick, ADJUST, "first")[0] == 503
    sick.kill()
    sick.heal()
    assert (points(sick.start()), sick.state()["hold"]) == (500, True)
    assert f"“{ADJUST}”" in sick.alarms()[-1]
    assert (send(sick, ADJUST, "first")[0], points(sick)) == (200, 500)


def test_a_floor_that_has_aired_outlives_a_failed_flush(sick):
    sick.new_game(then=f"{DEAL}; ask")
    sick.sicken(flush_ms=100, flush_error=errno.EIO)
    sick.box().send(osc("buzz", 2))
    wait_until(lambda: sick.state()["hold"])
    recovered(sick)
    assert sick.state()["floor"] == 2


def test_presses_on_a_full_disk_are_logged_later_and_a_rehearsal_is_held(sick):
    sick.new_game("mode=rehearsal", f"{DEAL}; ask")
    sick.sicken(write_error=errno.ENOSPC)
    sick.box().send(osc("buzz", 2))
    wait_until(lambda: sick.state()["hold"])
    sick.box().send(osc("buzz", 3))
    assert send(sick, "buzz 1")[0] == 503
    recovered(sick)
    assert [(each.seat, each.outcome) for each in sick.presses()] == [
        (seat, "locked out") for seat in (2, 3, 1)
    ]
    assert (sick.state()["hold"], sick.state()["floor"]) == (True, None)
    assert verify(sick.log).ok


@pytest.mark.parametrize("kept", [0, 0.6])
def test_a_wal_that_is_lost_or_cut_short_is_noticed_without_a_mirror(sick, kept):
    sick.new_game(then=DEAL)
    sick.process.terminate()
    sick.process.wait()
    sick.start().play("ask; buzz 1; correct")
    sick.kill()
    wal = Path(f"{sick.log}-wal")
    wal.write_bytes(wal.read_bytes()[: int(wal.stat().st_size * kept)])
    assert (points(sick.start()), sick.state()["hold"]) == (0, True)
    assert "has lost its last entries" in sick.alarms()[-1]


def test_a_slow_bank_holds_up_neither_the_floor_nor_the_screens(tmp_path):
    sick = SickBench(tmp_path, bank=True)
    fill(sick.disk / "questions.db", sums(5))
    with sick:
        sick.play(f"game season2 Ana Ben Cy; {DEAL}")
        wait_until(lambda: sick.booth()["questions_left"] == 5)
        sick.sicken(flush_ms=STALL_MS)
        sick.play("ask")
        sick.sicken(flush_ms=60_000)
        sick.box().send(osc("buzz", 2))
        assert wait_until(lambda: sick.booth()["floor"]) == 2
        assert sick.booth()["questions_left"] == 4


@pytest.mark.parametrize("seed", [21])
def test_faults_at_random_moments_break_no_promise(tmp_path, seed):
    trial = DiskFaultTrial(SickBench(tmp_path, power_cuts=True), random.Random(seed))
    trial.run(faults=8)
    assert {200, 503} <= {answers[0] for answers in trial.answers.values()}
