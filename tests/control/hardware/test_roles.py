"""Listed senders: what each may do, the shoe, the spare buzzer and heartbeats."""

import time

import pytest

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.manager import HardwareManager
from catch21_control.hardware.messages.osc_packets import Message
from catch21_control.hardware.osc.ports import Peer
from catch21_control.hardware.simulator.devices import SimulatedOscDevice
from catch21_control.settings import Settings
from tests.control.hardware.bench import DEAL, bundle, osc
from tests.studio import new_show, play, wait_until

SEAT_1, BUZZERS, SHOE, BOOTH, SPARE = (f"127.0.0.{n}" for n in range(2, 7))
SETTINGS = f"""
[osc]
senders = [
    {{ address = "127.0.0.1", role = "buzzers" }},
    {{ address = "{SEAT_1}", role = "seat1", name = "Left podium" }},
    {{ address = "{BUZZERS}", role = "buzzers" }},
    {{ address = "{SHOE}", role = "shoe" }},
    {{ address = "{BOOTH}", role = "booth" }},
    {{ address = "{SPARE}", role = "spare" }},
]
[buzzers]
heartbeat_s = 0.5
stuck_s = 0.1
[shoe]
double_read_ms = 60000
tags = {{ "04:a1:b2" = "qd", "12345" = "2C" }}
"""


def test_each_role_can_do_only_its_own_job_in_a_show(bench):
    bench.new_game("mode=show", then=f"{DEAL}; ask")
    seat, shoe = bench.box(SEAT_1), bench.box(SHOE)
    seat.send(osc("buzz", 2), osc("card", "AS"), osc("spare", 1))
    shoe.send(osc("buzz", 2))
    seat.send(osc("buzz/1"), osc("correct"))
    bench.box(BUZZERS).send(osc("buzz", 3), osc("wrong"))
    assert [(press.seat, press.device) for press in bench.presses()] == [
        (1, f"Left podium (osc {SEAT_1})"),
        (3, f"osc {BUZZERS}"),
    ]
    assert len(bench.refusals()) == 6
    bench.box(BOOTH).send(osc("correct"))
    assert bench.settled()["control"] == 1


def test_a_sender_off_loopback_must_be_listed():
    show = play(new_show(), f"game season2 Ana Ben Cy; {DEAL}; ask")
    door = HardwareManager(show, Settings(), None).osc
    stranger = Peer("192.0.2.7", 5000, "UDP")
    assert not door.admits(stranger)
    skip = [Message("/catch21/simulator"), Message("/catch21/skip")]
    door.hear(skip, stranger, Stamp(0, "kernel", 1))
    assert show.view()["armed"]
    assert "not listed" in show.recent[-1]["text"]


@pytest.mark.parametrize(("mode", "floor"), [("rehearsal", 2), ("show", None)])
def test_a_simulator_is_refused_in_a_show_even_from_a_listed_machine(bench, mode, floor):
    bench.new_game(f"mode={mode}", then=f"{DEAL}; ask")
    stand_in = SimulatedOscDevice(("127.0.0.1", bench.osc_port))
    stand_in.send(["buzz", "2"])
    stand_in.close()
    assert bench.settled()["floor"] == floor


def test_a_card_read_early_is_held_unseen_and_a_second_is_an_alarm(bench):
    bench.new_game(then=f"{DEAL}; ask")
    bench.box(BOOTH).send(osc("card", "9S"))
    assert not bench.settled()["card_held"]
    bench.box(SHOE).send(osc("tag", "04A1B2"))
    bench.box(SHOE).send(osc("card", "QD"))
    booth = bench.settled()
    assert (booth["card_held"], booth["alarms"]) == (True, [])
    assert "QD" not in str(booth)
    assert "04A1" not in str(booth)
    bench.box(SHOE).send(osc("card", 12345))
    assert "second card" in bench.settled()["alarms"][0]["text"]
    bench.play("dismiss; buzz 1; correct; reveal")
    assert bench.state()["offered"] == "QD"


def test_a_double_read_is_dropped_but_a_repeated_or_unknown_card_is_an_alarm(bench):
    bench.new_game()
    shoe = bench.box(SHOE)
    shoe.send(osc("card", "AS"))
    time.sleep(0.06)
    shoe.send(osc("card/AS"), osc("card", "KD"))
    assert bench.refusals() == bench.alarms() == []
    for read, alarm in (("AS", "already"), ("FFEE", "type the card")):
        shoe.send(osc("card", read))
        assert alarm in bench.settled()["alarms"][0]["text"]
        bench.play("dismiss")
    bench.play("tag 12345; undo; undo")
    shoe.send(osc("card", "KD"))
    assert [player["cards"] for player in bench.settled()["players"]] == [["AS"], ["KD"], []]


def test_a_card_left_on_the_reader_is_not_dealt_from_the_next_deck(bench):
    bench.new_game()
    shoe = bench.box(SHOE)
    shoe.send(osc("card", "3S"), osc("card", "3S"))
    bench.play("deck a card was bent")
    shoe.send(osc("card", "3S"))
    assert [player["cards"] for player in bench.settled()["players"]] == [["3S"], [], []]


@pytest.mark.process
def test_the_spare_takes_one_seats_place_and_keeps_it_through_a_restart(bench):
    bench.new_game(then=f"{DEAL}; ask")
    bench.box(SPARE).send(osc("buzz", 1))
    assert "not been given" in bench.refusals()[0]
    bench.play("spare 3")
    bench.kill()
    bench.start().play("arm")
    bench.box(BUZZERS).send(osc("buzz", 3))
    bench.box(SPARE).send(osc("buzz", 1))
    assert [(press.seat, press.device) for press in bench.presses()] == [(3, f"osc {SPARE}")]
    bench.play("spare off")
    assert not bench.command("spare 4")["ok"]


def test_a_button_that_stays_down_is_a_warning(bench):
    bench.new_game()
    box = bench.box(BUZZERS)
    box.send(bundle(osc("buzz/2", 1), osc("buzz/2", 0), osc("buzz/2", 1)))
    wait_until(lambda: bench.hardware()["buzzers"]["text"] == "Ben’s buzzer is stuck down.")
    box.send(osc("buzz/2", 0))
    wait_until(lambda: bench.hardware()["seats"][1]["lamp"]["state"] == "unmonitored")


@pytest.mark.slow
def test_a_heartbeat_that_stops_is_an_alarm_and_none_is_never_healthy(bench):
    bench.new_game()
    box = bench.box(SEAT_1)

    def beating():
        box.send(osc("heartbeat"), osc("heartbeat", 2))
        return [seat["lamp"]["state"] for seat in bench.hardware()["seats"]]

    wait_until(lambda: beating() == ["ok", "unmonitored", "unmonitored"])
    assert wait_until(bench.alarms) == ["Ana’s buzzer has stopped sending its heartbeat."]
    assert bench.hardware()["buzzers"]["state"] == "alarm"
    wait_until(lambda: beating() and not bench.alarms())
