"""The compiled firmware, in simavr, on a pseudo-terminal, against a real engine."""

import random
from pathlib import Path

import pytest

from catch21_ui.cli import main
from tests.control.hardware.bench import DEAL
from tests.control.hardware.box.board import SPARE, Board, race, until_timed
from tests.studio import commands, new_show, play, wait_until

SETTINGS = "[buzzers]\nstuck_s = 0.5\n"
BOOTLOADER = "/usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot/optiboot_atmega328.hex"


@pytest.fixture
def port(bench, tmp_path):
    bench.play(f"box {tmp_path / 'port'}")
    return tmp_path / "port"


def check_a_race(bench, board, rng):
    seats = race(bench, board, rng, gap_us=20)
    won, late = bench.presses()
    assert [(won.seat, won.outcome), (late.seat, late.outcome)] == [
        (seats[0], "won"),
        (seats[1], "late"),
    ]
    assert abs(late.timed.device_us - won.timed.device_us - 20) <= 10
    if not (won.timed.clamped_by_ns or late.timed.clamped_by_ns):  # by a stall of the whole machine
        assert abs(late.margin_ns - 20_000) <= 10_000
        assert (late.clock, late.flag) == ("box", None)
    wait_until(lambda: board.lamps() == seats[:1])
    return won


def test_it_plays_a_whole_game(bench, workshop, port):
    rng, game = random.Random(21), commands("season1-freezes-and-jackpot")
    with Board(workshop, port) as board:
        until_timed(bench)
        for line in game:
            if not line.startswith("buzz"):
                bench.play([line])
                continue
            seat = int(line.split()[1])
            wait_until(lambda: board.lamps() == [])
            board.press(rng, {seat: 0})
            wait_until(lambda seat=seat: board.lamps() == [seat])
    typed, played = play(new_show(), "\n".join(game)).view(), bench.state()
    assert (played["stage"], played["players"]) == ("over", typed["players"])
    presses = [(press.outcome, press.device) for press in bench.presses()]
    assert presses == [("won", f"box {port}")] * sum(line.startswith("buzz") for line in game)


@pytest.mark.parametrize("wrap_us", [2**31, 2**32])
def test_presses_are_ordered_as_its_clock_wraps(bench, workshop, port, wrap_us):
    rng, program = random.Random(wrap_us), workshop.firmware(wrap_us - 2_500_000)
    with Board(workshop, port, program) as board:
        until_timed(bench)
        clocks = set()
        while True:
            bench.new_game(then=f"{DEAL}; ask")
            won = check_a_race(bench, board, rng)
            clocks.add(won.timed.clock_id)
            if (won.timed.device_us - wrap_us) % 2**32 < 2**30 and not won.timed.clamped_by_ns:
                break
        assert len(clocks) == 1


def test_a_tie_the_spare_and_a_lamp_test(bench, workshop, port):
    rng = random.Random(1)
    with Board(workshop, port) as board:
        until_timed(bench)
        bench.new_game(then=f"{DEAL}; ask")
        seats = race(bench, board, rng, gap_us=0)
        assert [sorted(press.tie) for press in bench.presses()] == [sorted(seats)] * 2
        bench.new_game(then=f"{DEAL}; spare 2; ask")
        board.press(rng, {2: 0, SPARE: 100, 1: 200})
        wait_until(lambda: board.lamps() == [SPARE])
        assert bench.state()["floor"] == 2
        bench.play("correct; test-lamp 3")
        wait_until(lambda: 3 in board.lamps())


def test_it_survives_an_unplugging_and_a_reset_in_mid_question(bench, workshop, port):
    rng = random.Random(2)
    with Board(workshop, port):
        until_timed(bench)
        bench.new_game(then=f"{DEAL}; ask")
    wait_until(lambda: bench.alarms() == ["The buzzer box has been unplugged."])
    assert {seat["lamp"]["state"] for seat in bench.hardware()["seats"]} == {"alarm"}
    assert (bench.state()["armed"], bench.presses()) == (True, [])
    with Board(workshop, port) as board:
        until_timed(bench)
        assert bench.alarms() == []
        before = check_a_race(bench, board, rng)
        board.reset()
        wait_until(lambda: board.lamps() == [before.seat])
        until_timed(bench)
        bench.new_game(then=f"{DEAL}; ask")
        assert check_a_race(bench, board, rng).timed.clock_id != before.timed.clock_id


def test_a_shorted_button_is_stuck_and_is_no_press(bench, workshop, port):
    bench.new_game(then=f"{DEAL}; ask")
    with Board(workshop, port, held=[2]) as board:
        wait_until(lambda: "stuck down" in bench.hardware()["seats"][1]["lamp"]["text"])
        board.press(random.Random(3), {3: 0})
        wait_until(lambda: board.lamps() == [3])
        assert [press.seat for press in bench.presses()] == [3]
        board.move((0, 2, False))
        wait_until(lambda: "stuck" not in bench.hardware()["seats"][1]["lamp"]["text"])
        bench.play("box off")
        wait_until(lambda: board.lamps() == [])  # with no engine, it claims no floor
        assert bench.alarms() == []


def test_one_command_flashes_it_through_the_arduinos_own_bootloader(workshop, tmp_path, capsys):
    with Board(workshop, tmp_path / "port", Path(BOOTLOADER)):
        assert main(["flash-box", str(tmp_path / "port")]) == 0  # avrdude has read it back
    assert "The box is flashed." in capsys.readouterr().out
    assert main(["flash-box", str(tmp_path / "gone")]) == 1
    assert "could not be flashed" in capsys.readouterr().err


def test_flashing_says_which_tool_is_missing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert main(["flash-box", str(tmp_path / "port")]) == 1
    assert capsys.readouterr().err.startswith("avr-g++ is not installed.")
