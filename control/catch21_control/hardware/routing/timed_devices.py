"""Devices that say when they were pressed, by their own clocks. No transport is known here.

Whatever carries the messages calls `TimedDevices.open` for a device, and then that link's `hello`,
`pong` and `press` as the arbiter reaches each message.
"""

import asyncio
import itertools
import statistics
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, replace

from catch21_control.engine.origin import Stamp
from catch21_control.hardware.routing.device_clock import DeviceClock
from catch21_control.machine_clock import MachineClock
from catch21_control.periodic import run_each
from catch21_control.protocol.hardware import LinkQuality
from catch21_control.taping.entries import DeviceTime

LONGEST_WAIT_NS = 250_000_000
"""A first press waits no longer, and no press is believed to be older."""
IDLE_PING_S = 0.1
ARMED_PING_S = 0.025
_LAPSED_NS = 2_000_000_000  # with no answer for this long, a device's arrival counts again
_GONE_NS = 5_000_000_000
_MOST_LINKS = 32
_PINGS_KEPT = 256
_PRESSES_KEPT = 64
_QUALITY_PINGS = 50


@dataclass(frozen=True)
class Wire:
    """How one device is reached, and what it stands for."""

    send_ping: Callable[[int], None]
    press: Callable[[str, Stamp], None]  # a station, such as "2" or "spare"
    stations: Callable[[], Collection[str]]  # those that it may press for now
    clock_name: str = "device"  # for the log
    grain_ns: int = 20_000  # how coarsely it reads its clock
    lag_ns: int = 0  # how long it may take to notice its own press


@dataclass
class _Ping:
    sent_ns: int
    round_trip_ns: int | None = None


class TimedLink:
    def __init__(self, wire: Wire, clock: MachineClock) -> None:
        self.wire = wire
        self.heard_ns = clock.monotonic_ns()
        self.wants_pings = False
        self._machine = clock
        self._boot: int | None = None
        # An answer that was meant for an earlier engine must match no ping of this one.
        self._numbers = itertools.count(self.heard_ns // 1000 % (1 << 30))
        self._pings: dict[int, _Ping] = {}
        self._answered_ns: int | None = None  # when its latest answer came
        self._answer_us: int | None = None  # and the time that it gave
        self._restart()

    def hello(self, boot: int | None, arrival: Stamp) -> None:
        if self.wants_pings and boot != self._boot:
            self._restart()
        self._boot, self.heard_ns, self.wants_pings = boot, arrival.at_ns, True

    def ping(self) -> None:
        number = next(self._numbers) % (1 << 31)
        self._pings[number] = _Ping(self._machine.monotonic_ns())
        if len(self._pings) > _PINGS_KEPT:
            del self._pings[next(iter(self._pings))]
        self.wire.send_ping(number)

    def pong(
        self, number: int, time_us: int, presses: Iterable[tuple[str, int]], arrival: Stamp
    ) -> None:
        ping = self._pings.get(number)
        if not ping or ping.round_trip_ns is not None or arrival.at_ns < ping.sent_ns:
            return
        # Its first answer may repeat a press that an earlier engine has ruled on.
        oldest_ns = _LAPSED_NS if self._answered_ns is not None else LONGEST_WAIT_NS
        ping.round_trip_ns = arrival.at_ns - ping.sent_ns
        self.heard_ns = self._answered_ns = arrival.at_ns
        self._clock.add_round_trip(ping.sent_ns, time_us, arrival.at_ns)
        now_us = self._clock.unwrap(time_us)
        for station, pressed_us in sorted(presses, key=lambda each: self._clock.unwrap(each[1])):
            if 0 <= (now_us - self._clock.unwrap(pressed_us)) * 1000 <= oldest_ns:
                self.press(station, pressed_us, arrival)
            else:
                self._is_new(station, pressed_us)
        # Only now, or the floor might be given while a press of this answer was still to come.
        self._answer_us = now_us

    def press(self, station: str, time_us: int, arrival: Stamp) -> None:
        """It acts once, however often it is sent."""
        self.heard_ns = arrival.at_ns
        if self._is_new(station, time_us):
            self.wire.press(station, self._stamp(time_us, arrival))

    def is_timed(self, now_ns: int) -> bool:
        fresh = self._answered_ns is not None and now_ns - self._answered_ns < _LAPSED_NS
        return fresh and self._clock.is_synchronised

    def has_answered_after(self, first: Stamp, margin_ns: int) -> bool:
        """Whether any press of its own that could beat `first`, or tie with it, has been heard."""
        margin_ns += self.wire.lag_ns
        if self._answer_us is None:
            return False
        if first.timed and first.timed.clock_id == self._clock_id:
            return (self._answer_us - first.timed.device_us) * 1000 > margin_ns
        reading = self._clock.read(self._answer_us)
        return reading is not None and reading.at_ns > first.at_ns + margin_ns

    def quality(self, now_ns: int) -> LinkQuality:
        due = [p for p in self._pings.values() if now_ns - p.sent_ns > LONGEST_WAIT_NS]
        due = due[-_QUALITY_PINGS:]
        recent = list(self._pings.values())[-_QUALITY_PINGS:]
        trips = [ping.round_trip_ns for ping in recent if ping.round_trip_ns is not None]
        late = sum(p.round_trip_ns is None or p.round_trip_ns > LONGEST_WAIT_NS for p in due)
        reading = self._clock.read(self._answer_us or 0) if self.is_timed(now_ns) else None
        return LinkQuality(
            round_trip_ms=_ms(statistics.median(trips)) if trips else None,
            resolution_ms=_ms(reading.resolution_ns) if reading else None,
            late_percent=round(100 * late / len(due)) if due else 0,
        )

    def _restart(self) -> None:
        self._clock = DeviceClock(self.wire.grain_ns)
        self._clock_id = f"{self._machine.monotonic_ns():x}-{next(_CLOCKS)}"
        self._pings.clear()
        self._seen: deque[tuple[str, int]] = deque(maxlen=_PRESSES_KEPT)
        self._answered_ns = self._answer_us = None

    def _is_new(self, station: str, time_us: int) -> bool:
        press = (station, time_us % (1 << 32))
        if repeated := press in self._seen:
            self._seen.remove(press)  # so that one which is still repeated is never forgotten
        self._seen.append(press)
        return not repeated

    def _stamp(self, time_us: int, arrival: Stamp) -> Stamp:
        reading = self._clock.read(time_us) if self.is_timed(arrival.at_ns) else None
        if not reading:
            return arrival
        oldest_ns = arrival.at_ns - LONGEST_WAIT_NS
        at_ns = min(max(reading.at_ns, oldest_ns), arrival.at_ns)
        # An estimate just past the arrival is our own error; only a proven one is the device's.
        clamped = reading.at_ns < oldest_ns or reading.earliest_ns > arrival.at_ns
        timed = DeviceTime(
            self._clock_id,
            self._clock.unwrap(time_us),
            self.wire.grain_ns,
            arrival.at_ns,
            clamped_by_ns=at_ns - reading.at_ns if clamped else 0,
        )
        # A far-fetched time would have wide bounds, and with them a wide pardon for being early.
        proven = self._clock.read(self._answer_us or time_us) if clamped else None
        bounds = proven or reading
        return replace(
            arrival,
            at_ns=at_ns,
            clock=self.wire.clock_name,
            resolution_ns=min(bounds.resolution_ns, LONGEST_WAIT_NS),
            timed=timed,
        )


_CLOCKS = itertools.count(1)


class TimedDevices:
    def __init__(self, clock: MachineClock, is_armed: Callable[[], bool]) -> None:
        """`is_armed` must tell only what is on air: a change of pace would give a press away."""
        self._clock, self._is_armed = clock, is_armed
        self._links: dict[Hashable, TimedLink] = {}
        self._timer: asyncio.Handle | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_soon(self._round)

    def stop(self) -> None:
        self._links.clear()
        if self._timer:
            self._timer.cancel()

    def find(self, key: Hashable) -> TimedLink | None:
        return self._links.get(key)

    def open(self, key: Hashable, wire: Wire) -> TimedLink:
        """The link that `key` has, or a new one."""
        if key not in self._links:
            if len(self._links) >= _MOST_LINKS:
                self.close(min(self._links, key=self._worth))
            self._links[key] = TimedLink(wire, self._clock)
        return self._links[key]

    def close(self, key: Hashable) -> None:
        self._links.pop(key, None)

    def ping_all(self) -> None:
        for link in self._present():
            if link.wire.stations():
                link.ping()

    def are_all_heard(self, stations: Collection[str], first: Stamp, margin_ns: int) -> bool:
        """Whether every timed device of these stations has answered since that press was made."""
        now_ns = self._clock.monotonic_ns()
        return all(
            link.has_answered_after(first, margin_ns)
            for link in self._links.values()
            if link.is_timed(now_ns) and any(each in stations for each in link.wire.stations())
        )

    def quality(self, station: str) -> LinkQuality | None:
        links = [link for link in self._present() if station in link.wire.stations()]
        # One that is the seat's own comes before one that may press for any seat.
        own = min(links, key=lambda link: len(link.wire.stations()), default=None)
        return own.quality(self._clock.monotonic_ns()) if own else None

    def _present(self) -> list[TimedLink]:
        now_ns = self._clock.monotonic_ns()
        links = self._links.values()
        return [link for link in links if link.wants_pings and now_ns - link.heard_ns < _GONE_NS]

    def _worth(self, key: Hashable) -> tuple[bool, int]:
        link = self._links[key]
        return link.is_timed(self._clock.monotonic_ns()), link.heard_ns

    def _round(self) -> None:
        interval_s = ARMED_PING_S if self._is_armed() and self._links else IDLE_PING_S
        self._timer = asyncio.get_running_loop().call_later(interval_s, self._round)
        run_each(self.ping_all)


def _ms(nanoseconds: float) -> float:
    return round(nanoseconds / 1e6, 2)
