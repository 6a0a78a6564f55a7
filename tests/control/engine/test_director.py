"""The segment clock, the roll that is offered next, and messages to the host."""

import json

import pytest

from catch21_control.rules.act_lengths import act_seconds
from catch21_control.views.booth import booth_view, host_view
from tests.studio import commands, new_show, play

START = "game season2 Ana Ben Cy"


def clock(show):
    segment = booth_view(show)["segment"]
    return segment["act"], segment["act_s"], segment["over_s"], segment["running"]


def test_the_clock_leaves_out_holds_and_breaks_and_carries_each_acts_difference():
    show = play(new_show(), f"{START} acts=2:00,1; wait 50")
    assert clock(show) == (1, 0, 0, False)
    play(show, "roll open; wait 30; hold; wait 500")
    assert clock(show) == (1, 30, 0, False)
    play(show, "resume; wait 60; roll break; wait 200; roll break")
    assert clock(show) == (2, 0, -30, False)
    play(show, "roll back; card 2S; wait 100; undo")
    assert clock(show) == (2, 100, 10, True)
    play(show, "roll open; wait 5")
    assert clock(show) == (1, 5, 0, True)


def test_the_lit_key_leads_through_a_whole_programme():
    show, rolled = new_show(), []
    for line in commands("season1-freezes-and-jackpot"):
        show.submit(line)
        while (view := booth_view(show))["roll_due"]:
            rolled.append(view["next_roll"]["command"].removeprefix("roll "))
            play(show, view["next_roll"]["command"])
    assert rolled[:3] == ["open", "meet", "off"] and rolled[-1] == "credits"
    assert rolled.count("break") == rolled.count("back") >= 3
    assert show.update()["has_rolled"] and not booth_view(show)["segment"]["running"]


def test_a_message_reaches_the_host_but_never_the_air():
    show = play(new_show(), f"{START}; tell Wrap up")
    assert host_view(show)["host_message"] == "Wrap up"
    assert "Wrap" not in json.dumps(show.update())
    for ending in ("tell off", "roll break"):
        assert host_view(play(show, f"tell Stretch; {ending}"))["host_message"] == ""


@pytest.mark.parametrize("text", ["7:00,6:30,8", " 7; 06:30; 8:00 ", "7 / 6:30 / 8"])
def test_lengths_are_read_as_they_are_written(text):
    assert act_seconds(text) == (420, 390, 480)


@pytest.mark.parametrize("text", ["7:60", "0", "07:00:00", "seven", "6.5", "1," * 13])
def test_an_unclear_length_is_refused(text):
    with pytest.raises(ValueError, match="such as 7:00"):
        act_seconds(text)
