"""MIDI timecode on two inputs at once."""

from catch21_control.settings import Settings
from tests.control.hardware.bench import Wired
from tests.control.hardware.test_midi import quarter_frames

HOURS = {"Main": 10, "Standby": 20}


def run(wired, ports, second):
    """A second of timecode at 25 frames, with the inputs' pieces interleaved. Gives the hour."""
    for frame in range(0, 24, 2):
        runs = {port: quarter_frames(1, HOURS[port], 0, second, frame) for port in ports}
        for piece in range(8):
            at_ns = second * 10**9 + frame * 40_000_000 + piece * 10_000_000
            for port in ports:
                wired.midi(runs[port][piece], port=port, at_ns=at_ns)
    return wired.show.desk.timecode.at(wired.show.clock.from_monotonic(at_ns))[:8]


def test_one_is_followed_until_it_stops_and_then_the_other_is_kept():
    wired = Wired(Settings())
    assert run(wired, ["Main", "Standby"], 0) == "10:00:00"
    assert run(wired, ["Standby", "Main"], 1) == "10:00:01"
    signals = {each["name"]: each["signal"] for each in wired.rig.view()["devices"]}
    assert signals == {"midi Main": "timecode, followed", "midi Standby": "timecode, standing by"}
    assert run(wired, ["Standby"], 2) == "20:00:02"
    assert run(wired, ["Main", "Standby"], 3) == "20:00:03"
