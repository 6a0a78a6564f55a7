"""The simulated cast: whole games, the same one for a seed, and never in a show."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from catch21_control.errors import Problem
from catch21_control.hardware.simulator import Cast
from catch21_control.hardware.simulator.turns import TurnPlanner
from catch21_control.journal.store import LogReader
from tests.studio import new_show, play, wait_until


def cast_for(engine, **how):
    return Cast(engine.url, ("127.0.0.1", engine.osc_port), **{"pace": 0, **how})


def entries(engine, game):
    log = LogReader.read(engine.log)
    try:
        return log.entries(game)
    finally:
        log.close()


def plays(engine, game):
    played = [entry for entry in entries(engine, game) if entry.kind == "play"]
    return [entry.data.plays[0].command for entry in played if entry.command != "arm"]


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["season1", "celebrity", "revival"])
def test_every_move_is_legal_and_every_game_ends(edition):
    stages, results = set(), set()
    for seed in range(12):
        show = play(new_show(), f"game {edition} Ana Ben Cy questions=blank")
        floor = TurnPlanner(seed, (1, 2, 3), dealer=True, host=True)
        while (view := show.view())["stage"] != "over":
            stages.add(view["stage"])
            floor.watch(view)
            play(show, floor.moves(view)[0].command)
        results.add(view["bonus"]["result"])
    assert stages >= {"round1", "round2", "round3", "bonus"}
    assert len(results) > 1


@pytest.mark.process
def test_a_seed_gives_the_same_game_through_held_cards_and_a_restart(engine):
    engine.play("game season2 Ana Ben Cy")
    cast_for(engine, seed=4).run()
    assert engine.state()["stage"] == "over"
    assert not [entry for entry in entries(engine, 1) if entry.kind in ("refusal", "alarm")]

    engine.play("game season2 Ana Ben Cy mode=rehearsal arm=manual")
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(cast_for(engine, seed=4, pace=0.005).run)
        wait_until(lambda: engine.state()["stage"] != "round1")
        engine.kill()
        engine.start()
        playing.result(timeout=120)
    assert plays(engine, 2) == plays(engine, 1)
    assert {"held", "restart"} <= {entry.kind for entry in entries(engine, 2)}


def test_no_two_runs_are_alike_without_a_seed():
    assert len({Cast("http://127.0.0.1:1", ("127.0.0.1", 1)).seed for _ in range(5)}) > 1


def test_it_fills_an_empty_seat_while_an_operator_runs_the_game(engine):
    engine.play("game season2 Ana Ben Cy; card 5H; card KS; card 2C")
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(cast_for(engine, seats=[2], dealer=False, host=False).run, stop)
        try:
            engine.play("ask")
            assert wait_until(lambda: engine.state()["floor"]) == 2
            engine.play("correct; card AS")
            assert wait_until(lambda: engine.state()["winner"]) == 2
        finally:
            stop.set()
    assert engine.state()["stage"] == "round1"


@pytest.mark.slow
def test_the_dealer_waits_for_the_operator_and_carries_on_after_a_burnt_card(engine):
    engine.play("game season2 Ana Ben Cy reveal=manual seed=1")
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(cast_for(engine, seats=[], host=False, seed=2, pace=0.3).run, stop)
        try:
            for operator in ("burn it fell; draw; reveal", "reveal", "reveal"):
                wait_until(lambda: engine.booth()["card_held"])
                engine.play(operator)
        finally:
            stop.set()
    booth = engine.booth()
    assert ([len(player["cards"]) for player in booth["players"]], booth["alarms"]) == ([1] * 3, [])


def test_it_will_not_play_in_a_show(engine):
    engine.play("game season2 Ana Ben Cy mode=show questions=blank")
    with pytest.raises(Problem, match="cannot take part in a show"):
        cast_for(engine).run()


@pytest.mark.slow
def test_with_no_engine_it_says_so():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = unused.getsockname()
        with pytest.raises(Problem, match="No engine answers"):
            Cast(f"http://127.0.0.1:{address[1]}", address).run()
