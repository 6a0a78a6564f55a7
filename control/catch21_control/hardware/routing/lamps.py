"""Which buzzer's own lamp is lit, for the devices that have lamps of their own."""

import asyncio
from collections.abc import Callable

from catch21_control.engine.show import News, Show
from catch21_control.hardware.routing.input_router import InputRouter

TEST_LAMP_S = 1.0


class BuzzerLamps:
    def __init__(self, show: Show, router: InputRouter) -> None:
        self.lit: frozenset[str] = frozenset()  # stations
        self.listeners: list[Callable[[], None]] = []
        self._show, self._router = show, router
        self._floor: int | None = None
        self._testing: list[int] = []

    def start(self) -> None:
        self._show.listen(self._follow)
        self._follow(News(update=self._show.update()))

    def test(self, seat: int) -> None:
        self._testing.append(seat)
        self._refresh()
        asyncio.get_running_loop().call_later(TEST_LAMP_S, self._end_test)

    def _end_test(self) -> None:
        del self._testing[0]
        self._refresh()

    def _follow(self, news: News) -> None:
        if news.update:
            self._floor = news.update["view"]["floor"]
        self._refresh()

    def _refresh(self) -> None:
        seats = filter(None, (self._floor, *self._testing))
        lit = frozenset("spare" if n == self._router.spare_seat else str(n) for n in seats)
        if lit != self.lit:
            self.lit = lit
            for listener in self.listeners:
                listener()
