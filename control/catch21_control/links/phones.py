"""Phones as buzzers: one to a seat, each a timed device on its own socket."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import msgspec
from aiohttp import web

from catch21_control.engine.origin import Origin, Stamp
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import News, Show
from catch21_control.hardware.manager import HardwareManager
from catch21_control.hardware.routing.devices import Device
from catch21_control.hardware.routing.stamps import PROGRAM_RESOLUTION_NS
from catch21_control.hardware.routing.timed_devices import Wire
from catch21_control.links.link_store import LinkStore
from catch21_control.links.page_look import PageLook
from catch21_control.links.page_socket import PageSocket
from catch21_control.links.rate_limit import RateLimit
from catch21_control.protocol.links import SEAT_ROLES, LinkRole, SeatView
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.entries import PHONE, Press
from catch21_control.views.pages import seat_view

MESSAGES_A_SECOND = 100
REPLACED, TURNED_AWAY = 4001, 4002  # closing codes, after which a page does not reconnect
_GRAIN_NS = 1_000_000  # Safari and Firefox round a page's clock to this
_TOUCH_LAG_NS = 30_000_000  # a touch is stamped a frame or two before the page is told of it

_Int32 = Annotated[int, msgspec.Meta(ge=-(1 << 31), lt=1 << 32)]


class _Hello(msgspec.Struct, tag="hello", forbid_unknown_fields=True):
    phone: Annotated[str, msgspec.Meta(min_length=8, max_length=64)]  # what it calls itself
    boot: _Int32


class _Pong(msgspec.Struct, tag="pong", forbid_unknown_fields=True):
    n: _Int32
    t: _Int32


class _Press(msgspec.Struct, tag="press", forbid_unknown_fields=True):
    t: _Int32


_Said = _Hello | _Pong | _Press
_DECODER: msgspec.json.Decoder[_Said] = msgspec.json.Decoder(_Said)


@dataclass(eq=False)
class _Phone:
    seat: int
    page: PageSocket
    device: Device
    name: str = ""  # from its first hello
    shown: SeatView | None = None


class Phones:
    def __init__(
        self,
        show: Show,
        hardware: HardwareManager,
        store: LinkStore,
        save: Callable[[], None],
        look: PageLook,
    ) -> None:
        self._show, self._hardware, self._store, self._save = show, hardware, store, save
        self._look = look
        self._seated: dict[int, _Phone] = {}
        self._waiting: dict[int, _Phone] = {}  # for the operator's yes
        show.listen(self._follow)

    @property
    def any_connected(self) -> bool:
        return bool(self._seated)

    def waiting_for(self, role: LinkRole) -> str | None:
        phones = (p for seat, p in self._waiting.items() if SEAT_ROLES[seat] == role)
        return next((phone.device.name for phone in phones), None)

    async def serve(self, request: web.Request, role: LinkRole) -> web.StreamResponse:
        seat, remote = _seat_of(role), request.remote or "unknown"
        arbiter = self._hardware.arbiter
        async with PageSocket.opened(request) as page, self._look.shown_on(page):
            phone = _Phone(seat, page, Device(f"{PHONE} {remote}", PHONE, remote, port=seat))
            rate = RateLimit(MESSAGES_A_SECOND, arbiter.clock)
            try:
                async for said in page.messages(_DECODER.decode, rate):
                    arrival = Stamp(arbiter.clock.monotonic_ns(), "program", PROGRAM_RESOLUTION_NS)
                    if isinstance(said, _Hello) and not phone.name:
                        self._join(phone, said.phone)
                    arbiter.arrive(phone, arrival.at_ns, partial(self._hear, phone, said, arrival))
                    arbiter.wake()
            finally:
                self._leave(phone)
        return page.response

    def prepare_answer(self, seat: int, allow: bool, origin: Origin) -> PreparedCommand:
        if not (phone := self._waiting.get(seat)):
            raise Refusal(f"No second phone is waiting for seat {seat}.")
        text = f"Seat {seat} is {'given' if allow else 'refused'} to {phone.device.name}"

        def answer() -> None:
            if allow:
                self._store.give(SEAT_ROLES[seat], phone.name)
                self._save()
                self._stop_waiting(phone)
                self._seat(phone)
            else:
                self._dismiss(phone, TURNED_AWAY, "The operator said no.")
            self._show.record("link", text, {"link": SEAT_ROLES[seat], "by": origin.source})

        return PreparedCommand(text, answer)

    def forget(self, role: LinkRole) -> None:
        """Its link is revoked, so its silence from now on is no fault."""
        for phone in (*self._seated.values(), *self._waiting.values()):
            if SEAT_ROLES[phone.seat] == role:
                self._leave(phone)
        if role in SEAT_ROLES.values():
            self._hardware.health.stop_watching(str(_seat_of(role)), PHONE)

    def free_absent_seats(self) -> None:
        """For a new address, where no browser remembers its name. In a game, each must ask."""
        taping = self._show.taping
        if not taping or taping.game.finished:
            for seat in SEAT_ROLES.keys() - self._seated.keys():
                self._store.free(SEAT_ROLES[seat])

    def keep_alive(self) -> None:
        for phone in self._waiting.values():
            phone.page.send("waiting")
        for phone in self._seated.values():
            phone.page.send("alive")

    def _join(self, phone: _Phone, name: str) -> None:
        phone.name, seat, role = name, phone.seat, SEAT_ROLES[phone.seat]
        if self._store.is_free(role):
            self._store.give(role, name)
            self._save()
            self._show.record(
                "link", f"Seat {seat} is taken by {phone.device.name}", {"link": role}
            )
        if self._store.belongs_to(role, name):
            self._seat(phone)
        elif (other := self._waiting.get(seat)) and other.name != name:
            phone.page.close(TURNED_AWAY, "Another phone is already waiting for this seat.")
        else:
            if other:
                other.page.close(REPLACED, "It is open in another tab.")
            self._waiting[seat] = phone
            phone.page.send("waiting")
            why = f"A second phone, at {phone.device.address}, asks for seat {seat}."
            self._show.raise_alarm(f"phone{seat}", f"{why} Allow or refuse it on the Set-up page.")

    def _seat(self, phone: _Phone) -> None:
        if former := self._seated.get(phone.seat):
            self._dismiss(former, REPLACED, "The seat has moved to another phone or tab.")
        self._seated[phone.seat] = phone
        self._show_view(phone)
        self._hardware.health.changed = True

    def _dismiss(self, phone: _Phone, code: int, why: str) -> None:
        phone.page.close(code, why)
        self._leave(phone)

    def _leave(self, phone: _Phone) -> None:
        self._hardware.timed.close(phone)
        self._stop_waiting(phone)
        if self._seated.get(phone.seat) is phone:
            del self._seated[phone.seat]
            self._hardware.health.changed = True

    def _stop_waiting(self, phone: _Phone) -> None:
        if self._waiting.get(phone.seat) is phone:
            del self._waiting[phone.seat]
            self._show.clear_alarm(f"phone{phone.seat}")

    def _hear(self, phone: _Phone, said: _Said, arrival: Stamp) -> None:
        if self._seated.get(phone.seat) is not phone:
            return
        hardware, station = self._hardware, str(phone.seat)
        link = hardware.timed.find(phone) or hardware.timed.open(phone, self._wire(phone))
        match said:
            case _Hello():
                link.hello(said.boot, arrival)
                hardware.health.beat([station], phone.device)
            case _Pong():
                link.pong(said.n, said.t, (), arrival)
            case _Press():
                link.press(station, said.t, arrival)

    def _wire(self, phone: _Phone) -> Wire:
        router = self._hardware.router
        return Wire(
            send_ping=lambda number: phone.page.send("ping", n=number),
            press=lambda station, stamp: router.take(["buzz", station], phone.device, stamp),
            stations=lambda: (str(phone.seat),),
            clock_name=PHONE,
            grain_ns=_GRAIN_NS,
            lag_ns=_TOUCH_LAG_NS,
        )

    def _follow(self, news: News) -> None:
        if news.update or news.rows:
            for phone in self._seated.values():
                self._show_view(phone)
        for entry in news.entries:
            if entry.data.press:
                self._tell_of_own_press(entry.data.press)

    def _show_view(self, phone: _Phone) -> None:
        """Only when it changes: any other message would tell of something that is not on air."""
        view = seat_view(self._show.view(), phone.seat)
        if view != phone.shown:
            phone.shown = view
            phone.page.send("view", view=view)

    def _tell_of_own_press(self, press: Press) -> None:
        if press.penalty_ms and (phone := self._seated.get(press.seat)):
            phone.page.send("early", ms=press.penalty_ms)


def _seat_of(role: LinkRole) -> int:
    return next(seat for seat, own in SEAT_ROLES.items() if own == role)
