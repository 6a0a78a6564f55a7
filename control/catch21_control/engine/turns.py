"""Keeps commands in order while one of them waits for a disk."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, ParamSpec

from catch21_control.engine.clock import Clock
from catch21_control.periodic import run_each

PATIENCE_US = 10_000_000
"""A disk that takes longer than this over one thing is taken to have hung."""

P = ParamSpec("P")
Step = Callable[[], object]


class _Pause(NamedTuple):
    until_us: int
    give_up: Step


class Turns:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pause: _Pause | None = None
        self._waiting: deque[Step] = deque()

    @property
    def paused(self) -> bool:
        return self._pause is not None

    def take(self, step: Step) -> None:
        """Do it now, or when all that came before it has been done."""
        if self._pause:
            self._waiting.append(step)
        else:
            step()

    def pause(self, give_up: Step = lambda: None) -> Callable[[Step], None]:
        """For the step that has the turn. Gives what to call with the rest of that step.

        If that takes too long, `give_up` is called, and the rest takes a new turn when it comes.
        """
        pause = self._pause = _Pause(self._clock.now_us() + PATIENCE_US, give_up)
        return lambda rest: self._resume(rest) if self._pause is pause else self.take(rest)

    def tick(self) -> None:
        if self._pause and self._clock.now_us() > self._pause.until_us:
            self._resume(self._pause.give_up)

    def _resume(self, first: Step) -> None:
        self._pause = None
        try:
            first()
        finally:
            while self._waiting and not self._pause:
                run_each(self._waiting.popleft())


def once(step: Callable[P, object]) -> Callable[P, None]:
    """For what is done on giving up, or when the disk does answer: whichever comes first."""
    left = [step]

    def call(*args: P.args, **keywords: P.kwargs) -> None:
        if left:
            left.pop()(*args, **keywords)

    return call
