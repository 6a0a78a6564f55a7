"""The one queue in front of the rules: everything from every input, in the order it arrived.

A timed press takes its place by when it was made, so a first press waits for the timed seats.
"""

import asyncio
import bisect
import heapq
import itertools
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from catch21_control.engine.buzzing import gap_on_one_clock, judge_press
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.engine.show import Show
from catch21_control.hardware.routing.timed_devices import LONGEST_WAIT_NS, TimedDevices
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.tossup import why_barred

_WAITING_LIMIT = 1024
_TURN_NS = 5_000_000  # then the server and the outputs get a turn, whatever floods in
_CATCH_UP_NS = 250_000_000
_TIMER_GRAIN_NS = 1_000_000  # the event loop rounds a wait up to this


class _Press(NamedTuple):
    seat: int
    origin: Origin
    stamp: Stamp


class Arbiter:
    def __init__(
        self, show: Show, rng: random.Random | None = None, clock: MachineClock = SYSTEM_CLOCK
    ) -> None:
        self.clock = clock  # that every input's stamps are on
        self.inputs: list[Callable[[], None]] = []  # each hands what it holds to `arrive`
        self.timed = TimedDevices(clock, lambda: bool(show.taping and show.taping.armed))
        self.station_of_seat: Callable[[int], str] = str  # the spare may stand in for one
        self._show = show
        self._rng = rng or random.SystemRandom()
        self._backlog: list[tuple[int, int, Hashable, Callable[[], None]]] = []
        self._queued: Counter[Hashable] = Counter()
        self._serial = itertools.count()
        self._waiting: list[_Press] = []
        self._timer: asyncio.Handle | None = None
        self._busy = False

    def queued(self, source: Hashable) -> int:
        """Each input keeps to a limit of its own, so that a flood on one shuts no other out."""
        return self._queued[source]

    def arrive(self, source: Hashable, at_ns: int, handle: Callable[[], None]) -> None:
        """`handle` is called when everything that arrived before it has been."""
        heapq.heappush(self._backlog, (at_ns, next(self._serial), source, handle))
        self._queued[source] += 1

    def press(self, seat: int, origin: Origin, stamp: Stamp) -> None:
        press = _Press(seat, origin, stamp)
        bisect.insort(self._waiting, press, key=lambda each: each.stamp.at_ns)
        self._settle(None if len(self._waiting) > _WAITING_LIMIT else stamp.at_ns)

    def command(self, command: Command | str, origin: Origin, stamp: Stamp) -> None:
        self._settle(None)
        self._show.send(command, origin)

    def wake(self) -> None:
        """An input has something, or a press has waited long enough."""
        with self._working():
            self._settle(self._take(_TURN_NS))

    def catch_up(self) -> None:
        """Rule on all that has arrived, before a command that did not come through here."""
        if self._busy:
            return
        with self._working():
            self._collect()
            self._take(_CATCH_UP_NS)
            self._settle(None)

    def is_comparing(self) -> bool:
        """After `catch_up`: a press is still waiting, as a timed seat may have been sooner."""
        return bool(self._waiting) and self._awaits_timed_seats(self._waiting[0], None)

    def has_a_press(self) -> bool:
        return bool(self._waiting)

    def close(self) -> None:
        self.inputs.clear()
        self.timed.stop()
        self.catch_up()
        if self._timer:
            self._timer.cancel()

    @contextmanager
    def _working(self) -> Iterator[None]:
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
            self._set_timer()

    def _collect(self) -> None:
        for collect in self.inputs:
            collect()

    def _take(self, budget_ns: int) -> int:
        """Gives the time up to which every input has now been heard."""
        heard_ns = self.clock.monotonic_ns()
        self._collect()
        until_ns = self.clock.monotonic_ns() + budget_ns
        while self._backlog and self._backlog[0][0] <= heard_ns:
            _, _, source, handle = heapq.heappop(self._backlog)
            self._queued[source] -= 1
            if not self._queued[source]:
                del self._queued[source]
            handle()
            if self._backlog and self.clock.monotonic_ns() > until_ns:
                return min(heard_ns, self._backlog[0][0])
        return heard_ns

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._backlog or self._waiting:
            due_ns = 0 if self._backlog else self._due_ns(self._waiting[0])
            wait_ns = max(0, due_ns - self.clock.monotonic_ns() - _TIMER_GRAIN_NS)
            if self._show.is_waiting and not self._backlog:
                wait_ns = max(wait_ns, _TIMER_GRAIN_NS)
            self._timer = asyncio.get_running_loop().call_later(wait_ns / 1e9, self.wake)

    def _due_ns(self, first: _Press) -> int:
        """Each answer to a ping wakes the arbiter too."""
        timed_ns = LONGEST_WAIT_NS if self._awaits_timed_seats(first, None) else 0
        return first.stamp.at_ns + max(self._windows_ns()[0], timed_ns)

    def _awaits_timed_seats(self, first: _Press, heard_ns: int | None) -> bool:
        """A press that arrives after the longest wait cannot be believed to be the earlier."""
        taping, now_ns = self._show.ahead, heard_ns or self.clock.monotonic_ns()
        if not taping or not taping.armed or now_ns >= first.stamp.at_ns + LONGEST_WAIT_NS:
            return False
        rivals = [
            self.station_of_seat(player.seat)
            for player in taping.game.players
            if player.seat != first.seat and not why_barred(taping.game, player.seat)
        ]
        return not self.timed.are_all_heard(rivals, first.stamp, self._windows_ns()[1])

    def _windows_ns(self) -> tuple[int, int]:
        """How long a first press waits, and how close a tie is."""
        if not self._show.ahead:
            return 0, 0
        options = self._show.ahead.game.options
        return max(options.settle_us, options.tie_window_us) * 1000, options.tie_window_us * 1000

    def _settle(self, heard_ns: int | None) -> None:
        """Submit the presses that need wait no longer; given no time, wait only for timed seats."""
        # While a command waits for a disk, nobody can tell yet whether a press would win.
        while self._waiting and (heard_ns is None or not self._show.is_waiting):
            first = self._waiting[0]
            wins = self._would_win(first)
            if (wins or self._show.is_waiting) and self._awaits_timed_seats(first, heard_ns):
                return
            if not wins:
                self._submit(self._waiting.pop(0))
            elif heard_ns is None or heard_ns > first.stamp.at_ns + self._windows_ns()[0]:
                self._give_floor(first)
            else:
                return

    def _give_floor(self, first: _Press) -> None:
        """Only seats that could win are in a tie, each once, however often it pressed."""
        for press in self._waiting:
            if _gap_ns(press, first) < 0 and self._would_win(press):
                first = press  # by their own clock, which knows better than our estimates
        window_ns = max(self._windows_ns()[1], 1)
        tied = {first.seat: first}
        for press in self._waiting:
            close = _gap_ns(press, first) < window_ns
            if close and press.seat not in tied and self._would_win(press):
                tied[press.seat] = press
        drawn = self._rng.sample(list(tied), len(tied))
        for seat in drawn:
            self._waiting.remove(tied[seat])
            self._submit(tied[seat], tuple(drawn) if len(drawn) > 1 else ())

    def _would_win(self, press: _Press) -> bool:
        show = self._show
        if show.is_waiting or not show.ahead or not show.ahead.armed or press.stamp.bounce:
            return False
        origin = replace(press.origin, stamp=press.stamp)
        try:
            return judge_press(show.ahead, press.seat, origin, show.clock)[0].outcome == "won"
        except Refusal:
            return False

    def _submit(self, press: _Press, tie: tuple[int, ...] = ()) -> None:
        origin = replace(press.origin, stamp=replace(press.stamp, tie=tie))
        self._show.send(Command("buzz", (str(press.seat),)), origin)


def _gap_ns(press: _Press, first: _Press) -> int:
    own_ns = gap_on_one_clock(press.stamp.timed, first.stamp.timed)
    return abs(press.stamp.at_ns - first.stamp.at_ns) if own_ns is None else own_ns
