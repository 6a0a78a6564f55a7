"""The hardware page, by its keys, against a real engine."""

import pytest

from tests.control.hardware.bench import DEAL, Bench, osc
from tests.ui.driver import open_console


@pytest.fixture
def booth(qapp, tmp_path):
    with Bench(tmp_path, on_thread=True) as bench:
        bench.play(f"game season2 <b>Ana Ben Cy; {DEAL}")
        with open_console(bench) as operator:
            operator.press("F4")
            yield bench, operator, operator.window.page("Hardware")


def test_a_buzzer_is_learnt_lights_its_panel_and_is_forgotten(booth):
    bench, operator, page = booth
    assert page.minimumSizeHint().height() <= 630
    operator.press("Ctrl+1")
    operator.wait(lambda: page.prompt.text() == "Press <b>Ana’s buzzer")
    box = bench.box()
    box.send(osc("/red", 1.0))
    operator.wait(lambda: page.controls.bindings.topLevelItemCount() == 1)
    assert page.controls.bindings.topLevelItem(0).text(1) == "/red from 127.0.0.1"

    operator.wait(lambda: box.send(osc("/red", 1.0), b"junk") or page.seats[0].is_lit)
    assert not page.seats[1].is_lit
    operator.wait(lambda: "malformed" in page.devices.fault.text())

    page.controls.command.setFocus()
    operator.type("buzz 1")
    operator.press("Ctrl+R")
    operator.wait(lambda: page.controls.bindings.topLevelItemCount() == 0)


def test_a_deck_is_taught_by_a_keyboard_scanner_and_the_spare_is_given(booth):
    _, operator, page = booth
    operator.press("Ctrl+5")
    operator.wait(lambda: "A♣" in page.prompt.text())
    operator.type("400123")
    operator.press("Return")
    operator.wait(lambda: "2♣" in page.prompt.text())
    operator.press("Esc")
    operator.wait(lambda: page.shoe.name.text() == "1 tag taught")
    operator.press("Ctrl+G")
    operator.wait(lambda: page.seats[0].name.text() == "<b>Ana (spare)")


def test_a_show_turns_off_tests_and_learning_until_it_is_held(booth):
    bench, operator, page = booth
    bench.new_game("mode=show")
    operator.wait(lambda: not page.seats[0].test.isEnabled())
    assert not page.seats[0].learn.isEnabled()
    bench.play("hold")
    operator.wait(page.seats[0].learn.isEnabled)
    assert not page.seats[0].test.isEnabled()
