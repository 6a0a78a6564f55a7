"""Hardware reads only the clock that it is given."""

from catch21_control.hardware.manager import HardwareManager
from catch21_control.hardware.routing.learning import PATIENCE_S
from catch21_control.settings import Settings
from tests.studio import new_show, play


class StillClock:
    now_ns = 0

    def monotonic_ns(self):
        return self.now_ns

    time_ns = monotonic_ns


def test_a_lost_heartbeat_and_unanswered_learning_go_by_it():
    show, clock = new_show(), StillClock()
    hardware = HardwareManager(show, Settings(), None, clock)
    show.attach(hardware)
    hardware.health.beat(["1"])
    play(show, "learn buzz 1")
    hardware.health.watch()
    assert hardware.view()["learning"]
    assert not show.desk.alarms

    clock.now_ns += (PATIENCE_S + 1) * 10**9
    hardware.health.watch()
    assert not hardware.view()["learning"]
    assert list(show.desk.alarms) == ["buzzer1"]
