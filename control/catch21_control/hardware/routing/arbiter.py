"""The one queue in front of the rules: everything from every input, in the order it arrived."""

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

from catch21_control.engine.buzzing import judge_press
from catch21_control.engine.origin import Origin, Stamp
from catch21_control.engine.show import Show
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal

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

    def close(self) -> None:
        self.inputs.clear()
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
            due_ns = 0 if self._backlog else self._waiting[0].stamp.at_ns + self._windows_ns()[0]
            wait_ns = max(0, due_ns - self.clock.monotonic_ns() - _TIMER_GRAIN_NS)
            if self._show.is_waiting and not self._backlog:
                wait_ns = max(wait_ns, _TIMER_GRAIN_NS)
            self._timer = asyncio.get_running_loop().call_later(wait_ns / 1e9, self.wake)

    def _windows_ns(self) -> tuple[int, int]:
        """How long a first press waits, and how close a tie is."""
        if not self._show.ahead:
            return 0, 0
        options = self._show.ahead.game.options
        return max(options.settle_us, options.tie_window_us) * 1000, options.tie_window_us * 1000

    def _settle(self, heard_ns: int | None) -> None:
        """Submit the presses that need wait no longer; given no time, all of them."""
        # While a command waits for a disk, nobody can tell yet whether a press would win.
        while self._waiting and (heard_ns is None or not self._show.is_waiting):
            first = self._waiting[0]
            if not self._would_win(first):
                self._submit(self._waiting.pop(0))
            elif heard_ns is None or heard_ns > first.stamp.at_ns + self._windows_ns()[0]:
                self._give_floor(first)
            else:
                return

    def _give_floor(self, first: _Press) -> None:
        """Only seats that could win are in a tie, each once, however often it pressed."""
        until_ns = first.stamp.at_ns + max(self._windows_ns()[1], 1)
        tied = {first.seat: first}
        for press in itertools.takewhile(lambda each: each.stamp.at_ns < until_ns, self._waiting):
            if press.seat not in tied and self._would_win(press):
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
