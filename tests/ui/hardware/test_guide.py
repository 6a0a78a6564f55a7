"""The hardware page's guide for a newcomer."""

import pytest

from catch21_control.hardware.box import finder
from catch21_ui.hardware.buzzer_kinds import KINDS
from tests.control.hardware.bench import Bench, osc
from tests.ui.driver import open_console


@pytest.fixture
def booth(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "likely_ports", list)  # so that no real port is listened to
    with Bench(tmp_path, on_thread=True) as bench, open_console(bench) as operator:
        operator.press("F4")
        page = operator.window.page("Hardware")
        assert "Set up buzzers" in page.prompt.text()
        operator.press("Ctrl+B")
        yield bench, operator, page


def choose(page, name):
    page.guide.kinds.setCurrentRow([kind.name for kind in KINDS].index(name))


def test_all_three_seats_are_learnt_in_turn(booth):
    bench, operator, page = booth
    choose(page, "OSC")
    operator.press("Ctrl+A")
    box = bench.box()
    for seat in (1, 2, 3):
        operator.wait(lambda seat=seat: page.prompt.text() == f"Press Seat {seat}’s buzzer")
        box.send(osc(f"/pad{seat}"))
    pads = [osc(f"/pad{seat}") for seat in (1, 2, 3)]
    operator.wait(lambda: box.send(*pads) or page.guide.status.state == "ok")
    assert page.guide.status.detail == "3 seats of 3 heard over OSC."
    assert page.minimumSizeHint().height() <= 630


def test_the_box_is_looked_for_and_let_go(booth):
    _, operator, page = booth
    choose(page, "Our buzzer box")
    operator.press("Ctrl+F")
    operator.wait(lambda: page.guide.status.detail == "No box is plugged in.")
    operator.press("Ctrl+D")
    operator.wait(lambda: page.guide.status.detail == "None is in use.")
    operator.press("Ctrl+B")
    assert page.devices.isVisible()
