"""Work that is repeated on the engine's event loop for as long as it runs."""

import asyncio
import logging
from collections.abc import Callable

_log = logging.getLogger(__name__)


class Periodic:
    """Calls each check at an interval. One that raises is logged, and ends none of them."""

    def __init__(self, interval_s: float, *checks: Callable[[], object]) -> None:
        self._interval_s, self._checks = interval_s, checks
        self._timer: asyncio.Handle | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_soon(self._round)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _round(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._interval_s, self._round)
        run_each(*self._checks)


def run_each(*checks: Callable[[], object]) -> None:
    for check in checks:
        try:
            check()
        except Exception:
            _log.exception("A routine check failed, and will be tried again")
