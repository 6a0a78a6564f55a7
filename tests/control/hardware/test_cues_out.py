"""Lamps and show events, sent to a desk that listens and to one that does not."""

import socket
import time

import pytest

from catch21_control.hardware.messages.osc_packets import decode
from catch21_control.onair import FLIGHT_MS, ROLL_MS
from tests.control.hardware.bench import Bench, bundle, osc
from tests.studio import commands

ABOUT_TO_BUST = "card KH; card KD; card KC; ask; buzz 1; correct; card 9S; pass 2; ask; buzz 1; "
ABOUT_TO_BUST += "correct; card 8S"


class Desk:
    def __init__(self):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]

    def next(self, within_s=30):
        self.socket.settimeout(within_s)
        (message,) = decode(self.socket.recv(9000))
        return " ".join(map(str, [message.address, *message.args]))

    def until_quiet(self, quiet_s=0.2):
        heard = []
        with pytest.raises(TimeoutError):
            while True:
                heard.append(self.next(quiet_s))
        return heard


@pytest.fixture(scope="module")
def desks():
    lights, lamps, dead = Desk(), Desk(), Desk()
    yield lights, lamps, dead
    for desk in (lights, lamps, dead):
        desk.socket.close()


@pytest.fixture(scope="module")
def bench(desks, tmp_path_factory):
    lights, lamps, dead = desks
    routes = [
        ("bust", dead, 'address = "/nobody"'),
        ("bust", lights, 'address = "/bust/{seat}", args = ["{value}", "{card}", 0.5]'),
        ("jackpot", lights, 'address = "/jackpot"'),
        ("turn", lamps, 'address = "/what-if", what_if = true'),
        ("lamp on", lamps, 'address = "/lamp/{seat}", args = [1]'),
        ("lamp off", lamps, 'address = "/lamp/{seat}", args = [0]'),
    ]
    lines = (
        f'{{ on = "{on}", host = "127.0.0.1", port = {desk.port}, {rest} }},'
        for on, desk, rest in routes
    )
    with Bench(tmp_path_factory.mktemp("cues"), f"cues.osc = [{''.join(lines)}]") as running:
        yield running


def test_a_lamp_follows_the_floor_and_can_be_tested_outside_a_show(bench, desks):
    lamps = desks[1]
    assert [lamps.next() for _ in range(3)] == ["/lamp/1 0", "/lamp/2 0", "/lamp/3 0"]
    bench.new_game(then="card 2H; card 3H; card 4H; ask; buzz 2; wrong; buzz 3; undo; test-lamp 1")
    expected = ["/lamp/2 1", "/lamp/2 0", "/lamp/3 1", "/lamp/3 0", "/lamp/1 1", "/lamp/1 0"]
    assert [lamps.next() for _ in expected] == expected
    bench.play("test-cue jackpot")
    assert desks[0].next() == "/jackpot"
    assert "Nothing is mapped" in bench.command("test-cue freeze")["error"]
    bench.new_game("mode=show")
    for test in ("test-lamp 1", "test-cue jackpot"):
        assert "during a show" in bench.command(test)["error"]


def test_a_bust_lands_with_the_picture_once_and_never_after_an_undo(bench, desks):
    lights = desks[0]
    bench.new_game(then=ABOUT_TO_BUST)
    bench.box().send(bundle(osc("pass", 2), osc("undo"), osc("redo"), osc("undo")))
    assert lights.until_quiet(1) == []
    passed = time.monotonic()
    bench.play("pass 2")
    assert lights.next() == "/bust/2 27 8S 0.5"
    assert time.monotonic() - passed >= (FLIGHT_MS + ROLL_MS) / 1000
    bench.kill()
    bench.start()
    assert lights.until_quiet(1) == []


def test_a_what_if_never_fires_as_if_it_were_real(bench, desks):
    lights, lamps, _ = desks
    bench.command("abandon a fresh game")
    game = commands("season1-freezes-and-jackpot")
    for line in game:
        bench.request("/command", line, {"X-Catch21-Client": "paper"})
        if bench.state()["stage"] == "bonus":
            break
    lamps.until_quiet()
    bench.play("card AS; card KH; card KD; card KS; place 1; stop")
    bench.play("card 9C; place 2; card 8C; place 2")
    assert bench.state()["what_if"]["result"] == "bust"
    assert [lamps.next(), lamps.next()] == ["/what-if"] * 2
    assert lights.until_quiet(1) == []
