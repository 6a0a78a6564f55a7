"""OSC into a real engine with no settings: commands, bundles, TCP, doubles and limits."""

import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from pythonosc import slip

from tests.control.hardware.bench import DEAL, bundle, counted, frozen, osc
from tests.studio import commands, new_show, play, wait_until


def dealt(bench):
    return sum(len(player["cards"]) for player in bench.settled()["players"])


def test_a_whole_game_is_played_with_oscsend(bench):
    bench.command("abandon a fresh game")
    game = commands("season1-freezes-and-jackpot")
    for number, line in enumerate(game):
        word, *args = line.split()
        types = "".join("i" if arg.isdecimal() else "s" for arg in args)
        url = f"osc.{'tcp' if number % 2 else 'udp'}://127.0.0.1:{bench.osc_port}"
        typed = [types, *args] if args else []
        subprocess.run(["oscsend", url, f"/catch21/{word}", *typed], check=True)
    state, expected = bench.settled(), play(new_show(), "\n".join(game)).view()
    assert state["bonus"]["result"] == "jackpot"
    assert (state["stage"], state["players"]) == (expected["stage"], expected["players"])


def test_a_bundle_is_taken_in_order_and_at_once(bench):
    bench.new_game(then=DEAL)
    next_century = 2**64 - 1
    inner = bundle(osc("buzz/2", 1.0), osc("buzz/2", 0.0), osc("correct"), time_tag=next_century)
    bench.box().send(bundle(osc("ask"), inner, osc("card/kd"), time_tag=next_century))
    state = wait_until(lambda: (state := bench.state())["offered"] and state)
    assert (state["offered"], state["players"][1]["points"]) == ("KD", 100)


def test_wildcards_junk_and_strangers_do_nothing_and_are_counted(bench):
    bench.new_game(then=f"{DEAL}; ask")
    before = bench.hardware()["osc"]
    wild = [osc(address) for address in ("buzz/*", "buzz/[12]", "buzz/?", "/*/skip", "//skip")]
    bench.box().send(*wild, b"", bundle(osc("buzz", 1), b"junk"), osc("/other/buzz", 1))
    assert bench.presses() == bench.refusals() == []
    after = bench.hardware()["osc"]
    assert [after[key] - before[key] for key in ("wildcards", "malformed", "unknown")] == [5, 2, 1]


def test_a_doubled_command_acts_once(bench):
    bench.new_game()
    box = bench.box()
    box.send(bundle(osc("draw"), osc("draw", 0), osc("DRAW", 1)))
    assert dealt(bench) == 1
    time.sleep(0.06)
    box.send(bundle(osc("draw"), osc("note", "between"), osc("draw")))
    assert dealt(bench) == 3
    box.send(osc("undo"))
    bench.box().send(osc("undo"))
    assert dealt(bench) == 1


@pytest.mark.process
def test_doubles_are_judged_by_when_they_came_not_when_they_were_read(bench):
    bench.new_game()
    box = bench.box()
    with frozen(bench):
        box.send(osc("draw"))
        time.sleep(0.06)
        box.send(osc("draw"))
    assert dealt(bench) == 2


@pytest.mark.parametrize("frame", [counted, slip.encode])
def test_tcp_keeps_its_order_and_closes_at_the_first_bad_frame(bench, frame):
    bench.new_game(then=f"{DEAL}; ask")
    box = bench.box(tcp=True)
    good = [osc("buzz/*"), osc("buzz", 3), osc("buzz", 1)]
    box.send(b"".join(map(frame, [*good, osc("correct")[:-4] + b",f\0\0", osc("wrong")])))
    assert box.is_hung_up_on()
    won, late = bench.presses()
    assert (won.seat, won.tie, late.flag, late.clock) == (3, (), "unresolved", "kernel, TCP")
    assert bench.state()["floor"] == 3


def test_an_http_request_cannot_carry_a_frame_in(bench):
    bench.new_game(then=f"{DEAL}; ask")
    box = bench.box(tcp=True)
    box.send(b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n" + slip.encode(osc("buzz", 1)))
    assert box.is_hung_up_on()
    assert bench.presses() == []


def test_each_limit_is_named(bench):
    bench.new_game()
    deep = osc("draw")
    for _ in range(9):
        deep = bundle(deep)
    bench.box().send(osc("note", "x" * 9000), deep, osc("note", "x" * 5000))
    bench.settled()
    boxes = [bench.box(tcp=True) for _ in range(65)]
    assert boxes[-1].is_hung_up_on()
    boxes[0].send(slip.encode(osc("draw")))
    assert dealt(bench) == 1
    limits = ("8 KB", "8 deep", "4 KB", "64 connections")
    assert all(limit in why for limit, why in zip(limits, bench.refusals(), strict=True))
    for box in boxes:
        box.socket.close()


@pytest.mark.slow
def test_a_flood_of_refusals_is_counted_and_each_seats_first_press_is_kept(bench):
    bench.new_game(then=f"{DEAL}; ask")
    noise = bundle(*[osc("keep"), osc("chip")] * 100)
    bench.box("127.0.0.9").send(noise, osc("buzz", 2), osc("buzz", 3), osc("buzz", 1))
    assert [press.seat for press in bench.presses()] == [2, 3, 1]
    flood = wait_until(lambda: bench.entries("flood"))
    assert len(bench.refusals()) + sum(each.data.details["count"] for each in flood) == 200


@pytest.mark.process
@pytest.mark.parametrize("tcp", [False, True])
def test_a_flood_shuts_out_neither_http_nor_a_press(bench, tcp):
    bench.new_game(then=f"{DEAL}; ask")
    noisy, over = bench.box("127.0.0.10", tcp=tcp), threading.Event()
    noise = bundle(*[osc("keep"), osc("chip")] * 10)

    def flood():
        while not over.wait(0 if tcp else 0.001):
            noisy.send(counted(noise) if tcp else noise)

    with ThreadPoolExecutor() as pool:
        pool.submit(flood)
        try:
            wait_until(lambda: bench.entries("refusal"))
            bench.box().send(osc("buzz", 2))
            assert wait_until(lambda: bench.state()["floor"]) == 2
            bench.play("correct")
        finally:
            over.set()
    bench.kill()  # what is still queued must not reach the next test
    bench.start()


def test_a_show_refuses_loopback_even_once_it_has_ended(bench):
    bench.new_game("mode=show", then=f"{DEAL}; ask")
    box = bench.box()
    box.send(osc("buzz", 1), osc("skip"))
    assert bench.settled()["armed"]
    bench.play("abandon the end")
    box.send(osc("undo"))
    assert bench.settled()["stage"] == "over"
    box.send(osc("solitaire", "Ana"))
    assert bench.settled()["stage"] == "solitaire"
