"""Which serial ports the engine writes to, and what it makes of noise on them."""

import binascii
import random

import pytest
from pythonosc import slip

from catch21_control.hardware.box import finder
from catch21_control.hardware.box.packets import SerialFrames
from catch21_control.settings import load_settings
from tests.control.hardware.bench import DEAL, counted, osc
from tests.control.hardware.box.board import Terminal
from tests.studio import wait_until


def checked(address, *args):
    """As our firmware sends it."""
    content = counted(osc(address, *args))
    crc = binascii.crc_hqx(content, 0xFFFF).to_bytes(2)
    return slip.encode(b"#bundle\0\0\0\0\0\x0c\x21" + crc + content)


def damaged(rng, frame):
    bad, at = bytearray(frame), rng.randrange(1, len(frame) - 1)
    match rng.randrange(4):
        case 0:
            bad[at] ^= 1 << rng.randrange(8)
        case 1:
            del bad[at : min(at + rng.randint(1, 8), len(bad) - 1)]
        case 2:
            bad[at:at] = bytes(rng.randrange(0xC0) for _ in range(rng.randint(1, 8)))
        case 3:
            return rng.randbytes(rng.choice((3, 60, 3000)))
    return bytes(bad)


def box_says(bench, words):
    wait_until(lambda: words in bench.hardware()["box"]["lamp"]["text"])


def greet(terminal, hello):
    """Until the engine answers."""
    wait_until(lambda: terminal.write(hello) or terminal.read())


@pytest.fixture
def likely(monkeypatch):
    """The ports that the system lists: only those of the test's own."""
    ports = []
    listing = lambda: [{"port": str(p), "description": "Uno"} for p in ports if p.exists()]  # noqa: E731
    monkeypatch.setattr(finder, "likely_ports", listing)
    monkeypatch.setattr(finder, "_LIST_S", 0.1)
    return ports


@pytest.mark.slow
def test_it_is_found_and_nothing_else_is_written_to(likely, bench, tmp_path):
    hello = checked("sync/hello", 1)
    with Terminal(tmp_path / "printer") as printer, Terminal(tmp_path / "first") as box:
        likely += [box.port, printer.port, tmp_path / "second"]
        box.write(hello)
        box_says(bench, f"There may be one on {box.port}.")
        assert box.read() == b""  # it has said hello, but nobody has chosen it
        bench.play("box auto")
        box_says(bench, "Listening")
        printer.write(b"start\nok T:21.5\n" + checked("timed-buzz", 1, 0))
        greet(box, hello)
        box_says(bench, f"Connected on {box.port}.")
        assert load_settings(bench.settings).buzzers.box == "auto"
        box.unplug()
        wait_until(bench.alarms)
        with Terminal(tmp_path / "second") as moved:
            greet(moved, hello)
            wait_until(lambda: not bench.alarms())
        assert printer.read() == b""
    assert bench.hardware()["seats"][0]["presses"] == 0


@pytest.mark.slow
def test_a_chosen_port_that_is_no_box_is_named_and_left_alone(likely, bench, tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "_FIRST_HELLO_S", 0.2)
    (notes := tmp_path / "notes.txt").write_text("mine")
    with Terminal(tmp_path / "quiet") as quiet:
        for port, why in (
            (tmp_path / "absent", "is not plugged in."),
            (notes, "cannot be opened: it is in use, or is no serial port."),
            (quiet.port, "does not say hello: has it been flashed?"),
        ):
            bench.play(f"box {port}")
            box_says(bench, f"The box on {port} {why}")
        assert (quiet.read(), notes.read_text(), bench.alarms()) == (b"", "mine", [])
    bench.new_game("mode=show")
    assert "Hold the show" in bench.command("box off")["error"]


@pytest.mark.slow
def test_noise_presses_nothing_and_silence_is_an_alarm(likely, bench, tmp_path):
    rng, hello = random.Random(21), checked("sync/hello", 1)
    bench.new_game(then=f"{DEAL}; ask; box {tmp_path / 'port'}")
    with Terminal(tmp_path / "port") as box:
        greet(box, hello)
        for turn in range(300):
            box.write(damaged(rng, checked("timed-buzz", 1, turn)) + hello)
        box.write(checked("timed-buzz", 9, 1) + checked("sync/pong", 1) + checked("correct"))
        box.write(checked("timed-buzz", 2, 1000))
        assert [(p.seat, p.outcome) for p in wait_until(bench.presses)] == [(2, "won")]
        box_says(bench, "Damaged packets")
        wait_until(lambda: bench.alarms() == ["The buzzer box has stopped answering."])
        greet(box, hello)
        wait_until(lambda: box.write(hello) or not bench.alarms())


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_packet_is_dropped_and_the_next_is_read(seed):
    rng, frames = random.Random(seed), SerialFrames()
    frames.feed(checked("sync/hello", 1))
    for turn in range(1500):
        whole = checked("timed-buzz", 2, turn)
        stream = damaged(rng, checked("timed-buzz", 1, rng.getrandbits(31))) + whole
        cut = rng.randrange(len(stream))
        heard = frames.feed(stream[:cut]) + frames.feed(stream[cut:])
        assert [list(message.args) for message in heard] == [[2, turn]]


def test_another_makers_box_may_send_plain_osc():
    plain = slip.encode(osc("timed-buzz", 1, 5))
    assert len(SerialFrames().feed(b"Booting...\r\n" + plain)) == 1
    assert len(SerialFrames().feed(checked("sync/hello", 1) + plain)) == 1
