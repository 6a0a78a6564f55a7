"""The game's state, sent to control surfaces that subscribe."""

import socket

import pytest
from pythonosc import slip

from catch21_control.hardware.messages.osc_packets import Frames, decode
from tests.control.hardware.bench import DEAL, osc
from tests.studio import wait_until

SETTINGS = """
[[osc.senders]]
address = "127.0.0.2"
role = "booth"

[[osc.senders]]
address = "127.0.0.3"
role = "seat2"
"""


class Panel:
    """Keeps the last value at each address, as a surface does."""

    def __init__(self, sock):
        self.socket, self.values, self.count = sock, {}, 0
        self._frames = Frames() if sock.type == socket.SOCK_STREAM else None
        sock.settimeout(30)

    def until(self, name, value):
        while self.values.get(name) != value:
            received = self.socket.recv(65536)
            for packet in self._frames.feed(received) if self._frames else [received]:
                (message,) = decode(packet)
                self.values[message.address.removeprefix("/catch21/state/")] = message.args[0]
                self.count += 1
        return self.values


def subscribed(bench, address):
    box = bench.box(address)
    box.send(osc("subscribe", 1.0), osc("subscribe", 0.0))
    return Panel(box.socket)


def test_a_booth_gets_everything_at_once_and_then_each_change_undo_included(bench):
    bench.new_game(then=DEAL)
    panel = subscribed(bench, "127.0.0.2")
    values = panel.until("lit/redo", 0)
    assert [values[name] for name in ("name/2", "total/2", "score/2")] == ["Ben", 6, 0]
    assert (values["lit/ask"], values["lit/correct"], values["lit/place/1"]) == (1, 0, 0)
    assert values["line"] == bench.booth()["waiting"]
    everything = panel.count
    bench.play("ask; buzz 2")
    assert panel.until("lit/correct", 1)["floor/2"] == 1
    bench.play("correct; card 9S; keep")
    panel.until("total/2", 15)
    panel.until("score/2", bench.state()["players"][1]["points"])
    bench.play("undo")
    assert panel.until("lit/redo", 1)["total/2"] == 6
    assert panel.count < 2 * everything  # only what changed


def test_a_seat_gets_only_what_is_public_and_its_own_button(bench):
    bench.new_game("mode=show", then=f"{DEAL}; ask")
    values = subscribed(bench, "127.0.0.3").until("lit/buzz/2", 1)
    assert values["name/1"] == "Ana"
    assert [name for name in values if name.startswith("li")] == ["lit/buzz/2"]


def test_an_unlisted_one_is_dropped_and_refused_in_a_show(bench):
    unlisted, booth = subscribed(bench, "127.0.0.1"), subscribed(bench, "127.0.0.2")
    assert unlisted.until("lit/redo", 0)["name/1"] == ""
    bench.new_game("mode=show")
    unlisted.socket.send(osc("subscribe"))
    wait_until(lambda: "cannot subscribe" in bench.hardware()["osc"]["last_fault"])
    booth.until("name/1", "Ana")
    unlisted.socket.setblocking(False)
    with pytest.raises(BlockingIOError):
        unlisted.socket.recv(99)


def test_companion_is_sent_custom_variables_at_its_own_port_until_it_leaves(bench):
    bench.new_game()
    box, other = bench.box("127.0.0.2"), subscribed(bench, "127.0.0.3")
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.2", 0))
        port = listener.getsockname()[1]
        box.send(osc(f"subscribe/{port}/companion"))
        values = Panel(listener).until("/custom-variable/c21_lit_redo/value", 0)
        assert values["/custom-variable/c21_name_3/value"] == "Cy"
        box.send(osc("unsubscribe", port))
        bench.play("card 5H")
        other.until("total/1", 5)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.recv(99)


def test_over_tcp_it_is_answered_on_its_connection(bench):
    bench.new_game()
    box = bench.box("127.0.0.2", tcp=True)
    box.send(slip.encode(osc("subscribe")))
    Panel(box.socket).until("name/1", "Ana")


@pytest.mark.parametrize("wrong", [70000, "loud", 9000.5, -9000])
def test_a_wrong_port_is_named(bench, wrong):
    bench.box().send(osc("subscribe", wrong))
    wait_until(lambda: "names its port" in bench.hardware()["osc"]["last_fault"])
