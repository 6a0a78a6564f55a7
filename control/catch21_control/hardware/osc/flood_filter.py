"""When OSC comes faster than it can be ruled on, drops the flooding sender's packets only."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

_WINDOW_NS = 500_000_000
_FLOOD = 500  # packets in one window
_BEHIND_NS = 250_000_000
_CAUGHT_UP_NS = 20_000_000
_SENDERS_KEPT = 256
_PRESSES_KEPT = 64


@dataclass
class _Sender:
    began_ns: int
    packets: int = 0
    flooding: bool = False  # for the whole of its last window, so a short burst loses nothing
    cut_back: bool = False
    revision: int = 0
    presses: set[bytes] = field(default_factory=set)


class FloodFilter:
    def __init__(self, revision: Callable[[], int]) -> None:
        self.shed = 0
        self._revision = revision
        self._senders: dict[Hashable, _Sender] = {}

    def passes(self, address: Hashable, packet: bytes, at_ns: int, now_ns: int) -> bool:
        sender = self._count(address, at_ns)
        allowed_ns = _CAUGHT_UP_NS if sender.cut_back else _BEHIND_NS
        if not sender.flooding or now_ns - at_ns < allowed_ns:
            return True
        sender.cut_back = True
        if b"buzz" in packet and self._is_new_press(sender, packet):
            return True
        self.shed += 1
        return False

    def _count(self, address: Hashable, at_ns: int) -> _Sender:
        if not (sender := self._senders.get(address)):
            if len(self._senders) >= _SENDERS_KEPT:
                self._senders.clear()
            sender = self._senders[address] = _Sender(at_ns)
        if (window_ns := at_ns - sender.began_ns) > _WINDOW_NS:
            sender.flooding = sender.packets * _WINDOW_NS >= _FLOOD * window_ns
            sender.cut_back &= sender.flooding
            sender.began_ns, sender.packets = at_ns, 0
            sender.presses.clear()
        sender.packets += 1
        return sender

    def _is_new_press(self, sender: _Sender, packet: bytes) -> bool:
        """One stuck contact on a box must not silence the other seats that it serves."""
        if sender.revision != self._revision():
            sender.revision, sender.presses = self._revision(), set()
        if packet in sender.presses:
            return False
        if len(sender.presses) < _PRESSES_KEPT and len(packet) <= 256:
            sender.presses.add(packet)
        return True
