"""Raises an alarm when a show refuses a device's press or card, for whatever reason."""

from catch21_control.engine.game_alarms import REFUSED_ALARM
from catch21_control.engine.show import News, Show
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.hardware.routing.input_router import InputRouter
from catch21_control.rules.command_table import GameCommand, HardwareCommand
from catch21_control.rules.commands import type_of
from catch21_control.taping.entries import Entry


class RefusedInputs:
    """One alarm stands for them all until a `dismiss` or a new game: the log has each refusal."""

    def __init__(self, show: Show, health: DeviceHealth, router: InputRouter) -> None:
        self._show, self._health, self._router = show, health, router
        self._due = ""
        show.listen(self._follow)

    def watch(self) -> None:
        text, self._due = self._due, ""
        if text and REFUSED_ALARM not in self._show.desk.alarms:
            self._show.raise_alarm(REFUSED_ALARM, text)

    def _follow(self, news: News) -> None:
        if any(entry.kind == "start" for entry in news.entries):
            self._due = ""
        if not self._show.in_show:
            return
        alarms = {entry.data.text for entry in news.entries if entry.kind == "alarm"}
        for entry in news.entries:
            unannounced = entry.kind == "refusal" and entry.data.text not in alarms
            if unannounced and (what := self._what(entry)):
                self._due = (
                    self._due or f"{what} from {entry.source} was refused. {entry.data.text}"
                )

    def _what(self, refusal: Entry) -> str:
        if not self._health.has_heard(refusal.source):
            return ""  # a person at a keyboard is told at once
        if refusal.command == f"buzz {self._router.spare_seat}":
            return ""  # switched off on purpose, and perhaps stuck
        match type_of(refusal.command):
            case GameCommand.BUZZ:
                return "A press"
            case GameCommand.CARD | HardwareCommand.TAG:
                return "A card"
        return "" if refusal.command else "A packet, perhaps a press,"
