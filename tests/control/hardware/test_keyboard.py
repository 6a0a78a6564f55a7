"""The `keys` command, by which a window sends the presses of buzzers that type."""

import time

import pytest

from catch21_control.hardware.keyboard.key_clock import KeyClock
from catch21_control.settings import load_settings
from tests.control.hardware.bench import DEAL
from tests.studio import wait_until

SETTINGS = """
[[keyboard.bindings]]
key = "F13"
command = "buzz 1"

[[keyboard.bindings]]
key = "v"
command = "buzz 2"
"""


def send(bench, count, *keys):
    time.sleep(0.01)  # each key was pressed a few milliseconds ago, and that must be after `ask`
    bench.play([f"keys test {each}" for each in keys])
    wait_until(lambda: len(bench.presses()) == count)
    return bench.presses()


def test_the_earlier_key_wins_by_its_own_time(bench):
    bench.new_game(then=f"{DEAL}; ask")
    first, second, third = send(bench, 3, "5004 F13 5004 V 5000", "5009 seat3 5005")
    assert [(p.seat, p.outcome) for p in (first, second)] == [(2, "won"), (1, "late")]
    assert (second.margin_ns, second.clock, second.device) == (4_000_000, "key event", "key F13")
    assert (third.seat, third.outcome) == (3, "late")


def test_keys_of_one_moment_are_drawn(bench):
    bench.new_game(then=f"{DEAL}; ask")
    assert [sorted(p.tie) for p in send(bench, 2, "5000 F13 5000 V 5000")] == [[1, 2], [1, 2]]


@pytest.mark.parametrize("key", ["F13", "seat1"])
def test_a_key_that_was_pressed_before_the_question_is_early_however_late_it_comes(bench, key):
    bench.new_game(then=f"{DEAL}; ask")
    assert send(bench, 1, f"59000 {key} 1000")[0].outcome == "early"


def test_the_operators_key_is_no_seats_own_buzzer(bench):
    bench.new_game(then=f"{DEAL}; spare 1; ask")
    assert send(bench, 1, "5000 seat1 5000")[0].outcome == "won"
    assert bench.hardware()["seats"][0]["presses"] == 0


def test_a_key_is_learnt_saved_and_forgotten(bench):
    bench.play(["learn buzz 1", 'keys test 9 "\\"" 9'])
    wait_until(lambda: bench.hardware()["keys"] == ["v", '"'])
    bench.play("forget buzz 2")
    bench.settled()
    assert [each.key for each in load_settings(bench.settings).keyboard.bindings] == ['"']


@pytest.mark.parametrize(
    "words",
    ["a", "a 1", "a 1 V", "a 1 V 2", "a 1 V x", "a ١ V ١", "a 99999 V 1", "a 1" + " V 1" * 33],
)
def test_a_malformed_one_is_refused(bench, words):
    bench.new_game(then=f"{DEAL}; ask")
    assert not bench.command(f"keys {words}")["ok"]
    assert bench.presses() == []


def test_a_slow_message_changes_no_margin_and_a_wrapped_clock_is_followed():
    clock, ms, began = KeyClock(), 1_000_000, time.monotonic_ns()
    offset = clock.offset_ns(1020, 1000, began + 1023 * ms)
    assert clock.offset_ns(1120, 1100, began + 1121 * ms) == offset  # quicker, in the same volley
    assert clock.offset_ns(9020, 9000, began + 9320 * ms) < offset + 2 * ms  # held up on its way
    assert clock.offset_ns(20, 0, began + 99_020 * ms) == began + 99_000 * ms
