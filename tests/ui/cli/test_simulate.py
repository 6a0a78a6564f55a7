"""`catch21 simulate`, by hand and by itself."""

import socket

import pytest

from tests.control.hardware.bench import DEAL, Bench
from tests.studio import run_catch21


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with Bench(tmp_path_factory.mktemp("simulate")) as running:
        yield running


def simulate(bench, *args, **how):
    return run_catch21(
        "simulate", "--engine", bench.url, "--osc-port", bench.osc_port, *args, **how
    )


@pytest.mark.parametrize("via", ["udp", "tcp"])
def test_typed_lines_are_presses_and_a_shoes_cards(bench, via):
    bench.new_game(then=f"{DEAL}; ask")
    done = simulate(bench, "--via", via, input="3 1\nhello\nth\nq\n2\n")
    assert (done.returncode, done.stdout) == (1, "Buzzer 3 sent\nBuzzer 1 sent\n10♥ sent\n")
    assert done.stderr == "“hello” is not a seat, a card, c, shuffle or q.\n"
    assert [press.seat for press in bench.presses()] == [3, 1]
    assert bench.booth()["card_held"]


def test_it_plays_a_whole_game_by_itself(bench):
    bench.new_game()
    done = simulate(bench, "--auto", "--host", "--via", "tcp", "--pace", "0", "--seed", "7")
    assert (done.returncode, done.stderr, bench.state()["stage"]) == (0, "", "over")


def test_with_no_engine_it_says_so():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = run_catch21("simulate", "--osc-port", unused.getsockname()[1], input="")
    assert done.returncode == 1
    assert done.stderr.startswith("No engine is listening for OSC")
