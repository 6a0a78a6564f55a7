"""OSC packets and TCP frames, well made and not."""

import struct

import pytest
from pythonosc import slip

from catch21_control.hardware.messages.osc_commands import words_of
from catch21_control.hardware.messages.osc_packets import (
    Frames,
    Malformed,
    Message,
    OverLimit,
    decode,
)
from tests.control.hardware.bench import bundle, counted, osc

PRESS = osc("buzz", 2)


def nested(depth):
    return PRESS if depth == 0 else bundle(nested(depth - 1))


def of_size(size):
    return osc("note", "x" * (size - 21))


@pytest.mark.parametrize(
    "packet",
    [
        b"",
        b"GET / HTTP/1.1\r\n",
        bundle() + struct.pack(">i", -4),
        bundle() + struct.pack(">i", 0),
        bundle(PRESS)[:-4],
        bundle(PRESS, b"junk"),
        b"#bundle\0",
        osc("buzz", 2.0)[:-2],
        osc("buzz", 2.0)[:-4],
        PRESS + b"\0\0\0\0",
        PRESS.replace(b",i", b",Q"),
        PRESS.replace(b",i", b"ii"),
        osc("note", "abc").replace(b"abc", b"\xff\xfe\xfd"),
        osc("note", b"blob").replace(b"\0\0\0\4", b"\xff\xff\xff\xfc"),
        b"/catch21/correct",
        b"/catch21/ask\0xyz",
        b"/catch21/ask\0\0\0\0,[\0\0",
    ],
)
def test_a_malformed_packet_gives_nothing(packet):
    with pytest.raises(Malformed):
        decode(packet)


def test_the_limits_are_exact_and_named():
    assert decode(nested(8)) == [Message("/catch21/buzz", [2])]
    assert len(of_size(8192)) == 8192
    assert decode(of_size(8192))
    with pytest.raises(OverLimit, match="8 deep"):
        decode(nested(9))
    with pytest.raises(OverLimit, match="8 KB"):
        decode(of_size(8196))


def test_every_standard_type_is_read():
    packet = b"/a\0\0,SIchtN\0" + b"2\0\0\0" + struct.pack(">iqq", 65, 7, 1)
    assert decode(packet)[0].args == ["2", True, 65, 7, 1, None]
    assert decode(b"/catch21/ask\0\0\0\0") == [Message("/catch21/ask", [])]


@pytest.mark.parametrize("frame", [counted, slip.encode, lambda packet: slip.encode(packet)[1:]])
def test_a_stream_may_be_cut_anywhere(frame):
    packets = [PRESS, osc("note", b"\xc0\xdb\xdc"), bundle(PRESS), of_size(8192)]
    stream = b"".join(map(frame, packets))
    for size in (1, 7, 4096):
        frames, pieces = Frames(), (stream[at : at + size] for at in range(0, len(stream), size))
        assert [packet for piece in pieces for packet in frames.feed(piece)] == packets


@pytest.mark.parametrize(
    "start", [b"P", b"\xc0G", b"\0\1\0\0", b"\0\0\0\6/", b"/a\xdb\xdb", b"/" + b"a" * 8192]
)
def test_a_stream_is_given_up_as_soon_as_it_cannot_be_osc(start):
    with pytest.raises(Malformed):
        list(Frames().feed(start))


@pytest.mark.parametrize(
    ("address", "args", "expected"),
    [
        ("buzz", [2], "buzz 2"),
        ("BUZZ", [2.0], "buzz 2"),
        ("buzz", ["2.0", 0, "surplus"], "buzz 2"),
        ("buzz", [2.5], "buzz 2.5"),
        ("buzz", [True], "buzz True"),
        ("buzz/2", [], "buzz 2"),
        ("buzz/2", [3], "buzz 2"),
        ("buzz/2/", [0.01], "buzz 2"),
        ("buzz/2", [0], None),
        ("buzz/2", [0.0, 1], None),
        ("correct", [False], None),
        ("correct", ["0"], None),
        ("correct", ["go"], "correct"),
        ("correct", [None], "correct"),
        ("card/10H", [1.0], "card 10H"),
        ("choose/1", ["first", 1], "choose 1 first"),
        ("undo", [1.0], "undo"),
        ("undo", ["wrong", "button"], "undo wrong button"),
        ("note", ["take", 2], "note take 2"),
        ("rename", [1, "Ana", "Li", 1.0], "rename 1 Ana Li"),
        ("adjust", [1.0, "points", -100.0, "why"], "adjust 1 points -100 why"),
        ("solitaire", ["Ana", "stack=yes", 1, "more"], "solitaire Ana stack=yes"),
    ],
)
def test_a_message_spells_a_command_or_a_release(address, args, expected):
    words, released = words_of(Message(f"/catch21/{address}", args))
    assert (None if released else " ".join(words)) == expected
