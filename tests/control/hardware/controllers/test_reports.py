"""Reading buttons out of reports, and out of rubbish."""

import random

import pytest

from catch21_control.hardware.controllers import handsets
from catch21_control.hardware.controllers.reports import MOST_BUTTONS, layout_of
from tests.control.hardware.controllers.samples import ARCADE, AT_REST, TWO_PLAYERS, arcade, red

NONE = frozenset()


def test_buttons_are_found_past_a_stick_and_a_hat():
    layout = layout_of(ARCADE)
    assert layout.read(arcade(1, 12), NONE) == {1, 12}
    assert layout.read(arcade(stick=(0, 255), hat=3, makers=255), NONE) == NONE


def test_each_player_of_one_board_has_buttons_of_their_own():
    layout = layout_of(TWO_PLAYERS)
    first = layout.read(bytes([1, 0b11000001, 9, 9]), NONE)
    assert first == {1}
    assert layout.read(bytes([2, 0b10, 9, 9]), first) == {1, 8}
    assert layout.read(bytes([3, 255, 255, 255]), first) == first


def test_push_pop_long_items_and_whole_usages():
    pushed = "05 01 75 01 95 02 a4 75 08 95 01 09 30 81 02 b4"
    descriptor = bytes.fromhex(f"{pushed} fe 02 00 81 02 0b 01 00 09 00 0b 02 00 09 00 81 02")
    assert layout_of(descriptor).buttons == [(0, 8), (0, 9)]


def test_the_red_buttons_are_the_seats():
    for handset, command in enumerate(("buzz 1", "buzz 2", "buzz 3", "buzz spare"), start=1):
        (button,) = handsets.LAYOUT.read(red(handset), NONE)
        assert handsets.DEFAULTS[button] == command
        assert handsets.button_name(button) == f"handset {handset}, red"
    assert handsets.LAYOUT.read(AT_REST, NONE) == NONE
    assert handsets.lamps_report([2]).hex() == "000000ff00000000"


@pytest.mark.parametrize("seed", range(5))
def test_nothing_but_a_buttons_own_bit_presses(seed):
    rng, layout = random.Random(seed), layout_of(ARCADE)
    for _ in range(2000):
        down = frozenset(rng.sample(range(1, 13), rng.randrange(3)))
        noise = {"stick": rng.randbytes(2), "hat": rng.randrange(16), "makers": rng.randrange(256)}
        assert layout.read(arcade(*down, **noise) + rng.randbytes(rng.randrange(3)), NONE) == down
        for cut_short in (layout, handsets.LAYOUT):
            assert cut_short.read(rng.randbytes(rng.randrange(5)), down) == down


@pytest.mark.parametrize("seed", range(5))
def test_no_descriptor_hangs_or_raises(seed):
    rng = random.Random(seed)
    endless = bytes.fromhex("05 09 1b 00000900 2b ffffffff 75 01 97 ffffffff 81 02") * 200
    assert len(layout_of(endless).buttons) == MOST_BUTTONS
    for _ in range(500):
        damaged = bytearray(rng.choice((ARCADE, TWO_PLAYERS, endless[:60], rng.randbytes(200))))
        for _ in range(rng.randrange(6)):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        layout = layout_of(bytes(damaged))
        down = layout.read(rng.randbytes(rng.randrange(65)), NONE)
        assert down <= set(range(1, len(layout.buttons) + 1))
