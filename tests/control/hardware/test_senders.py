"""Senders without a role: how the booth hears of them, and lists them."""

import pytest

from catch21_control.hardware.osc.ports import Peer
from catch21_control.settings import Settings, load_settings
from catch21_control.settings.hardware import OscSettings, Sender
from catch21_control.views.booth import booth_view
from catch21_ui.day.episode import Episode
from catch21_ui.day.preshow_check import PreshowCheck
from tests.control.hardware.bench import DEAL, Wired, bundle, osc
from tests.control.stories import refused
from tests.studio import play

SHOW = f"game season2 Ana Ben Cy mode=show; {DEAL}; ask"


def wired_with(*senders):
    return Wired(Settings(osc=OscSettings(senders=senders)))


def alarms(wired):
    wired.rig.refused.watch()
    return list(wired.show.desk.alarms.values())


def offers(wired):
    return [(each["role"], each["refused"]) for each in wired.rig.view()["unlisted"]]


def test_a_sender_that_a_show_would_refuse_is_offered_a_role_which_is_saved(tmp_path):
    path = tmp_path / "settings.toml"
    wired = Wired(Settings(), path)
    wired.osc(osc("buzz", 1))
    assert offers(wired) == [("buzzers", False)]
    play(wired.show, "allow localhost buzzers")
    wired.osc(osc("card", "AS"))
    assert offers(wired) == [("shoe", True)]
    play(wired.show, f"allow 127.0.0.1 shoe; {SHOW}")
    wired.osc(osc("buzz", 2))
    assert (wired.presses(), offers(wired), alarms(wired)) == ([(2, "won")], [], [])
    assert [sender.role for sender in load_settings(path).osc.senders] == ["buzzers", "shoe"]
    assert "Hold the show" in refused(wired.show, "disallow 127.0.0.1")
    play(wired.show, "hold")
    assert "already listed" in refused(wired.show, "allow 127.0.0.1 shoe")
    assert "not an IP address" in refused(wired.show, "allow podium shoe")
    play(wired.show, "disallow 127.0.0.1")
    assert load_settings(path).osc.senders == ()


@pytest.mark.parametrize(
    ("packet", "role"),
    [
        (osc("buzz/2"), "seat2"),
        (bundle(osc("heartbeat"), osc("buzz", 3)), "seat3"),
        (osc("card", "QD"), "shoe"),
        (osc("correct"), "booth"),
        (osc("buzz/9"), ""),
        (osc("heartbeat"), ""),
        (osc("note", "x" * 200), ""),
        (b"/catch21/buzz/2", ""),
    ],
)
def test_a_refused_sender_on_another_machine_is_offered_the_role_that_it_asks_for(packet, role):
    wired = wired_with()
    assert not wired.rig.osc.admits(Peer("192.0.2.7", 5000, "UDP"), packet)
    assert offers(wired) == [(role, True)]


def test_a_sender_listed_by_its_port_gets_the_new_role_on_that_port():
    wired = wired_with(Sender("127.0.0.1", "shoe", 5000))
    wired.osc(osc("buzz", 1))
    play(wired.show, f"allow 127.0.0.1 buzzers; {SHOW}")
    wired.osc(osc("buzz", 1))
    assert wired.presses() == [(1, "won")]


def test_a_refused_press_or_card_in_a_show_is_one_alarm_that_names_no_card():
    wired = wired_with()
    play(wired.show, SHOW)
    for seat in (1, 2, 3):
        wired.osc(osc("buzz", seat))
        (alarm,) = alarms(wired)
        assert alarm.startswith("A press from osc 127.0.0.1 was refused.")
    play(wired.show, "dismiss")
    wired.osc(osc("card", "QD"))
    assert alarms(wired)[0].startswith("A card from")
    assert "QD" not in str(wired.rig.view()) + alarms(wired)[0]
    play(wired.show, "hold; allow 127.0.0.1 shoe")
    assert alarms(wired) == []
    assert not wired.rig.osc.admits(Peer("192.0.2.7", 5000, "UDP"))
    assert "perhaps a press" in alarms(wired)[0]


def test_a_refusal_in_one_show_neither_outlives_it_nor_hides_one_in_the_next():
    wired = wired_with()
    play(wired.show, SHOW)
    wired.osc(osc("buzz", 1))
    assert alarms(wired)[0].startswith("A press from")
    wired.osc(osc("buzz", 2))
    play(wired.show, f"abandon enough; {SHOW}")
    assert alarms(wired) == []
    wired.osc(osc("card", "QD"))
    assert alarms(wired)[0].startswith("A card from")


def test_a_buzzer_switched_off_for_the_spare_and_a_typed_slip_raise_no_alarm():
    wired = wired_with(Sender("127.0.0.1", "buzzers"))
    play(wired.show, f"{SHOW}; spare 2")
    wired.osc(osc("buzz", 2))
    refused(wired.show, "card 2C")
    assert alarms(wired) == []


def test_an_address_with_two_roles_is_named_for_the_one_that_it_acts_in():
    box, shoe = Sender("127.0.0.1", "buzzers", name="Box"), Sender("127.0.0.1", "shoe", name="Shoe")
    wired = wired_with(box, shoe)
    play(wired.show, SHOW)
    wired.osc(osc("card", "QD"))
    wired.osc(osc("buzz", 1))
    sources = [entry.source for entry in wired.show.journal.entries(1)[-2:]]
    assert sources == ["Shoe (osc 127.0.0.1)", "Box (osc 127.0.0.1)"]


def checking_for_a_show(wired):
    check = PreshowCheck(wired.show.submit, stock=None)
    check.apply_rules_of(Episode(mode="show"))
    check.begin(booth_view(wired.show))
    return check


def test_the_check_offers_a_sender_on_another_machine_only_the_seat_being_checked():
    wired = wired_with()
    check, podium = checking_for_a_show(wired), Peer("192.0.2.7", 5000, "UDP")
    assert not wired.rig.osc.admits(podium)
    check.follow(booth_view(wired.show))
    assert check.finding.cure == "allow 192.0.2.7 seat1"
    check.cure()
    assert wired.rig.osc.admits(podium)


def test_the_check_for_a_show_does_not_pass_a_simulator():
    wired = wired_with()
    check = checking_for_a_show(wired)
    wired.osc(bundle(osc("simulator"), osc("buzz", 1)))
    check.follow(booth_view(wired.show))
    assert (check.item, check.finding.seen, check.finding.cure) == ("buzzer1", "A simulator.", "")
