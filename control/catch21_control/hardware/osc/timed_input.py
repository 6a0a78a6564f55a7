"""Joins an OSC sender's timed messages to its link, and sends it the pings."""

from collections.abc import Callable, Collection

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.messages.osc_packets import encode
from catch21_control.hardware.messages.timed_messages import (
    Hello,
    Pong,
    TimedMessage,
    TimedPress,
    ping,
)
from catch21_control.hardware.osc.ports import Peer
from catch21_control.hardware.routing.timed_devices import TimedDevices, Wire


def hear_timed(
    devices: TimedDevices,
    said: TimedMessage,
    peer: Peer,
    arrival: Stamp,
    press: Callable[[str, Stamp], None],
    stations: Callable[[], Collection[str]],
) -> None:
    """`press` checks the sender's role, and `stations` are those that it may press for."""

    def send_ping(number: int) -> None:
        if peer.via:
            peer.via.reply(peer, encode(ping(number)))

    link = devices.find(peer)
    if not link and stations():
        link = devices.open(peer, Wire(send_ping, press, stations))
    match said:
        case Hello() if link:
            link.hello(said.boot, arrival)
        case Pong() if link:
            link.pong(said.number, said.time_us, said.presses, arrival)
        case TimedPress() if link:
            link.press(said.station, said.time_us, arrival)
        case TimedPress():
            press(said.station, arrival)  # to be refused, and logged as that
