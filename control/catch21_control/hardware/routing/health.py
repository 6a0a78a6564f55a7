"""What has been heard from each buzzer and the shoe, and the alarm when one goes quiet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from catch21_control.engine.show import Show
from catch21_control.hardware.routing.devices import SEATS, STATIONS, Device
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock, seconds
from catch21_control.protocol.hardware import BuzzerView, DeviceView, HardwareLamp, LinkQuality
from catch21_control.settings.hardware import BuzzerSettings

_DEVICES_KEPT = 32
_WEAK_ROUND_TRIP_MS, _WEAK_LATE_PERCENT = 150, 10
_WORST_FIRST = ("alarm", "warning", "unmonitored", "ok")


@dataclass
class StationHealth:
    signals: int = 0
    device: Device | None = None
    heard_at: float | None = None
    beat_at: float | None = None
    silent: bool = False
    sends_releases: bool = False
    down_at: float | None = None


class DeviceHealth:
    def __init__(
        self, show: Show, settings: BuzzerSettings, clock: MachineClock = SYSTEM_CLOCK
    ) -> None:
        self._clock = clock
        self.stations = {name: StationHealth() for name in STATIONS}
        self.changed = False
        self.link_quality: Callable[[str], LinkQuality | None] = lambda _: None
        self._show, self._settings = show, settings
        self._devices: dict[str, tuple[Device, str, float]] = {}

    def hear(self, device: Device, signal: str) -> None:
        self._devices.pop(device.name, None)
        self._devices[device.name] = (device, " ".join(signal[:60].split()), seconds(self._clock))
        if len(self._devices) > _DEVICES_KEPT:
            del self._devices[next(iter(self._devices))]

    def has_heard(self, device_name: str) -> bool:
        return device_name in self._devices

    def count(self, name: str, device: Device) -> None:
        station = self.stations[name]
        station.signals += 1
        station.sends_releases &= station.device is None or station.device.name == device.name
        station.device, station.heard_at = device, seconds(self._clock)
        station.down_at = station.heard_at if station.sends_releases else None
        self.changed = True

    def release(self, name: str) -> None:
        self.stations[name].sends_releases, self.stations[name].down_at = True, None

    def stop_watching(self, name: str, kind: str) -> None:
        """A device of that kind has been taken away on purpose."""
        station = self.stations[name]
        if station.device and station.device.kind == kind:
            self.stations[name] = StationHealth(signals=station.signals, heard_at=station.heard_at)
            self._show.clear_alarm(_alarm(name))

    def hold(self, name: str) -> None:
        """Its device says that it is down, whether or not that was a press."""
        station = self.stations[name]
        station.down_at = station.down_at or seconds(self._clock)

    def beat(self, names: Iterable[str], device: Device | None = None) -> None:
        """`device` is shown for a station that has not been pressed yet."""
        for name in names:
            station = self.stations[name]
            station.device = station.device or device
            self.changed |= station.beat_at is None
            station.beat_at = seconds(self._clock)
            if station.silent:
                station.silent = False
                self._show.clear_alarm(_alarm(name))

    def watch(self) -> None:
        for name, station in self.stations.items():
            if station.silent and _alarm(name) not in self._show.desk.alarms:
                station.silent, station.beat_at = False, None  # dismissed: it is unmonitored now
            elif (
                not station.silent
                and (age(station.beat_at, self._clock) or 0) > self._settings.heartbeat_s
            ):
                station.silent = True
                self._show.raise_alarm(_alarm(name), self.lamp(name)["text"])

    def title(self, name: str) -> str:
        if name not in SEATS:
            return "The shoe" if name == "shoe" else "The spare buzzer"
        game = self._show.taping.game if self._show.taping else None
        if game and not game.finished and not game.tableau:
            return f"{game.name(int(name))}’s buzzer"
        return f"Seat {name}’s buzzer"

    def lamp(self, name: str) -> HardwareLamp:
        station, title = self.stations[name], self.title(name)
        if station.silent:
            return HardwareLamp(state="alarm", text=f"{title} has stopped sending its heartbeat.")
        if name != "shoe" and (age(station.down_at, self._clock) or 0) > self._settings.stuck_s:
            return HardwareLamp(state="warning", text=f"{title} is stuck down.")
        if station.beat_at is None:
            return HardwareLamp(state="unmonitored", text=f"{title} sends no heartbeat.")
        if link := self.link_quality(name):
            return _link_lamp(title, link)
        return HardwareLamp(state="ok", text=f"{title} is sending its heartbeat.")

    def buzzer(self, name: str, seat: int | None) -> BuzzerView:
        station = self.stations[name]
        return BuzzerView(
            seat=seat,
            lamp=self.lamp(name),
            kinds=[station.device.kind] if station.device else [],
            device=station.device.name if station.device else "",
            presses=station.signals,
            simulated=bool(station.device and station.device.simulated),
            last_s=age(station.heard_at, self._clock),
            link=self.link_quality(name),
        )

    def devices(self) -> dict[str, DeviceView]:
        return {
            name: DeviceView(
                name=name,
                kind=device.kind,
                connected=True,
                signal=signal,
                last_s=age(at, self._clock),
            )
            for name, (device, signal, at) in sorted(self._devices.items())
        }


def _link_lamp(title: str, link: LinkQuality) -> HardwareLamp:
    trip_ms, resolution_ms, late = (
        link["round_trip_ms"],
        link["resolution_ms"],
        link["late_percent"],
    )
    if late >= _WEAK_LATE_PERCENT:
        text = f"{title} has a weak link: {late}% of its answers are late or lost."
        return HardwareLamp(state="warning", text=text)
    if trip_ms is None or resolution_ms is None:
        return HardwareLamp(state="ok", text=f"{title} is having its clock measured.")
    if trip_ms > _WEAK_ROUND_TRIP_MS:
        text = f"{title} has a weak link: a round trip takes {trip_ms:.0f} ms."
        return HardwareLamp(state="warning", text=text)
    text = f"{title} is timed to {resolution_ms:.1f} ms, with round trips of {trip_ms:.1f} ms."
    return HardwareLamp(state="ok", text=text)


def buzzers_lamp(seats: list[BuzzerView]) -> HardwareLamp:
    """The worst of the three, or that they are on different kinds of input."""
    lamps = [seat["lamp"] for seat in seats]
    worst = min(lamps, key=lambda lamp: _WORST_FIRST.index(lamp["state"]))
    kinds = sorted({kind for seat in seats for kind in seat["kinds"]})
    if worst["state"] in ("alarm", "warning"):
        return worst
    if len(kinds) > 1:
        text = f"The seats use different kinds of input: {' and '.join(kinds)}."
        return HardwareLamp(state="warning", text=text)
    if worst["state"] == "ok":
        return HardwareLamp(state="ok", text="All three buzzers are sending heartbeats.")
    if all(lamp["state"] == "unmonitored" for lamp in lamps):
        return HardwareLamp(state="unmonitored", text="The buzzers send no heartbeat.")
    return worst


def age(at: float | None, clock: MachineClock = SYSTEM_CLOCK) -> float | None:
    return None if at is None else round(seconds(clock) - at, 3)


def _alarm(name: str) -> str:
    return name if name == "shoe" else f"buzzer{name}"
