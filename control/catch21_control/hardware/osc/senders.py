"""The OSC senders that lack a role, and the commands that give and take one."""

from functools import partial

from catch21_control.engine.game_alarms import REFUSED_ALARM
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import Show
from catch21_control.hardware.osc.roles import is_loopback
from catch21_control.hardware.routing.devices import Device
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.learning import Learner
from catch21_control.protocol.hardware import ListedSender, UnlistedSender
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import OscSettings, Role, Sender

_MOST_REMEMBERED = 16
_MOST_LISTED = 256


class SenderList:
    def __init__(
        self, show: Show, settings: OscSettings, health: DeviceHealth, learner: Learner
    ) -> None:
        self._show, self._settings, self._health, self._learner = show, settings, health, learner
        self._unlisted: dict[tuple[str, str], tuple[UnlistedSender, Device]] = {}
        self._signals = 0

    def view(self) -> list[UnlistedSender]:
        return [sender for sender, _ in self._unlisted.values()]

    def listed(self) -> list[ListedSender]:
        return [
            ListedSender(address=each.address, role=each.role, port=each.port, name=each.name)
            for each in self._settings.senders
        ]

    def note(self, device: Device, station: str | None, why: str, *, refused: bool) -> None:
        """`station` is none for a command of the booth's, and empty for a packet left unread."""
        self._signals += 1
        sender = UnlistedSender(
            address=device.address,
            role=_role_for(device, station),
            station=station or "",
            why=why,
            refused=refused,
            signals=self._signals,
        )
        key = (device.address, sender["role"])
        self._unlisted.pop(key, None)
        self._unlisted[key] = (sender, device)
        if len(self._unlisted) > _MOST_REMEMBERED:
            del self._unlisted[next(iter(self._unlisted))]
        self._health.changed = True

    def prepare_allow(self, address: str, role: Role) -> PreparedCommand:
        self._learner.check_not_live()
        sender, senders = _sender(address, role), self._settings.senders
        _, device = self._unlisted.get((sender.address, role), (None, None))
        if device and device.listed_by_port:  # a listing of its whole machine would not reach it
            sender.port = device.port
        if any((s.address, s.role, s.port) == (sender.address, role, sender.port) for s in senders):
            raise Refusal(f"{sender.address} is already listed as {role}.")
        if len(senders) >= _MOST_LISTED:
            raise Refusal(f"The settings are at the limit of {_MOST_LISTED} OSC senders.")
        effect = f"The OSC sender {sender.address} is listed as {role}"
        return PreparedCommand(effect, partial(self._allow, sender, effect))

    def prepare_disallow(self, address: str) -> PreparedCommand:
        self._learner.check_not_live()
        address = _sender(address, "booth").address
        kept = [sender for sender in self._settings.senders if sender.address != address]
        if len(kept) == len(self._settings.senders):
            raise Refusal(f"{address} is not listed.")
        effect = f"The OSC sender {address} is no longer listed"
        return PreparedCommand(effect, partial(self._learner.save, effect, osc={"senders": kept}))

    def _allow(self, sender: Sender, effect: str) -> None:
        # Its other roles that were wanted are offered again when it next asks for them.
        self._unlisted = {
            key: was for key, was in self._unlisted.items() if key[0] != sender.address
        }
        self._learner.save(effect, osc={"senders": [*self._settings.senders, sender]})
        self._show.clear_alarm(REFUSED_ALARM)


def _role_for(device: Device, station: str | None) -> str:
    """The least that would do, except that this machine is taken to speak for every seat."""
    if station is None:
        return "booth"
    if station.isdecimal():
        return "buzzers" if is_loopback(device.address) else f"seat{station}"
    return station


def _sender(address: str, role: Role) -> Sender:
    try:
        return Sender(address, role)
    except ValueError:
        raise Refusal(f"“{address[:40]}” is not an IP address.") from None
