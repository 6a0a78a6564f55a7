"""Who pressed first, through real sockets."""

import time

import pytest
from pythonosc import slip

from tests.control.hardware.bench import DEAL, bundle, frozen, osc
from tests.studio import wait_until

ASKED = f"{DEAL}; ask"


def outcomes(bench):
    return [(press.seat, press.outcome) for press in bench.presses()]


@pytest.mark.process
def test_the_margin_is_the_senders_own_however_late_the_engine_reads(bench):
    bench.new_game(then=ASKED)
    udp, tcp = bench.box(), bench.box(tcp=True)
    bench.settled()
    with frozen(bench):
        before_first = time.monotonic_ns()
        udp.send(osc("buzz", 3))
        after_first = time.monotonic_ns()
        time.sleep(0.02)
        tcp.send(slip.encode(osc("buzz", 1)))  # the engine reads its TCP connections first
        before_last = time.monotonic_ns()
        udp.send(osc("buzz", 2))
        after_last = time.monotonic_ns()
    first, second, last = bench.presses()
    assert (first.seat, first.outcome, first.clock) == (3, "won", "kernel")
    assert (second.seat, last.seat, last.outcome, last.flag) == (1, 2, "late", None)
    assert before_last - after_first <= last.margin_ns <= after_last - before_first
    assert bench.booth()["presses"][2] == {"seat": 2, "after_us": round(last.margin_ns / 1000)}


def test_a_waiting_press_is_settled_before_a_later_command(bench):
    bench.new_game("settle_us=5000000", then=ASKED)
    box = bench.box()
    box.send(osc("buzz", 2))
    bench.play("wrong")
    box.send(osc("buzz", 3))
    assert not bench.command("buzz 1")["ok"]
    assert outcomes(bench) == [(2, "won"), (3, "won"), (1, "late")]


def test_the_floor_waits_out_the_settling_time(bench):
    bench.new_game("settle_us=200000", then=ASKED)
    sent = time.monotonic()
    bench.box().send(osc("buzz", 2))
    assert wait_until(lambda: bench.state()["floor"]) == 2
    assert time.monotonic() - sent >= 0.2


@pytest.mark.process
def test_a_press_is_early_or_not_by_when_arm_arrived(bench):
    bench.new_game("arm=manual early_penalty_ms=600000", then=ASKED)
    with frozen(bench):
        bench.box().send(osc("buzz", 1), osc("arm"), osc("buzz", 1), osc("buzz", 2))
    assert outcomes(bench) == [(1, "early"), (1, "locked out"), (2, "won")]


@pytest.mark.slow
def test_hammering_past_the_logs_limit_is_still_penalised(bench):
    bench.new_game("arm=manual early_penalty_ms=1000", then=ASKED)
    box = bench.box("127.0.0.8")
    box.send(osc("buzz", 1))
    time.sleep(1.1)
    box.send(bundle(*[osc("keep"), osc("chip")] * 20, osc("buzz", 1), osc("arm"), osc("buzz", 1)))
    assert bench.settled()["floor"] is None


def test_a_tie_is_drawn_logged_and_flagged_and_hammering_buys_no_more_chances(bench):
    bench.new_game(then=f"{DEAL}; ask; buzz 3; timeout")
    winners, box = [], bench.box()
    for _ in range(24):
        box.send(bundle(osc("buzz", 3), osc("buzz", 1), osc("buzz", 2), osc("buzz", 1)))
        winners.append(bench.settled()["floor"])
        bench.play("undo")
    assert set(winners) == {1, 2}
    drawn = [press for press in bench.presses() if press.tie]
    assert [press.seat for press in drawn if press.outcome == "won"] == winners
    assert all(sorted(press.tie) == [1, 2] for press in drawn)
    assert all(press.flag == "tie" for press in drawn if press.outcome == "late")


def test_the_tie_window_ties_presses_that_are_apart(bench):
    bench.new_game("tie_window_us=5000000", then=ASKED)
    bench.box().send(osc("buzz", 1))
    time.sleep(0.01)
    bench.box().send(osc("buzz", 3))
    assert [sorted(press.tie) for press in bench.presses()] == [[1, 3], [1, 3]]


def test_a_bounce_is_logged_and_is_no_press(bench):
    bench.new_game(then=ASKED)
    bench.box("127.0.0.7").send(bundle(osc("buzz/2", 1), osc("buzz/2", 0), osc("buzz/2", 1)))
    assert outcomes(bench) == [(2, "won"), (2, "bounce")]
    assert bench.booth()["presses"] == [{"seat": 2, "after_us": 0}]


def test_a_seat_that_does_not_exist_is_refused(bench):
    bench.new_game(then=ASKED)
    bench.box("127.0.0.6").send(*(osc("buzz", seat) for seat in (0, 4, 1.5, float("nan"), "x")))
    assert (bench.presses(), len(bench.refusals())) == ([], 5)
