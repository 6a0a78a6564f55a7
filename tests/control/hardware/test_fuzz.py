"""Seeded junk on every input: no hang, no crash, and no press that nobody made."""

import random
import re

import pytest
from pythonosc import slip

from catch21_control.hardware.messages.osc_packets import Frames, Malformed, decode
from catch21_control.rules.commands import GRAMMAR
from catch21_control.settings import Settings
from tests.control.hardware.bench import DEAL, Wired, bundle, counted, osc
from tests.studio import play

PRESSES = [osc("buzz", 2), osc("buzz", 2.0), osc("buzz", "2"), osc("buzz/2", 1), osc("buzz/2")]
ODD = [
    0,
    1,
    -1,
    2**40,
    1.5,
    1e30,
    float("nan"),
    float("inf"),
    "",
    "\n",
    "'",
    "٣",
    "AS",
    b"\0",
    None,
]


def mutated(rng, packet):
    data = bytearray(packet)
    for _ in range(rng.randint(1, 4)):
        at, size = rng.randrange(len(data) + 1), rng.choice((0, 1, 1, 1, 4))
        nasty = rng.choice((b"\xff\xff\xff\xfc", b"\0\0\0\0", b"*", b"", rng.randbytes(size)))
        data[at : at + size] = nasty
    return bytes(data)


def armed():
    wired = Wired(Settings())
    play(wired.show, f"game season2 Ana Ben Cy questions=blank; {DEAL}; ask")
    return wired


def presses_seen(wired):
    return sum(station.signals for station in wired.rig.health.stations.values())


def test_a_damaged_press_counts_only_if_it_is_still_a_whole_one():
    """The judge of that is an encoder: the bytes must be just what it makes of their meaning."""
    rng, wired, counted_presses = random.Random(3), armed(), 0
    for _ in range(20_000):
        packet, before = mutated(rng, rng.choice(PRESSES)), presses_seen(wired)
        wired.osc(packet)
        if presses_seen(wired) > before:
            counted_presses += 1
            (message,) = decode(packet)
            assert re.fullmatch(r"/catch21/buzz(/0*[123])?/*", message.address, re.IGNORECASE)
            remade = osc(message.address, *message.args)
            assert len(packet) == len(remade) or (not message.args and remade.startswith(packet))
    assert 100 < counted_presses < 10_000


@pytest.mark.slow
def test_damaged_bundles_and_streams_press_nothing():
    rng, wired = random.Random(4), armed()
    harmless = bundle(osc("keep"), bundle(osc("buzz/*"), osc("/buzz", 1)), osc("pass", 2, b"blob"))
    for _ in range(5000):
        wired.osc(mutated(rng, harmless))
        wired.osc(rng.randbytes(rng.randrange(64)))
        stream = mutated(rng, rng.choice((counted, slip.encode))(harmless) * 2)
        try:
            for packet in Frames().feed(stream):
                wired.osc(packet)
        except Malformed:
            continue
    assert wired.presses() == []
    assert wired.rig.osc.counts["malformed"] > 5000


@pytest.mark.parametrize("seed", range(3))
def test_any_command_with_any_arguments_is_carried_out_or_refused(seed):
    rng, wired = random.Random(seed), armed()
    words = [*GRAMMAR, "tag", "spare", "heartbeat", "simulator", "learn", ""]
    for _ in range(2000):
        path = [rng.choice(words), *rng.choices(("1", "x", "AS", " "), k=rng.randrange(2))]
        wired.osc(osc("/".join(path), *rng.choices(ODD, k=rng.randrange(5))))
    assert wired.show.fault is None
    assert wired.show.submit("note still here").ok


def test_random_midi_presses_only_on_a_seats_own_note():
    rng, wired, real = random.Random(5), armed(), 0
    for _ in range(20_000):
        status = rng.choice((0x90, 0x80, 0xB0, 0xC0, 0xF0, 0xF1, rng.randrange(256)))
        raw = bytes([status, *(rng.randrange(160) for _ in range(rng.choice((0, 1, 2, 2, 9))))])
        raw = rng.choice((raw, raw, raw + b"\xf7", raw[1:]))
        wired.midi(raw)
        real += re.fullmatch(rb"\x90[\x3c-\x3e][\x01-\x7f]", raw) is not None
    assert sum(wired.rig.health.stations[seat].signals for seat in "123") == real > 0
