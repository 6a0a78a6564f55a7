"""Simulated controllers, through the real process, into a real engine."""

import contextlib
import json
import random
import socket
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from catch21_control.hardware.controllers import ports
from catch21_control.settings import load_settings
from tests.control.hardware.bench import DEAL, Bench
from tests.control.hardware.controllers.samples import ARCADE, AT_REST, arcade, red
from tests.studio import wait_until

WIRED = {"vendor_id": 0x054C, "product_id": 0x0002, "product_string": "Buzz"}
WIRELESS = WIRED | {"product_id": 0x1000}
BOARD = {"vendor_id": 1, "product_id": 2, "product_string": "Arcade  board "}


class Plug:
    def __init__(self, folder, name, listing, *, opens=True):
        self._listing, self._lamps = folder / f"{name}.json", None
        self._server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        if opens:
            self._server.bind(str(folder / name))
            self._server.listen()
        listing = {"usage_page": 1, "usage": 4, "descriptor": list(ARCADE)} | listing
        (folder / "draft").write_text(json.dumps(listing))
        (folder / "draft").rename(self._listing)
        self.line = None

    def opened(self, *reports):
        """`reports` come at once. Later ones are past the moment of plugging in."""
        self._server.settimeout(60)
        self.line = self._server.accept()[0]
        self.send(*reports)
        time.sleep(0.5)
        return self

    def send(self, *reports):
        for report in reports:
            self.line.send(report)

    def lamps(self):
        with contextlib.suppress(BlockingIOError):
            while report := self.line.recv(64, socket.MSG_DONTWAIT):
                self._lamps = [n for n in (1, 2, 3, 4) if report[n + 1]]
        return self._lamps

    def unplug(self):
        self._listing.unlink(missing_ok=True)
        for each in filter(None, (self._server, self.line)):
            each.close()


@pytest.fixture
def studio(tmp_path, private_home, monkeypatch):
    """An engine, and a way to plug a controller into it."""
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as plugged:

        def plug(name, listing, **how):
            plugged.callback((each := Plug(Path(folder), name, listing, **how)).unplug)
            return each

        monkeypatch.setenv("FAKE_HID", folder)
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("fake_library")), prepend=":")
        monkeypatch.setattr(ports, "find_library", lambda: "fake_hidapi")
        with Bench(tmp_path, on_thread=True) as bench:
            yield bench, plug


def outcomes(bench, count):
    wait_until(lambda: len(bench.presses()) >= count)
    return [(press.seat, press.outcome) for press in bench.presses()]


@pytest.mark.slow
def test_buzz_handsets_play_at_once_with_their_lamps(studio):
    bench, plug = studio
    handsets = plug("a", WIRELESS).opened()
    assert wait_until(lambda: handsets.lamps() == [])  # which wakes a wireless receiver
    bench.new_game(then=f"{DEAL}; ask")
    handsets.send(red(2), red(2, 1), AT_REST)
    assert outcomes(bench, 2) == [(2, "won"), (1, "late")]
    assert {(p.device, p.clock) for p in bench.presses()} == {
        ("controller Buzz! handsets", "report")
    }
    wait_until(lambda: handsets.lamps() == [2])
    bench.play("wrong; spare 3")
    wait_until(lambda: handsets.lamps() == [])
    handsets.send(red(4), AT_REST)
    assert outcomes(bench, 3)[2] == (3, "won")
    wait_until(lambda: handsets.lamps() == [4])
    bench.play("spare off; correct; test-lamp 1")
    wait_until(lambda: 1 in handsets.lamps())

    bench.new_game(then=f"{DEAL}; ask")
    handsets.send(red(1, 3), AT_REST)
    assert sorted(outcome for _, outcome in outcomes(bench, 2)) == ["late", "won"]
    assert [sorted(press.tie) for press in bench.presses()] == [[1, 3], [1, 3]]


@pytest.mark.slow
def test_twins_are_learnt_unplugged_and_plugged_in_again(studio):
    bench, plug = studio
    first = plug("a", BOARD).opened()
    second = plug("b", BOARD).opened()
    for seat, board in ((1, first), (2, second)):
        bench.play(f"learn buzz {seat}")
        board.send(arcade(5), arcade())
        wait_until(lambda: not bench.hardware()["learning"])
    bench.new_game(then=f"{DEAL}; ask")
    saved = load_settings(bench.settings).controllers.bindings
    assert [(each.device, each.button) for each in saved] == [
        ("Arcade board", 5),
        ("Arcade board #2", 5),
    ]

    first.unplug()
    wait_until(lambda: bench.alarms() == ["The controller Arcade board has been unplugged."])
    back = plug("c", BOARD).opened(arcade(5))  # held down as it is plugged in
    wait_until(lambda: not bench.alarms())
    rng = random.Random(21)
    for _ in range(500):
        back.send(arcade(5, stick=rng.randbytes(2), makers=rng.randrange(256)), rng.randbytes(4))
    second.send(arcade(5), arcade(), arcade(5))
    assert outcomes(bench, 2)[0] == (2, "won")
    back.send(arcade(), arcade(5))
    assert [seat for seat, _ in outcomes(bench, 3)] == [2, 2, 1]


@pytest.mark.slow
def test_a_shut_device_is_named_and_a_dead_driver_is_restarted(studio):
    bench, plug = studio
    plug("keyboard", BOARD | {"usage": 6, "product_string": "Keyboard"}, opens=False)
    shut = plug("shut", BOARD, opens=False)
    said = "Arcade board cannot be opened: Linux needs a udev rule for it."
    wait_until(lambda: bench.hardware()["controllers"]["text"] == said)
    shut.unplug()
    handsets = plug("a", WIRED).opened()
    handsets.send(red(1), AT_REST)
    wait_until(lambda: bench.hardware()["seats"][0]["presses"])
    children = psutil.Process().children()
    next(child for child in children if "fake_hidapi" in child.cmdline()).kill()
    wait_until(lambda: bench.hardware()["seats"][0]["lamp"]["state"] == "alarm")
    handsets.line.close()
    handsets.opened()
    wait_until(lambda: not bench.alarms() and bench.hardware()["controllers"]["state"] == "ok")
