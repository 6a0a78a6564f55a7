"""Where a show's disk work is done: at once in a script, and on threads in a running engine."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from catch21_control.periodic import run_each

T = TypeVar("T")


class Workers:
    """Each named lane does its jobs in order, so that one slow disk holds up no other lane.

    The threads are daemons, unlike an executor's: a disk that hangs cannot stop an exit.
    """

    def __init__(self) -> None:
        self._wake: Callable[[], object] | None = None
        self.busy = 0  # jobs whose results have not been delivered
        self._lanes: dict[str, SimpleQueue[Callable[[], None] | None]] = {}
        self._finished: SimpleQueue[Callable[[], None]] = SimpleQueue()

    @property
    def threaded(self) -> bool:
        return self._wake is not None

    def use_threads(self, wake: Callable[[], object]) -> None:
        """`wake` is called from any thread, and must get the show's own to call `deliver`."""
        self._wake = wake

    def run(self, lane: str, job: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """`then` is called on the show's own thread, with the job's result or its exception."""
        if not self._wake:
            then(_result_of(job))
            return
        if lane not in self._lanes:
            jobs = self._lanes[lane] = SimpleQueue()
            threading.Thread(target=_work, args=(jobs,), name=lane, daemon=True).start()
        self.busy += 1
        self._lanes[lane].put(partial(self._do, job, then, self._wake))

    def deliver(self, wait_s: float = 0) -> None:
        with contextlib.suppress(Empty):
            run_each(self._finished.get(timeout=wait_s))
            while True:
                run_each(self._finished.get_nowait())

    def close(self) -> None:
        self._wake = None
        for jobs in self._lanes.values():
            jobs.put(None)

    def _do(
        self, job: Callable[[], T], then: Callable[[Future[T]], object], wake: Callable[[], object]
    ) -> None:
        self._finished.put(partial(self._finish, then, _result_of(job)))
        with contextlib.suppress(RuntimeError):  # the event loop has closed
            wake()

    def _finish(self, then: Callable[[Future[T]], object], result: Future[T]) -> None:
        self.busy -= 1
        then(result)


def _work(jobs: SimpleQueue[Callable[[], None] | None]) -> None:
    while job := jobs.get():
        job()


def _result_of(job: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()
    try:
        result.set_result(job())
    except Exception as error:
        result.set_exception(error)
    return result
