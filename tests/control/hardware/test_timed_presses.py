"""Timed presses, on a clock that the test moves, and once over each kind of socket."""

import asyncio
import random
import shutil
import socket
import time
from contextlib import closing
from pathlib import Path

import pytest
from pythonosc import slip

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import read_story
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.hardware.manager import HardwareManager
from catch21_control.hardware.messages.osc_packets import Frames, decode
from catch21_control.hardware.osc.ports import Peer
from catch21_control.hardware.routing.device_clock import DeviceClock
from catch21_control.hardware.routing.devices import Device
from catch21_control.journal.reader import LogReader
from catch21_control.reports.buzzes import contested
from catch21_control.settings import Settings
from catch21_control.settings.hardware import OscSettings, Sender
from catch21_control.views.booth import booth_view
from tests.control.hardware.bench import DEAL, counted, osc
from tests.studio import new_show, play

MS = 1_000_000
CONSOLE = Origin("console")


def int32(number):
    return (round(number) + 2**31) % 2**32 - 2**31


@pytest.mark.parametrize("seed", range(6))
def test_a_drifting_clock_is_followed_across_its_wrap_and_the_truth_is_within_the_bounds(seed):
    rng, clock = random.Random(seed), DeviceClock(20_000)
    speed = 1 + rng.uniform(-0.005, 0.005)

    def device_us(at_ns):
        return int32(2**31 - 15_000_000 + at_ns * speed / 1000)

    def leg():
        return round((30 + rng.uniform(0, 15) + (rng.random() < 0.03) * rng.uniform(0, 200)) * MS)

    for sent_ns in range(0, 30_000 * MS, 100 * MS):
        read_ns = sent_ns + leg()
        clock.add_round_trip(sent_ns, device_us(read_ns), read_ns + leg())
        truth_ns = sent_ns + 150 * MS
        if reading := clock.read(device_us(truth_ns)):
            assert reading.earliest_ns <= truth_ns <= reading.latest_ns
    assert abs(reading.at_ns - truth_ns) < 2 * MS
    assert 30 * MS < reading.resolution_ns < 40 * MS


def test_a_clock_that_stood_still_is_measured_afresh():
    clock = DeviceClock(20_000)
    for number in range(200):
        at_ns, slept_ns = number * 50 * MS, 400 * MS * (number > 190)
        clock.add_round_trip(at_ns, (at_ns + MS - slept_ns) // 1000, at_ns + 2 * MS)
    assert abs(clock.read((at_ns - slept_ns) // 1000).at_ns - at_ns) < MS


class Studio:
    """The show's clock is the machine's too. Boxes 1 and 2 serve those seats, and box 3 all."""

    def __init__(self, options=""):
        self.show = new_show()
        roles = {"127.0.0.1": "seat1", "127.0.0.2": "seat2", "127.0.0.3": "buzzers"}
        senders = tuple(Sender(address, role) for address, role in roles.items())
        self.show.clock.from_monotonic = lambda at_ns: at_ns
        self.rig = HardwareManager(
            self.show, Settings(osc=OscSettings(senders=senders)), None, self
        )
        self.show.attach(self.rig)
        arbiter = self.rig.arbiter
        self.show.call_before_commands(arbiter.catch_up, arbiter.is_comparing, arbiter.has_a_press)
        self.pings = {}
        play(self.show, f"game season2 Ana Ben Cy questions=blank {options}; {DEAL}; ask")

    def monotonic_ns(self):
        return self.show.clock.now_ns()

    time_ns = monotonic_ns

    def reply(self, peer, packet):
        self.pings.setdefault(int(peer.host[-1]), []).append(decode(packet)[0].args[0])

    def time(self, box, ago_ms=0):
        return int32(self.monotonic_ns() // 1000 + box * 987_654_321 - round(ago_ms * 1000))

    def send(self, box, *message):
        stamp = Stamp(self.monotonic_ns(), "kernel", 100_000)
        self.rig.osc.hear(decode(osc(*message)), Peer(f"127.0.0.{box}", 1, "UDP", self), stamp)
        self.rig.arbiter.wake()

    def wait(self, ms):
        self.show.clock.advance(ms / 1000)
        self.rig.arbiter.wake()

    def answer(self, box, *repeats, each_way_ms=2):
        self.rig.timed.ping_all()
        self.wait(each_way_ms)
        time = self.time(box)
        self.wait(each_way_ms)
        self.send(box, "sync/pong", self.pings[box][-1], time, *repeats)

    def join(self, box, each_way_ms=2):
        self.send(box, "sync/hello", 7)
        for _ in range(8):
            self.answer(box, each_way_ms=each_way_ms)

    @property
    def floor(self):
        return self.show.view()["floor"]

    @property
    def presses(self):
        return self.show.taping.presses

    def outcomes(self):
        return [(press.seat, press.outcome, press.flag) for press in self.presses]


@pytest.fixture(autouse=True)
def no_timers(monkeypatch):
    """The arbiter's timers go to a loop that never runs: `Studio.wait` wakes it instead."""
    loop = asyncio.new_event_loop()
    running = asyncio.get_running_loop

    def either():
        try:
            return running()
        except RuntimeError:
            return loop

    monkeypatch.setattr(asyncio, "get_running_loop", either)
    yield
    loop.close()


def two_boxes(options=""):
    studio = Studio(options)
    studio.join(2, each_way_ms=30)
    studio.join(1)
    return studio


@pytest.mark.parametrize("mode", ["casual", "show"])
def test_the_first_finger_wins_and_the_log_and_the_report_keep_both_times(mode):
    studio = two_boxes(f"mode={mode}")
    studio.wait(10)
    studio.send(1, "timed-buzz", 1, studio.time(1, ago_ms=2))
    studio.wait(23)
    studio.send(2, "timed-buzz", 2, studio.time(2, ago_ms=30))
    assert studio.floor is None
    studio.answer(1)
    assert studio.outcomes() == [(2, "won", None), (1, "late", "unresolved")]
    won, late = studio.presses
    assert late.margin_ns == pytest.approx(5 * MS, abs=50_000)
    assert won.timed.arrived_ns - late.timed.arrived_ns == 23 * MS
    assert 30 * MS <= won.resolution_ns < 35 * MS
    assert booth_view(studio.show)["press_details"][1]["flag"] == (
        "unresolved" if mode == "show" else None
    )
    lanes = contested(read_story(studio.show.journal, 1)).charts[0].lanes
    assert lanes[0].at < lanes[1].at < lanes[1].arrived < lanes[0].arrived
    assert "arrived 30 ms after" in lanes[0].basis


def test_the_show_knows_when_a_press_is_on_its_way_to_the_floor():
    studio = Studio("")
    assert not studio.show.is_giving_floor()
    studio.send(1, "buzz", 1)
    assert (studio.show.is_giving_floor(), studio.floor) == (True, None)
    studio.wait(3)
    assert (studio.show.is_giving_floor(), studio.floor) == (False, 1)


def test_no_command_shortens_the_wait_and_a_hold_acts_at_once():
    studio = two_boxes()
    studio.send(1, "buzz", 1)
    studio.wait(100)
    for command in ("correct", "skip", "buzz 3", "floor 3 why", "undo"):
        assert "being decided" in studio.show.submit(command, CONSOLE).error
    assert studio.show.submit("note fine", CONSOLE).ok
    studio.wait(149)
    assert studio.floor is None
    studio.wait(1)
    assert studio.floor == 1
    play(studio.show, "undo; wait 0.1")
    studio.send(1, "buzz", 1)
    studio.wait(20)
    play(studio.show, "hold")
    studio.wait(300)
    assert studio.show.view()["hold"] and studio.floor is None
    studio.send(2, "buzz", 2)
    studio.wait(3)
    assert [press.outcome for press in studio.show.taping.presses[-2:]] == ["held", "early"]


def test_a_seat_that_is_silent_or_locked_out_is_not_waited_for():
    for excuse in ("wait 3", "buzz 2; wrong; wait 0.1"):
        studio = two_boxes()
        play(studio.show, excuse)
        studio.send(1, "buzz", 1)
        studio.wait(3)
        assert studio.floor == 1


def test_a_lost_press_is_taken_from_the_next_pong_and_acts_once():
    studio = two_boxes()
    lost = studio.time(2)
    studio.wait(10)
    studio.send(1, "buzz", 1)
    studio.answer(2, 2, lost, each_way_ms=30)
    studio.answer(2, 2, lost, each_way_ms=30)
    studio.send(2, "timed-buzz", 2, lost)
    studio.answer(1)
    assert [(press.seat, press.outcome) for press in studio.presses] == [(2, "won"), (1, "late")]


def test_an_old_press_that_a_device_still_repeats_is_nothing_to_a_new_engine():
    studio = Studio()
    old = studio.time(1, ago_ms=900)
    studio.send(1, "sync/hello")
    for _ in range(5):
        studio.answer(1, 1, old)
    assert studio.presses == []


def test_two_presses_on_one_clock_are_compared_on_it():
    studio = Studio()
    studio.join(3, each_way_ms=10)
    first = studio.time(3, ago_ms=-1)  # by our estimate, both are past their arrival
    studio.send(3, "timed-buzz", 1, first + 30)
    studio.send(3, "timed-buzz", 3, first)
    studio.answer(3, each_way_ms=10)
    assert studio.outcomes() == [(3, "won", None), (1, "late", None)]
    assert studio.presses[1].margin_ns == 30_000


@pytest.mark.parametrize(("ago_ms", "counted_ms"), [(400, 250), (-50, 0), (-900_000, 0)])
def test_a_time_that_cannot_be_true_is_clamped_and_flagged(ago_ms, counted_ms):
    studio = two_boxes()
    studio.send(1, "timed-buzz", 1, studio.time(1, ago_ms))
    studio.wait(250)
    (press,) = studio.presses
    assert (press.flag, press.timed.arrived_ns - press.at_ns) == ("clamped", counted_ms * MS)
    assert press.resolution_ns < 5 * MS
    found = irregularities(read_story(studio.show.journal, 1))
    assert "Time not believed" in [each.what for each in found]


@pytest.mark.parametrize(("before_ms", "outcome"), [(25, "won"), (40, "early")])
def test_a_press_is_early_only_by_more_than_its_resolution(before_ms, outcome):
    studio = Studio("arm=manual")
    studio.join(2, each_way_ms=30)
    play(studio.show, "arm; wait 0.01")
    studio.send(2, "timed-buzz", 2, studio.time(2, ago_ms=before_ms + 10))
    assert studio.outcomes() == [(2, outcome, None)]


def test_until_it_is_synchronised_and_after_a_new_boot_its_arrival_counts():
    studio = Studio()
    studio.send(1, "timed-buzz", 1, 5)
    studio.join(1)
    studio.send(1, "sync/hello", 8)
    studio.send(1, "timed-buzz", 1, studio.time(1, ago_ms=100))
    assert [(press.clock, press.timed) for press in studio.presses] == [("kernel", None)] * 2


def test_only_a_sender_that_may_press_is_pinged_and_only_for_its_own_seat():
    studio = Studio("mode=show")
    studio.send(9, "sync/hello")
    studio.send(9, "timed-buzz", 1, 0)
    studio.join(1)
    studio.send(1, "timed-buzz", 2, studio.time(1))
    studio.answer(1, 3, studio.time(1))
    studio.send(1, "timed-buzz", 1, 0.5)
    studio.wait(300)
    assert list(studio.pings) == [1] and studio.presses == []
    assert studio.rig.osc.counts == {"forbidden": 3, "malformed": 1}


def test_the_hardware_view_gives_each_links_quality():
    studio = two_boxes()
    studio.join(1)
    seat = studio.rig.view()["seats"][0]
    assert (seat["link"]["round_trip_ms"], seat["link"]["resolution_ms"]) == (
        4,
        pytest.approx(2, abs=0.2),
    )
    studio.wait(300)
    lamp = studio.rig.view()["seats"][1]["lamp"]  # it has left seat 1's rounds of pings unanswered
    assert lamp["state"] == "warning" and "weak link" in lamp["text"]


def test_phones_in_a_show_are_among_its_irregularities():
    studio = Studio("mode=show")
    phone = Device("phone 127.0.0.5", "phone", "127.0.0.5")
    studio.rig.router.take(["buzz", "2"], phone, Stamp(studio.monotonic_ns(), "program", MS))
    studio.wait(5)
    found = {each.what: each.detail for each in irregularities(read_story(studio.show.journal, 1))}
    assert found["Phones as buzzers"].startswith("Ben (phone 127.0.0.5)")


@pytest.mark.parametrize("wrap", [bytes, slip.encode, counted])
def test_pings_come_back_the_way_that_the_hello_came(bench, wrap):
    bench.new_game(then=f"{DEAL}; ask")
    box, frames = bench.box(tcp=wrap is not bytes), Frames()
    box.send(wrap(osc("sync/hello", 0)))
    while not bench.state()["floor"]:
        received = box.socket.recv(999)
        for packet in (
            frames.feed(received) if box.socket.type == socket.SOCK_STREAM else [received]
        ):
            (ping,) = decode(packet)
            assert ping.address == "/catch21/sync/ping" and wrap(packet) in received
            box.send(wrap(osc("sync/pong", ping.args[0], int32(time.monotonic_ns() // 1000))))
        if (bench.hardware()["seats"][0]["link"] or {}).get("resolution_ms"):
            box.send(wrap(osc("timed-buzz", 3, int32(time.monotonic_ns() // 1000))))
    assert (bench.presses()[0].seat, bench.presses()[0].clock) == (3, "device")


def test_a_stored_log_with_phones_opens_whole(tmp_path):
    stored = Path(__file__).parents[2] / "fixtures" / "links" / "timed-presses.db"
    with closing(LogReader.read(Path(shutil.copy(stored, tmp_path)))) as log:
        story = read_story(log, 1)
    won, late = story.taping.presses
    assert (won.seat, late.seat, won.clock) == (2, 1, "phone")
    assert won.at_ns < late.at_ns <= late.timed.arrived_ns < won.timed.arrived_ns
    assert "Phones as buzzers" in [each.what for each in irregularities(story)]
