"""Who loses when the engine cannot keep up."""

from catch21_control.hardware.osc.flood_filter import FloodFilter
from tests.control.hardware.bench import osc

MS = 1_000_000
STUCK, JUNK = osc("buzz", 1), osc("/fader", 0.5)


def flood(gate, packet, *, count=6000, gap_ns=MS // 10, behind_ms=300):
    times = range(0, count * gap_ns, gap_ns)
    return sum(gate.passes("box", packet, at_ns, at_ns + behind_ms * MS) for at_ns in times)


def test_nothing_is_shed_from_a_burst_or_while_the_engine_keeps_up():
    assert flood(FloodFilter(lambda: 0), JUNK, gap_ns=1000, behind_ms=2000) == 6000
    assert flood(FloodFilter(lambda: 0), JUNK, behind_ms=5) == 6000


def test_only_the_flooding_sender_loses_and_never_a_new_press():
    revision = 1
    gate = FloodFilter(lambda: revision)
    assert flood(gate, STUCK) < 5010

    def passes(address, packet, at_ms=601):
        return gate.passes(address, packet, at_ms * MS, (at_ms + 300) * MS)

    assert not passes("box", STUCK)
    assert not passes("box", JUNK)
    assert passes("box", osc("buzz", 2))
    assert passes("stream deck", osc("correct"))
    revision = 2
    assert passes("box", STUCK)
    assert passes("box", JUNK, at_ms=5000)
