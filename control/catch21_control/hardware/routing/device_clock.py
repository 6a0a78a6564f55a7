"""Measures a device's own clock against the engine's, from pings and their answers.

A device read its clock after the ping left and before the answer came back. So the line from its
time to ours passes above every ping and below every answer. The estimate is the line with the most
room on both sides, which rests on the quickest trip out and the quickest trip back, and has the
device's drift as its slope. What is proven is the spread of all the lines that fit.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

MOST_DRIFT = 0.01  # a ceramic resonator can be 0.5% out
SYNCHRONISED_AFTER = 3  # round trips
_WINDOW_NS = 20_000_000_000  # a drift changes with temperature, but not this fast
_MOST_TRIPS = 600
_REFIT_NS = 500_000_000
_WRAP = 1 << 32

_Point = tuple[int, int]  # the device's time, and how far ours is ahead of it, in nanoseconds


class _Trip(NamedTuple):
    device_ns: int
    sent_ns: int
    back_ns: int


class Reading(NamedTuple):
    """A device's time on the engine's clock: the best estimate, and the proven bounds."""

    at_ns: int
    earliest_ns: int
    latest_ns: int

    @property
    def resolution_ns(self) -> int:
        """The most that the estimate can be out, either way."""
        return max(self.at_ns - self.earliest_ns, self.latest_ns - self.at_ns)


class _Fit:
    def __init__(self, trips: deque[_Trip], grain_ns: int) -> None:
        # Counted from the latest trip, so that floats keep their nanoseconds.
        self._device_ns, self._engine_ns = trips[-1].device_ns, trips[-1].sent_ns
        pings, answers = [], []
        for trip in trips:
            since_ns = trip.device_ns - self._device_ns
            pings.append((since_ns, self._engine_ns + since_ns - trip.sent_ns + grain_ns))
            answers.append((since_ns, trip.back_ns + grain_ns - self._engine_ns - since_ns))
        self._pings = [(x, -y) for x, y in _lower_hull(pings)]
        self._answers = _lower_hull(answers)
        edges = (*_slopes(self._pings), *_slopes(self._answers))
        drifts = sorted({0.0, -MOST_DRIFT, MOST_DRIFT, *(s for s in edges if abs(s) < MOST_DRIFT)})
        rooms = [(drift, self._ceiling(drift) - self._floor(drift)) for drift in drifts]
        self._drift, room = max(rooms, key=lambda each: (each[1], -abs(each[0])))
        self.is_possible = room >= 0
        self._offset = self._floor(self._drift) + room / 2
        self._extremes = [(s, self._floor(s), self._ceiling(s)) for s in _possible_drifts(rooms)]

    def read(self, device_ns: int) -> Reading:
        since_ns = device_ns - self._device_ns
        estimate = self._offset + self._drift * since_ns
        low = min((low + drift * since_ns for drift, low, _ in self._extremes), default=estimate)
        high = max((high + drift * since_ns for drift, _, high in self._extremes), default=estimate)
        return Reading(*(self._engine_ns + since_ns + round(n) for n in (estimate, low, high)))

    def _floor(self, drift: float) -> float:
        return max(y - drift * x for x, y in self._pings)

    def _ceiling(self, drift: float) -> float:
        return min(y - drift * x for x, y in self._answers)


class DeviceClock:
    def __init__(self, grain_ns: int) -> None:
        """`grain_ns` is how coarsely the device reads its clock."""
        self._grain_ns = grain_ns
        self._trips: deque[_Trip] = deque(maxlen=_MOST_TRIPS)
        self._fit: _Fit | None = None
        self._fitted_ns = 0
        self._latest_us: int | None = None

    @property
    def is_synchronised(self) -> bool:
        return len(self._trips) >= SYNCHRONISED_AFTER

    def unwrap(self, time_us: int) -> int:
        """An int32 that wraps every 71 minutes, as the count that is nearest to the last answer."""
        if self._latest_us is None:
            return time_us
        return self._latest_us + (time_us - self._latest_us + _WRAP // 2) % _WRAP - _WRAP // 2

    def add_round_trip(self, sent_ns: int, time_us: int, back_ns: int) -> None:
        self._latest_us = self.unwrap(time_us)
        trip, trips = _Trip(self._latest_us * 1000, sent_ns, back_ns), self._trips
        trips.append(trip)
        while back_ns - trips[0].back_ns > _WINDOW_NS:
            trips.popleft()
        if self._fit and back_ns - self._fitted_ns < _REFIT_NS and len(trips) > 30:
            expected_ns = self._fit.read(trip.device_ns).at_ns
            if sent_ns - self._grain_ns <= expected_ns <= back_ns + self._grain_ns:
                return
        self._fit, self._fitted_ns = _Fit(trips, self._grain_ns), back_ns
        # No line fits a clock that has jumped, or stood still while a phone slept.
        while not self._fit.is_possible and len(trips) > 1:
            for _ in range(len(trips) // 2):
                trips.popleft()
            self._fit = _Fit(trips, self._grain_ns)

    def read(self, time_us: int) -> Reading | None:
        """None until it is synchronised."""
        if not self._fit or not self.is_synchronised:
            return None
        return self._fit.read(self.unwrap(time_us) * 1000)


def _lower_hull(points: list[_Point]) -> list[_Point]:
    hull: list[_Point] = []
    for x, y in sorted(points):
        if hull and hull[-1][0] == x:
            continue
        while len(hull) > 1:
            (x0, y0), (x1, y1) = hull[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            hull.pop()
        hull.append((x, y))
    return hull


def _slopes(hull: list[_Point]) -> list[float]:
    return [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(hull)]


def _possible_drifts(rooms: list[tuple[float, float]]) -> list[float]:
    """Those at which a line fits, with the steepest each way. Room is linear between them."""
    drifts = [drift for drift, room in rooms if room >= 0]
    for (drift, room), (next_drift, next_room) in pairwise(rooms):
        if (room < 0) != (next_room < 0):
            drifts.append(drift + (next_drift - drift) * room / (room - next_room))
    return drifts
