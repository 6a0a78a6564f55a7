"""Slow work on files, done beside the event loop so that the show never waits for it."""

import logging
import threading
from collections.abc import Callable

from catch21_control.errors import Problem

_log = logging.getLogger(__name__)


class BackgroundTask:
    """Runs `work` on a daemon thread, so that a hung disk cannot stop the process exiting."""

    def __init__(self, work: Callable[[], str]) -> None:
        self._work = work
        self._result: str | Problem = Problem("It stopped unexpectedly.")
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def done(self, patience_s: float = 0) -> bool:
        self._thread.join(patience_s)
        return not self._thread.is_alive()

    def result(self) -> str:
        """Raises the `Problem` that ended it, if one did."""
        if isinstance(self._result, Problem):
            raise self._result
        return self._result

    def _run(self) -> None:
        try:
            self._result = self._work()
        except Problem as problem:
            self._result = problem
        except OSError as error:
            _log.info("A background task failed", exc_info=True)
            where = f"{error.filename}: " if error.filename else ""
            self._result = Problem(f"{where}{error.strerror or error}.")
